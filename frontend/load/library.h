// The standard library, which has two sources.
//
// Most packages are Go's own, read from a Go 1.26 tree. A few that are one with the runtime, such as reflect and sync,
// are wholly mgo's, and hide Go's. Where one of Go's packages expects something of its runtime or compiler, mgo adds
// files to it from overlay/PATH; see overlay.h.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"

namespace mgo::load {

class Library {
 public:
  Library(std::string ownRoot, llvm::StringRef goRoot) : own_(std::move(ownRoot)), go_(goRoot.str() + "/src") {}

  std::optional<std::string> folderOf(llvm::StringRef importPath) const;
  bool has(llvm::StringRef importPath) const { return folderOf(importPath).has_value(); }
  std::string overlayOf(llvm::StringRef importPath) const { return own_ + "/overlay/" + importPath.str(); }
  // The import path of a folder in either tree, or "" for the tree itself. `folder` must have no links in it.
  std::optional<llvm::StringRef> pathOf(llvm::StringRef folder) const;
  // Go's library keeps the modules that it imports in a vendor folder of its own.
  static std::string vendored(llvm::StringRef importPath);

  // The rest read much more of the disk.

  std::vector<std::string> packagesBelow(llvm::StringRef prefix) const;  // Sorted import paths. "" means all.
  std::string importPathOf(llvm::StringRef packageName) const;           // Or "".
  std::string nearest(llvm::StringRef importPath) const;                 // What a mistyped path may have meant, or "".
  const std::vector<std::string>& publicPackages() const;

 private:
  mutable std::vector<std::string> public_;
  std::string own_;
  std::string go_;
};

// The folders at or below `folder` that hold source files, as the pattern folder/... means them.
std::vector<std::string> packageFoldersBelow(const std::string& folder);

}  // namespace mgo::load
