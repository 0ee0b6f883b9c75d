// Splits a source file into tokens, and inserts the semicolons that line ends imply. The rules are in lexer.re.
#pragma once

#include <vector>

#include "frontend/lex/reporter.h"
#include "frontend/lex/token.h"

namespace mgo::lex {

class Lexer {
 public:
  // The file must have passed checkEncoding.
  Lexer(const SourceFile& source, Reporter& reporter);

  // A malformed token is reported, and returned as the kind that it most resembles or as kUnterminated.
  Token next();
  // Continues from `loc`, which lies between two statements.
  void seek(SourceLoc loc);

  const std::vector<SourceRange>& comments() const { return comments_; }

 private:
  SourceLoc location(const char* at) const { return source_.base + (at - source_.text.data()); }
  SourceRange range() const { return {location(start_), location(cursor_)}; }
  llvm::StringRef text() const { return {start_, static_cast<size_t>(cursor_ - start_)}; }

  Token token(TokenKind kind) {
    using enum TokenKind;
    Token token{kind, range()};
    endsStatement_ = token.isLiteral() || token.isCloser() ||
                     token.is(kName, kBreak, kContinue, kFallthrough, kReturn, kIncrement, kDecrement);
    previousEnd_ = token.range.end;
    return token;
  }
  Token implicitSemicolon();
  Token unterminated(diag::Message<> message);
  void addComment();
  void readLineDirective(llvm::StringRef words, SourceLoc takesEffect);
  bool skipGeneralComment();  // Says whether it held a newline.

  const SourceFile& source_;
  Reporter& reporter_;
  const char* start_ = nullptr;  // Of the token being read.
  const char* cursor_;
  SourceLoc previousEnd_ = 0;
  bool endsStatement_ = false;  // A line end here would be a semicolon.
  std::vector<SourceRange> comments_;
};

}  // namespace mgo::lex
