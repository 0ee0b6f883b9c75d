mgo_add_unit_tests()
target_sources(runtime_gc_test PRIVATE ${PROJECT_SOURCE_DIR}/runtime/gc/pacer.cpp)
