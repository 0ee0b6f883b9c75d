// The symbols from which the link step learns which methods a program can call; see tools/mgo/unused_methods.h.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace mgo::codegen {

// Starts the symbol of a method's key. The path of its package follows if the name is not exported, and then a dot.
constexpr llvm::StringLiteral kMethodKeyPrefix = "method:";
// Defined by each package that can reach methods through reflect.
constexpr llvm::StringLiteral kReflectsOnMethods = "mgo_reflects_on_methods";

}  // namespace mgo::codegen
