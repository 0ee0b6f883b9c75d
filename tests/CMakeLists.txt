# Any folder here that has a CMakeLists.txt joins the build. lit runs everything: see docs/testing.md.
find_package(GTest REQUIRED)
add_custom_target(unit_tests)

# Makes one GoogleTest program of the calling folder's *_test.cpp files, linked with the given libraries.
# That of tests/frontend/types is the target frontend_types_test, and lands in build/unit.
function(mgo_add_unit_tests)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name ${folder}_test)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
  add_dependencies(${name} contract)
  add_dependencies(unit_tests ${name})
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM lists ${CMAKE_CURRENT_LIST_FILE})
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
