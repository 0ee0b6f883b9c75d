// Which line that is shown an instruction came from, and through which inlined calls.
#pragma once

#include "codegen/explain/explanation.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instruction.h"

namespace mgo::codegen {

// Without the type arguments of an instance.
std::string plainName(llvm::StringRef function);
// The variable that an allocation is for, or the operation that an instruction was expanded from.
llvm::StringRef annotationOf(const llvm::Instruction& instruction);
// Whether runtime_calls.def says what the function does.
bool hasPurpose(llvm::StringRef function);  // notes.cpp

struct Site {
  SourceLine where;     // The innermost line that is shown.
  std::string inlined;  // The function that is not shown and was inlined there, if any.
  // The inlined calls from the outermost down to that one, as in "main.push > runtime.growSlice".
  std::string calls;

  std::string within() const { return inlined.empty() ? "" : " (in " + inlined + ")"; }
};

Site locate(const llvm::DILocation* at, const Subject& subject);

}  // namespace mgo::codegen
