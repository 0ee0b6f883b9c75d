// How the command gives up over anything that is not a fault in the user's source.
#pragma once

#include <cstdlib>
#include <system_error>

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::tool {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

// Skips destructors: freeing the syntax trees and LLVM's state would only cost time.
[[noreturn]] inline void exitNow(int status) {
  llvm::outs().flush();
  if (llvm::outs().has_error()) {
    llvm::errs() << "mgo: cannot write to standard output: " << llvm::outs().error().message() << "\n";
    status = kExitFailure;
  }
  std::quick_exit(status);
}

[[noreturn]] inline void fail(const llvm::Twine& message, int status = kExitFailure) {
  llvm::errs() << ("mgo: " + message + "\n").str();
  exitNow(status);
}

inline void failOn(std::error_code error, const llvm::Twine& message) {
  if (error) fail(message + ": " + error.message());
}

}  // namespace mgo::tool
