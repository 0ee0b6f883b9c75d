#include "frontend/parse/token_stream.h"

#include <algorithm>
#include <utility>

namespace mgo::parse {

using enum lex::TokenKind;
using lex::Token;

Token TokenStream::next() {
  account(current_);
  previous_ = current_;
  current_ = std::exchange(skipBody_, false) ? skipBody() : read();
  bodyBrace_ = current_.is(kLeftBrace) && inHeader() && !previous_.is(kStruct, kInterface);
  // A file with an error among its imports is not parsed again, so the rest of its errors must be found now.
  bool pastImports = mode_ == Mode::kImportsOnly && !reporter_.failed() && levels_.size() == 1 &&
                     previous_.is(kSemicolon, kEnd) && !current_.is(kPackage, kImport);
  if (pastImports || reporter_.stopped()) current_.kind = kEnd;
  return current_;
}

Token TokenStream::read() {
  Token token = lexer_.next();
  if (token.is(kName) && source_.slice(token.range) == "recover") lastRecover_ = token.range.begin;
  return token;
}

Token TokenStream::skipBody() {
  for (size_t depth = 1;;) {
    Token token = read();
    if (token.is(kLeftBrace)) depth++;
    if (token.is(kEnd) || (token.is(kRightBrace) && --depth == 0)) return token;
  }
}

// Called once the parser has accepted the token, so brackets are known to match.
void TokenStream::account(const Token& token) {
  if (token.isCloser()) {
    uint32_t depth = levels_.back().deepest;
    levels_.pop_back();
    levels_.back().nested = std::max(levels_.back().nested, depth);
  }
  Level& level = levels_.back();
  if (token.is(kIf, kFor, kSwitch)) level.inHeader = true;
  if (bodyBrace_) level.inHeader = false;
  if (token.is(kComma, kSemicolon, kCase) && !level.inHeader) level.chain = level.nested = 0;

  level.deepest = std::max(level.deepest, ++level.chain + level.nested);
  if (level.deepest > kMaxTreeDepth) {
    reporter_.error(token.range, diag::kChainTooLong, kMaxTreeDepth);
    reporter_.stop();
  }
  if (token.isOpener()) {
    if (levels_.size() > kMaxNesting) {
      reporter_.error(token.range, diag::kNestedTooDeeply, kMaxNesting);
      reporter_.stop();
    }
    levels_.push_back({token});
  }
}

uint32_t TokenStream::indentation(SourceLoc loc) const {
  llvm::StringRef line = llvm::StringRef(source_.text).substr(source_.lineStarts[source_.line(loc) - 1]);
  return line.size() - line.ltrim(" \t").size();
}

// A broken statement's brackets may not match, so its layout is a second witness: it ends before the first
// line past the error that is indented no deeper than it is, and does not plainly continue it.
SourceLoc TokenStream::skipStatement(SourceLoc start) {
  SourceLoc error = current_.range.begin;
  Token token = rewind(start);
  uint32_t indent = indentation(token.range.begin);
  int braces = 0;
  bool hasClauses = false;
  for (Token last = token; !token.is(kEnd); last = std::exchange(token, read())) {
    SourceLoc loc = token.range.begin;
    bool startsLine = source_.slice({std::min(last.range.end, loc), loc}).contains('\n');
    if (loc >= error && token.is(kRightBrace) && braces == 0) {
      bool openerIsMissing = startsLine && indentation(loc) > indentation(innermostOpener().range.begin);
      if (!openerIsMissing) break;
    }
    if (loc > error && startsLine) {
      bool continues = token.isCloser() || token.is(kLeftBrace, kElse) || (hasClauses && token.is(kCase, kDefault));
      bool label = braces > 0 && token.is(kName) && source_.text[token.range.end - source_.base] == ':';
      if (indentation(loc) < indent && !label) break;
      if (indentation(loc) == indent && !continues && (braces == 0 || indent > 0)) break;
    }
    hasClauses |= token.is(kSwitch, kSelect);
    braces += token.is(kLeftBrace) - (token.is(kRightBrace) && braces > 0);
  }
  return resume(token.range.begin);
}

// The next declaration starts with its keyword, outside braces or else at the left margin.
SourceLoc TokenStream::skipDeclaration(SourceLoc start) {
  SourceLoc error = current_.range.begin;
  Token token = rewind(start);
  int braces = 0;
  for (Token last = token; !token.is(kEnd); last = std::exchange(token, read())) {
    SourceLoc loc = token.range.begin;
    bool atMargin = source_.text[loc - source_.base - 1] == '\n';
    if (loc > error && token.is(kConst, kFunc, kImport, kType, kVar) &&
        (atMargin || (braces == 0 && last.is(kSemicolon))))
      break;
    braces += token.is(kLeftBrace) - token.is(kRightBrace);
  }
  return resume(token.range.begin);
}

// Forgets all since `start`, and reads the first token from there again.
Token TokenStream::rewind(SourceLoc start) {
  while (levels_.back().opener.range.begin >= start) levels_.pop_back();
  levels_.back().inHeader = bodyBrace_ = false;
  lexer_.seek(start);
  return read();
}

SourceLoc TokenStream::resume(SourceLoc loc) {
  current_ = {kSemicolon, {loc, loc}};
  lexer_.seek(loc);
  return loc;
}

}  // namespace mgo::parse
