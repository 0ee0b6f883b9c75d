#include "codegen/lower/expressions/variables.h"

namespace mgo::codegen {

void Variables::bind(const Var* variable, Binding binding) {
  bindings_[variable] = binding;
  unsigned number = llvm::is_contained(params_, variable) ? llvm::find(params_, variable) - params_.begin() + 1 : 0;
  ir_.scope = ir_.unit.sourceMap.addVariable(ir_, ir_.scope, variable, syntax_.concrete(variable->type),
                                             binding.address, number);
}

void Variables::declareParameters(const Heading& heading) {
  params_ = heading.params;
  if (heading.receiver) params_.insert(params_.begin(), heading.receiver);
  for (auto [param, argument] : llvm::zip(params_, ir_.arguments)) {
    nameAfter(param, argument);
    if (param->name.empty() || param->name == "_") continue;
    // A large argument is a copy that the callee may change, so it can be the variable.
    if (ir_.of(argument.type).large && !uses_.addressed.contains(param) && !uses_.captured.contains(param))
      bind(param, {argument.scalar()});
    else
      ir_.store(declare(param), argument);
  }
}

Place Variables::declare(const Var* variable, bool forceBox) {
  if (variable->packageLevel) return placeOf(variable);  // A statement at a prompt declares it.
  const Type* type = syntax_.concrete(variable->type);
  bool shared = uses_.captured.contains(variable) && (uses_.reassigned.contains(variable) || ir_.of(type).large);
  bool boxed = forceBox || shared || uses_.addressed.contains(variable);
  Place place = boxed ? ir_.allocate(type, variable->name) : ir_.temporary(type, variable->name + ".var");
  bind(variable, {place.address, boxed});
  return place;
}

Place Variables::declareZeroed(const Var* variable, bool forceBox) {
  Place place = declare(variable, forceBox);
  bool mayRunAgain = variable->packageLevel && uses_.hasGoto;  // Otherwise it is still zero, and may be huge.
  if (isa<llvm::AllocaInst>(place.address) || mayRunAgain) ir_.store(place, ir_.zero(place.type));
  return place;
}

void Variables::declareAs(const Var* variable, const Value& value) {
  nameAfter(variable, value);
  ir_.store(declare(variable), value);
}

// Puts the variable's name on the value, for those who read the IR. The optimiser removes the variable itself.
void Variables::nameAfter(const Var* variable, const Value& value) {
  for (auto [leaf, scalar] : llvm::zip(ir_.of(value.type).leaves, value.leaves)) {
    if (isa<llvm::Constant, llvm::AllocaInst>(scalar)) continue;
    scalar->setName(variable->name + (leaf.suffix.empty() ? "" : ".") + leaf.suffix);
  }
}

const Var* Variables::invent(StringRef name, const Type* type) {
  Var& variable = invented_.emplace_back();
  variable.name = name;
  variable.type = type;
  return &variable;
}

Place Variables::placeOf(const Var* variable) {
  // As in Go, a package's variables of size zero have the same address as new ones.
  if (variable->packageLevel && ir_.of(variable->type).size == 0) return ir_.allocate(variable->type);
  if (variable->packageLevel) return {ir_.unit.data.variable(variable), variable->type};
  return {bindings_.at(variable).address, syntax_.concrete(variable->type)};
}

VariableSet Variables::usedIn(const ast::Stmt* stmt) const {
  VariableSet found;
  auto visit = [&](const ast::Expr* expr) {
    if (syntax_.isConstantOrType(expr)) return false;
    const auto* variable = dyn_cast_or_null<Var>(syntax_.info.uses.lookup(dyn_cast<ast::Ident>(expr)));
    if (isLocal(variable)) found.insert(variable);
    return true;
  };
  ast::walk(stmt, {visit, nullptr});
  return found;
}

Values Variables::capture(const VariableSet& variables) {
  return llvm::map_to_vector<2>(variables, [&](const Var* variable) {
    return isBoxed(variable) ? ir_.pointer(placeOf(variable).address) : ir_.load(placeOf(variable));
  });
}

void Variables::adopt(const Variables& outer, const VariableSet& variables, const Values& values) {
  for (auto [variable, value] : llvm::zip(variables, values)) {
    llvm::Value* address = outer.isBoxed(variable) ? value.scalar() : ir_.spill(value).address;
    address->setName(variable->name);
    bind(variable, {address, outer.isBoxed(variable)});
  }
}

}  // namespace mgo::codegen
