# The runtime's system layer, for tests of code that never switches stacks. They run under ThreadSanitizer.
set(sources clock.cpp lock.cpp print.cpp system.cpp)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/runtime/os/)
add_library(runtime_os_sanitized STATIC ${sources})
target_compile_options(runtime_os_sanitized PUBLIC -fsanitize=thread -O1)
target_link_options(runtime_os_sanitized PUBLIC -fsanitize=thread)

mgo_add_unit_tests(runtime_os_sanitized)
add_dependencies(runtime_os_sanitized contract)
