// What escape analysis shares with the passes that give slices small buffers on the stack.
#pragma once

#include "llvm/ADT/BitVector.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/IRBuilder.h"

namespace mgo::codegen {

llvm::SmallVector<llvm::CallInst*> allocationsIn(llvm::Function& function);
std::optional<llvm::BitVector> pointersIn(const llvm::CallInst& allocation, uint64_t size);
bool staysInFrame(llvm::CallInst& allocation, const llvm::CycleInfo& cycles);
// A variable that can stand for the allocation. Its life starts where the builder is.
llvm::AllocaInst* makeVariable(llvm::CallInst& allocation, uint64_t size, const llvm::BitVector& pointers,
                               llvm::IRBuilderBase& builder);
void noteEscape(llvm::CallInst& allocation, llvm::StringRef reason, const llvm::Instruction* where);

}  // namespace mgo::codegen
