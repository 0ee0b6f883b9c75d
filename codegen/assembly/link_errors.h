// Errors that count only if the program can reach them.
//
// Go accepts a declaration that nothing defines, or assembly that names a missing symbol, as long as the linker drops
// it, and packages rely on that. So such code refers to an undefined symbol whose name holds the message.
#pragma once

#include <string>

#include "frontend/diag/source.h"

namespace mgo::codegen {

std::string linkErrorSymbol(Position position, llvm::StringRef message);
// The messages of those symbols that the linker complained of, or else its own words.
std::string explainLinkErrors(llvm::StringRef linkerOutput);

}  // namespace mgo::codegen
