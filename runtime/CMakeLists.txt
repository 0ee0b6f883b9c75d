# The runtime that is linked into every compiled program. It uses no C library, only its headers.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.S)
# Stacks are walked by frame pointer, preemption pushes below rsp, and nothing runs static constructors.
set(options
  -march=x86-64-v2 -fno-pic -fno-omit-frame-pointer -momit-leaf-frame-pointer -mno-red-zone -fno-stack-protector
  -fcf-protection=none -fno-threadsafe-statics -fno-asynchronous-unwind-tables -fno-strict-aliasing
  -fforce-dwarf-frame -ffunction-sections -fdata-sections -U_FORTIFY_SOURCE -Wglobal-constructors -Wno-invalid-offsetof)
foreach(library mgo_runtime mgo_runtime_checked)
  add_library(${library} STATIC ${sources})
  set_target_properties(${library} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/mgo)
  target_compile_options(${library} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
endforeach()
# This one tests its invariants and its lock order as it runs. mgo links it if the environment has MGO_CHECKED=1.
target_compile_definitions(mgo_runtime_checked PRIVATE MGO_CHECKED)
set_source_files_properties(x86_64/start.S PROPERTIES OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/tools/gdb/support.py)
