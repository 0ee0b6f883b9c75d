// What the prompt can tell of names.
#pragma once

#include "tools/repl/session.h"

namespace mgo::repl {

struct Completions {
  size_t typed = 0;                // How much of each name has been typed.
  std::vector<std::string> names;  // Sorted.
};
// The names, fields and methods that could finish the text.
Completions complete(Session& session, llvm::StringRef text);

// The declaration and the doc comment of `name`, `package.Name` or `name.Method`. Empty if there is no such thing.
std::string documentation(Session& session, llvm::StringRef name);

}  // namespace mgo::repl
