// What LLVM's passes say of their own work. The IR shows that a call is still there, but only the inliner knows why.
#pragma once

#include <string>
#include <vector>

#include "llvm/IR/Module.h"

namespace mgo::codegen {

struct Remark {
  enum class Kind : uint8_t { kInlined, kNotInlined, kVectorised, kLoadHoisted, kStoreSunk };
  Kind kind;
  std::string file;
  unsigned line;
  unsigned column;
  std::string subject;  // The callee or the variable, if it has a name.
  std::string detail;   // Why a call was not inlined, or how many iterations a vector holds.
};

// From now on the passes' remarks are kept in the module, and so in its bitcode. Otherwise passes make none.
void keepRemarks(llvm::Module& module);
std::vector<Remark> remarksIn(const llvm::Module& module);

}  // namespace mgo::codegen
