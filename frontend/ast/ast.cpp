#include "frontend/ast/ast.h"

namespace mgo::ast {

llvm::StringRef spelling(Op op) {
  static constexpr const char* kSpellings[] = {"",   "+",  "-",  "*",  "/", "%",  "&", "|",  "^", "<<", ">>", "&^",
                                               "&&", "||", "==", "!=", "<", "<=", ">", ">=", "!", "<-", "&",  "~"};
  static_assert(std::size(kSpellings) == static_cast<size_t>(Op::kTilde) + 1);
  return kSpellings[static_cast<size_t>(op)];
}

const Expr* unparen(const Expr* expr) {
  while (const auto* paren = llvm::dyn_cast_if_present<ParenExpr>(expr)) expr = paren->inner;
  return expr;
}

}  // namespace mgo::ast
