#include "frontend/lex/lexer.h"

#include <cstring>

namespace mgo::lex {

Lexer::Lexer(const SourceFile& source, Reporter& reporter)
    : source_(source), reporter_(reporter), cursor_(source.text.c_str()) {
  if (source.text.starts_with("#!")) cursor_ += std::strcspn(cursor_, "\n");
}

void Lexer::seek(SourceLoc loc) {
  cursor_ = source_.text.data() + (loc - source_.base);
  endsStatement_ = false;
  while (!comments_.empty() && comments_.back().begin >= loc) comments_.pop_back();
}

// It is empty, and sits just after the line's last token, where a missing comma would go.
Token Lexer::implicitSemicolon() {
  endsStatement_ = false;
  return {TokenKind::kSemicolon, {previousEnd_, previousEnd_}};
}

Token Lexer::unterminated(diag::Message<> message) {
  reporter_.error(range(), message);
  if (*cursor_ == '\0') reporter_.stop();
  return token(TokenKind::kUnterminated);
}

void Lexer::addComment() { comments_.push_back({location(start_), location(text().rtrim('\r').end())}); }

bool Lexer::skipGeneralComment() {
  const char* end = std::strstr(cursor_, "*/");
  if (!end) {
    reporter_.error(range(), diag::kOpenComment);
    reporter_.stop();
  }
  cursor_ = end ? end + 2 : source_.text.data() + source_.text.size();
  addComment();
  return text().contains('\n');
}

}  // namespace mgo::lex
