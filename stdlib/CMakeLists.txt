# The library is compiled into a build cache of its own, which mgo consults before the user's.
set(lib ${PROJECT_BINARY_DIR}/lib/mgo)
file(MAKE_DIRECTORY ${lib})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${lib}/stdlib SYMBOLIC)
find_program(MGO_GO go REQUIRED DOC "The go command of the Go 1.26 whose library mgo compiles")
execute_process(COMMAND ${MGO_GO} env GOROOT OUTPUT_VARIABLE go_root OUTPUT_STRIP_TRAILING_WHITESPACE)
file(CREATE_LINK ${go_root} ${lib}/go SYMBOLIC)

# A new compiler can use nothing that the last one left.
add_custom_command(
  OUTPUT emptied.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${lib}/cache
  COMMAND ${CMAKE_COMMAND} -E touch emptied.stamp
  DEPENDS mgo
  COMMENT "Emptying the compiled library")
# mgo itself knows which packages have changed.
add_custom_target(
  library ALL
  COMMAND ${CMAKE_COMMAND} -E env --unset=MGO_STDLIB MGO_CACHE=${lib}/cache $<TARGET_FILE:mgo> build --verify std
  DEPENDS emptied.stamp toolchain
  COMMENT "Compiling the library"
  USES_TERMINAL)

install(DIRECTORY ./ DESTINATION lib/mgo/stdlib
        PATTERN *_test.mg EXCLUDE PATTERN testdata EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${lib}/cache DESTINATION lib/mgo PATTERN locks EXCLUDE)
