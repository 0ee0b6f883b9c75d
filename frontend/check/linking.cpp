// Declarations that stand for others: //go:linkname, //go:embed, and the library's overlay.
#include "frontend/check/analyzer.h"
#include "llvm/ADT/StringExtras.h"

namespace mgo::check {

// `//go:linkname local path.name` gives a function or variable another symbol. That borrows the other package's
// definition if this has none, and otherwise supplies it. The directive may stand anywhere in the file.
void Analyzer::collectLinknames(const ast::File& file) {
  llvm::SmallDenseSet<const Object*> renamed;
  for (SourceRange comment : file.comments) {
    StringRef text = file.source->slice(comment);
    if (!text.consume_front("//go:linkname ")) continue;
    llvm::SmallVector<StringRef, 2> words;
    llvm::SplitString(text, words);
    auto importsUnsafe = [](const ast::Import* import) { return import->path->bytes == "unsafe"; };
    const Object* object = words.empty() ? nullptr : package()->lookup(words[0]);
    if (words.empty() || words.size() > 2) {
      diagnostics_.error(comment, diag::kLinknameUsage);
    } else if (llvm::none_of(file.imports, importsUnsafe)) {
      diagnostics_.error(comment, diag::kLinknameWithoutUnsafe);
    } else if (!llvm::isa_and_present<Func, Var>(object)) {
      if (package()->goMinor >= 18) diagnostics_.error(comment, diag::kLinknameOfOther);
    } else if (words.size() == 2 && !renamed.insert(object).second) {
      diagnostics_.error(comment, diag::kDuplicateLinkname, words[0]);
    } else if (StringRef& name = here_.package->package->linknames[object]; words.size() == 2) {
      name = words[1];
    }
  }
}

void Analyzer::checkEmbedded() {
  for (const Object* object : package()->objects) {
    auto found = package()->embedded.find(object->range.begin);
    if (found == package()->embedded.end() || object->type == &kInvalidType) continue;
    const auto* named = dyn_cast<Named>(object->type);
    if (named && named->name->name == "FS" && named->name->package->path == "embed") continue;
    const auto* slice = dyn_cast<Slice>(object->type->underlying());
    if (!isString(object->type) && !(slice && slice->element->underlying()->kind == TypeKind::kUint8)) {
      error(object, diag::kEmbedOfOtherType, object->type);
    } else if (found->second.size() > 1) {
      error(object, diag::kEmbedOfSeveralFiles, object->type);
    }
  }
}

// This is what notices that a release of Go has changed something that the overlay relies on.
void Analyzer::checkReplacements() {
  if (package()->replacements.empty()) return;
  llvm::DenseMap<const ast::FuncDecl*, const Func*> functions;
  for (const Object* object : package()->objects) {
    if (const auto* function = dyn_cast<Func>(object)) functions[function->decl] = function;
  }
  for (auto [decl, replaced] : package()->replacements) {
    const Func* ours = functions.lookup(decl);
    const Func* theirs = functions.lookup(replaced);
    std::vector<const Type*> parameters(ours->typeParams.begin(), ours->typeParams.end());
    if (!theirs || theirs->typeParams.size() != parameters.size() ||
        types_.substitute(theirs->type, {theirs->typeParams, parameters}) != ours->type)
      error(ours, diag::kNothingToReplace, ours->name);
  }
}

}  // namespace mgo::check
