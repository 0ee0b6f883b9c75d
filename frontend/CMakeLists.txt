# One library for each stage, which links only the stages before it.
function(mgo_add_stage name)
  cmake_parse_arguments(PARSE_ARGV 1 STAGE "" "" "FOLDERS;USES")
  list(TRANSFORM STAGE_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${STAGE_FOLDERS})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${STAGE_USES})
endfunction()

mgo_add_stage(mgo_syntax FOLDERS diag ast lex parse USES LLVM llvm_headers)
mgo_add_stage(mgo_frontend FOLDERS diag types check load USES mgo_syntax)
