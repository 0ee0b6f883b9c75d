// Keeping instantiation within bounds. Code generation compiles every instance and reports no errors, so
// a package whose instances never end, or double in number or in size at each step, is refused here.
#include "frontend/check/analyzer.h"
#include "frontend/check/graph.h"

namespace mgo::check {

namespace {

constexpr unsigned kMaxInstances = 100'000;

// The limit that a type which is too complex has passed, and its unit.
std::pair<uint32_t, StringRef> limitPassedBy(const Type* type) {
  if (type->depth > kMaxTypeDepth) return {kMaxTypeDepth, "levels"};
  return {kMaxTypeParts, "parts"};
}

}  // namespace

void Analyzer::addFlow(SourceRange site, const TypeParam* param, const Type* arg) {
  if (param->name->package != package()) return;  // An import cannot instantiate its importer.
  llvm::SmallDenseSet<const Type*, 8> seen;
  auto visit = [&](auto& self, const Type* type) -> void {
    if (!type->generic || !seen.insert(type).second) return;
    if (const auto* from = dyn_cast<TypeParam>(type)) here_.package->flows.push_back({from, param, arg, site});
    forEachPart(type, [&](const Type* part) { self(self, part); });
  };
  visit(visit, arg);
}

// There are endlessly many instances if a type parameter can come back to itself inside a larger type.
void Analyzer::checkInstantiationEnds() {
  llvm::DenseMap<const TypeParam*, unsigned> nodes;
  auto node = [&](const TypeParam* param) { return nodes.try_emplace(param, nodes.size()).first->second; };
  const std::vector<Flow>& flows = here_.package->flows;
  Graph graph(2 * flows.size());
  for (const Flow& flow : flows) graph[node(flow.from)].push_back(node(flow.to));
  std::vector<unsigned> groups = stronglyConnected(graph);
  llvm::DenseSet<unsigned> reported;
  for (const Flow& flow : flows) {
    unsigned group = groups[node(flow.from)];
    if (flow.arg == flow.from || group != groups[node(flow.to)] || !reported.insert(group).second) continue;
    error(flow.to->name, diag::kInstantiationCycle, flow.to, flow.arg);
    note(flow.site, diag::kInstantiatedHere);
  }
}

bool Analyzer::checkComplexity(Where where, const Type* type) {
  if (!type->isTooComplex()) return true;
  if (type->flawed) return false;
  auto [limit, unit] = limitPassedBy(type);
  return error(where, diag::kTypeTooComplex, limit, unit);
}

void Analyzer::noteMention(const ast::Expr* site, Mention mention) {
  if (here_.declaration) here_.declaration->mentions.try_emplace(mention, site->range);
}

// Code generation is in no package, and asks only for what countInstances has let through.
bool Analyzer::admitInstance(const Named* instance) { return !here_.package || admit(instance->name, instance); }

// Counts one more instance. After one error, the package gets no more.
bool Analyzer::admit(const Object* generic, const Type* measured) {
  PackageState& state = *here_.package;
  if (state.pastInstanceLimits) return false;
  if (++state.instances <= kMaxInstances && !measured->isTooComplex()) return true;
  state.pastInstanceLimits = true;
  const Object* culprit = here_.declaration ? here_.declaration->object : generic;
  if (!measured->isTooComplex()) return error(culprit, diag::kTooManyInstances, kMaxInstances);
  auto [limit, unit] = limitPassedBy(measured);
  return error(culprit, diag::kInstanceTooComplex, generic->name, limit, unit);
}

// Visits the instances that a mention leads to, each once. The library's bodies are known to add few.
class InstanceWalk {
 public:
  explicit InstanceWalk(Analyzer& analyzer) : analyzer_(analyzer), types_(analyzer.types_) {}

  void visit(const Func* function, const Type* type) {
    if (type->generic || analyzer_.here_.package->pastInstanceLimits || !seen_.insert({function, type}).second) return;
    if (function) {
      visitFunction(function, cast<Tuple>(type));
    } else {
      visitType(type);
    }
  }

 private:
  void visitFunction(const Func* function, const Tuple* args) {
    if (!analyzer_.admit(function, args) || function->package->standard) return;
    analyzer_.checkBody(function);
    const Declaration& declaration = *analyzer_.declarations_.lookup(function);
    for (const Type* param : declaration.printed) {
      const Type* type = types_.substitute(param, {function->typeParams, args->elements});
      if (isa<Struct, Array>(type->underlying())) analyzer_.error(function, diag::kCannotPrint, type);
    }
    for (const auto& [mention, site] : declaration.mentions) {
      const Type* type = types_.substitute(mention.second, {function->typeParams, args->elements});
      if (type->isTooComplex()) analyzer_.admit(mention.first ? mention.first : function, type);
      visit(mention.first, type);
    }
  }

  void visitType(const Type* type) {
    forEachPart(type, [&](const Type* part) { visit(nullptr, part); });
    if (const auto* channel = dyn_cast<Chan>(type); channel && types_.sizeOf(channel->element) >= kChannelElementLimit)
      analyzer_.error(analyzer_.here_.blame, diag::kChannelElementTooLarge);
    const auto* named = dyn_cast<Named>(type);
    if (!named || named == named->origin) return;
    if (named->underlying()->isTooComplex()) analyzer_.admit(named->name, named->underlying());
    visit(nullptr, named->underlying());
    for (const Func* method : named->name->methods) visit(method, types_.tupleOf(named->typeArgs));
  }

  Analyzer& analyzer_;
  TypeContext& types_;
  llvm::DenseSet<Mention> seen_;
};

void Analyzer::countInstances() {
  InstanceWalk walk(*this);
  for (const Declaration* declaration : here_.package->declarations) {
    for (const auto& [mention, site] : declaration->mentions) {
      llvm::SaveAndRestore blame(here_.blame, site);
      walk.visit(mention.first, mention.second);
    }
  }
}

}  // namespace mgo::check
