#include "codegen/explain/sites.h"

#include "llvm/ADT/StringExtras.h"

namespace mgo::codegen {

using namespace llvm;

std::string plainName(StringRef function) {
  auto [name, rest] = function.split('[');
  return (name + rest.rsplit(']').second).str();
}

StringRef annotationOf(const Instruction& instruction) {
  const MDNode* node = instruction.getMetadata(LLVMContext::MD_annotation);
  return node ? cast<MDString>(node->getOperand(0))->getString() : "";
}

Site locate(const DILocation* at, const Subject& subject) {
  Site site;
  SmallVector<std::string> calls;
  for (; at; at = at->getInlinedAt()) {
    SourceLine line{at->getFilename().str(), at->getLine()};
    if (site.where.line == 0 && subject.lines.contains(line)) {
      site.where = line;
      if (!calls.empty()) site.inlined = calls.back();
    }
    if (site.where.line == 0) calls.clear();
    const DISubprogram* function = at->getScope()->getSubprogram();
    if (at->getInlinedAt() && !function->isArtificial()) calls.push_back(plainName(function->getName()));
  }
  site.calls = join(reverse(calls), " > ");
  return site;
}

}  // namespace mgo::codegen
