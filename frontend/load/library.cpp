#include "frontend/load/library.h"

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mgo::load {

std::vector<std::string> packageFoldersBelow(const std::string& folder) {
  std::vector<std::string> found;
  Listing listing = listFolder(folder);
  if (llvm::any_of(listing.files, isSourceName)) found.push_back(folder);
  for (const std::string& name : listing.folders) {
    std::string child = joinPath(folder, name);
    if (name == "testdata" || name == "vendor" || llvm::sys::fs::exists(child + "/go.mod")) continue;
    llvm::append_range(found, packageFoldersBelow(child));
  }
  return found;
}

bool Library::has(llvm::StringRef importPath) const { return holdsSources(joinPath(root_, importPath)); }

// Each line of absent.txt is an import path, alone if the whole package is absent, or else with the absent names.
bool Library::lacks(llvm::StringRef importPath, llvm::StringRef name) const {
  auto absent = llvm::MemoryBuffer::getFile(root_ + "/absent.txt");
  if (!absent) return false;
  return llvm::any_of(llvm::split((*absent)->getBuffer(), '\n'), [&](llvm::StringRef line) {
    auto [path, names] = line.split(' ');
    return path == importPath && (names.empty() || llvm::is_contained(llvm::split(names, ' '), name));
  });
}

std::vector<std::string> Library::publicPackages() const {
  std::vector<std::string> paths;
  for (const std::string& folder : packageFoldersBelow(root_)) {
    llvm::StringRef path = pathBelow(folder, root_).value_or("");
    if (!llvm::is_contained(llvm::split(path, '/'), "internal")) paths.emplace_back(path);
  }
  paths.emplace_back("unsafe");
  return paths;
}

std::string Library::importPathOf(llvm::StringRef packageName) const {
  std::string best;  // The shortest, so that rand is math/rand.
  for (const std::string& path : publicPackages()) {
    if (llvm::sys::path::filename(path) == packageName && (best.empty() || path.size() < best.size())) best = path;
  }
  return best;
}

std::string Library::nearest(llvm::StringRef importPath) const {
  std::string best = importPathOf(llvm::sys::path::filename(importPath));
  if (!best.empty()) return best;
  unsigned limit = importPath.size() < 5 ? 2 : 3;
  for (const std::string& path : publicPackages()) {
    unsigned distance = importPath.edit_distance_insensitive(path, /*AllowReplacements=*/true, limit);
    if (distance < limit) std::tie(best, limit) = std::pair(path, distance);
  }
  return best;
}

}  // namespace mgo::load
