// The syntax tree. Nodes are plain structs in an arena, and hold syntax only: what the checker
// learns about them goes in frontend/check/info.h. llvm::isa, cast and dyn_cast work on them.
#pragma once

#include "frontend/diag/source.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Casting.h"

namespace mgo::ast {

// clang-format off
enum class ExprKind : uint8_t {
  kBad, kIdent, kBasicLit, kCompositeLit, kKeyValue, kFuncLit, kParen, kSelector, kIndex, kSlice,
  kTypeAssert, kCall, kStar, kUnary, kBinary,
  kEllipsis, kArrayType, kSliceType, kStructType, kFuncType, kInterfaceType, kMapType, kChanType,
};
enum class StmtKind : uint8_t {
  kEmpty, kDecl, kLabeled, kExpr, kSend, kIncDec, kAssign, kGo, kDefer, kReturn, kBranch, kBlock, kIf,
  kSwitch, kTypeSwitch, kSelect, kFor, kRange,
};
enum class DeclKind : uint8_t { kConst, kVar, kType, kFunc };
enum class Op : uint8_t {
  kNone, kAdd, kSub, kMul, kQuo, kRem, kAnd, kOr, kXor, kShl, kShr, kAndNot, kLogicalAnd, kLogicalOr,
  kEq, kNe, kLt, kLe, kGt, kGe,
  kNot, kReceive, kAddress, kTilde,  // Unary only. Unary +, - and ^ are kAdd, kSub and kXor.
};
// clang-format on
enum class LitKind : uint8_t { kInt, kFloat, kImaginary, kRune, kString };
enum class ChanDir : uint8_t { kReceive = 1, kSend = 2, kBoth = 3 };
enum class BranchKind : uint8_t { kBreak, kContinue, kGoto, kFallthrough };

llvm::StringRef spelling(Op op);

template <typename T>
using List = llvm::ArrayRef<const T*>;

struct Node {
  SourceRange range;
};
struct Expr : Node {
  ExprKind kind;
};
struct Stmt : Node {
  StmtKind kind;
};
struct Decl : Node {
  DeclKind kind;
};

// Gives a node its tag, and llvm::dyn_cast a way to test for it.
template <typename Base, auto Kind>
struct Tagged : Base {
  Tagged() { this->kind = Kind; }
  static bool classof(const Base* node) { return node->kind == Kind; }
};

struct BlockStmt;

// Expressions. Types are expressions too, since `a[b]` and `*c` may be either.

struct BadExpr : Tagged<Expr, ExprKind::kBad> {};  // Stands in for one that is missing.
struct Ident : Tagged<Expr, ExprKind::kIdent> {
  llvm::StringRef name;
};
struct BasicLit : Tagged<Expr, ExprKind::kBasicLit> {
  LitKind literal{};
  llvm::StringRef text;   // As written. The lexer has checked its form.
  llvm::StringRef bytes;  // A string's decoded value.
  uint32_t rune = 0;      // A rune's decoded value.
};
struct CompositeLit : Tagged<Expr, ExprKind::kCompositeLit> {
  const Expr* type = nullptr;  // Null where it is elided.
  List<Expr> elements;
};
struct KeyValueExpr : Tagged<Expr, ExprKind::kKeyValue> {
  const Expr* key = nullptr;
  const Expr* value = nullptr;
};
struct ParenExpr : Tagged<Expr, ExprKind::kParen> {
  const Expr* inner = nullptr;
};
struct SelectorExpr : Tagged<Expr, ExprKind::kSelector> {
  const Expr* base = nullptr;
  const Ident* name = nullptr;
};
struct IndexExpr : Tagged<Expr, ExprKind::kIndex> {  // Also an instantiation.
  const Expr* base = nullptr;
  List<Expr> indices;
  SourceLoc leftBracket = 0;
};
struct SliceExpr : Tagged<Expr, ExprKind::kSlice> {
  const Expr* base = nullptr;
  const Expr* low = nullptr;  // Each bound may be null.
  const Expr* high = nullptr;
  const Expr* max = nullptr;
  SourceLoc leftBracket = 0;
};
struct TypeAssertExpr : Tagged<Expr, ExprKind::kTypeAssert> {
  const Expr* base = nullptr;
  const Expr* type = nullptr;  // Null for a misplaced `.(type)`.
};
struct CallExpr : Tagged<Expr, ExprKind::kCall> {  // Also a conversion.
  const Expr* callee = nullptr;
  List<Expr> args;
  SourceLoc leftParen = 0;
  bool spread = false;  // The last argument is followed by `...`.
};
struct StarExpr : Tagged<Expr, ExprKind::kStar> {  // A dereference or a pointer type.
  const Expr* operand = nullptr;
};
struct UnaryExpr : Tagged<Expr, ExprKind::kUnary> {
  Op op{};
  const Expr* operand = nullptr;
};
struct BinaryExpr : Tagged<Expr, ExprKind::kBinary> {  // Also a union of types.
  Op op{};
  SourceLoc opLoc = 0;
  const Expr* left = nullptr;
  const Expr* right = nullptr;
};

// A group of parameters, type parameters or struct fields, or one element of an interface.
struct Field : Node {
  List<Ident> names;  // Empty if unnamed or embedded.
  const Expr* type = nullptr;
  const BasicLit* tag = nullptr;
};
struct Ellipsis : Tagged<Expr, ExprKind::kEllipsis> {  // `...T`, or the length in `[...]T`.
  const Expr* element = nullptr;
};
struct ArrayType : Tagged<Expr, ExprKind::kArrayType> {
  const Expr* length = nullptr;
  const Expr* element = nullptr;
};
struct SliceType : Tagged<Expr, ExprKind::kSliceType> {
  const Expr* element = nullptr;
};
struct StructType : Tagged<Expr, ExprKind::kStructType> {
  List<Field> fields;
};
struct FuncType : Tagged<Expr, ExprKind::kFuncType> {
  List<Field> params;
  List<Field> results;
};
struct InterfaceType : Tagged<Expr, ExprKind::kInterfaceType> {
  List<Field> elements;  // A method has one name and a FuncType.
};
struct MapType : Tagged<Expr, ExprKind::kMapType> {
  const Expr* key = nullptr;
  const Expr* value = nullptr;
};
struct ChanType : Tagged<Expr, ExprKind::kChanType> {
  ChanDir dir{};
  const Expr* element = nullptr;
};
struct FuncLit : Tagged<Expr, ExprKind::kFuncLit> {
  const FuncType* type = nullptr;
  const BlockStmt* body = nullptr;
};

// Statements.

struct EmptyStmt : Tagged<Stmt, StmtKind::kEmpty> {};
struct DeclStmt : Tagged<Stmt, StmtKind::kDecl> {
  List<Decl> decls;
};
struct LabeledStmt : Tagged<Stmt, StmtKind::kLabeled> {
  const Ident* label = nullptr;
  const Stmt* body = nullptr;
};
struct ExprStmt : Tagged<Stmt, StmtKind::kExpr> {
  const Expr* expr = nullptr;
};
struct SendStmt : Tagged<Stmt, StmtKind::kSend> {
  const Expr* channel = nullptr;
  const Expr* value = nullptr;
};
struct IncDecStmt : Tagged<Stmt, StmtKind::kIncDec> {
  Op op{};  // kAdd or kSub.
  const Expr* target = nullptr;
};
struct AssignStmt : Tagged<Stmt, StmtKind::kAssign> {
  Op op{};              // kNone for `=` and `:=`.
  bool define = false;  // `:=`
  SourceLoc opLoc = 0;
  List<Expr> targets;
  List<Expr> values;
};
struct GoStmt : Tagged<Stmt, StmtKind::kGo> {
  const Expr* call = nullptr;  // A CallExpr in a valid program.
};
struct DeferStmt : Tagged<Stmt, StmtKind::kDefer> {
  const Expr* call = nullptr;  // A CallExpr in a valid program.
};
struct ReturnStmt : Tagged<Stmt, StmtKind::kReturn> {
  List<Expr> values;
};
struct BranchStmt : Tagged<Stmt, StmtKind::kBranch> {
  BranchKind branch{};
  const Ident* label = nullptr;
};
struct BlockStmt : Tagged<Stmt, StmtKind::kBlock> {
  List<Stmt> body;
};
struct IfStmt : Tagged<Stmt, StmtKind::kIf> {
  const Stmt* init = nullptr;
  const Expr* condition = nullptr;
  const BlockStmt* then = nullptr;
  const Stmt* otherwise = nullptr;
};
struct CaseClause : Node {
  List<Expr> values;  // Empty for `default`.
  List<Stmt> body;
};
struct SwitchStmt : Tagged<Stmt, StmtKind::kSwitch> {
  const Stmt* init = nullptr;
  const Expr* tag = nullptr;
  List<CaseClause> clauses;
};
struct TypeSwitchStmt : Tagged<Stmt, StmtKind::kTypeSwitch> {  // switch init; binding := subject.(type)
  const Stmt* init = nullptr;
  const Ident* binding = nullptr;
  const Expr* subject = nullptr;
  List<CaseClause> clauses;
};
struct CommClause : Node {
  const Stmt* comm = nullptr;  // A SendStmt, ExprStmt or AssignStmt; null for `default`.
  List<Stmt> body;
};
struct SelectStmt : Tagged<Stmt, StmtKind::kSelect> {
  List<CommClause> clauses;
};
struct ForStmt : Tagged<Stmt, StmtKind::kFor> {
  const Stmt* init = nullptr;
  const Expr* condition = nullptr;
  const Stmt* post = nullptr;
  const BlockStmt* body = nullptr;
};
struct RangeStmt : Tagged<Stmt, StmtKind::kRange> {
  const Expr* key = nullptr;
  const Expr* value = nullptr;
  bool define = false;
  const Expr* subject = nullptr;
  const BlockStmt* body = nullptr;
  const Expr* third = nullptr;  // One variable too many, for the checker to report.
};

// Declarations. A parenthesised group becomes one node for each of its lines.

struct ConstDecl : Tagged<Decl, DeclKind::kConst> {
  List<Ident> names;
  const Expr* type = nullptr;  // With values, shared with an earlier line if `repeated`.
  List<Expr> values;
  uint32_t iota = 0;
  bool repeated = false;
};
struct VarDecl : Tagged<Decl, DeclKind::kVar> {
  List<Ident> names;
  const Expr* type = nullptr;
  List<Expr> values;
};
struct TypeDecl : Tagged<Decl, DeclKind::kType> {
  const Ident* name = nullptr;
  List<Field> typeParams;
  bool alias = false;
  const Expr* type = nullptr;
};
struct FuncDecl : Tagged<Decl, DeclKind::kFunc> {
  const Field* receiver = nullptr;
  const Ident* name = nullptr;
  List<Field> typeParams;
  const FuncType* type = nullptr;
  const BlockStmt* body = nullptr;             // Null in a library function that the toolchain supplies.
  llvm::ArrayRef<llvm::StringRef> directives;  // The `//go:x` and `//mgo:x` lines above it, less the slashes.
  bool mentionsRecover = false;                // The name `recover` occurs in the body, even if that was skipped.
};

struct Import : Node {
  const Ident* name = nullptr;  // Null, or a name, `_` or `.`.
  const BasicLit* path = nullptr;
};
struct File {
  const SourceFile* source = nullptr;
  const Ident* packageName = nullptr;
  List<Import> imports;
  List<Decl> decls;
  llvm::ArrayRef<SourceRange> comments;  // In source order, with their `//` or `/* */`.
};

const Expr* unparen(const Expr* expr);

// Visits a subtree in source order, parents first. A callback returns false to skip a node's children.
struct Visitor {
  llvm::function_ref<bool(const Expr*)> expr;  // Either may be null.
  llvm::function_ref<bool(const Stmt*)> stmt;
};
void walk(const Expr* root, const Visitor& visitor);
void walk(const Stmt* root, const Visitor& visitor);

}  // namespace mgo::ast
