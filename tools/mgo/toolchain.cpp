#include "tools/mgo/toolchain.h"

#include "frontend/load/go_version.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "tools/mgo/failure.h"

namespace mgo::tool {
namespace {

constexpr const char* kExecutable = "/proc/self/exe";

std::string realPath(const std::string& path, llvm::StringRef what) {
  llvm::SmallString<256> real;
  failOn(llvm::sys::fs::real_path(path, real), "cannot find " + what + " at " + path);
  return std::string(real);
}

// The linker's hash of this executable.
std::string buildId() {
  auto file = llvm::object::ObjectFile::createObjectFile(kExecutable);
  if (!file) fail("cannot read its own executable: " + llvm::toString(file.takeError()));
  return llvm::toHex(llvm::object::getBuildID(file->getBinary()));
}

// The overlay reaches into the library's internals, which change with each minor release.
std::string goVersion(const std::string& root) {
  std::string version = llvm::getToken(load::contentsOf(root + "/VERSION")).first.str();
  if (load::parseGoMinor(llvm::StringRef(version).substr(2).split('-').first) != load::kGoMinor) {
    fail("this release needs Go 1." + llvm::Twine(load::kGoMinor) + ", and " + root + " is " +
         (version.empty() ? "no release of Go" : version));
  }
  return version;
}

Toolchain locate() {
  using llvm::sys::path::parent_path;
  std::string lib = parent_path(parent_path(realPath(kExecutable, "its own executable"))).str() + "/lib/mgo";
  std::string sources = llvm::sys::Process::GetEnv("MGO_STDLIB").value_or(lib + "/stdlib");
  bool checked = llvm::sys::Process::GetEnv("MGO_CHECKED") == "1";
  std::string checkedRuntime = lib + "/libmgo_runtime_checked.a";
  std::string goRoot = realPath(lib + "/go", "Go");
  return {buildId(),
          realPath(sources, "the library's sources"),
          goRoot,
          goVersion(goRoot),
          lib + "/cache",
          checked ? checkedRuntime : lib + "/libmgo_runtime.a",
          checked ? checkedRuntime : lib + "/libmgo_runtime_debug.a",
          lib};
}

}  // namespace

const Toolchain& toolchain() {
  static const Toolchain found = locate();
  return found;
}

}  // namespace mgo::tool
