// Turns the runtime's list of entry points into LLVM declarations.
#include "runtime/abi/entry_points.h"

#include "codegen/ir/conventions.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IntrinsicInst.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

template <typename T>
Type* typeOf(LLVMContext& context) {
  if constexpr (std::is_void_v<T>)
    return Type::getVoidTy(context);
  else if constexpr (std::is_pointer_v<T>)
    return goPointerType(context);
  else if constexpr (std::is_same_v<T, bool>)
    return Type::getInt1Ty(context);
  else if constexpr (std::is_same_v<T, double>)
    return Type::getDoubleTy(context);
  else
    return Type::getIntNTy(context, sizeof(T) * CHAR_BIT);
}

template <typename>
struct Prototype;
template <typename Result, typename... Parameters>
struct Prototype<Result(Parameters...)> {
  static FunctionType* type(LLVMContext& context) {
    return FunctionType::get(typeOf<Result>(context), {typeOf<Parameters>(context)...}, false);
  }
};

struct Entry {
  FunctionType* (*type)(LLVMContext&);
  unsigned flags;
};

const StringMap<Entry>& entries() {
  using namespace abi;
  static const StringMap<Entry> table = {
#define MGO_ENTRY(result, name, parameters, flags) {#name, {Prototype<decltype(::name)>::type, flags}},
#include "runtime/abi/entry_points.def"
#undef MGO_ENTRY
      {"bcmp", {Prototype<int(void*, void*, size_t)>::type, kLeaf | kBorrows}},
      {"memcmp", {Prototype<int(void*, void*, size_t)>::type, kLeaf | kBorrows}},
      {kPushDefer, {Prototype<void(void*)>::type, kLeaf | kBorrows}},
      {kPopDefer, {Prototype<void(void*)>::type, kLeaf | kBorrows}},
      {kMarkResume, {Prototype<void(void*)>::type, kLeaf | kBorrows}},
      {kHideEscape, {Prototype<void*(void*)>::type, kLeaf | kBorrows}},
  };
  return table;
}

void describeAllocator(Function& function, AllocFnKind contents) {
  LLVMContext& context = function.getContext();
  function.addFnAttr(Attribute::getWithAllocKind(context, AllocFnKind::Alloc | contents));
  function.addFnAttr(Attribute::getWithAllocSizeArgs(context, 0, std::nullopt));
  function.addFnAttr("alloc-family", "mgo");
  function.addRetAttr(Attribute::NoAlias);
  function.addRetAttr(Attribute::NonNull);
  function.setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
  function.setWillReturn();
}

void touchesOnlyArguments(Function& function, ModRefInfo how) {
  function.setMemoryEffects(MemoryEffects::argMemOnly(how));
  function.setWillReturn();
  for (Argument& argument : function.args()) {
    if (isGoPointer(argument.getType()))
      argument.addAttr(Attribute::getWithCaptureInfo(function.getContext(), CaptureInfo::none()));
  }
}

// The race detector's check of a plain access is ordered only with other calls.
void describeCheck(Function& function) {
  touchesOnlyArguments(function, ModRefInfo::NoModRef);
  function.setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
  function.addFnAttr("call-inline-cost", "0");  // So that the same calls are inlined as without it.
}

// Tells the optimiser more about the few functions that it meets all the time.
void describeEffects(Function& function) {
  StringRef name = function.getName();
  if (name == "mgo_alloc") describeAllocator(function, AllocFnKind::Zeroed);
  if (name == "mgo_alloc_bytes") describeAllocator(function, AllocFnKind::Uninitialized);
  if (name == "mgo_move" || name == "mgo_clear") touchesOnlyArguments(function, ModRefInfo::ModRef);
  if (name == "mgo_move") function.addParamAttr(1, Attribute::ReadOnly);
  if (name == "bcmp" || name == "memcmp") touchesOnlyArguments(function, ModRefInfo::Ref);
  if (name == "mgo_round_up_size") touchesOnlyArguments(function, ModRefInfo::NoModRef);
  if (name.starts_with("mgo_race_read") || name.starts_with("mgo_race_write")) describeCheck(function);
  if (name == kPopDefer) function.setMemoryEffects(MemoryEffects::inaccessibleOrArgMemOnly());
  // From here on a fault or Ctrl-C may run the deferred closure, so that must be in memory even if no call follows.
  if (name == kPushDefer)
    function.setMemoryEffects(MemoryEffects::inaccessibleOrArgMemOnly() | MemoryEffects::readOnly());
}

}  // namespace

Function* entryPoint(Module& module, StringRef name) {
  auto entry = entries().find(name);
  if (entry == entries().end()) return nullptr;
  if (Function* known = module.getFunction(name)) return known;

  Function* function =
      Function::Create(entry->second.type(module.getContext()), Function::ExternalLinkage, name, module);
  function->setDSOLocal(true);
  function->setDoesNotThrow();
  if (entry->second.flags & abi::kNoReturn) function->setDoesNotReturn();
  for (Argument& argument : function->args()) {
    if (argument.getType()->isIntegerTy() && argument.getType()->getIntegerBitWidth() < 32)
      argument.addAttr(Attribute::ZExt);
  }
  describeEffects(*function);
  return function;
}

unsigned entryFlags(const CallBase& call) {
  const Function* callee = call.getCalledFunction();
  return callee && callee->isDeclaration() ? entries().lookup(callee->getName()).flags : 0;
}

bool isSafepoint(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call && !call->isInlineAsm() && !isa<IntrinsicInst>(call) && !(entryFlags(*call) & abi::kLeaf);
}

}  // namespace mgo::codegen
