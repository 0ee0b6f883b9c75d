mgo_add_unit_tests()
target_sources(runtime_heap_test PRIVATE ${PROJECT_SOURCE_DIR}/runtime/heap/page_set.cpp)
