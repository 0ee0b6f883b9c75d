// The standard library: which packages mgo has, and what Go has besides.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"

namespace mgo::load {

class Library {
 public:
  explicit Library(std::string root) : root_(std::move(root)) {}

  const std::string& root() const { return root_; }
  bool has(llvm::StringRef importPath) const;

  // The rest read more of the disk, and serve only to word errors.

  // Whether Go has a package that mgo lacks, or the name "F" or "T.F" in one that mgo has.
  bool lacks(llvm::StringRef importPath, llvm::StringRef name = "") const;
  std::string importPathOf(llvm::StringRef packageName) const;  // Or "".
  std::string nearest(llvm::StringRef importPath) const;        // What a mistyped path may have meant, or "".

 private:
  std::vector<std::string> publicPackages() const;

  std::string root_;
};

// The folders at or below `folder` that hold source files, as the pattern folder/... means them.
std::vector<std::string> packageFoldersBelow(const std::string& folder);

}  // namespace mgo::load
