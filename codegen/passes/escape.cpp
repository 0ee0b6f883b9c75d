// Escape analysis. Lowering puts every variable whose address is taken on the heap, and this pass
// brings back those that cannot outlive their frame.
//
//   %point = call ptr @mgo_alloc(16, @layout)    =>    %point = alloca [16 x i8]
//   call void @draw(ptr %point)                        lifetime.start(%point), and stores of zero
//                                                      call void @draw(ptr %point)
//
// Each function gets a summary of what it lets escape, for its callers. As in Go, no object on the heap ever points to
// a variable on the stack.
//
// It works on the IR so that it can run again after each round of inlining, when a constructor's
// result has met its only user and a closure has met its only call.
#include "codegen/passes/escape.h"

#include "codegen/ir/layout.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/pointer_flow.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr uint64_t kZeroByStores = 256;  // Up to this size, so that the object can be split into registers.
constexpr StringLiteral kFixedSummaryAttribute = "mgo-fixed-summary";

// Where a local object starts a new life, or null if it has only one in each call.
const BasicBlock* birthplace(const Value* object) {
  if (!isa<AllocaInst>(object)) return cast<Instruction>(object)->getParent();
  if (count_if(object->users(), IsaPred<LifetimeIntrinsic>) != 1) return nullptr;
  return cast<Instruction>(*find_if(object->users(), IsaPred<LifetimeIntrinsic>))->getParent();
}

// In a loop, one slot can serve every iteration only if no iteration can see an earlier one's object.
bool outlivesIteration(const CallInst& allocation, const PointerFlow& flow, const CycleInfo& cycles) {
  const Cycle* innermost = cycles.getCycle(allocation.getParent());
  if (!innermost) return false;
  for (const Cycle* cycle = innermost; cycle; cycle = cycle->getParentCycle()) {
    if (!cycle->isReducible()) return true;
  }
  return any_of(make_first_range(flow.holders), [&](const Value* holder) {
    if (const auto* phi = dyn_cast<PHINode>(holder)) {
      const Cycle* cycle = cycles.getCycle(phi->getParent());
      return cycle && cycle->getHeader() == phi->getParent() && cycle->contains(innermost);
    }
    return (isa<AllocaInst>(holder) || isCallTo(holder, "mgo_alloc")) && !innermost->contains(birthplace(holder));
  });
}

using Allocations = SmallSetVector<Value*, 8>;

bool staysLocal(CallInst& allocation, const PointerFlow& flow, const CycleInfo& cycles) {
  if (flow.leaks.heap)
    noteEscape(allocation, flow.reason, flow.escape);
  else if (outlivesIteration(allocation, flow, cycles))
    noteEscape(allocation, "outlives its iteration of a loop", nullptr);
  else
    return true;
  return false;
}

bool suitsStack(CallInst& allocation) {
  auto* size = dyn_cast<ConstantInt>(allocation.getArgOperand(0));
  StringRef fault = !size                                           ? "has a size that is not constant"
                    : size->getZExtValue() > kMaxStackObject        ? "is too large for the stack"
                    : !pointersIn(allocation, size->getZExtValue()) ? "has a type that is not known"
                                                                    : "";
  if (!fault.empty()) noteEscape(allocation, fault, nullptr);
  return fault.empty();
}

Allocations findMovable(Function& function) {
  SmallVector<CallInst*> allocations = allocationsIn(function);
  if (allocations.empty()) return {};
  CycleInfo cycles;
  cycles.compute(function);
  MapVector<const Value*, PointerFlow> candidates;
  for (CallInst* allocation : make_filter_range(allocations, [](CallInst* call) { return suitsStack(*call); })) {
    PointerFlow flow(allocation, /*isObject=*/true);
    if (staysLocal(*allocation, flow, cycles)) candidates.try_emplace(allocation, std::move(flow));
  }
  // One round is enough, since whatever holds an object's container is among the object's own holders.
  Allocations movable;
  for (CallInst* allocation : allocations) {
    auto candidate = candidates.find(allocation);
    if (candidate == candidates.end()) continue;
    PointerFlow& flow = candidate->second;
    flow.leakThroughHeap([&](const Value* container) { return candidates.contains(container); });
    if (staysLocal(*allocation, flow, cycles)) movable.insert(allocation);
  }
  return movable;
}

void moveToStack(const Allocations& movable) {
  for (Value* value : movable) {
    auto& allocation = *cast<CallInst>(value);
    uint64_t size = cast<ConstantInt>(allocation.getArgOperand(0))->getZExtValue();
    IRBuilder<> builder(&allocation);
    allocation.replaceAllUsesWith(makeVariable(allocation, size, pointersIn(allocation, size).value(), builder));
    allocation.eraseFromParent();
  }
}

// What becomes of a parameter, or of a captured value.
Leaks leaksOf(Value* pointer, const Allocations& movable) {
  PointerFlow flow(pointer, /*isObject=*/false);
  flow.leakThroughHeap([&](const Value* container) { return movable.contains(container); });
  return flow.leaks;
}

// A closure's captures go their separate ways, so each word that the code loads gets its own answer.
// Returns false if the code does more than load: then it works on a large capture in place.
bool summarizeCaptures(Value* address, uint64_t offset, const Allocations& movable, std::string& words) {
  return all_of(address->users(), [&](User* user) {
    const DataLayout& data = cast<Instruction>(user)->getDataLayout();
    APInt step(64, 0);
    if (auto* field = dyn_cast<GetElementPtrInst>(user); field && field->accumulateConstantOffset(data, step))
      return summarizeCaptures(field, offset + step.getZExtValue(), movable, words);
    if (!isa<LoadInst>(user)) return false;

    Leaks leaks = leaksOf(user, movable);
    if (leaks.result) leaks.heap = std::min(leaks.result->loads, leaks.heap.value_or(Reach::kMany));
    if (!leaks.heap) return true;
    uint64_t end = (offset + data.getTypeStoreSize(user->getType())) / kWordSize;
    words.resize(std::max<uint64_t>(words.size(), end), '-');
    auto digit = static_cast<char>('0' + *leaks.heap);
    for (uint64_t i = offset / kWordSize; i < end; ++i) words[i] = words[i] == '-' ? digit : std::min(words[i], digit);
    return true;
  });
}

void setLeaks(Argument& argument, const Leaks& leaks) {
  argument.addAttr(Attribute::get(argument.getContext(), kLeaksAttribute, leaks.encode()));
}

// Returns whether anything changed.
bool summarize(Function& function, const Allocations& movable) {
  AttributeList before = function.getAttributes();
  for (Argument& argument : function.args()) {
    if (!isGoPointer(argument.getType())) continue;
    if (!argument.hasNestAttr()) {
      setLeaks(argument, leaksOf(&argument, movable));
      continue;
    }
    std::string words;
    if (summarizeCaptures(&argument, 0, movable, words))
      function.addFnAttr(kCapturesAttribute, words);
    else
      function.removeFnAttr(kCapturesAttribute);
  }
  return function.getAttributes() != before;
}

// Functions that call each other start from "nothing leaks", and go on until their summaries agree.
void analyzeTogether(ArrayRef<Function*> functions, bool recursive) {
  for (Function* function : recursive ? functions : ArrayRef<Function*>()) {
    for (Argument& argument : function->args()) {
      if (isGoPointer(argument.getType()) && !argument.hasNestAttr()) setLeaks(argument, {});
    }
  }
  DenseMap<Function*, Allocations> movable;
  auto changes = [&](Function* function) { return summarize(*function, movable[function] = findMovable(*function)); };
  while (count_if(functions, changes) > 0 && recursive) {
  }
  for (Function* function : functions) {
    moveToStack(movable[function]);
    bufferAppends(*function);
  }
}

// An importer may compile the same instance of a generic function. If it knew more about our functions than we do now,
// it could keep on the stack an object that our copy has on the heap, and tell its callers so. Yet the linker takes our
// copy. So the summaries that such an instance depends on may no longer improve.
void fixSummariesBelowInstances(Module& module, CallGraph& graph) {
  SmallVector<GlobalValue*> forLaterParts;  // An instance that allocates may call these from there.
  collectUsedGlobalVariables(module, forLaterParts, /*CompilerUsed=*/true);
  SetVector<Function*> reached;
  for (Function& function : module) {
    bool instance = function.hasLinkOnceLinkage() && function.getName().contains('[');
    if (instance && (!allocationsIn(function).empty() || is_contained(forLaterParts, &function)))
      reached.insert(&function);
  }
  for (size_t i = 0; i < reached.size(); ++i) {
    if (reached[i]->hasExactDefinition()) reached[i]->addFnAttr(kFixedSummaryAttribute);
    if (!reached[i]->hasLinkOnceLinkage()) continue;
    for (CallGraphNode* callee : make_second_range(*graph[reached[i]])) {
      if (callee->getFunction()) reached.insert(callee->getFunction());
    }
  }
}

}  // namespace

AllocaInst* makeVariable(CallInst& allocation, uint64_t size, const BitVector& pointers, IRBuilderBase& builder) {
  LLVMContext& context = allocation.getContext();
  size = alignTo(size, kWordSize);
  auto* variable = new AllocaInst(ArrayType::get(builder.getInt8Ty(), size), kGoAddressSpace, nullptr, Align(kWordSize),
                                  allocation.getName(), allocation.getFunction()->getEntryBlock().begin());
  if (pointers.none()) variable->setMetadata(kScalarMetadata, MDNode::get(context, {}));
  if (Attribute code = allocation.getFnAttr(kClosureAttribute); code.isValid())
    variable->setMetadata(kClosureAttribute, MDNode::get(context, MDString::get(context, code.getValueAsString())));

  builder.CreateLifetimeStart(variable);
  // A closure, like bytes that were not asked to be zero, is about to be written in full.
  if (isCallTo(&allocation, "mgo_alloc_bytes") || !closureCode(variable).empty()) return variable;
  if (pointers.none() || size > kZeroByStores) {
    builder.CreateMemSet(variable, builder.getInt8(0), size, Align(kWordSize));
    return variable;
  }
  for (unsigned word = 0; word < pointers.size(); ++word) {
    Type* type = pointers[word] ? static_cast<Type*>(goPointerType(context)) : builder.getInt64Ty();
    builder.CreateStore(Constant::getNullValue(type), offsetBy(builder, variable, word * kWordSize));
  }
  return variable;
}

void noteEscape(CallInst& allocation, StringRef reason, const Instruction* where) {
  LLVMContext& context = allocation.getContext();
  // Code may have been inlined from anywhere, and the line is to be one of the allocation's file.
  const DILocation* at = where && allocation.getDebugLoc() ? where->getDebugLoc().get() : nullptr;
  while (at && at->getFile() != allocation.getDebugLoc()->getFile()) at = at->getInlinedAt();
  unsigned line = at ? at->getLine() : 0;
  std::string text = reason.str();
  if (const auto* call = dyn_cast_or_null<CallInst>(where);
      call && call->getCalledFunction() && reason.starts_with("is passed"))
    text = isCallTo(call, "mgo_go") ? "is handed to a new goroutine"
                                    : "is passed to " + call->getCalledFunction()->getName().str();
  Metadata* parts[] = {MDString::get(context, text),
                       ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), line))};
  allocation.setMetadata(kEscapeMetadata, MDNode::get(context, parts));
}

std::optional<BitVector> pointersIn(const CallInst& allocation, uint64_t size) {
  return pointerWords(
      allocation.arg_size() > 1 ? allocation.getArgOperand(1) : Constant::getNullValue(allocation.getType()), size);
}

bool staysInFrame(CallInst& allocation, const CycleInfo& cycles) {
  PointerFlow flow(&allocation, /*isObject=*/true);
  flow.leakThroughHeap();
  return staysLocal(allocation, flow, cycles);
}

SmallVector<CallInst*> allocationsIn(Function& function) {
  SmallVector<CallInst*> allocations;
  for (Instruction& instruction : instructions(function)) {
    if (isCallTo(&instruction, "mgo_alloc") || isCallTo(&instruction, "mgo_alloc_bytes"))
      allocations.push_back(cast<CallInst>(&instruction));
  }
  return allocations;
}

bool analyzeEscapes(Function& function) {
  Allocations movable = findMovable(function);
  // The linker may pick another package's copy of a function. That copy has moved what this one moved before any
  // inlining, but perhaps no more, so only the first summary is true of both.
  if (function.hasExactDefinition() && !function.hasFnAttribute(kFixedSummaryAttribute)) summarize(function, movable);
  moveToStack(movable);
  return !movable.empty();
}

void analyzeEscapes(Module& module) {
  // A function depends on the code of the closures it makes, as if it called them.
  CallGraph graph(module);
  for (Function& function : module) {
    for (Instruction& instruction : instructions(function)) {
      if (Function* code = module.getFunction(closureCode(&instruction)))
        graph[&function]->addCalledFunction(nullptr, graph[code]);
    }
  }
  for (auto group = scc_begin(&graph); !group.isAtEnd(); ++group) {
    SmallVector<Function*> functions;
    for (CallGraphNode* node : *group) {
      Function* function = node->getFunction();
      if (function && !function->isDeclarationForLinker()) functions.push_back(function);
    }
    analyzeTogether(functions, group.hasCycle());
  }
  fixSummariesBelowInstances(module, graph);
}

}  // namespace mgo::codegen
