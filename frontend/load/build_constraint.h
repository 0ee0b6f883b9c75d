// Which files of a folder belong to this build: `//go:build` and `// +build` lines, and file-name suffixes.
#pragma once

#include "frontend/diag/diagnostics.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace mgo::load {

struct Verdict {
  bool included = true;
  int goMinor = 0;  // The lowest release that the constraint allows, or zero if it asks for none.
};

class BuildTags {
 public:
  explicit BuildTags(llvm::ArrayRef<std::string> extra = {});

  bool has(llvm::StringRef tag) const { return tags_.contains(tag); }
  bool allowsName(llvm::StringRef fileName) const;  // False for net_windows.go, say.
  Verdict judge(const SourceFile& source, Diagnostics& diagnostics) const;

 private:
  llvm::StringSet<> tags_;
};

}  // namespace mgo::load
