find_package(LLD REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/lld)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(mgo ${sources})
target_link_libraries(mgo PRIVATE mgo_codegen mgo_frontend mgo_trace lldELF)
# The build id is how the cache tells one compiler from another. A fixed address saves relocating at each start.
target_link_options(mgo PRIVATE -no-pie LINKER:--build-id=sha1 LINKER:--gc-sections)
set_target_properties(mgo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin SKIP_BUILD_RPATH ON)
set_source_files_properties(version_command.cpp PROPERTIES COMPILE_DEFINITIONS MGO_VERSION="${PROJECT_VERSION}")

# All that compiling a program needs. Library packages are then compiled as they are first used.
add_custom_target(toolchain)
add_dependencies(toolchain mgo mgo_runtime mgo_runtime_checked)

install(TARGETS mgo DESTINATION bin)
install(FILES ${PROJECT_BINARY_DIR}/lib/mgo/libmgo_runtime.a DESTINATION lib/mgo)
