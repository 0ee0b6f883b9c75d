# One library for each stage, which links only the stages before it.
function(mgo_add_stage name)
  cmake_parse_arguments(PARSE_ARGV 1 STAGE "" "" "FOLDERS;USES")
  list(TRANSFORM STAGE_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${STAGE_FOLDERS})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${STAGE_USES})
endfunction()

mgo_add_stage(mgo_syntax FOLDERS diag ast lex parse USES LLVM llvm_headers)
mgo_add_stage(mgo_frontend FOLDERS types check load USES mgo_syntax)

# The lexer and the parser are generated into the build tree.
find_program(RE2C re2c REQUIRED)
find_package(BISON 3.8 REQUIRED)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lex ${CMAKE_CURRENT_BINARY_DIR}/parse)
foreach(name lexer letters)
  set(rules ${CMAKE_CURRENT_SOURCE_DIR}/lex/${name}.re)
  add_custom_command(OUTPUT lex/${name}_rules.cpp DEPENDS ${rules}
    COMMAND ${RE2C} -W -Werror --no-debug-info --no-generation-date --bit-vectors -o lex/${name}_rules.cpp ${rules})
  target_sources(mgo_syntax PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/lex/${name}_rules.cpp)
endforeach()
add_custom_command(OUTPUT parse/grammar.cpp parse/grammar.h DEPENDS parse/grammar.yy
  COMMAND ${BISON_EXECUTABLE} -Wall -Werror --no-lines --header=parse/grammar.h -o parse/grammar.cpp
          ${CMAKE_CURRENT_SOURCE_DIR}/parse/grammar.yy)
target_sources(mgo_syntax PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/parse/grammar.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/parse/grammar.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-unused-but-set-variable) # Bison counts errors, and never reads the count.

# The checker's many small files share their headers, and build several times faster as two units.
set_target_properties(mgo_frontend PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder types check)
  file(GLOB sources ${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
