// `mgo mod` and `mgo get` are the go command's own, with the .mg files shown to it so that their imports count.
#include "frontend/load/source_files.h"
#include "tools/mgo/build_options.h"
#include "tools/mgo/cache.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

int forward(const char* command, const Arguments& arguments) {
  for (llvm::StringRef word : arguments.operands) {
    llvm::StringRef flag = word.split('=').first;
    if (flag.starts_with("-") && llvm::is_contained({"C", "overlay"}, flag.ltrim('-')))
      fail(flag + " is not supported, as it would hide the .mg files from the go command", kExitUsage);
  }
  Cache cache(toolchain().compiledLibrary);
  load::GoCommand go(toolchain().goRoot, cache.answers());
  load::Library library(toolchain().librarySources, toolchain().goRoot);
  SourceManager sources;
  Diagnostics unused(sources);  // The go command reports mistakes in go.mod itself, and mends some.
  std::string folder = load::absolutePath(".");
  load::GoRequest request{.arguments = {command}, .folder = folder, .modules = true};
  llvm::append_range(request.arguments, arguments.operands);
  request.moduleFolders = load::Modules(library, go, folder, {}, sources, unused).request({}).moduleFolders;
  return go.runForUser(request);
}

}  // namespace

Command modCommand() {
  return {.name = "mod",
          .operands = "init | tidy | download | vendor | edit | graph | verify | why [ARGUMENTS]",
          .summary = "Maintain go.mod, go.sum and the vendor folder",
          .details = "This is `go mod`, with its flags, except that it also sees what .mg files import.",
          .flags = {},
          .run = [](const Arguments& arguments) { return forward("mod", arguments); },
          .forwards = true};
}

Command getCommand() {
  return {.name = "get",
          .operands = "[-t] [-u] [PACKAGE[@VERSION]...]",
          .summary = "Add, upgrade or remove dependencies in go.mod, and download them",
          .details = "This is `go get`, with its flags, except that it also sees what .mg files import.",
          .flags = {},
          .run = [](const Arguments& arguments) { return forward("get", arguments); },
          .forwards = true};
}

}  // namespace mgo::tool
