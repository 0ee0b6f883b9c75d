# The runtime that is linked into every compiled program. It uses no C library, only its headers.
set(target ${CMAKE_SYSTEM_PROCESSOR})
include(${target}/options.cmake)
set(sources)
foreach(folder ${target} os heap stack trace sched race timer sync report profile gc chan netpoll explore process repl)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.S)
  list(APPEND sources ${files})
endforeach()
# Stacks are walked by frame pointer, and nothing runs static constructors.
set(options
  ${target_options} -fno-pic -fno-omit-frame-pointer -momit-leaf-frame-pointer -fno-stack-protector
  -fno-threadsafe-statics -fno-asynchronous-unwind-tables -fno-strict-aliasing
  -fforce-dwarf-frame -ffunction-sections -fdata-sections -U_FORTIFY_SOURCE -Wglobal-constructors -Wno-invalid-offsetof)
foreach(library mgo_runtime mgo_runtime_checked)
  add_library(${library} STATIC ${sources})
  add_dependencies(${library} contract)
  set_target_properties(${library} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/mgo)
  target_compile_options(${library} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
endforeach()
# This one tests its invariants and its lock order as it runs. mgo links it if the environment has MGO_CHECKED=1.
target_compile_definitions(mgo_runtime_checked PRIVATE MGO_CHECKED)
file(GLOB gdb_scripts ${PROJECT_SOURCE_DIR}/tools/gdb/*.py)
set_source_files_properties(${target}/start.S PROPERTIES OBJECT_DEPENDS "${gdb_scripts}")

# `mgo build -g` links the archive with DWARF, and other builds a stripped copy, which is quicker to read. DWARF names
# the sources as runtime/FOLDER/FILE, even where ccache has made their paths relative, and gdb finds them in lib/mgo.
target_compile_options(mgo_runtime PRIVATE
                       "$<$<COMPILE_LANGUAGE:CXX>:-g;-fdebug-compilation-dir=.;-fdebug-prefix-map=../runtime=runtime>")
set_target_properties(mgo_runtime PROPERTIES OUTPUT_NAME mgo_runtime_debug)
set(stripped ${PROJECT_BINARY_DIR}/lib/mgo/libmgo_runtime.a)
add_custom_command(TARGET mgo_runtime POST_BUILD BYPRODUCTS ${stripped}
                   COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy --strip-debug $<TARGET_FILE:mgo_runtime> ${stripped})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/mgo)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/lib/mgo/runtime SYMBOLIC)
install(TARGETS mgo_runtime DESTINATION lib/mgo)
install(DIRECTORY ./ DESTINATION lib/mgo/runtime PATTERN CMakeLists.txt EXCLUDE PATTERN *.cmake EXCLUDE)
