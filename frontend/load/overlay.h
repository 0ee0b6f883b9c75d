// Lets mgo's files stand in for parts of a package of Go's library, which is itself never changed.
//
// A function or method in an overlay file replaces Go's of that name. Go's stays, renamed replaced_NAME, so that its
// imports are still used, the overlay can call it, and the checker can require that the two have one type. A function
// whose name starts with mgo, or that is marked //mgo:addition, is an addition, as is any other declaration. A
// //go:linkname in an overlay file can also point one of Go's functions that has no body at a definition.
#pragma once

#include "frontend/types/object.h"
#include "llvm/Support/Allocator.h"

namespace mgo::load {

// Rewrites package.files, among which are the `overlay` files, and lists package.replacements.
void applyOverlay(types::Package& package, llvm::ArrayRef<const ast::File*> overlay, llvm::BumpPtrAllocator& arena);

}  // namespace mgo::load
