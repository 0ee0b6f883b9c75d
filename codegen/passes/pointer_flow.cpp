#include "codegen/passes/pointer_flow.h"

#include "codegen/ir/conventions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "runtime/abi/entry_points.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// A walk that looks at more uses than this gives up, which keeps a huge function's cost linear.
constexpr unsigned kBudget = 4000;

Reach loaded(Reach reach, unsigned times = 1) {
  for (; times > 0 && reach.wraps != Reach::kMany; --times) {
    if (reach.wraps > 0)
      --reach.wraps;
    else
      reach.loads = std::min(reach.loads + 1, Reach::kMany);
  }
  return reach;
}

Reach wrapped(Reach reach, unsigned times = 1) { return {reach.loads, std::min(reach.wraps + times, Reach::kMany)}; }

// Whether the integer can never become a pointer again.
bool isOnlyCompared(const Value* integer, unsigned depth = 0) {
  return all_of(integer->users(), [&](const User* user) {
    const auto* sum = dyn_cast<BinaryOperator>(user);
    bool distance = sum && sum->getOpcode() == Instruction::Sub && all_of(sum->operands(), IsaPred<PtrToIntOperator>);
    return isa<ICmpInst>(user) || distance || (sum && depth < 2 && isOnlyCompared(sum, depth + 1));
  });
}

// Whether a pointer goes back to the very word that it came from, as in `r.rest = r.rest[n:]`. Nothing new then leads
// to its object.
bool putsBack(const StoreInst& store) {
  const auto* load = dyn_cast<LoadInst>(getUnderlyingObject(store.getValueOperand(), /*MaxLookup=*/0));
  return load && store.getPointerOperand()->getPointerOffsetFrom(load->getPointerOperand(), store.getDataLayout()) == 0;
}

// What the closure's code will do with the words that this instruction stores in it.
std::optional<unsigned> captureLeak(const Function* code, const Instruction* where) {
  if (!code) return std::nullopt;  // It was never called, and has been deleted.
  const auto* store = dyn_cast<StoreInst>(where);
  if (!code->hasFnAttribute(kCapturesAttribute)) return 0;
  StringRef words = code->getFnAttribute(kCapturesAttribute).getValueAsString();
  if (store) {
    const DataLayout& data = store->getDataLayout();
    APInt offset(64, 0);
    if (!isa<GEPOperator>(store->getPointerOperand()->stripAndAccumulateConstantOffsets(data, offset, true)))
      words = words.substr(offset.getZExtValue() / kWordSize,
                           data.getTypeStoreSize(store->getOperand(0)->getType()) / kWordSize);
  }
  std::optional<unsigned> least;
  for (char word : words) {
    if (word != '-') least = std::min<unsigned>(least.value_or(Reach::kMany), word - '0');
  }
  return least;
}

}  // namespace

std::string Leaks::encode() const {
  auto digit = [](unsigned count) { return static_cast<char>('0' + count); };
  return {heap ? digit(*heap) : '-', result ? digit(result->loads) : '-', result ? digit(result->wraps) : '-'};
}

Leaks Leaks::decode(StringRef text) {
  if (text.empty()) return {0, std::nullopt};
  auto count = [&](int i) { return static_cast<unsigned>(text[i] - '0'); };
  Leaks leaks;
  if (text[0] != '-') leaks.heap = count(0);
  if (text[1] != '-') leaks.result = Reach{count(1), count(2)};
  return leaks;
}

PointerFlow::PointerFlow(Value* source, bool isObject) : isObject_(isObject) {
  add(source, {});
  unsigned budget = kBudget;
  while (!work_.empty()) {
    Value* holder = work_.pop_back_val();
    Reach reach = holders[holder];
    for (Use& use : holder->uses()) {
      if (budget-- == 0) leak(0, cast<Instruction>(use.getUser()), "has too many uses to follow");
      if (leaks.heap == 0) return;
      follow(use, reach);
    }
  }
}

void PointerFlow::leakThroughHeap(function_ref<bool(const Value*)> movable) {
  for (auto [holder, reach] : drop_begin(holders, !holders.empty())) {
    if (isCallTo(holder, "mgo_alloc") && !(movable && movable(holder)) && leaks.heap != 0)
      leak(reach.loads, cast<Instruction>(holder), "is stored in an object on the heap");
  }
}

void PointerFlow::add(Value* holder, Reach reach) {
  if ((isObject_ && reach.loads > 0) || !holdsGoPointers(holder->getType())) return;
  auto [entry, fresh] = holders.insert({holder, reach});
  if (!fresh && entry->second.merged(reach) == entry->second) return;
  entry->second = entry->second.merged(reach);
  work_.push_back(holder);
}

void PointerFlow::leak(unsigned loads, const Instruction* where, StringRef why) {
  if (isObject_ && loads > 0) return;
  leaks.heap = std::min(loads, leaks.heap.value_or(loads));
  escape = where;
  reason = why;
}

void PointerFlow::giveBack(Reach reach, const Instruction* where) {
  if (isObject_)
    leak(reach.loads, where, "is returned");
  else
    leaks.result = reach.merged(leaks.result.value_or(reach));
}

void PointerFlow::follow(Use& use, Reach reach) {
  auto* user = cast<Instruction>(use.getUser());
  if (isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst, InsertValueInst, ExtractValueInst, InsertElementInst,
          ExtractElementInst, ShuffleVectorInst, BitCastInst>(user)) {
    add(user, reach);
  } else if (isa<LoadInst>(user)) {
    add(user, loaded(reach));
  } else if (auto* store = dyn_cast<StoreInst>(user)) {
    if (use.getOperandNo() != StoreInst::getPointerOperandIndex() && !putsBack(*store))
      storeInto(store->getPointerOperand(), reach, store);
  } else if (auto* call = dyn_cast<CallInst>(user)) {
    followCall(*call, use, reach);
  } else if (isa<ReturnInst>(user)) {
    giveBack(reach, user);
  } else if (isa<PtrToIntInst>(user) ? !isOnlyCompared(user)
                                     : !isa<ICmpInst, AtomicRMWInst, AtomicCmpXchgInst, PtrToAddrInst>(user)) {
    leak(reach.loads, user, "is converted to an integer");
  }
}

void PointerFlow::storeInto(Value* address, Reach reach, const Instruction* where) {
  if (isObject_ && reach.loads > 0) return;
  Value* object = getUnderlyingObject(address, /*MaxLookup=*/0);
  if (auto* argument = dyn_cast<Argument>(object)) {
    if (argument->getParent()->getAttributes().hasParamAttr(argument->getArgNo(), kResultAttribute)) {
      add(argument, wrapped(reach));
      return giveBack(reach, where);
    }
  }
  if (!isa<AllocaInst>(object) && !isCallTo(object, "mgo_alloc"))
    return leak(reach.loads, where,
                isa<GlobalValue>(object) ? "is stored in a package-level variable" : "is stored through a pointer");

  add(object, wrapped(reach));
  if (StringRef code = closureCode(object); !code.empty()) {
    if (auto loads = captureLeak(where->getModule()->getFunction(code), where))
      leak(loaded(reach, *loads).loads, where, "is captured by a closure that lets it escape");
  }
}

void PointerFlow::followCall(CallInst& call, Use& use, Reach reach) {
  if (!call.isArgOperand(&use)) return add(&call, reach);
  unsigned index = call.getArgOperandNo(&use);
  if (isCallTo(&call, "mgo_move")) {
    if (index == 1) storeInto(call.getArgOperand(0), loaded(reach), &call);
    return;
  }
  // None of the others stores a pointer, as the verifier checks.
  if (call.isInlineAsm() || isa<IntrinsicInst>(call)) return add(&call, reach);
  // What a closure's code does with its captures was accounted for when they were stored.
  if (call.paramHasAttr(index, Attribute::Nest) || call.hasFnAttr(kNoEscapeAttribute)) return;
  unsigned flags = entryFlags(call);
  if (flags & abi::kBorrows) return;
  if (flags & abi::kNoEscape) return leak(loaded(reach).loads, &call, "is copied by the runtime");

  const Function* callee = call.getCalledFunction();
  if (!callee) return leak(reach.loads, &call, "is passed to a call whose target is not known");
  AttributeList attributes = callee->getAttributes();
  if (attributes.hasParamAttr(index, kResultAttribute)) return;
  Leaks summary = Leaks::decode(attributes.getParamAttr(index, kLeaksAttribute).getValueAsString());
  if (summary.heap) leak(loaded(reach, *summary.heap).loads, &call, "is passed to a function that lets it escape");
  if (!summary.result) return;
  Reach returned = wrapped(loaded(reach, summary.result->loads), summary.result->wraps);
  if (attributes.hasParamAttr(0, kResultAttribute))
    storeInto(call.getArgOperand(0), returned, &call);
  else
    add(&call, returned);
}

}  // namespace mgo::codegen
