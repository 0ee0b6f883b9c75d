#include "tools/mgo/files.h"

#include <unistd.h>

#include <map>

#include "frontend/load/source_files.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "tools/mgo/failure.h"

namespace mgo::tool {
namespace {

namespace fs = llvm::sys::fs;

std::map<std::string, pid_t> scratchOwners;  // A forked process must leave its parent's folders alone.

std::error_code writeAll(int descriptor, llvm::StringRef contents) {
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  out << contents;
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

// For a device or a pipe, which must stay what it is.
std::error_code writeInPlace(const std::string& path, llvm::StringRef contents) {
  int descriptor = -1;
  if (std::error_code error = fs::openFileForWrite(path, descriptor, fs::CD_OpenExisting)) return error;
  return writeAll(descriptor, contents);
}

std::error_code replace(const std::string& path, llvm::StringRef contents, FileMode mode) {
  auto temporary = fs::TempFile::create(path + ".%%%%%%.tmp", static_cast<unsigned>(mode));
  if (!temporary) return llvm::errorToErrorCode(temporary.takeError());
  if (std::error_code error = writeAll(temporary->FD, contents)) {
    llvm::consumeError(temporary->discard());
    return error;
  }
  return llvm::errorToErrorCode(temporary->keep(path));
}

}  // namespace

std::unique_ptr<llvm::MemoryBuffer> readFile(const llvm::Twine& path) {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  failOn(buffer.getError(), "cannot read " + path);
  return std::move(*buffer);
}

void writeFile(const std::string& path, llvm::StringRef contents, FileMode mode) {
  if (path == "-" || path == "/dev/stdout") {
    llvm::outs() << contents;
    return;
  }
  bool special = fs::exists(path) && !fs::is_regular_file(path);
  failOn(special ? writeInPlace(path, contents) : replace(path, contents, mode), "cannot write " + path);
}

std::string newScratchFolder() {
  llvm::SmallString<128> made;
  failOn(fs::createUniqueDirectory("mgo", made), "cannot make a temporary folder");
  if (scratchOwners.empty()) std::at_quick_exit(removeScratchFolders);
  return scratchOwners.emplace(load::absolutePath(made), getpid()).first->first;
}

void removeScratchFolders() {
  for (const auto& [folder, owner] : scratchOwners) {
    if (owner == getpid()) std::ignore = fs::remove_directories(folder);
  }
}

void enterFolder(const std::string& folder) {
  std::string path = load::absolutePath(folder);
  failOn(fs::set_current_path(folder), "cannot enter " + folder);
  setenv("PWD", path.c_str(), 1);
}

void writeArchive(llvm::ArrayRef<llvm::StringRef> objects, llvm::raw_ostream& stream) {
  std::vector<llvm::NewArchiveMember> members;
  for (llvm::StringRef object : objects) members.emplace_back(llvm::MemoryBufferRef(object, "package.o"));
  llvm::cantFail(llvm::writeArchiveToStream(stream, members, llvm::SymtabWritingMode::NoSymtab,
                                            llvm::object::Archive::K_GNU, /*Deterministic=*/true, /*Thin=*/false));
}

}  // namespace mgo::tool
