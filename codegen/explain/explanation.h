// What `mgo explain` shows: notes on lines of source, and the IR and assembly that each line became.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mgo::codegen {

struct SourceLine {
  std::string file;
  unsigned line = 0;  // Zero for code that no shown line accounts for.
  auto operator<=>(const SourceLine&) const = default;
};

// A line of source, IR or assembly.
struct CodeLine {
  SourceLine where;
  std::string text;
  std::string inlined = {};  // The inlined calls that an instruction belongs to, outermost first.
};

struct Note {
  enum class Kind : uint8_t {
    kCode,
    kCall,
    kInline,
    kDirect,
    kVector,
    kHoist,
    kHeap,
    kBarrier,
    kBounds,
    kCheck,
    kLive
  };
  SourceLine where;
  Kind kind;
  std::string text;
  auto operator<=>(const Note&) const = default;
};

struct NoteKind {
  llvm::StringLiteral label;
  llvm::StringLiteral meaning;
};
// In the order of Note::Kind.
constexpr NoteKind kNoteKinds[] = {
    {"code", "where the function's code went"},
    {"call", "work that the runtime does for this line"},
    {"inline", "whether a call was replaced with the body of its function"},
    {"direct", "a call through an interface or a function value that needs no look-up"},
    {"vector", "a loop that was vectorised"},
    {"hoist", "a load or a store that was moved out of a loop"},
    {"heap", "an allocation, which the collector must later free"},
    {"barrier", "a write barrier: one test, and more only while the collector is marking"},
    {"bounds", "a bounds check that the optimiser has not removed"},
    {"check", "another test that can end in a panic"},
    {"live", "a call's stack map: the pointers that the collector finds in this frame while the call lasts"},
};
inline const NoteKind& describe(Note::Kind kind) { return kNoteKinds[static_cast<size_t>(kind)]; }

// What is to be explained. Code that was inlined from elsewhere is put down to the line that called it.
struct Subject {
  std::set<SourceLine> lines;
  std::vector<SourceLine> functions;  // Where each is declared.
};

struct Explanation {
  std::vector<CodeLine> source;
  std::vector<Note> notes;  // Sorted, and each once.
  std::vector<CodeLine> ir;
  std::vector<CodeLine> assembly;

  llvm::ArrayRef<Note> notesOn(const SourceLine& line) const {
    auto found = std::ranges::equal_range(notes, line, {}, &Note::where);
    return {std::to_address(found.begin()), found.size()};
  }
};

// The code must have been made with Options::explain.
std::vector<Note> readNotes(llvm::StringRef bitcode, const Subject& subject);  // notes.cpp
// optimisations.cpp
std::vector<Note> readOptimisations(llvm::StringRef lowered, llvm::StringRef optimized, const Subject& subject);
std::vector<CodeLine> listIr(llvm::StringRef bitcode, const Subject& subject);  // listings.cpp
std::vector<CodeLine> listAssembly(llvm::StringRef assembly, llvm::StringRef finalBitcode, const Subject& subject);

}  // namespace mgo::codegen
