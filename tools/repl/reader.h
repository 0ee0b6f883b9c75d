// Reads inputs from standard input: with prompts, editing, history and completion if that is a terminal.
#pragma once

#include "llvm/LineEditor/LineEditor.h"
#include "tools/repl/session.h"

namespace mgo::repl {

class Reader {
 public:
  explicit Reader(Session& session);

  bool onTerminal() const { return editor_.has_value(); }
  // Reads as many lines as an input needs. Returns nothing at the end.
  std::optional<Input> next();

 private:
  std::optional<std::string> readLine(bool continued);

  std::optional<llvm::LineEditor> editor_;
  unsigned lines_ = 0;
};

}  // namespace mgo::repl
