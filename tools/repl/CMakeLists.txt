# A part of the mgo command, on whose builds it relies.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(mgo_repl OBJECT ${sources})
target_link_libraries(mgo_repl PUBLIC mgo_codegen mgo_frontend)
set_target_properties(mgo_repl PROPERTIES UNITY_BUILD ON)
target_link_libraries(mgo PRIVATE mgo_repl)
