#include "codegen/emit/line_tables.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;

void addLineTables(Module& module) {
  DICompileUnit* unit = nullptr;
  auto adopt = [&](DISubprogram* function) {
    const DICompileUnit& old = *function->getUnit();
    if (old.getEmissionKind() != DICompileUnit::NoDebug) {
      if (!unit) unit = function->getUnit();
      return;
    }
    if (!unit)
      unit = DIBuilder(module).createCompileUnit(old.getSourceLanguage(), old.getFile(), old.getProducer(),
                                                 /*isOptimized=*/true, "", 0);
    function->replaceUnit(unit);
  };
  for (Function& function : module) {
    if (function.isDeclaration() || !function.getSubprogram()) continue;
    adopt(function.getSubprogram());
    for (const Instruction& instruction : instructions(function)) {
      for (const DILocation* at = instruction.getDebugLoc(); at; at = at->getInlinedAt())
        adopt(at->getScope()->getSubprogram());
    }
  }
}

}  // namespace mgo::codegen
