// Makes the instances of a generic function share their code where it is the same, as it often is for pointer types.
//
//   call void @"slices.Reverse[[]*main.A,*main.A]"(...)    =>    call void @"slices.Reverse[[]*main.A,*main.A]"(...)
//   call void @"slices.Reverse[[]*main.B,*main.B]"(...)          call void @"slices.Reverse[[]*main.A,*main.A]"(...)
//
// It runs before the optimiser, to spare that the work. A traceback gives no type arguments, and so stays as it was.
#pragma once

#include "llvm/IR/Module.h"

namespace mgo::codegen {

void shareInstances(llvm::Module& module);

}  // namespace mgo::codegen
