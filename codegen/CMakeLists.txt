# The processor's folder defines ir/target.h and assembly/target.h.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS assembly/*.cpp emit/*.cpp explain/*.cpp ir/*.cpp lower/*.cpp passes/*.cpp
     ${CMAKE_SYSTEM_PROCESSOR}/*.cpp)
add_library(mgo_codegen STATIC compile.cpp ${sources})
add_dependencies(mgo_codegen contract)
target_link_libraries(mgo_codegen PUBLIC mgo_frontend llvm_headers)
target_precompile_headers(mgo_codegen PRIVATE <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> <llvm/IR/IntrinsicInst.h>
                          <llvm/IR/Dominators.h> <llvm/IR/InstIterator.h> <llvm/IR/PassManager.h>)
target_compile_options(mgo_codegen PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
target_compile_options(mgo_codegen PRIVATE -Wno-missing-designated-field-initializers)
