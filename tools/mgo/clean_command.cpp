#include <set>

#include "frontend/load/source_files.h"
#include "llvm/Support/FileSystem.h"
#include "tools/mgo/build.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/output_path.h"
#include "tools/mgo/test_results.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

namespace fs = llvm::sys::fs;

// Says what is about to go, and returns whether to go ahead.
bool announce(const Arguments& arguments, const llvm::Twine& what) {
  if (arguments.has("n") || arguments.has("x")) llvm::outs() << what << "\n";
  return !arguments.has("n");
}

// What `mgo build`, `mgo test -c` and `mgo install` may have written. A file that is no executable is somebody's data.
void removePrograms(const load::Target& target, const Arguments& arguments) {
  std::string name = programName(target);
  std::vector<std::string> paths = {load::joinPath(target.place.folder, name),
                                    load::joinPath(target.place.folder, name + ".test")};
  if (arguments.has("i")) paths.push_back(load::joinPath(installFolder(), name));
  for (const std::string& file : load::listFolder(target.place.folder).files) {
    if (target.files.empty() && load::isSourceName(file))
      paths.push_back(load::joinPath(target.place.folder, programName({{}, {file}})));
  }
  for (const std::string& path : std::set(paths.begin(), paths.end())) {
    if (fs::is_regular_file(path) && readFile(path)->getBuffer().starts_with("\177ELF") &&
        announce(arguments, "rm " + path))
      failOn(fs::remove(path), "cannot remove " + path);
  }
}

int clean(const Arguments& arguments) {
  auto given = [&](llvm::StringRef flag) { return arguments.has(flag); };
  bool caches = llvm::any_of(std::array{"cache", "testcache", "fuzzcache", "modcache"}, given);
  if (!caches || !arguments.operands.empty() || given("i")) {
    Build build(arguments.operands, loadOptions(arguments));
    for (const load::Target& target : build.targets()) removePrograms(target, arguments);
  }
  Cache cache(toolchain().compiledLibrary);
  if (given("cache") && announce(arguments, "# empty " + cache.root())) cache.clear();
  if (given("testcache") && announce(arguments, "# forget the results of tests")) TestResults::forgetAll(cache);
  if (given("fuzzcache") && announce(arguments, "rm -r " + cache.fuzzFolder()))
    failOn(fs::remove_directories(cache.fuzzFolder()), "cannot remove " + cache.fuzzFolder());
  if (!given("modcache") || !announce(arguments, "go clean -modcache")) return 0;
  return load::GoCommand(toolchain().goRoot).runForUser({.arguments = {"clean", "-modcache"}, .modules = true});
}

}  // namespace

Command cleanCommand() {
  return {"clean",
          "[FILES | PACKAGES]",
          "Remove the executables in the packages' folders, or empty a cache",
          "",
          withLoadFlags({{"-i", "", "Remove the installed programs too"},
                         {"-cache", "", "Empty the build cache"},
                         {"-testcache", "", "Forget the results of tests"},
                         {"-fuzzcache", "", "Remove the inputs that fuzzing has kept, except those in testdata"},
                         {"-modcache", "", "Remove the downloaded modules"},
                         {"-n", "", "Print what would be removed, and remove nothing"}}),
          clean};
}

}  // namespace mgo::tool
