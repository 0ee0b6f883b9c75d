// Putting operands and types into words, and guessing what a wrong name was meant to be.
#include "frontend/check/analyzer.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mgo::check {

namespace {

// Keeps the candidate that is nearest to a misspelt name, if any is near enough.
class Nearest {
 public:
  explicit Nearest(StringRef wrong) : wrong_(wrong), best_(2 * (wrong.size() / 3) + 2) {}

  void consider(StringRef candidate) {
    if (candidate == wrong_ || candidate == "_") return;
    // In half edits. Letters in the wrong case count least, and two that changed places come next.
    size_t cost = 2 * size_t{wrong_.edit_distance_insensitive(candidate, true, best_)} + 1;
    if (cost == 5 && std::ranges::is_permutation(wrong_, candidate)) cost = 2;
    if (cost < best_ || (cost == best_ && !name_.empty() && candidate < name_)) {
      best_ = cost;
      name_ = candidate;
    }
  }
  StringRef name() const { return name_; }

 private:
  StringRef wrong_;
  size_t best_;
  StringRef name_;
};

StringRef kindName(const Type* underlying) {
  constexpr std::array kNames = {"array", "slice", "struct", "pointer", "func", "interface", "map", "chan"};
  if (underlying->kind < TypeKind::kArray) return basicName(underlying->kind);
  return kNames[static_cast<size_t>(underlying->kind) - static_cast<size_t>(TypeKind::kArray)];
}

}  // namespace

void Analyzer::report(Where where, std::string text) {
  lastError_ = &diagnostics_.error(here_.blame.begin != 0 ? here_.blame : where.range, diag::Message<diag::Text>{"{0}"},
                                   std::move(text));
}

std::string Analyzer::show(const Type* type) const {
  PrintStyle style = style_;
  style.from = package();
  return toString(type, style);
}

// The source text on one line, with the bodies of literals left out.
std::string Analyzer::show(Where where) const {
  constexpr size_t kLongest = 200;
  std::string text;
  SourceLoc done = where.range.begin;
  auto elide = [&](const ast::Expr* expr) {
    const auto* composite = dyn_cast<ast::CompositeLit>(expr);
    const auto* function = dyn_cast<ast::FuncLit>(expr);
    if (!function && (!composite || composite->elements.empty())) return true;
    const ast::Expr* head = function ? function->type : composite->type;
    text += sources_.text({done, head ? head->range.end : expr->range.begin});
    text += function ? " {…}" : "{…}";
    done = expr->range.end;
    return false;
  };
  if (where.expr) ast::walk(where.expr, {elide, nullptr});
  text += sources_.text({done, where.range.end});
  llvm::SmallVector<StringRef> lines;
  StringRef(text).split(lines, '\n');
  std::string joined;
  for (StringRef line : lines) {
    bool tight = joined.empty() || StringRef(".([").contains(joined.back()) || line.trim().starts_with(")");
    joined += (tight ? "" : " ") + line.trim().str();
  }
  size_t cut = std::min(joined.size(), kLongest);
  while (cut < joined.size() && !llvm::isASCII(joined[cut])) ++cut;
  return cut < joined.size() ? joined.substr(0, cut) + "…" : joined;
}

std::string Analyzer::describeType(const Type* type) const {
  if (const auto* param = dyn_cast<TypeParam>(type)) {
    return "type " + show(type) + " constrained by " + show(param->bound());
  }
  return (isa<Named>(type) ? kindName(type->underlying()).str() + " type " : "type ") + show(type);
}

std::string Analyzer::show(const Operand& x) const {
  std::string text = show(x.expr);
  if (x.isNil()) return text;
  if (x.mode == Mode::kType) return text + " (type)";
  std::string role = "value";
  if (x.mode == Mode::kVariable) role = "variable";
  if (x.mode == Mode::kMapIndex) role = "map index expression";
  if (x.isConstant()) role = x.value.toString() == text ? "constant" : "constant " + x.value.toString();
  return text + " (" + (isUntyped(x.type) ? show(x.type) + " " + role : role + " of " + describeType(x.type)) + ")";
}

// The types of a list of values.
std::string Analyzer::show(const Operands& values) const {
  auto brief = [&](const Operand& x) {
    if (!isUntyped(x.type)) return show(x.type);
    return isNumeric(x.type) ? "number" : basicName(x.type->kind).split(' ').second.str();
  };
  return "(" + llvm::join(llvm::map_range(values, brief), ", ") + ")";
}

std::string Analyzer::show(const Purpose& purpose) const {
  return purpose.words.str() + (purpose.subject ? show(purpose.subject) : "");
}

bool Analyzer::requireVersion(Where where, int minor, StringRef feature) {
  return here_.file->goMinor >= minor ||
         static_cast<bool>(error(where, diag::kNeedsVersion, feature, minor, here_.file->goMinor));
}

Failure Analyzer::redeclared(const Object* again, const Object* first) {
  error(again, diag::kRedeclared, again->name);
  note(first, diag::kOtherDeclaration, again->name);
  return {};
}

Failure Analyzer::undefined(const ast::Ident* name, bool beforeDot) {
  error(name, diag::kUndefined, name->name);
  std::string path = beforeDot && library_.importPathOf ? library_.importPathOf(name->name) : "";
  if (!path.empty()) {
    note(name, diag::kDidYouMeanImport, path);
    return {};
  }
  Nearest nearest(name->name);
  auto search = [&](const llvm::DenseMap<StringRef, const Object*>& names) {
    constexpr size_t kMostErrorsWithHints = 100;  // Each search reads every name in scope.
    if (diagnostics_.errorCount() > kMostErrorsWithHints) return;
    for (const auto& entry : names) nearest.consider(entry.first);
  };
  for (const Scope* scope = here_.scope; scope; scope = scope->parent) search(scope->names);
  search(here_.file->names);
  search(package()->scope);
  search(universe_.names);
  if (!nearest.name().empty()) note(name, diag::kDidYouMean, nearest.name());
  return {};
}

Failure Analyzer::missingExport(const ast::SelectorExpr* expr, const Package* package) {
  const ast::Ident* name = expr->name;
  if (package->lookup(name->name)) {
    error(name, diag::kNotExported, name->name, package->name);
  } else {
    error(name, diag::kUndefined, expr);
  }
  Nearest nearest(name->name);
  for (const auto& entry : package->scope) {
    if (isExported(entry.first)) nearest.consider(entry.first);
  }
  if (!nearest.name().empty()) note(name, diag::kDidYouMean, show(expr->base) + "." + nearest.name().str());
  return {};
}

void Analyzer::suggestMember(const ast::Ident* name, const Type* type, bool fieldsOnly) {
  Nearest nearest(name->name);
  for (const Member& member : types_.members(type)) {
    bool suits = !fieldsOnly || (member.kind == Member::Kind::kField && member.path.empty());
    if (suits && (!member.package || member.package == package())) nearest.consider(member.name);
  }
  if (!nearest.name().empty()) note(name, diag::kDidYouMean, nearest.name());
}

}  // namespace mgo::check
