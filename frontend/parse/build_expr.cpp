#include "frontend/lex/literal.h"
#include "frontend/parse/builder.h"

namespace mgo::parse {

using namespace ast;

const BasicLit* Builder::literal(SourceRange range, LitKind kind) {
  auto* literal = node<BasicLit>(range, kind, source_.slice(range));
  if (kind == LitKind::kRune) literal->rune = lex::decodeRune(literal->text, range, reporter_);
  if (kind == LitKind::kString) {
    bool verbatim = !literal->text.contains('\\') && !literal->text.contains('\r');
    literal->bytes = verbatim ? literal->text.drop_front().drop_back()
                              : llvm::StringRef(lex::decodeString(literal->text, range, reporter_)).copy(arena_);
  }
  return literal;
}

const Expr* Builder::selector(const Expr* base, const Ident* name) {
  return node<SelectorExpr>({base->range.begin, name->range.end}, base, name);
}

const Expr* Builder::index(SourceRange range, const Expr* base, const Bracketed& indices) {
  return node<IndexExpr>(range, base, indices.items, indices.begin);
}

const Expr* Builder::fullSlice(SourceRange range, const Expr* base, const Expr* low, const Expr* high,
                               SourceRange secondColon, const Expr* max, SourceLoc leftBracket) {
  auto required = [&](const Expr* index) { return index ? index : node<BadExpr>(secondColon); };
  return node<SliceExpr>(range, base, low, required(high), required(max), leftBracket);
}

const Expr* Builder::binary(Op op, SourceRange opRange, const Expr* left, const Expr* right) {
  return node<BinaryExpr>({left->range.begin, right->range.end}, op, opRange.begin, left, right);
}

// In an expression, `<-chan T` first parses as a receive from the type `chan T`.
const Expr* Builder::receive(SourceRange range, const Expr* operand) {
  if (const auto* type = llvm::dyn_cast<ChanType>(operand)) return receiveOnly(range, type);
  return node<UnaryExpr>(range, Op::kReceive, operand);
}

// Gives `type` an arrow on its left. If it had one on its right, that passes to its element.
const Expr* Builder::receiveOnly(SourceRange range, const ChanType* type) {
  const Expr* element = type->element;
  if (type->dir == ChanDir::kReceive) {
    reporter_.error(type->range, diag::kUnexpectedToken, "<-", "chan");
  } else if (type->dir == ChanDir::kSend) {
    if (const auto* inner = llvm::dyn_cast<ChanType>(element)) {
      element = receiveOnly(inner->range, inner);
    } else {
      reporter_.error(element->range, diag::kUnexpectedToken, source_.slice(element->range), "chan");
    }
  }
  return node<ChanType>(range, ChanDir::kReceive, element);
}

}  // namespace mgo::parse
