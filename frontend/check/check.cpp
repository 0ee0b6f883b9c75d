#include "frontend/check/check.h"

#include "frontend/check/analyzer.h"

namespace mgo::check {

Analyzer::Analyzer(const SourceManager& sources, Diagnostics& diagnostics, LibraryIndex library)
    : sources_(sources), diagnostics_(diagnostics), library_(std::move(library)), types_(*this), nil_() {
  declareUniverse();
}

Checker::Checker(const SourceManager& sources, Diagnostics& diagnostics, LibraryIndex library)
    : analyzer_(std::make_unique<Analyzer>(sources, diagnostics, std::move(library))) {}
Checker::~Checker() = default;

void Checker::checkDeclarations(Package& package) { analyzer_->checkDeclarations(package); }
void Checker::checkBodies(Package& package) { analyzer_->checkBodies(package); }
void Checker::checkInput(Package& package) { analyzer_->checkInput(package); }
void Checker::undoInput(Package& package) { analyzer_->undoInput(package); }
void Checker::undoMethodsAfter(uint32_t input) { analyzer_->undoMethodsAfter(input); }

void Checker::checkGenericBodies(const Package& package) {
  for (const Object* object : package.objects) {
    if (const auto* function = dyn_cast<Func>(object); function && !function->typeParams.empty())
      analyzer_->checkBody(function);
  }
}

const Package* Checker::unsafePackage() const { return &analyzer_->unsafe_; }
const llvm::DenseMap<StringRef, const Object*>& Checker::universe() const { return analyzer_->universe_.names; }
const SourceManager& Checker::sources() const { return analyzer_->sources_; }
TypeContext& Checker::types() { return analyzer_->types_; }
const Info& Checker::info() const { return analyzer_->info_; }

}  // namespace mgo::check
