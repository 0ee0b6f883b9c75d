// --emit=tokens and --emit=ast.
#include "frontend/ast/children.h"
#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "frontend/parse/parse.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::parse {
namespace {

using namespace ast;
using llvm::dyn_cast;

constexpr const char* kExprNames[] = {"BadExpr",        "Ident",     "BasicLit",     "CompositeLit", "KeyValueExpr",
                                      "FuncLit",        "ParenExpr", "SelectorExpr", "IndexExpr",    "SliceExpr",
                                      "TypeAssertExpr", "CallExpr",  "StarExpr",     "UnaryExpr",    "BinaryExpr",
                                      "Ellipsis",       "ArrayType", "SliceType",    "StructType",   "FuncType",
                                      "InterfaceType",  "MapType",   "ChanType"};
constexpr const char* kStmtNames[] = {"EmptyStmt",  "DeclStmt",   "LabeledStmt", "ExprStmt",   "SendStmt",
                                      "IncDecStmt", "AssignStmt", "GoStmt",      "DeferStmt",  "ReturnStmt",
                                      "BranchStmt", "BlockStmt",  "IfStmt",      "SwitchStmt", "TypeSwitchStmt",
                                      "SelectStmt", "ForStmt",    "RangeStmt"};
constexpr const char* kDeclNames[] = {"ConstDecl", "VarDecl", "TypeDecl", "FuncDecl"};
static_assert(std::size(kExprNames) == static_cast<size_t>(ExprKind::kChanType) + 1);
static_assert(std::size(kStmtNames) == static_cast<size_t>(StmtKind::kRange) + 1);
static_assert(std::size(kDeclNames) == static_cast<size_t>(DeclKind::kFunc) + 1);

void printPosition(const SourceManager& sources, SourceLoc loc, llvm::raw_ostream& out) {
  Position position = sources.position(loc);
  out << position.line << ':' << position.column;
}

// Prints a line for each node: its role in its parent, its kind, what it holds besides children, and its position.
class TreePrinter {
 public:
  TreePrinter(const SourceManager& sources, llvm::raw_ostream& out) : sources_(sources), out_(out) {}

  template <typename T>
  void operator()(const char* role, List<T> nodes) {
    for (const T* node : nodes) (*this)(role, node);
  }

  template <typename T>
  void operator()(const char* role, const T* node) {
    if (!node) return;
    out_.indent(2 * std::min(depth_, kDeepestIndent)) << role << ": ";
    describe(node);
    printPosition(sources_, node->range.begin, out_ << " @");
    out_ << '\n';
    depth_++;
    forEachChild(node, *this);
    depth_--;
  }

 private:
  static constexpr unsigned kDeepestIndent = 100;  // Or a long chain's dump would be quadratic.

  void describe(const Field*) { out_ << "Field"; }
  void describe(const CaseClause*) { out_ << "CaseClause"; }
  void describe(const CommClause*) { out_ << "CommClause"; }
  void describe(const Import*) { out_ << "Import"; }

  void describe(const Expr* expr) {
    out_ << kExprNames[static_cast<size_t>(expr->kind)];
    if (const auto* name = dyn_cast<Ident>(expr)) out_ << ' ' << name->name;
    if (const auto* unary = dyn_cast<UnaryExpr>(expr)) out_ << ' ' << spelling(unary->op);
    if (const auto* binary = dyn_cast<BinaryExpr>(expr)) out_ << ' ' << spelling(binary->op);
    if (const auto* call = dyn_cast<CallExpr>(expr); call && call->spread) out_ << " ...";
    if (const auto* type = dyn_cast<ChanType>(expr); type && type->dir != ChanDir::kBoth) {
      out_ << (type->dir == ChanDir::kSend ? " send" : " receive");
    }
    if (const auto* literal = dyn_cast<BasicLit>(expr)) {
      if (literal->literal == LitKind::kString) {
        (out_ << " \"").write_escaped(literal->bytes, /*UseHexEscapes=*/true) << '"';
      } else {
        out_ << ' ' << literal->text;
      }
      if (literal->literal == LitKind::kRune) out_ << " = " << literal->rune;
    }
  }

  void describe(const Stmt* stmt) {
    out_ << kStmtNames[static_cast<size_t>(stmt->kind)];
    if (const auto* step = dyn_cast<IncDecStmt>(stmt)) out_ << ' ' << spelling(step->op) << spelling(step->op);
    if (const auto* loop = dyn_cast<RangeStmt>(stmt); loop && loop->define) out_ << " :=";
    if (const auto* assign = dyn_cast<AssignStmt>(stmt)) {
      out_ << ' ' << (assign->define ? ":" : spelling(assign->op)) << '=';
    }
    if (const auto* branch = dyn_cast<BranchStmt>(stmt)) {
      constexpr const char* kKeywords[] = {"break", "continue", "goto", "fallthrough"};
      out_ << ' ' << kKeywords[static_cast<size_t>(branch->branch)];
    }
  }

  void describe(const Decl* decl) {
    out_ << kDeclNames[static_cast<size_t>(decl->kind)];
    if (const auto* type = dyn_cast<TypeDecl>(decl); type && type->alias) out_ << " alias";
    if (const auto* constant = dyn_cast<ConstDecl>(decl)) {
      out_ << " iota=" << constant->iota << (constant->repeated ? " repeated" : "");
    }
    if (const auto* function = dyn_cast<FuncDecl>(decl)) {
      for (llvm::StringRef directive : function->directives) out_ << " [" << directive << ']';
    }
  }

  const SourceManager& sources_;
  llvm::raw_ostream& out_;
  unsigned depth_ = 0;
};

}  // namespace

void dumpTokens(const SourceFile& source, const SourceManager& sources, Diagnostics& diagnostics,
                llvm::raw_ostream& out) {
  lex::Reporter reporter(source, diagnostics);
  if (!lex::checkEncoding(source, reporter)) return;
  lex::Lexer lexer(source, reporter);
  for (lex::Token token = lexer.next(); !token.is(lex::TokenKind::kEnd); token = lexer.next()) {
    printPosition(sources, token.range.begin, out);
    out << '\t' << spelling(token.kind);
    if (token.isNewline()) {
      out << "\t(newline)";
    } else if (token.isLiteral() || token.is(lex::TokenKind::kName, lex::TokenKind::kOpAssign)) {
      out << '\t' << source.slice(token.range);
    }
    out << '\n';
  }
}

void dumpTree(const File& file, const SourceManager& sources, llvm::raw_ostream& out) {
  TreePrinter print(sources, out);
  print("package", file.packageName);
  print("imports", file.imports);
  print("decls", file.decls);
}

}  // namespace mgo::parse
