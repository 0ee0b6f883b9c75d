// Makes the code of a declared function's value the function itself, as runtime.FuncForPC and reflect expect.
//
// A call through a value also passes the closure, and LLVM inlines a call only if its type is the callee's. So while
// the optimiser runs, the value leads to an adapter that drops the closure. The machine needs none, since the closure
// travels in a register of its own. The adapter names its function as prefix data, which keeps the optimiser from
// deleting that or changing its parameters.
//
//   @"closure:f-value" = constant ptr @f-value                      @"closure:f-value" = constant ptr @f
//   define i64 @f-value(ptr nest %closure, i64 %x) prefix ptr @f
#include "codegen/passes/passes.h"

namespace mgo::codegen {

using namespace llvm;

void bypassAdapters(Module& module) {
  for (Function& adapter : make_early_inc_range(module)) {
    if (!adapter.hasPrefixData()) continue;
    adapter.replaceUsesWithIf(adapter.getPrefixData(), [](const Use& use) {
      const auto* call = dyn_cast<CallBase>(use.getUser());
      return !call || !call->isCallee(&use);
    });
    adapter.setPrefixData(nullptr);
    // Otherwise an importer may have it from our summary.
    if (adapter.use_empty() && adapter.hasLocalLinkage()) adapter.eraseFromParent();
  }
}

}  // namespace mgo::codegen
