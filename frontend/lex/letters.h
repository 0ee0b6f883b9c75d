// Unicode's categories, as far as Go's names depend on them.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace mgo::lex {

enum class Category : uint8_t { kUpperCase, kLowerCase, kOtherLetter, kDigit, kSpace, kOther };

// The category of the first character of `text`, which is UTF-8.
Category categorize(llvm::StringRef text);

inline bool startsWithUpperCase(llvm::StringRef name) { return categorize(name) == Category::kUpperCase; }

}  // namespace mgo::lex
