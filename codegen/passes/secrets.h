// Keeps code that is written to run in constant time that way.
//
// Such code chooses between values with masks, and Go's compiler leaves those alone. LLVM sees that a mask is all ones
// or all zeros and makes a select of it, which later becomes a branch, a copy of a loop or a load from one of two
// addresses. So before any optimisation, whatever may be a mask passes through an empty piece of assembly:
//
//   %mask = sub i64 0, %bit            %mask = sub i64 0, %bit
//                                      %hidden = call i64 asm "", "=r,0"(i64 %mask)
//   %r = and i64 %mask, 19             %r = and i64 %hidden, 19
//
// That goes with a function wherever it is inlined. tests/assembly/constant_time.test checks the machine code.
#pragma once

#include "frontend/types/object.h"
#include "llvm/IR/Module.h"

namespace mgo::codegen {

// Whether it has crypto in its path, or imports crypto/subtle.
bool mayHandleSecrets(const types::Package& package);
void hideMasks(llvm::Module& module);

}  // namespace mgo::codegen
