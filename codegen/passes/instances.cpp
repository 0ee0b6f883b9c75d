#include "codegen/passes/instances.h"

#include <set>

#include "codegen/ir/conventions.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Transforms/Utils/FunctionComparator.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// In a command, LLVM specialises an instance whose callers all pass it the same function, such as a comparison to sort
// by. That is worth a few copies.
constexpr size_t kMostSpecialized = 4;

// A closure is known by the name of its code, which must therefore stay.
bool isInstance(const Function* function) {
  return function && function->isDiscardableIfUnused() && function->getName().contains('[') &&
         !function->getAttributes().hasAttrSomewhere(Attribute::Nest);
}

// FunctionComparator ignores the metadata of stores and allocas. But only that tells the store of an interface, whose
// first word needs no write barrier, from that of two pointers.
std::vector<bool> hiddenFromCollector(const Function* function) {
  std::vector<bool> hidden;
  for (const Instruction& instruction : instructions(function))
    hidden.push_back(instruction.hasMetadata(kTypeWordMetadata) || instruction.hasMetadata(kScalarMetadata));
  return hidden;
}

}  // namespace

void shareInstances(Module& module) {
  // Callees come first, since two callers are the same only once they call the same function.
  std::vector<Function*> instances;
  StringMap<size_t> counts;
  {
    CallGraph graph(module);
    for (Function* function : make_filter_range(make_pointer_range(module), isInstance))
      graph.getExternalCallingNode()->addCalledFunction(nullptr, graph[function]);
    for (CallGraphNode* node : post_order(&graph)) {
      if (!isInstance(node->getFunction())) continue;
      instances.push_back(node->getFunction());
      ++counts[instances.back()->getSubprogram()->getName()];
    }
  }

  GlobalNumberState numbers;
  auto less = [&](Function* a, Function* b) {
    int order = a->getSubprogram()->getName().compare(b->getSubprogram()->getName());
    if (order == 0) order = FunctionComparator(a, b, &numbers).compare();
    return order != 0 ? order < 0 : hiddenFromCollector(a) < hiddenFromCollector(b);
  };
  std::set<Function*, decltype(less)> distinct(less);
  for (Function* instance : instances) {
    size_t count = counts[instance->getSubprogram()->getName()];
    if (count <= (instance->hasLocalLinkage() ? kMostSpecialized : 1)) continue;
    auto [twin, fresh] = distinct.insert(instance);
    if (fresh) continue;
    instance->replaceUsesWithIf(*twin, [](const Use& use) {
      const auto* call = dyn_cast<CallBase>(use.getUser());
      return call && call->isCallee(&use);
    });
    if (instance->use_empty()) instance->eraseFromParent();
  }
}

}  // namespace mgo::codegen
