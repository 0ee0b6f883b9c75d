// Lists the variables that the collector starts from, and the types that reflect may look for.
//
//   @p.cache = global ptr null    =>    @p.cache = global ptr null
//                                       @mgo_globals.p.cache = constant { @p.cache, 8, @layout }, section "mgo_globals"
//
// Doing so after optimisation leaves the optimiser free to split or delete them.
#include "codegen/ir/layout.h"
#include "codegen/passes/passes.h"
#include "runtime/abi/values.h"

namespace mgo::codegen {

using namespace llvm;

void listRoots(Module& module) {
  for (GlobalVariable* global : to_vector(make_pointer_range(module.globals()))) {
    if (global->isDeclarationForLinker() || global->getName().starts_with("llvm.")) continue;
    if (global->hasAttribute(kTypeLiteralAttribute)) addToTable(*global, kTypesSection, global);
    Type* type = global->getValueType();
    if (global->isConstant() || !holdsGoPointers(type)) continue;

    // A table entry needs a symbol to be tied to.
    if (global->hasPrivateLinkage()) global->setLinkage(GlobalValue::InternalLinkage);
    Constant* fields[] = {
        global, ConstantInt::get(Type::getInt64Ty(module.getContext()), module.getDataLayout().getTypeAllocSize(type)),
        layoutOf(module, type)};
    static_assert(sizeof(abi::GlobalRoot) == std::size(fields) * kWordSize);
    addToTable(*global, "mgo_globals", ConstantStruct::getAnon(fields));
  }
}

}  // namespace mgo::codegen
