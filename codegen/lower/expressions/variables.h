// Where the variables of one function are.
//
// A variable is *boxed*, which means that it comes from mgo_alloc, if its address is taken or a closure shares it. A
// closure captures the address of a boxed variable, and a copy of any other.
#pragma once

#include "codegen/lower/expressions/variable_uses.h"
#include "codegen/lower/values/builder.h"
#include "llvm/ADT/SetVector.h"

namespace mgo::codegen {

using VariableSet = llvm::SetVector<const Var*>;

class Variables {
 public:
  Variables(Builder& ir, const Instance& instance) : ir_(ir), syntax_(instance.syntax), uses_(instance.uses) {}

  void declareParameters(const Heading& heading);
  Place declare(const Var* variable, bool forceBox = false);  // Unless it is boxed, it starts as garbage.
  Place declareZeroed(const Var* variable, bool forceBox = false);
  void declareAs(const Var* variable, const Value& value);
  const Var* invent(StringRef name,
                    const Type* type);  // One that is not in the source. It is yet to be declared.
  void moveTo(const Var* variable, const Place& unboxed) { bindings_[variable] = {unboxed.address}; }

  Place placeOf(const Var* variable);  // It may be a package's.
  bool isLocal(const Var* variable) const { return bindings_.contains(variable); }
  bool isBoxed(const Var* variable) const { return bindings_.lookup(variable).boxed; }

  VariableSet usedIn(const ast::Stmt* stmt) const;
  Values capture(const VariableSet& variables);
  // Binds the variables of an enclosing function to what its capture() returned.
  void adopt(const Variables& outer, const VariableSet& variables, const Values& values);

 private:
  struct Binding {
    llvm::Value* address = nullptr;
    bool boxed = false;
  };
  void bind(const Var* variable, Binding binding);
  void nameAfter(const Var* variable, const Value& value);

  Builder& ir_;
  const TypedSyntax& syntax_;
  const VariableUses& uses_;
  llvm::DenseMap<const Var*, Binding> bindings_;
  std::deque<Var> invented_;
  std::vector<const Var*> params_;  // With the receiver, if there is one.
};

}  // namespace mgo::codegen
