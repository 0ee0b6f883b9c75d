// The text of an input. It may mix what Go keeps apart, so it is cut into parts that the ordinary parser can read.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"

namespace mgo::repl {

struct Input {
  std::string text;
  std::string path = "input";  // What messages and tracebacks call it.
  unsigned line = 1;           // Of its start.
};

// Whether the text could end here: it leaves no bracket, raw string or comment open, and no operator without an
// operand.
bool isComplete(llvm::StringRef text);

struct Part {
  enum class Kind : uint8_t { kImports, kDeclarations, kStatements };
  Kind kind;
  Input input;  // It has blanks in place of the parts before it, and so keeps its positions.

  // A file of package main. Statements become the body of an init function, after the `prologue`. If it
  // `continues`, the last thing that it does is to call the next part.
  std::string asFile(llvm::StringRef prologue, bool continues) const;
};

// Declarations that stand together are one part, and may refer to each other in any order. So are statements.
std::vector<Part> split(const Input& input);

}  // namespace mgo::repl
