#include "frontend/load/source_files.h"

#include "frontend/parse/parse.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mgo::load {

namespace fs = llvm::sys::fs;

std::string absolutePath(llvm::StringRef path, llvm::StringRef base) {
  llvm::SmallString<256> result = path;
  if (base.empty()) {
    std::ignore = fs::make_absolute(result);  // Without a current folder, reading the path fails next.
  } else {
    llvm::sys::path::make_absolute(base, result);
  }
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return std::string(result);
}

std::optional<llvm::StringRef> pathBelow(llvm::StringRef path, llvm::StringRef parent) {
  if (!path.consume_front(parent.rtrim('/')) || !(path.empty() || path.consume_front("/"))) return std::nullopt;
  return path;
}

std::string joinPath(llvm::StringRef parent, llvm::StringRef below) {
  if (parent.empty() || below.empty()) return (parent + below).str();
  return (parent.rtrim('/') + "/" + below).str();
}

std::string shortPath(llvm::StringRef path) {
  static const std::string current = absolutePath(".");
  llvm::StringRef result = pathBelow(path, current).value_or(path);
  return result.empty() ? "." : result.str();
}

std::string realPath(llvm::StringRef path) {
  llvm::SmallString<256> real;
  return fs::real_path(path, real) ? "" : std::string(real);
}

bool isSourceName(llvm::StringRef path) { return path.ends_with(".mg") || path.ends_with(".go"); }

bool isTestName(llvm::StringRef path) { return path.ends_with("_test.mg") || path.ends_with("_test.go"); }

Listing listFolder(const std::string& folder) {
  Listing listing;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end; !error && entry != end;
       entry.increment(error)) {
    llvm::StringRef name = llvm::sys::path::filename(entry->path());
    if (name.starts_with(".") || name.starts_with("_")) continue;
    // As in Go, a link to a file is followed and a link to a folder is not.
    if (entry->type() == fs::file_type::directory_file) {
      listing.folders.emplace_back(name);
    } else if (entry->type() == fs::file_type::regular_file || fs::is_regular_file(entry->path())) {
      listing.files.emplace_back(name);
    }
  }
  llvm::sort(listing.files);
  llvm::sort(listing.folders);
  return listing;
}

bool holdsSources(const std::string& folder) { return llvm::any_of(listFolder(folder).files, isSourceName); }

std::string folderHolding(llvm::StringRef name, llvm::StringRef start) {
  while (!start.empty() && !fs::exists(joinPath(start, name))) start = llvm::sys::path::parent_path(start);
  return start.str();
}

std::string contentsOf(const std::string& path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

const SourceFile* readSource(const std::string& path, std::string shownAs, SourceManager& sources,
                             Diagnostics& diagnostics) {
  if (uint64_t bytes = 0; !fs::file_size(path, bytes) && bytes > parse::kMaxFileBytes) {
    diagnostics.error({}, diag::kSourceFileTooLarge, shownAs, parse::kMaxFileBytes >> 20);
    return nullptr;
  }
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer) {
    diagnostics.error({}, diag::kCannotRead, shownAs, buffer.getError().message());
    return nullptr;
  }
  std::string text = (*buffer)->getBuffer().str();
  if (text.find('\n') == std::string::npos && llvm::count(text, '\r') > 1) {
    diagnostics.error({}, diag::kCarriageReturnsOnly, shownAs);
    return nullptr;
  }
  if (text.starts_with("#!")) text.replace(0, 2, "//");  // A script's first line is for the kernel.
  return &sources.add(std::move(shownAs), std::move(text));
}

}  // namespace mgo::load
