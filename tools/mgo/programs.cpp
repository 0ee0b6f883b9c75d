#include "tools/mgo/programs.h"

#include <unistd.h>

#include <csignal>

#include "frontend/load/go_version.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

constexpr const char* kToolFolder = "/pkg/tool/linux_amd64/";

bool echoing = false;

std::string findProgram(const std::string& name) {
  llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(name);
  return found ? *found : name;
}

}  // namespace

void startEchoing() { echoing = true; }

void echo(const llvm::Twine& line) {
  if (echoing) llvm::errs() << (line + "\n").str();
}

void become(const std::string& executable, llvm::ArrayRef<std::string> arguments) {
  removeScratchFolders();
  std::vector<const char*> words = {executable.c_str()};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  words.push_back(nullptr);
  execv(findProgram(executable).c_str(), const_cast<char* const*>(words.data()));
  std::error_code error = llvm::errnoAsErrorCode();
  fail("cannot run " + executable + ": " + error.message());
}

Captured capture(llvm::ArrayRef<std::string> words, const std::string& inputFile) {
  echo(llvm::join(words, " "));
  std::string folder = newScratchFolder();
  std::string output = folder + "/output", errors = folder + "/errors", failure;
  signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, the kernel would drop the exit status.
  int status = llvm::sys::ExecuteAndWait(findProgram(words[0]), llvm::to_vector_of<llvm::StringRef>(words),
                                         std::nullopt, {inputFile, output, errors}, 0, 0, &failure);
  return {status == 0, load::contentsOf(output), load::contentsOf(errors) + failure};
}

std::string bundledTool(llvm::StringRef name) {
  if (name == "covdata" || name == "test2json") return toolchain().folder + "/tools/" + name.str();
  if (name == "asm" || name == "cover") return toolchain().goRoot + kToolFolder + name.str();
  return name == "gofmt" ? toolchain().goRoot + "/bin/gofmt" : "";
}

std::string requireTool(llvm::StringRef name) {
  std::string path = bundledTool(name);
  failOn(llvm::sys::fs::access(path, llvm::sys::fs::AccessMode::Execute), "cannot run " + path);
  return path;
}

std::string wholeGo(const llvm::Twine& purpose) {
  using llvm::sys::path::parent_path;
  std::string release = "go1." + std::to_string(load::kGoMinor);
  std::string onPath = parent_path(parent_path(load::realPath(findProgram("go")))).str();
  for (const std::string& root : {toolchain().goRoot, onPath}) {
    if (llvm::sys::fs::exists(root + kToolFolder + "compile") &&
        load::contentsOf(root + "/VERSION").starts_with(release))
      return root;
  }
  fail(purpose + " needs Go's own compiler: install " + release +
       " from https://go.dev/dl, and put its bin folder in PATH");
}

}  // namespace mgo::tool
