// `mgo fmt` is `gofmt -l -w` on each source file of the packages, whatever its constraints say.
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "tools/mgo/build.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/programs.h"

namespace mgo::tool {
namespace {

bool show(const Captured& run) {
  llvm::outs() << run.output;
  llvm::errs() << run.errors;
  return run.succeeded;
}

// gofmt does not know a script's first line, so it is given an empty one in the place of that.
bool formatScript(const std::string& path, llvm::StringRef text) {
  auto [first, rest] = text.split('\n');
  std::string input = newScratchFolder() + "/input";
  writeFile(input, "\n" + rest.str());
  Captured run = capture({requireTool("gofmt")}, input);
  if (!run.succeeded) return show({false, "", llvm::join(llvm::split(run.errors, "<standard input>"), path)});
  std::string formatted = first.str() + (rest.starts_with("\n") ? "\n\n" : "\n") + run.output;
  if (formatted == text) return true;
  llvm::ErrorOr<llvm::sys::fs::perms> permissions = llvm::sys::fs::getPermissions(path);
  writeFile(load::realPath(path), formatted);
  if (permissions) failOn(llvm::sys::fs::setPermissions(path, *permissions), "cannot write " + path);
  return show({true, path + "\n", ""});
}

int format(const Arguments& arguments) {
  Build build(arguments.operands, loadOptions(arguments));
  bool succeeded = true;
  for (const load::Target& target : build.targets()) {
    std::vector<std::string> paths = target.files;
    if (paths.empty() && !target.place.module.version.empty()) {
      llvm::errs() << "mgo: not formatting " << target.place.importPath << ", which is a dependency's\n";
      continue;
    }
    if (!llvm::sys::fs::is_directory(target.place.folder))
      fail("there is no folder " + load::shortPath(target.place.folder));
    for (const std::string& name : load::listFolder(target.place.folder).files) {
      if (target.files.empty() && load::isSourceName(name))
        paths.push_back(load::shortPath(load::joinPath(target.place.folder, name)));
    }
    std::vector<std::string> words = {requireTool("gofmt"), "-l", "-w", "--"};
    for (const std::string& path : paths) {
      if (std::string text = load::contentsOf(path); text.starts_with("#!")) {
        succeeded &= formatScript(path, text);
      } else {
        words.push_back(path);
      }
    }
    if (words.back() != "--") succeeded &= show(capture(words));
  }
  exitNow(succeeded ? 0 : kExitFailure);
}

}  // namespace

Command fmtCommand() {
  return {"fmt", "[FILES | PACKAGES]", "Format source files with gofmt, and list those that changed",
          "",    withLoadFlags(),      format};
}

}  // namespace mgo::tool
