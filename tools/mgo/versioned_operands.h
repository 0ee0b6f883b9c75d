// Operands such as example.com/tool@latest. They are built in a scratch module that requires just that version, and
// which is the current folder for as long as this object lives.
#pragma once

#include "tools/mgo/build_options.h"

namespace mgo::tool {

class VersionedOperands {
 public:
  VersionedOperands(llvm::ArrayRef<std::string> operands,
                    BuildOptions& options);  // Does nothing if none has a version.
  VersionedOperands(const VersionedOperands&) = delete;
  ~VersionedOperands();

  bool any() const { return !start_.empty(); }
  llvm::ArrayRef<std::string> operands() const { return operands_; }  // Without their versions.

 private:
  std::vector<std::string> operands_;
  std::string start_;
  std::optional<std::string> workspace_;  // The user's $GOWORK.
};

}  // namespace mgo::tool
