// The children of each kind of node, in source order: the one table behind ast::walk and the tree's dump.
#pragma once

#include "frontend/ast/ast.h"

namespace mgo::ast {

// Each overload calls visit(name of the field, its value), where the value is a List or a pointer that may be null.

#define CHILD(field) visit(#field, node->field)

void forEachChild(const Field* node, auto&& visit) { CHILD(names), CHILD(type), CHILD(tag); }
void forEachChild(const CaseClause* node, auto&& visit) { CHILD(values), CHILD(body); }
void forEachChild(const CommClause* node, auto&& visit) { CHILD(comm), CHILD(body); }
void forEachChild(const Import* node, auto&& visit) { CHILD(name), CHILD(path); }

#define NODE(Type, ...)                          \
  {                                              \
    const auto* node = llvm::cast<Type>(parent); \
    return __VA_ARGS__;                          \
  }

// clang-format off
void forEachChild(const Expr* parent, auto&& visit) {
  switch (parent->kind) {
    case ExprKind::kBad: case ExprKind::kIdent: case ExprKind::kBasicLit: return;
    case ExprKind::kCompositeLit: NODE(CompositeLit, CHILD(type), CHILD(elements))
    case ExprKind::kKeyValue: NODE(KeyValueExpr, CHILD(key), CHILD(value))
    case ExprKind::kFuncLit: NODE(FuncLit, CHILD(type), CHILD(body))
    case ExprKind::kParen: NODE(ParenExpr, CHILD(inner))
    case ExprKind::kSelector: NODE(SelectorExpr, CHILD(base), CHILD(name))
    case ExprKind::kIndex: NODE(IndexExpr, CHILD(base), CHILD(indices))
    case ExprKind::kSlice: NODE(SliceExpr, CHILD(base), CHILD(low), CHILD(high), CHILD(max))
    case ExprKind::kTypeAssert: NODE(TypeAssertExpr, CHILD(base), CHILD(type))
    case ExprKind::kCall: NODE(CallExpr, CHILD(callee), CHILD(args))
    case ExprKind::kStar: NODE(StarExpr, CHILD(operand))
    case ExprKind::kUnary: NODE(UnaryExpr, CHILD(operand))
    case ExprKind::kBinary: NODE(BinaryExpr, CHILD(left), CHILD(right))
    case ExprKind::kEllipsis: NODE(Ellipsis, CHILD(element))
    case ExprKind::kArrayType: NODE(ArrayType, CHILD(length), CHILD(element))
    case ExprKind::kSliceType: NODE(SliceType, CHILD(element))
    case ExprKind::kStructType: NODE(StructType, CHILD(fields))
    case ExprKind::kFuncType: NODE(FuncType, CHILD(params), CHILD(results))
    case ExprKind::kInterfaceType: NODE(InterfaceType, CHILD(elements))
    case ExprKind::kMapType: NODE(MapType, CHILD(key), CHILD(value))
    case ExprKind::kChanType: NODE(ChanType, CHILD(element))
  }
}

void forEachChild(const Stmt* parent, auto&& visit) {
  switch (parent->kind) {
    case StmtKind::kEmpty: return;
    case StmtKind::kDecl: NODE(DeclStmt, CHILD(decls))
    case StmtKind::kLabeled: NODE(LabeledStmt, CHILD(label), CHILD(body))
    case StmtKind::kExpr: NODE(ExprStmt, CHILD(expr))
    case StmtKind::kSend: NODE(SendStmt, CHILD(channel), CHILD(value))
    case StmtKind::kIncDec: NODE(IncDecStmt, CHILD(target))
    case StmtKind::kAssign: NODE(AssignStmt, CHILD(targets), CHILD(values))
    case StmtKind::kGo: NODE(GoStmt, CHILD(call))
    case StmtKind::kDefer: NODE(DeferStmt, CHILD(call))
    case StmtKind::kReturn: NODE(ReturnStmt, CHILD(values))
    case StmtKind::kBranch: NODE(BranchStmt, CHILD(label))
    case StmtKind::kBlock: NODE(BlockStmt, CHILD(body))
    case StmtKind::kIf: NODE(IfStmt, CHILD(init), CHILD(condition), CHILD(then), CHILD(otherwise))
    case StmtKind::kSwitch: NODE(SwitchStmt, CHILD(init), CHILD(tag), CHILD(clauses))
    case StmtKind::kTypeSwitch: NODE(TypeSwitchStmt, CHILD(init), CHILD(binding), CHILD(subject), CHILD(clauses))
    case StmtKind::kSelect: NODE(SelectStmt, CHILD(clauses))
    case StmtKind::kFor: NODE(ForStmt, CHILD(init), CHILD(condition), CHILD(post), CHILD(body))
    case StmtKind::kRange: NODE(RangeStmt, CHILD(key), CHILD(value), CHILD(subject), CHILD(body))
  }
}

void forEachChild(const Decl* parent, auto&& visit) {
  switch (parent->kind) {
    case DeclKind::kConst: NODE(ConstDecl, CHILD(names), CHILD(type), CHILD(values))
    case DeclKind::kVar: NODE(VarDecl, CHILD(names), CHILD(type), CHILD(values))
    case DeclKind::kType: NODE(TypeDecl, CHILD(name), CHILD(typeParams), CHILD(type))
    case DeclKind::kFunc: NODE(FuncDecl, CHILD(receiver), CHILD(name), CHILD(typeParams), CHILD(type), CHILD(body))
  }
}
// clang-format on

#undef NODE
#undef CHILD

}  // namespace mgo::ast
