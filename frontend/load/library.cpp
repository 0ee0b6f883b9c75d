#include "frontend/load/library.h"

#include <set>

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mgo::load {
namespace {

// Trees of Go's that are no library, that need C, or that only Go's own runtime uses.
constexpr llvm::StringRef kLeftOut[] = {"builtin",
                                        "cmd",
                                        "unsafe",
                                        "runtime/asan",
                                        "runtime/cgo",
                                        "runtime/msan",
                                        "runtime/race",
                                        "runtime/secret",
                                        "internal/cgrouptest",
                                        "internal/runtime/cgobench",
                                        "internal/runtime/cgroup",
                                        "internal/runtime/gc",
                                        "internal/runtime/maps",
                                        "internal/runtime/startlinetest",
                                        "internal/runtime/wasitest",
                                        "internal/sync"};

}  // namespace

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

std::optional<std::string> Library::folderOf(llvm::StringRef importPath) const {
  if (pathBelow(importPath, "overlay")) return std::nullopt;
  if (std::string own = joinPath(own_, importPath); holdsSources(own)) return own;
  auto hides = [&](llvm::StringRef tree) { return pathBelow(importPath, tree).has_value(); };
  if (std::string go = joinPath(go_, importPath); llvm::none_of(kLeftOut, hides) && holdsSources(go)) return go;
  return std::nullopt;
}

std::optional<llvm::StringRef> Library::pathOf(llvm::StringRef folder) const {
  std::optional<llvm::StringRef> own = pathBelow(folder, own_);
  return own ? own : pathBelow(folder, go_);
}

std::string Library::vendored(llvm::StringRef importPath) {
  return (importPath.starts_with("golang.org/") ? "vendor/" : "") + importPath.str();
}

std::vector<std::string> Library::packagesBelow(llvm::StringRef prefix) const {
  std::set<std::string> paths;
  for (const std::string& root : {own_, go_}) {
    for (const std::string& folder : packageFoldersBelow(joinPath(root, prefix))) {
      if (llvm::StringRef path = pathOf(folder).value_or(""); !path.empty() && has(path)) paths.emplace(path);
    }
  }
  return {paths.begin(), paths.end()};
}

const std::vector<std::string>& Library::publicPackages() const {
  if (!public_.empty()) return public_;
  public_ = packagesBelow("");
  std::erase_if(public_, [](llvm::StringRef path) { return llvm::is_contained(llvm::split(path, '/'), "internal"); });
  public_.emplace_back("unsafe");
  return public_;
}

std::string Library::importPathOf(llvm::StringRef packageName) const {
  std::string best;  // The shortest, so that rand is math/rand. Of those the last, for text/template.
  for (const std::string& path : publicPackages()) {
    if (llvm::sys::path::filename(path) == packageName && (best.empty() || path.size() <= best.size())) best = path;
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
