// Stands between the lexer and the parser, and does what needs a count of brackets, which an LR parser
// does not keep: it finds the brace that ends a header, enforces the limits on depth, skips what is not
// wanted, and finds where to go on after an error.
#pragma once

#include "frontend/lex/lexer.h"
#include "frontend/parse/parse.h"

namespace mgo::parse {

class TokenStream {
 public:
  TokenStream(const SourceFile& source, lex::Reporter& reporter, Mode mode)
      : source_(source), reporter_(reporter), lexer_(source, reporter), mode_(mode) {}

  lex::Token next();

  // Whether the current token is the first `{` outside brackets in the header of an if, for or switch.
  bool atBodyBrace() const { return bodyBrace_; }
  // That brace opens a literal after all.
  void continueHeader() { bodyBrace_ = false; }
  // The current token opens a declared function's body.
  void enterFunction(bool generic) { skipBody_ = mode_ == Mode::kDeclarations && !generic; }

  // After an error in the statement or declaration that follows `start`, these move on to the next one,
  // and return where it begins.
  SourceLoc skipStatement(SourceLoc start);
  SourceLoc skipDeclaration(SourceLoc start);

  const lex::Token& current() const { return current_; }
  const lex::Token& previous() const { return previous_; }
  const lex::Token& innermostOpener() const { return levels_.back().opener; }
  bool inHeader() const { return levels_.back().inHeader; }
  bool sawRecoverSince(SourceLoc loc) const { return lastRecover_ >= loc; }
  llvm::ArrayRef<SourceRange> comments() const { return lexer_.comments(); }
  uint32_t indentation(SourceLoc loc) const;  // Of the line that holds `loc`, in bytes.

 private:
  // What is known within one pair of brackets. Every level of the tree takes at least one token, and
  // neither a comma nor a semicolon deepens it, so counting tokens since the last of those bounds its depth.
  struct Level {
    lex::Token opener;
    bool inHeader = false;
    uint32_t chain = 0;    // Tokens since the last separator.
    uint32_t nested = 0;   // The deepest of the brackets among them.
    uint32_t deepest = 0;  // The greatest chain + nested so far.
  };

  lex::Token read();
  lex::Token skipBody();
  void account(const lex::Token& token);
  lex::Token rewind(SourceLoc start);
  SourceLoc resume(SourceLoc loc);

  const SourceFile& source_;
  lex::Reporter& reporter_;
  lex::Lexer lexer_;
  Mode mode_;
  std::vector<Level> levels_{1};  // As they stand just before the current token.
  lex::Token current_;
  lex::Token previous_;
  bool bodyBrace_ = false;
  bool skipBody_ = false;
  SourceLoc lastRecover_ = 0;
};

}  // namespace mgo::parse
