// Linking, by lld in this process.
#pragma once

#include <string>

#include "llvm/ADT/ArrayRef.h"

namespace mgo::tool {

enum class Strip : uint8_t { kNothing, kDebugInfo, kSymbols };  // Each takes in the one before.

// Makes a static executable at a fixed address, with no C library. Call it in a job: lld does not clean up.
// With a linker script it is one that code will be added to, so nothing is dropped for being unused. Any other has
// `buildInfo` in a section of its own.
void linkExecutable(llvm::ArrayRef<std::string> objects, llvm::ArrayRef<std::string> runtime, const std::string& output,
                    Strip strip, llvm::StringRef script, llvm::StringRef buildInfo);

}  // namespace mgo::tool
