# The runtime's system layer, for tests of code that never switches stacks. They run under ThreadSanitizer.
set(sources clock.cpp lock.cpp print.cpp system.cpp)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/runtime/os/)
add_library(runtime_os_sanitized STATIC ${sources})
target_compile_options(runtime_os_sanitized PUBLIC -fsanitize=thread -O1)
target_link_options(runtime_os_sanitized PUBLIC -fsanitize=thread)

# Our memory functions, under names that leave the C library's alone.
add_library(runtime_memory_renamed OBJECT ${PROJECT_SOURCE_DIR}/runtime/os/memory.S)
foreach(name memmove memcpy memset memcmp bcmp memchr strlen)
  target_compile_definitions(runtime_memory_renamed PRIVATE ${name}=our_${name})
endforeach()

mgo_add_unit_tests(runtime_os_sanitized runtime_memory_renamed)
