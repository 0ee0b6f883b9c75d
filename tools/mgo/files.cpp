#include "tools/mgo/files.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "tools/mgo/failure.h"

namespace mgo::tool {
namespace {

namespace fs = llvm::sys::fs;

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

}  // namespace mgo::tool
