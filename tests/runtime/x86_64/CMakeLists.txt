# Our memory functions, under names that leave the C library's alone.
add_library(runtime_memory_renamed OBJECT ${PROJECT_SOURCE_DIR}/runtime/x86_64/memory.S)
foreach(name memmove memcpy memset memcmp bcmp memchr strlen)
  target_compile_definitions(runtime_memory_renamed PRIVATE ${name}=our_${name})
endforeach()

mgo_add_unit_tests(runtime_os_sanitized runtime_memory_renamed)
