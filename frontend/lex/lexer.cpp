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

void Lexer::addComment() {
  llvm::StringRef comment = text().rtrim('\r');
  comments_.push_back({location(start_), location(comment.end())});
  if (comment.consume_front("/*line ")) {
    if (comment.consume_back("*/")) readLineDirective(comment, location(cursor_));
  } else if (comment.consume_front("//line ") && (start_ == source_.text.data() || start_[-1] == '\n')) {
    readLineDirective(comment, location(cursor_) + 1);
  }
}

// `words` is file:line or file:line:column. It is read from the back, since the file's name may have colons too.
void Lexer::readLineDirective(llvm::StringRef words, SourceLoc takesEffect) {
  if (!words.contains(':')) return;
  auto takeNumber = [&](llvm::StringRef role) {
    constexpr uint32_t kLargest = 1 << 30;
    auto [before, digits] = words.rsplit(':');
    words = before;
    uint32_t number = 0;
    if (digits.getAsInteger(10, number) || number == 0 || number > kLargest) {
      reporter_.error(comments_.back(), diag::kInvalidLineDirective, role, digits);
      return uint32_t{1};
    }
    return number;
  };
  uint64_t unused = 0;
  auto [front, last] = words.rsplit(':');
  bool hasColumn = !last.getAsInteger(10, unused) && !front.rsplit(':').second.getAsInteger(10, unused);
  ShownPosition given;
  given.column = hasColumn ? takeNumber("column") : 0;
  given.line = takeNumber("line");
  given.path = !words.empty() ? words : hasColumn ? source_.shownPosition(location(start_)).path : "??";
  source_.lineDirectives[takesEffect] = given;
}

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
