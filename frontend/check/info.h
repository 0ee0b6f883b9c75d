// What the checker learned about the syntax tree, for every package of a program.
//
// Generic code is checked once, so types here may mention type parameters. Code generation
// substitutes each instance's arguments, and then resolves selectors with TypeContext::lookup.
#pragma once

#include "frontend/types/object.h"
#include "llvm/ADT/DenseMap.h"

namespace mgo::check {

enum class Mode : uint8_t { kInvalid, kNoValue, kBuiltin, kType, kConstant, kVariable, kMapIndex, kValue, kCommaOk };

struct Typed {
  Mode mode = Mode::kInvalid;
  // An untyped expression has the type that its context gave it, or its default type where it goes
  // into an interface. Only nil, conditions and parts of larger constants may stay untyped. A
  // comma-ok expression has the type of its first value. A generic function has its instance's type.
  const types::Type* type = nullptr;
  types::Constant value;  // Set too where a constant takes on a type parameter's type.
};

struct Info {
  llvm::DenseMap<const ast::Expr*, Typed> types;  // Every expression and type, less names being declared.
  llvm::DenseMap<const ast::Ident*, const types::Object*> definitions;  // None for a blank local variable.
  llvm::DenseMap<const ast::Ident*, const types::Object*> uses;  // With the name in `pkg.Name`; no fields or methods.
  llvm::DenseMap<const ast::Ident*, std::vector<const types::Type*>> instances;  // By the generic function's name.
  llvm::DenseMap<const ast::CaseClause*, const types::Var*> caseVariables;       // Of `switch v := x.(type)`.
  llvm::DenseMap<const ast::FuncLit*, types::Heading> headings;
};

}  // namespace mgo::check
