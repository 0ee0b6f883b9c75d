mgo_add_unit_tests(runtime_os_sanitized)
target_sources(runtime_stack_test PRIVATE ${PROJECT_SOURCE_DIR}/runtime/stack/blocks.cpp
                                          ${PROJECT_SOURCE_DIR}/runtime/stack/object_stack.cpp)
