// The parser's entry points.
#pragma once

#include "frontend/ast/ast.h"
#include "llvm/Support/Allocator.h"

namespace llvm {
class raw_ostream;
}

namespace mgo {
class Diagnostics;
}

namespace mgo::parse {

inline constexpr size_t kMaxFileBytes = 64 << 20;  // For whoever reads the file to enforce.

// Later passes recurse over the tree, and these limits bound the stack that they need.
inline constexpr size_t kMaxNesting = 1000;       // Brackets within brackets.
inline constexpr size_t kMaxTreeDepth = 100'000;  // Tokens in a chain such as a+b+c, a.b.c and else-if.

enum class Mode : uint8_t {
  kFull,
  kImportsOnly,  // Stops after the imports.
  // For a package that is only imported: the body of a function that is not generic, nor a generic
  // type's method, is skipped unchecked and left as an empty block.
  kDeclarations,
};

// Returns null if the file has a syntax error. The tree lives in `arena`, and points into `source`.
const ast::File* parseFile(const SourceFile& source, llvm::BumpPtrAllocator& arena, Diagnostics& diagnostics,
                           Mode mode = Mode::kFull);

// --emit=tokens and --emit=ast.
void dumpTokens(const SourceFile& source, const SourceManager& sources, Diagnostics& diagnostics,
                llvm::raw_ostream& out);
void dumpTree(const ast::File& file, const SourceManager& sources, llvm::raw_ostream& out);

}  // namespace mgo::parse
