#include "codegen/passes/fuzzing.h"

#include "codegen/ir/conventions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr unsigned kLongestCompared = 32;  // Bytes.

// The runtime's generic functions are compiled into each package, and the paths that they take differ from run to run.
bool isCounted(const Function& function) {
  auto starts = [&](StringRef prefix) { return function.getName().starts_with(prefix); };
  return !function.isDeclaration() && none_of(std::array{"runtime.", "internal/", "sync."}, starts);
}

// The counter that lies `offset` beyond the first of a function's `site`.
Value* counterOf(IRBuilder<>& builder, const Twine& site, Value* offset) {
  Function& function = *builder.GetInsertBlock()->getParent();
  Module& module = *function.getParent();
  auto* type = ArrayType::get(builder.getInt8Ty(), kFuzzCounterCount);
  GlobalVariable* table = module.getOrInsertGlobal(kFuzzTable, type, [&] {
    return new GlobalVariable(module, type, false, GlobalValue::ExternalLinkage, nullptr, kFuzzTable, nullptr,
                              GlobalValue::NotThreadLocal, kGoAddressSpace);
  });
  uint64_t first = xxh3_64bits((function.getName() + site).str()) % (kFuzzCounterCount - kLongestCompared);
  return builder.CreateInBoundsPtrAdd(table, builder.CreateAdd(builder.getInt64(first), offset));
}

// The two sides of a comparison as vectors of bytes, or nulls if it is not worth counting.
std::pair<Value*, Value*> comparedBytes(Instruction& instruction, IRBuilder<>& builder) {
  auto bytes = [&](uint64_t count) { return FixedVectorType::get(builder.getInt8Ty(), count); };
  if (auto* compare = dyn_cast<ICmpInst>(&instruction); compare && compare->isEquality()) {
    auto* constant = dyn_cast<ConstantInt>(compare->getOperand(1));
    // The engine finds a small number by itself.
    if (!constant || constant->getBitWidth() % 8 != 0 || constant->getBitWidth() > 8 * kLongestCompared ||
        constant->getValue().isSignedIntN(9))
      return {};
    Type* type = bytes(constant->getBitWidth() / 8);
    return {builder.CreateBitCast(compare->getOperand(0), type), builder.CreateBitCast(constant, type)};
  }
  auto* call = dyn_cast<CallInst>(&instruction);
  if (!call || !is_contained({"bcmp", "memcmp"}, call->getCalledOperand()->getName())) return {};
  auto* size = dyn_cast<ConstantInt>(call->getArgOperand(2));
  if (!size || size->getZExtValue() < 2) return {};
  Type* type = bytes(size->getLimitedValue(kLongestCompared));
  return {builder.CreateAlignedLoad(type, call->getArgOperand(0), Align(1)),
          builder.CreateAlignedLoad(type, call->getArgOperand(1), Align(1))};
}

}  // namespace

void countBlocks(Module& module) {
  for (Function& function : make_filter_range(module, isCounted)) {
    for (auto [number, block] : enumerate(function)) {
      if (isa<UnreachableInst>(block.getTerminator())) continue;
      IRBuilder<> builder(&block, block.getFirstNonPHIOrDbgOrAlloca());
      Value* counter = counterOf(builder, " block " + Twine(number), builder.getInt64(0));
      LoadInst* count = builder.CreateLoad(builder.getInt8Ty(), counter);
      count->setNoSanitizeMetadata();
      builder.CreateStore(builder.CreateBinaryIntrinsic(Intrinsic::uadd_sat, count, builder.getInt8(1)), counter)
          ->setNoSanitizeMetadata();
    }
  }
}

void countMatchingBytes(Module& module) {
  for (Function& function : make_filter_range(module, isCounted)) {
    for (auto [number, instruction] : enumerate(instructions(function))) {
      if (!isa<ICmpInst, CallInst>(instruction)) continue;
      IRBuilder<> builder(&instruction);
      auto [left, right] = comparedBytes(instruction, builder);
      if (!left) continue;
      Value* equal = builder.CreateAddReduce(builder.CreateZExt(builder.CreateICmpEQ(left, right), left->getType()));
      // The optimiser may have moved the comparison ahead of the test that makes its operands meaningful.
      Value* offset = builder.CreateBinaryIntrinsic(Intrinsic::umin, builder.CreateFreeze(equal),
                                                    builder.getInt8(kLongestCompared));
      Value* counter =
          counterOf(builder, " compare " + Twine(number), builder.CreateZExt(offset, builder.getInt64Ty()));
      builder.CreateStore(builder.getInt8(1), counter)->setNoSanitizeMetadata();
    }
  }
}

}  // namespace mgo::codegen
