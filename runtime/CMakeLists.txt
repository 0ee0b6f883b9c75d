# The runtime that is linked into every compiled program. It uses no C library, only its headers.
option(MGO_CHECKED "Test the runtime's invariants and lock order as it runs" OFF)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.S)
add_library(mgo_runtime STATIC ${sources})
set_target_properties(mgo_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/mgo)
target_compile_definitions(mgo_runtime PRIVATE $<$<BOOL:${MGO_CHECKED}>:MGO_CHECKED>)
# Stacks are walked by frame pointer, preemption pushes below rsp, and nothing runs static constructors.
set(options
  -march=x86-64-v2 -fno-pic -fno-omit-frame-pointer -momit-leaf-frame-pointer -mno-red-zone -fno-stack-protector
  -fcf-protection=none -fno-threadsafe-statics -fno-asynchronous-unwind-tables -fno-strict-aliasing
  -fforce-dwarf-frame -ffunction-sections -fdata-sections -U_FORTIFY_SOURCE -Wglobal-constructors -Wno-invalid-offsetof)
target_compile_options(mgo_runtime PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
set_source_files_properties(os/start.S PROPERTIES OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/tools/gdb/support.py)
