// What the prompt does with an input: Go is evaluated, and a line that starts with a colon is a command.
#pragma once

#include "tools/repl/session.h"

namespace mgo::repl {

class Commands {
 public:
  explicit Commands(Session& session) : session(session) {}

  bool obey(Input input);  // Returns false after reporting a failure.

  Session& session;
  Input last;  // The latest that was evaluated.
};

// The part of an input that is Go: all of it, a command's operand, or nothing.
llvm::StringRef codeIn(llvm::StringRef text);

}  // namespace mgo::repl
