// What Go's assembler made of a package's .s files, as read from the listing that it prints under -S.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/diag/diagnostics.h"

namespace mgo::codegen {

// A place in a symbol's bytes that the linker fills in.
struct Relocation {
  enum class Kind : uint8_t { kAbsolute, kRelative, kThreadLocal };
  Kind kind = Kind::kAbsolute;
  uint64_t offset = 0;
  uint64_t size = 0;
  std::string target;
  int64_t addend = 0;
  SourceLoc location = 0;
};

struct AssemblySymbol {
  enum class Kind : uint8_t { kCode, kConstant, kVariable };
  struct Instruction {
    uint64_t offset;
    std::string mnemonic;
    std::string operands;
    SourceLoc location;
  };

  Kind kind = Kind::kVariable;
  bool takesRegisters = false;  // It is <ABIInternal>, which only some of Go's own packages may use.
  bool mayRepeat = false;       // It is DUPOK. It replaces an earlier definition only if it is larger.
  uint64_t size = 0;
  uint64_t alignment = 1;
  uint64_t frameSize = 0;
  std::string bytes;                    // Zeros make up the rest of its size.
  std::vector<Relocation> relocations;  // By offset.
  std::vector<Instruction> instructions;
  SourceLoc location = 0;
};

// By name, such as "hash/crc32.ieeeCLMUL". The name of one that is private to a file ends in that file's:
// "table<a.s>".
using AssemblySymbols = std::map<std::string, AssemblySymbol>;

// Adds the symbols of one file, and reports those that are there already.
void readListing(llvm::StringRef listing, const SourceFile& file, AssemblySymbols& symbols, Diagnostics& diagnostics);

// The import path and the name within that package.
std::pair<std::string, llvm::StringRef> splitSymbol(llvm::StringRef symbol);

// Where a position such as "sum_amd64.s:12" is. One in another file, which is a header, counts as the start of this
// one.
SourceLoc locateInAssembly(llvm::StringRef position, const SourceFile& file);

}  // namespace mgo::codegen
