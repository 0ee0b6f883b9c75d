#include "frontend/diag/diagnostics.h"

#include <algorithm>
#include <tuple>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo {
namespace {

using Colors = llvm::raw_ostream::Colors;

constexpr size_t kErrorsShown = 10;
constexpr size_t kContextBytes = 100;  // Of a long line, this much is shown on each side of the caret.

// A line of source, and a line that marks a part of it.
struct Excerpt {
  std::string source;
  std::string marks;
};

// Removes the first character of `text`. Whatever a terminal might act on becomes a question mark.
llvm::StringRef takeCharacter(llvm::StringRef& text) {
  size_t size = llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
  llvm::StringRef character = text.take_front(std::max<size_t>(size, 1));
  text = text.drop_front(character.size());
  bool printable = character == "\t" || (size > 0 && llvm::sys::unicode::columnWidthUTF8(character) >= 0);
  return printable ? character : "?";
}

Excerpt makeExcerpt(const Position& position, size_t length) {
  llvm::StringRef line = position.lineText();
  size_t begin = std::min<size_t>(position.column - 1, line.size());
  size_t first = begin > kContextBytes ? begin - kContextBytes : 0;
  Excerpt excerpt;
  if (first > 0) excerpt = {"...", "   "};
  llvm::StringRef rest = line.substr(first);
  bool marked = false;
  for (size_t at = first; !rest.empty() && at < begin + kContextBytes; at = line.size() - rest.size()) {
    llvm::StringRef character = takeCharacter(rest);
    size_t width = character == "\t" ? 4 - excerpt.source.size() % 4 : llvm::sys::unicode::columnWidthUTF8(character);
    excerpt.source += character == "\t" ? std::string(width, ' ') : character.str();
    if (at < begin) {
      excerpt.marks.append(width, ' ');
    } else if (at < begin + length) {
      excerpt.marks += marked ? std::string(width, '~') : '^' + std::string(std::max<size_t>(width, 1) - 1, '~');
      marked = true;
    }
  }
  if (!rest.empty()) excerpt.source += "...";
  if (!marked) excerpt.marks += '^';
  return excerpt;
}

class Printer {
 public:
  Printer(const SourceManager& sources, llvm::raw_ostream& out) : sources_(sources), out_(out) {}

  void print(const Diagnostic::Remark& remark, llvm::StringRef severity, Colors color) {
    Position position = sources_.position(remark.range.begin);
    ShownPosition shown = position.file ? position.file->shownPosition(remark.range.begin) : ShownPosition();
    std::string number = llvm::utostr(shown.line);
    std::string place = shown.path.str() + ':' + number + ':' + llvm::utostr(shown.column) + ": ";
    write(position.file ? place : "mgo: ", Colors::SAVEDCOLOR);
    write(severity, color);
    write(remark.text, Colors::SAVEDCOLOR);
    out_ << '\n';
    if (!position.file) return;

    Excerpt excerpt = makeExcerpt(position, std::max(remark.range.end, remark.range.begin) - remark.range.begin);
    size_t gutter = std::max<size_t>(number.size(), 5);
    out_.indent(gutter - number.size()) << number << " | " << excerpt.source << '\n';
    out_.indent(gutter) << " | ";
    write(excerpt.marks, Colors::GREEN);
    out_ << '\n';
  }

 private:
  void write(llvm::StringRef text, Colors color) {
    if (colored_) out_.changeColor(color, /*Bold=*/true);
    out_ << text;
    if (colored_) out_.resetColor();
  }

  const SourceManager& sources_;
  llvm::raw_ostream& out_;
  bool colored_ = out_.has_colors() && !std::getenv("NO_COLOR");
};

}  // namespace

std::string diag::substitute(llvm::StringRef wording, std::initializer_list<llvm::StringRef> args) {
  std::string text;
  while (!wording.empty()) {
    if (wording.size() >= 3 && wording[0] == '{' && llvm::isDigit(wording[1]) && wording[2] == '}') {
      text += std::data(args)[wording[1] - '0'];
      wording = wording.drop_front(3);
    } else {
      text += wording.front();
      wording = wording.drop_front();
    }
  }
  return text;
}

void Diagnostics::print(llvm::raw_ostream& out, bool allErrors) const {
  auto key = [](const Diagnostic* item) { return std::tie(item->error.range.begin, item->error.text); };
  std::vector<const Diagnostic*> sorted;
  sorted.reserve(errors_.size());
  for (const Diagnostic& diagnostic : errors_) sorted.push_back(&diagnostic);
  std::ranges::sort(sorted, {}, key);
  sorted.erase(std::ranges::unique(sorted, {}, key).begin(), sorted.end());

  out.enable_colors(out.has_colors());
  Printer printer(sources_, out);
  size_t shown = allErrors ? sorted.size() : std::min(sorted.size(), kErrorsShown);
  for (size_t i = 0; i < shown; i++) {
    printer.print(sorted[i]->error, "error: ", Colors::RED);
    for (const Diagnostic::Remark& note : sorted[i]->notes) printer.print(note, "note: ", Colors::CYAN);
  }
  if (shown < sorted.size()) {
    printer.print({{}, diag::format(diag::kMoreErrors, sorted.size() - shown)}, "note: ", Colors::CYAN);
  }
}

}  // namespace mgo
