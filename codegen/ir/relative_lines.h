// Lets code move in its file and yet keep the same IR, and so the same object file.
//
// Such a line counts from the first of its function. That is the value of a symbol, which the function's DISubprogram
// has for its linkage name, and the linker adds the two in the tables. The module's inline assembly defines those
// symbols.
#pragma once

#include "codegen/ir/input.h"

namespace mgo::codegen {

constexpr unsigned kRelativeLine = 1U << 31;  // Set in a line that counts so.

// Whether the package is to be compiled so that an edit costs little. Nobody edits the library, and DWARF needs true
// lines.
inline bool isIncremental(const Input& input, const Options& options) {
  return !input.package.standard && options.format == Format::kObject && options.optimize && !options.debugInfo &&
         !options.explain && !input.package.input;
}

}  // namespace mgo::codegen
