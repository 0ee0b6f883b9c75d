// Tokens. One carries no value: its text is the source under its range.
#pragma once

#include "frontend/diag/source.h"

namespace mgo::lex {

enum class TokenKind : uint8_t {
#define TOKEN(name, spelling) name,
#include "frontend/lex/token.def"
#undef TOKEN
};

inline llvm::StringRef spelling(TokenKind kind) {
  static constexpr const char* kSpellings[] = {
#define TOKEN(name, spelling) spelling,
#include "frontend/lex/token.def"
#undef TOKEN
  };
  return kSpellings[static_cast<size_t>(kind)];
}

struct Token {
  TokenKind kind = TokenKind::kEnd;
  SourceRange range;

  template <typename... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
  bool isLiteral() const { return kind >= TokenKind::kInt && kind <= TokenKind::kString; }
  bool isKeyword() const { return kind >= TokenKind::kBreak && kind <= TokenKind::kVar; }
  bool isOpener() const { return is(TokenKind::kLeftParen, TokenKind::kLeftBracket, TokenKind::kLeftBrace); }
  bool isCloser() const { return is(TokenKind::kRightParen, TokenKind::kRightBracket, TokenKind::kRightBrace); }
  bool isNewline() const { return kind == TokenKind::kSemicolon && range.begin == range.end; }
};

}  // namespace mgo::lex
