// Types as text, for messages.
#pragma once

#include "frontend/types/context.h"

namespace mgo::types {

struct PrintStyle {
  const Package* from = nullptr;  // Its own names go unqualified.
  bool byte = true;               // Say byte for uint8.
  bool rune = true;               // Say rune for int32.
};

std::string toString(const Type* type, const PrintStyle& style);
std::string toString(const TypeSet& set, const PrintStyle& style);
std::string methodToString(llvm::StringRef name, const Type* signature, const PrintStyle& style);
llvm::StringRef basicName(TypeKind kind);

}  // namespace mgo::types
