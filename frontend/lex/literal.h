// The values of string and rune literals, and what is wrong with a malformed number.
#pragma once

#include "frontend/lex/reporter.h"

namespace mgo::lex {

// `text` is the whole token, quotes included, and `range` is where it lies.
std::string decodeString(llvm::StringRef text, SourceRange range, Reporter& reporter);
uint32_t decodeRune(llvm::StringRef text, SourceRange range, Reporter& reporter);
void reportBadNumber(llvm::StringRef text, SourceRange range, Reporter& reporter);

}  // namespace mgo::lex
