#include "tools/repl/reader.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "tools/repl/commands.h"
#include "tools/repl/names.h"

namespace mgo::repl {
namespace {

using Action = llvm::LineEditor::CompletionAction;

constexpr std::string_view kByteOrderMark = "\uFEFF";

bool moreIsWaiting() {
  pollfd keyboard{STDIN_FILENO, POLLIN, 0};
  return poll(&keyboard, 1, 0) > 0;
}

// The editor takes the cursor to be at the margin, where an input's output may not have left it. A line's worth of
// blanks wraps only if it does not start there.
void startLine() {
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  if (window.ws_col > 0) (llvm::outs().indent(window.ws_col) << "\r").flush();
}

Action answerTab(Session& session, llvm::StringRef text) {
  // Pasted code has tabs before its lines, and perhaps after its words.
  if (text.empty() || llvm::isSpace(text.back())) return {Action::AK_Insert, "\t", {}};
  auto [typed, names] = complete(session, text);
  if (names.empty() || (names[0].size() == typed && moreIsWaiting()))
    return {Action::AK_Insert, moreIsWaiting() ? "\t" : "", {}};
  std::string common(names.front().begin(), std::ranges::mismatch(names.front(), names.back()).in1);
  if (common.size() > typed || names.size() == 1) return {Action::AK_Insert, common.substr(typed), {}};
  return {Action::AK_ShowCompletions, "", names};
}

}  // namespace

Reader::Reader(Session& session) {
  if (!llvm::sys::Process::StandardInIsUserInput()) return;
  setlocale(LC_CTYPE, "C.UTF-8");  // Go source is in no other encoding.
  editor_.emplace("mgo");
  editor_->setCompleter(
      [&session](llvm::StringRef line, size_t at) { return answerTab(session, line.take_front(at)); });
}

std::optional<std::string> Reader::readLine(bool continued) {
  if (editor_) {
    startLine();
    editor_->setPrompt(continued ? "...  " : "mgo> ");
    std::optional<std::string> line = editor_->readLine();
    editor_->saveHistory();  // An input may end the process.
    return line;
  }
  // A byte at a time, as a shell does, so that an input can read the lines that follow it.
  std::string line;
  char c = 0;
  while (read(STDIN_FILENO, &c, 1) == 1 && c != '\n') line += c;
  return c == '\n' || !line.empty() ? std::optional(line) : std::nullopt;
}

std::optional<Input> Reader::next() {
  takeInterrupt();
  Input input{.text = "", .line = lines_ + 1};
  std::string comment;  // Lines of comments belong to the code below them.
  for (;;) {
    std::optional<std::string> line = readLine(!input.text.empty());
    if (editor_ && !line) llvm::errs() << "\n";
    if (takeInterrupt() && !line) return Input();
    if (!line) return input.text.empty() ? std::nullopt : std::optional(input);
    if (lines_++ == 0 && line->starts_with(kByteOrderMark)) line->erase(0, kByteOrderMark.size());
    bool isComment = input.text.empty() && llvm::StringRef(*line).ltrim().starts_with("//");
    (isComment ? comment : input.text) += *line + "\n";
    input.line += isComment;
    if (isComment || !isComplete(codeIn(input.text))) continue;
    if (codeIn(input.text) == input.text) {  // It is no command.
      input.text.insert(0, comment);
      input.line -= std::ranges::count(comment, '\n');
    }
    return input;
  }
}

}  // namespace mgo::repl
