// Source files, and positions in them.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"

namespace mgo {

// A byte offset in one space that holds every loaded file, end to end. Zero means "nowhere".
using SourceLoc = uint32_t;

struct SourceRange {
  SourceLoc begin = 0;
  SourceLoc end = 0;  // One past the last byte.
};

// A position as it is reported: in diagnostics, tracebacks and debug information. Generated code has `//line`
// directives, which make that a position in the generator's input.
struct ShownPosition {
  llvm::StringRef path;
  uint32_t line = 0;
  uint32_t column = 0;
};

struct SourceFile {
  std::string path;
  std::string text;
  SourceLoc base = 0;                // The location of text[0].
  std::vector<uint32_t> lineStarts;  // Offsets in text.
  // Where each line directive takes effect. Only the lexer can tell them from text in a string, so it adds them.
  mutable std::map<SourceLoc, ShownPosition> lineDirectives = {};

  uint32_t line(SourceLoc loc) const;
  ShownPosition shownPosition(SourceLoc loc) const;
  llvm::StringRef slice(SourceRange range) const {
    return {text.data() + (range.begin - base), range.end - range.begin};
  }
};

// Lines and columns count from one, and columns count bytes.
struct Position {
  const SourceFile* file = nullptr;
  uint32_t line = 0;
  uint32_t column = 0;

  llvm::StringRef lineText() const;  // Without its line ending.
};

class SourceManager {
 public:
  const SourceFile& add(std::string path, std::string text);  // Drops a leading byte-order mark.
  Position position(SourceLoc loc) const;                     // Has no file if `loc` is zero.
  llvm::StringRef text(SourceRange range) const;

 private:
  std::deque<SourceFile> files_;
};

}  // namespace mgo
