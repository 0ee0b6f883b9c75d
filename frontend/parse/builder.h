// Makes the nodes that the grammar's actions ask for, and reports what the grammar let through.
#pragma once

#include <vector>

#include "frontend/ast/ast.h"
#include "frontend/lex/reporter.h"
#include "llvm/Support/Allocator.h"

namespace mgo::parse {

class TokenStream;

// A list that is still growing. Unlike a vector, it costs nothing to move about the parser's stack.
template <typename T>
struct Chain {
  struct Link {
    const T* item;
    const Link* previous;
  };
  const Link* last = nullptr;
  size_t size = 0;
};

// `[a, b]`, before it is known to be an array's length, an index or type arguments.
struct Bracketed {
  Chain<ast::Expr> items;
  bool trailingComma = false;
  SourceLoc begin = 0;
};

// What stands between `if` or `switch` and the body.
struct Header {
  const ast::Stmt* init = nullptr;
  SourceRange semicolon;
  const ast::Stmt* last = nullptr;
};

class Builder {
 public:
  Builder(const SourceFile& source, llvm::BumpPtrAllocator& arena, lex::Reporter& reporter)
      : source_(source), arena_(arena), reporter_(reporter) {}

  const SourceFile& source() const { return source_; }
  lex::Reporter& reporter() { return reporter_; }

  // A node with its first fields set, in the order that ast.h declares them.
  template <typename T, typename... Fields>
  T* node(SourceRange range, const Fields&... fields) {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmissing-field-initializers"
    T* made = new (arena_) T{{}, finished(fields)...};
#pragma clang diagnostic pop
    made->range = range;
    return made;
  }

  template <typename T>
  Chain<T> append(Chain<T> chain, const std::type_identity_t<T>* item) {
    return {new (scratch_) typename Chain<T>::Link{item, chain.last}, chain.size + 1};
  }
  template <typename T>
  Chain<T> chain(const T* item) {
    return append<T>({}, item);
  }
  template <typename T>
  ast::List<T> list(Chain<T> chain) {
    const T** items = arena_.Allocate<const T*>(chain.size);
    size_t index = chain.size;
    for (const auto* link = chain.last; link; link = link->previous) items[--index] = link->item;
    return {items, chain.size};
  }

  // Expressions: build_expr.cpp.
  const ast::Ident* name(SourceRange range) { return node<ast::Ident>(range, source_.slice(range)); }
  const ast::BasicLit* literal(SourceRange range, ast::LitKind kind);
  const ast::Expr* selector(const ast::Expr* base, const ast::Ident* name);
  const ast::Expr* index(SourceRange range, const ast::Expr* base, const Bracketed& indices);
  const ast::Expr* fullSlice(SourceRange range, const ast::Expr* base, const ast::Expr* low, const ast::Expr* high,
                             SourceRange secondColon, const ast::Expr* max, SourceLoc leftBracket);
  const ast::Expr* binary(ast::Op op, SourceRange opRange, const ast::Expr* left, const ast::Expr* right);
  const ast::Expr* receive(SourceRange range, const ast::Expr* operand);

  // Types and parameters: build_type.cpp.
  const ast::Expr* arrayType(SourceRange range, const Bracketed& length, const ast::Expr* element);
  const ast::Field* field(SourceRange range, const ast::Ident* name, const ast::Expr* type);
  const ast::Field* structField(SourceRange range, const ast::Ident* first, Chain<ast::Ident> rest,
                                const ast::Expr* type, const ast::BasicLit* tag);
  ast::List<ast::Field> parameters(Chain<ast::Field> entries);
  ast::List<ast::Field> typeParameters(SourceRange range, ast::List<ast::Field> entries);
  const ast::Decl* typeDefinition(SourceRange range, const ast::Ident* name, const ast::Expr* type);
  const ast::Decl* genericOrArrayType(SourceRange range, const ast::Ident* name, SourceLoc bracket,
                                      const ast::Field* first, Chain<ast::Field> rest, bool trailingComma, bool alias,
                                      const ast::Expr* type);

  // Statements: build_stmt.cpp.
  const ast::Stmt* assign(SourceRange range, Chain<ast::Expr> targets, SourceRange op, bool define,
                          Chain<ast::Expr> values);
  const ast::Stmt* opAssign(SourceRange range, const ast::Expr* target, SourceRange op, const ast::Expr* value);
  const ast::Stmt* ifStmt(SourceRange range, const Header& header, const ast::BlockStmt* then,
                          const ast::Stmt* otherwise);
  const ast::Stmt* forStmt(SourceRange range, const ast::Stmt* init, const ast::Stmt* condition, const ast::Stmt* post,
                           const ast::BlockStmt* body);
  const ast::Stmt* rangeStmt(SourceRange range, Chain<ast::Expr> variables, bool define, const ast::Expr* subject,
                             const ast::BlockStmt* body);
  const ast::Stmt* switchStmt(SourceRange range, const Header& header, Chain<ast::CaseClause> clauses);
  template <typename Clause, typename Head>
  Chain<Clause> clause(Chain<Clause> before, SourceRange range, Head head, Chain<ast::Stmt> body) {
    return append(before, node<Clause>(range, head, body));
  }

  // Declarations: build_decl.cpp.
  void packageClause(const ast::Ident* name) { packageName_ = name; }
  void beginImports(SourceRange keyword);
  void import(SourceRange range, const ast::Ident* name, const ast::BasicLit* path);
  Chain<ast::Decl> constGroup(Chain<ast::Decl> specs);
  void declare(Chain<ast::Decl> decls);
  const ast::FuncDecl* function(SourceRange range, const ast::Field* receiver, const ast::Ident* name,
                                ast::List<ast::Field> typeParams, const ast::FuncType* type);
  const ast::FuncDecl* method(SourceRange range, SourceRange receiverRange, ast::List<ast::Field> receivers,
                              const ast::Ident* name, ast::List<ast::Field> typeParams, const ast::FuncType* type);
  bool functionIsGeneric() const { return functionIsGeneric_; }  // Of the last function or method.
  void declareFunction(SourceRange range, const ast::FuncDecl* head, const ast::BlockStmt* body,
                       const TokenStream& tokens);
  const ast::File* file(llvm::ArrayRef<SourceRange> comments);

 private:
  template <typename T>
  const T& finished(const T& value) {
    return value;
  }
  template <typename T>
  ast::List<T> finished(const Chain<T>& chain) {
    return list(chain);
  }

  const ast::Expr* receiveOnly(SourceRange range, const ast::ChanType* type);
  ast::List<ast::Field> groupNames(ast::List<ast::Field> entries, diag::Message<> missingType);
  const ast::Field* splitTypeParameter(const ast::Expr* expr, bool forced);
  const ast::Expr* asValue(const ast::Stmt* stmt);
  llvm::ArrayRef<llvm::StringRef> directivesAbove(SourceLoc loc, llvm::ArrayRef<SourceRange> comments);

  const SourceFile& source_;
  llvm::BumpPtrAllocator& arena_;
  llvm::BumpPtrAllocator scratch_;  // For chains.
  lex::Reporter& reporter_;

  const ast::Ident* packageName_ = nullptr;
  Chain<ast::Import> imports_;
  Chain<ast::Decl> decls_;
  bool functionIsGeneric_ = false;
};

}  // namespace mgo::parse
