# The library is compiled into a build cache of its own, which mgo consults before the user's.
set(lib ${PROJECT_BINARY_DIR}/lib/mgo)
file(MAKE_DIRECTORY ${lib})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${lib}/stdlib SYMBOLIC)

find_program(MGO_GO go REQUIRED DOC "The go command of the Go 1.26 whose library mgo compiles")
execute_process(COMMAND ${CMAKE_COMMAND} -E env GOTOOLCHAIN=local ${MGO_GO} env GOVERSION GOROOT
                OUTPUT_VARIABLE go_facts COMMAND_ERROR_IS_FATAL ANY)
if(NOT go_facts MATCHES "^go1\\.26[^0-9][^/]*(/[^\n]*)")
  string(REGEX MATCH "^[^\n]*" go_version "${go_facts}")
  message(FATAL_ERROR "mgo needs Go 1.26, and ${MGO_GO} is ${go_version}. Name another with -DMGO_GO=PATH, or let "
                      "tools/dev fetch one.")
endif()
set(go_root ${CMAKE_MATCH_1})
file(CREATE_LINK ${go_root} ${lib}/go SYMBOLIC)

# A new compiler can use nothing that the last one left.
add_custom_command(
  OUTPUT emptied.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${lib}/cache
  COMMAND ${CMAKE_COMMAND} -E touch emptied.stamp
  DEPENDS mgo
  COMMENT "Emptying the compiled library")
# Go's release leaves these two to be built on first use, by a compiler that an installed mgo does not have.
set(built_tools ${lib}/tools/covdata ${lib}/tools/test2json)
add_custom_command(
  OUTPUT ${built_tools}
  COMMAND ${CMAKE_COMMAND} -E env GOTOOLCHAIN=local GOENV=off GOFLAGS= GOWORK=off GOOS=linux GOARCH=amd64 CGO_ENABLED=0
          GOCACHE=${PROJECT_BINARY_DIR}/go-cache ${go_root}/bin/go build -C ${go_root} -trimpath -buildvcs=false -ldflags=-s
          -o ${lib}/tools/ cmd/covdata cmd/test2json
  COMMENT "Building Go's tools")
add_custom_target(go_tools DEPENDS ${built_tools})

# mgo itself knows which packages have changed.
add_custom_target(
  library ALL
  COMMAND ${CMAKE_COMMAND} -E env --unset=MGO_STDLIB MGO_CACHE=${lib}/cache $<TARGET_FILE:mgo> build --verify std
  DEPENDS emptied.stamp toolchain
  COMMENT "Compiling the library"
  USES_TERMINAL)
add_dependencies(library go_tools)

install(DIRECTORY ./ DESTINATION lib/mgo/stdlib
        PATTERN *_test.mg EXCLUDE PATTERN testdata EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${lib}/cache DESTINATION lib/mgo PATTERN locks EXCLUDE)

# Of Go, mgo uses the library's sources, the go command, the assembler with its headers, the time zones, and the tools
# for formatting, coverage and JSON.
install(DIRECTORY ${go_root}/src/ DESTINATION lib/mgo/go/src
        PATTERN *_test.go EXCLUDE PATTERN testdata EXCLUDE PATTERN *.syso EXCLUDE REGEX /src/+cmd$ EXCLUDE)
install(DIRECTORY ${go_root}/pkg/include/ DESTINATION lib/mgo/go/pkg/include)
install(FILES ${go_root}/lib/time/zoneinfo.zip DESTINATION lib/mgo/go/lib/time)
set(sanitizer src/runtime/race/internal/amd64v1)  # ThreadSanitizer, for -race.
install(FILES ${go_root}/${sanitizer}/race_linux.syso DESTINATION lib/mgo/go/${sanitizer})
install(FILES ${go_root}/VERSION ${go_root}/go.env DESTINATION lib/mgo/go)
install(PROGRAMS ${go_root}/bin/go ${go_root}/bin/gofmt DESTINATION lib/mgo/go/bin)
install(PROGRAMS ${go_root}/pkg/tool/linux_amd64/asm ${go_root}/pkg/tool/linux_amd64/cover
        DESTINATION lib/mgo/go/pkg/tool/linux_amd64)
install(PROGRAMS ${built_tools} DESTINATION lib/mgo/tools)
install(FILES ${go_root}/LICENSE ${go_root}/PATENTS DESTINATION lib/mgo/go)
