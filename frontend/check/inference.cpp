// Type inference: finding the type arguments that a program leaves out.
//
// One problem covers a call: the callee and any generic functions passed to it. Its equations are taken
// in the specification's order: typed arguments, then constraints, then untyped constants.
#include "frontend/check/analyzer.h"
#include "frontend/types/unifier.h"
#include "llvm/ADT/MapVector.h"

namespace mgo::check {

class Inference {
 public:
  // `subject` is the callee or the function value, and `site` gets the errors that no argument does.
  Inference(Analyzer& analyzer, const ast::Expr* subject, SourceRange site)
      : analyzer_(analyzer), types_(analyzer.types_), subject_(subject), site_(site) {}

  // Makes unknowns of the type parameters that lack an argument, and puts the function's type in their terms.
  void addFunction(Operand& function) {
    const auto* generic = cast<Func>(function.object);
    auto copy = llvm::count_if(functions_, [&](const Operand* other) { return other->object == generic; });
    functions_.push_back(&function);
    const auto* written = dyn_cast<ast::IndexExpr>(function.expr);
    Types args;
    for (auto [i, unknown] : llvm::enumerate(analyzer_.standIns(generic, copy))) {
      const Type* given =
          written && i < written->indices.size() ? analyzer_.info_.types[written->indices[i]].type : nullptr;
      unknowns_.push_back(unknown);
      given_.push_back(given);
      args.push_back(given ? given : unknown);
    }
    function.type = types_.substitute(generic->type, {generic->typeParams, args});
  }

  void addEquation(const Type* param, const Operand& arg) { equations_.push_back({param, &arg}); }

  // Instantiates all the functions, or reports why not.
  bool solve() {
    Unifier unifier(types_, unknowns_);
    for (auto [unknown, given] : llvm::zip(unknowns_, given_)) unifier.bind(unknown, given);
    if (!useTypedArguments(unifier)) return false;
    for (size_t bound = ~size_t{0}; bound != unifier.countBound();) {
      bound = unifier.countBound();
      for (const TypeParam* unknown : unknowns_) useConstraint(unifier, unknown);
    }
    if (!useUntypedArguments(unifier)) return false;
    std::vector<const Type*> solution = unifier.solution();
    if (auto missing = llvm::find(solution, nullptr); missing != solution.end()) {
      return reportUnsolved(unifier, unknowns_[missing - solution.begin()]);
    }
    TypeList rest = solution;
    for (Operand* function : functions_) {
      size_t count = cast<Func>(function->object)->typeParams.size();
      analyzer_.finishInstance(*function, rest.take_front(count));
      rest = rest.drop_front(count);
    }
    return true;
  }

 private:
  struct Equation {
    const Type* param;
    const Operand* arg;
  };

  const Type* knownSoFar(const Unifier& unifier, const Type* type) {
    Types args;
    for (const TypeParam* unknown : unknowns_)
      args.push_back(unifier.binding(unknown) ? unifier.binding(unknown) : unknown);
    return types_.substitute(type, {unknowns_, args});
  }

  const Type* firstUnbound(const Unifier& unifier) {
    const auto* found = llvm::find_if(unknowns_, [&](const TypeParam* unknown) { return !unifier.binding(unknown); });
    return found == unknowns_.end() ? unknowns_.front() : *found;
  }

  bool useTypedArguments(Unifier& unifier) {
    for (auto [param, arg] : equations_) {
      if (isFlawed(*arg) || param->flawed) return false;
      if (isUntyped(arg->type) || !(unifier.mentionsUnknown(param) || arg->object)) continue;
      if (unifier.unify(param, arg->type, Unifier::Match::kAssignable)) continue;
      const Type* expected = knownSoFar(unifier, param);
      std::string wanted =
          expected == param ? analyzer_.show(param) : analyzer_.text(diag::kInferredFor, expected, param);
      if (unifier.mentionsUnknown(expected)) wanted += analyzer_.text(diag::kSoCannotInfer, firstUnbound(unifier));
      return analyzer_.error(*arg, diag::kInferenceMismatch, prefix(), arg->type, arg->expr, wanted);
    }
    return true;
  }

  // A mismatch here is no error yet: if every unknown gets a type, checking the constraints words it better.
  void useConstraint(Unifier& unifier, const TypeParam* unknown) {
    const Interface* constraint = unknown->constraint();
    const std::vector<Term>& terms = constraint->typeSet.terms;
    const Type* known = unifier.binding(unknown);
    bool exact = terms.size() == 1 && !terms.front().tilde;
    if (!known && exact) unifier.bind(unknown, terms.front().type);
    if (!known || !(unifier.mentionsUnknown(constraint) || unifier.mentionsUnknown(known))) return;
    bool agrees = true;
    if (const Type* core = exact ? terms.front().type : commonUnderlying(unknown)) {
      agrees = unifier.unify(exact ? known : known->underlying(), core, Unifier::Match::kLoose);
    }
    for (const InterfaceMethod& method : constraint->methods()) {
      std::optional<Member> found = types_.lookup(known, method.name, method.package);
      agrees &= found && unifier.unify(method.signature, found->type, Unifier::Match::kExact);
    }
    if (!agrees && !unsatisfied_) unsatisfied_ = unknown;
  }

  bool useUntypedArguments(Unifier& unifier) {
    llvm::SmallMapVector<const TypeParam*, const Type*, 2> widest;
    for (auto [param, arg] : equations_) {
      if (!isUntyped(arg->type) || arg->isNil() || !unifier.isUnknown(param)) continue;
      if (unifier.binding(cast<TypeParam>(param))) continue;
      const Type*& type = widest.try_emplace(cast<TypeParam>(param), arg->type).first->second;
      if (type != arg->type && !(isNumeric(type) && isNumeric(arg->type))) {
        return analyzer_.error(*arg, diag::kInferenceUntypedMismatch, prefix(), type, arg->type, param);
      }
      if (arg->type->kind > type->kind) type = arg->type;
    }
    for (auto [unknown, type] : widest) unifier.bind(unknown, types_.defaultType(type));
    return true;
  }

  bool reportUnsolved(const Unifier& unifier, const TypeParam* unknown) {
    if (llvm::any_of(unknowns_, [](const TypeParam* param) { return isFlawed(param->bound()); })) return false;
    if (unsatisfied_ && !unifier.mentionsUnknown(unifier.binding(unsatisfied_))) {
      const Type* type = unifier.binding(unsatisfied_);
      const Type* bound = knownSoFar(unifier, unsatisfied_->bound());
      return analyzer_.error(site_, diag::kNotSatisfied, type, bound,
                             analyzer_.whyNotSatisfied(type, bound).value_or(""));
    }
    analyzer_.error(site_, diag::kCannotInfer, prefix(), unknown);
    analyzer_.note(unknown->name, diag::kDeclaredHere, "type parameter " + unknown->name->name.str());
    return false;
  }

  std::string prefix() { return subject_ ? analyzer_.text(diag::kInCallTo, subject_) : ""; }

  Analyzer& analyzer_;
  TypeContext& types_;
  const ast::Expr* subject_;
  SourceRange site_;
  llvm::SmallVector<Operand*, 2> functions_;
  llvm::SmallVector<const TypeParam*, 4> unknowns_;
  Types given_;  // For each unknown, the argument that the program wrote, or null.
  llvm::SmallVector<Equation, 4> equations_;
  const TypeParam* unsatisfied_ = nullptr;
};

// Copies of a function's type parameters. In a recursive call the originals are ordinary types that
// arguments may have, and a function that is passed twice needs a set for each time.
TypeParams Analyzer::standIns(const Func* function, unsigned copy) {
  if (auto known = standIns_.find({function, copy}); known != standIns_.end()) return known->second;
  std::vector<const TypeParam*> copies;
  for (const TypeParam* param : function->typeParams) copies.push_back(types_.declareTypeParam(param->name));
  Types args(copies.begin(), copies.end());
  for (auto [standIn, param] : llvm::zip(copies, function->typeParams)) {
    standIn->resolvedBound = types_.substitute(param->bound(), {function->typeParams, args});
  }
  return standIns_[{function, copy}] = std::move(copies);
}

void Analyzer::inferFromTarget(Operand& function, const Type* target) {
  bool guided = target && isa<Signature>(target->underlying());
  if (target && isFlawed(target)) {
    function = {};
  } else if (!guided && !isa<ast::IndexExpr>(function.expr)) {
    function = error(function, diag::kUninstantiated, "function", function.expr);
  } else {
    if (guided) requireVersion(function, 21, "implicitly instantiated function in assignment");
    Inference inference(*this, nullptr, function.expr->range);
    inference.addFunction(function);
    if (guided) inference.addEquation(target->underlying(), function);
    if (!inference.solve()) function = {};
  }
}

// The callee's signature once it and its arguments are instantiated, or null after an error.
const Signature* Analyzer::inferCall(const ast::CallExpr* call, Operand& callee, Operands& args) {
  Inference inference(*this, call->callee, {call->leftParen, call->range.end});
  if (callee.object) {
    if (callee.object->package != package()) requireVersion(callee, 18, "implicit function instantiation");
    inference.addFunction(callee);
  }
  for (auto [i, arg] : llvm::enumerate(args)) {
    if (arg.object) {
      requireVersion(arg, 21, "implicitly instantiated function as argument");
      inference.addFunction(arg);
    }
    inference.addEquation(parameterType(call, commonAs<Signature>(callee.type), i), arg);
  }
  return inference.solve() ? commonAs<Signature>(callee.type) : nullptr;
}

}  // namespace mgo::check
