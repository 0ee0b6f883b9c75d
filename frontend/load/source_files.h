// The loader's view of the disk. Its paths are absolute and have no . or .. in them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/diag/diagnostics.h"

namespace mgo::load {

std::string absolutePath(llvm::StringRef path, llvm::StringRef base = "");  // The default base is the current folder.
// The part of `path` below `parent`, which is "" for the parent itself. It serves import paths too.
std::optional<llvm::StringRef> pathBelow(llvm::StringRef path, llvm::StringRef parent);
std::string joinPath(llvm::StringRef parent, llvm::StringRef below);  // Undoes pathBelow.
std::string shortPath(llvm::StringRef path);                          // Relative, if it is in the current folder.
std::string realPath(llvm::StringRef path);                           // Without links, or "" if it leads nowhere.

bool isSourceName(llvm::StringRef path);  // It ends in .mg or .go.
bool isTestName(llvm::StringRef path);

// The sorted names in a folder, less those that start with . or _, which Go ignores.
struct Listing {
  std::vector<std::string> files;
  std::vector<std::string> folders;
};
Listing listFolder(const std::string& folder);
bool holdsSources(const std::string& folder);
std::string folderHolding(llvm::StringRef name, llvm::StringRef start);  // The nearest at or above `start`, or "".

std::string contentsOf(const std::string& path);  // Of a file that need not exist.

// Reports a failure and returns null. Messages will call the file `shownAs`.
const SourceFile* readSource(const std::string& path, std::string shownAs, SourceManager& sources,
                             Diagnostics& diagnostics);

// Where a piece of a file's text is.
inline SourceRange rangeOf(llvm::StringRef piece, const SourceFile& source) {
  auto begin = static_cast<SourceLoc>(source.base + (piece.data() - source.text.data()));
  return {begin, static_cast<SourceLoc>(begin + piece.size())};
}

}  // namespace mgo::load
