// Which characters a source file, and a name in it, may hold.
#pragma once

#include "frontend/lex/reporter.h"

namespace mgo::lex {

// Whether the file is UTF-8, with no NUL and no stray byte-order mark. Reports the first fault.
bool checkEncoding(const SourceFile& source, Reporter& reporter);

// Checks a name that is not all ASCII.
void checkWideName(llvm::StringRef name, SourceLoc loc, Reporter& reporter);

// Reports the character at the front of `text`, which belongs to no token.
void reportBadCharacter(llvm::StringRef text, SourceLoc loc, Reporter& reporter);

// Removes the first character of valid UTF-8, and returns it.
uint32_t takeRune(llvm::StringRef& text);

}  // namespace mgo::lex
