// Reads a module's IR and says, line by line, what the source became.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mgo::codegen {

struct SourceLine {
  std::string file;
  unsigned line = 0;  // Zero for code that no line of the package accounts for.
  auto operator<=>(const SourceLine&) const = default;
};

struct Note {
  enum class Kind : uint8_t { kCall, kHeap, kBarrier, kBounds, kLive };
  SourceLine where;
  Kind kind;
  std::string text;
  auto operator<=>(const Note&) const = default;
};
llvm::StringRef labelOf(Note::Kind kind);

// A line of IR or assembly.
struct CodeLine {
  SourceLine where;
  std::string text;
};

struct Explanation {
  std::vector<Note> notes;  // Sorted, and each once.
  std::vector<CodeLine> ir;
  std::vector<CodeLine> assembly;

  llvm::ArrayRef<Note> notesOn(const SourceLine& line) const;
};

// Explains the given lines. Code that was inlined from elsewhere is put down to the one that called it.
// The assembly must have been made with Options::lineTable.
Explanation explain(llvm::StringRef bitcode, llvm::StringRef assembly, llvm::ArrayRef<CodeLine> source);

}  // namespace mgo::codegen
