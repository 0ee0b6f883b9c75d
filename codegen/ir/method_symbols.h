// The symbols from which the link step learns which methods a program can call; see tools/mgo/unused_methods.h.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace mgo::codegen {

// Starts the symbol of a method's key. The path of its package follows if the name is not exported, and then a dot.
constexpr llvm::StringLiteral kMethodKeyPrefix = "method:";
constexpr llvm::StringLiteral kDescriptorPrefix = "type:";
constexpr llvm::StringLiteral kMethodTablePrefix = "itab:";
// Defined by each package that can reach methods through reflect.
constexpr llvm::StringLiteral kReflectsOnMethods = "mgo_reflects_on_methods";

// Such constants refer to each other and to every method, so they are too many to copy to whoever uses one.
inline bool describesType(llvm::StringRef symbol) {
  return symbol.starts_with(kDescriptorPrefix) || symbol.starts_with(kMethodKeyPrefix);
}

}  // namespace mgo::codegen
