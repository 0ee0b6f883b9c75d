// Where one package's results are written: to standard output, or with -json through Go's test2json.
#pragma once

#include <memory>
#include <string>

#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::tool {

class TestReport {
 public:
  TestReport(std::string importPath, bool json);
  TestReport(const TestReport&) = delete;
  ~TestReport();  // Waits until all has been printed.

  void write(llvm::StringRef text);  // It is shown at once.

  // With -json, the compiler's `errors` are events too. Otherwise they have been printed already.
  static std::string buildFailure(const std::string& importPath, bool json, llvm::StringRef errors = "");

 private:
  std::string importPath_;
  std::unique_ptr<llvm::raw_fd_ostream> pipe_;
  llvm::sys::ProcessInfo converter_;
  std::string written_;
};

// With -json, package testing starts its own lines with this, so that no test's output is taken for one.
inline constexpr llvm::StringRef kFramingMark = "\x16";

}  // namespace mgo::tool
