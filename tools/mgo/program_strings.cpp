#include "tools/mgo/program_strings.h"

#include "frontend/load/embed.h"
#include "frontend/load/init_order.h"
#include "llvm/ADT/StringExtras.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

// In the form that debug.ParseBuildInfo reads.
std::string describe(const load::Module& module) {
  auto versioned = [](const std::string& path, const std::string& version) {
    return "\t" + path + "\t" + (version.empty() ? "(devel)" : version);
  };
  std::string text = versioned(module.path, module.version);
  if (!module.replacement.empty()) text += "\n=>" + versioned(module.replacement, module.replacementVersion);
  return text + "\t" + module.sum + "\n";
}

}  // namespace

ProgramStrings runtimeStrings(const load::Package& main, llvm::StringRef path, const std::string& godebug,
                              const load::Options& options) {
  const load::Module& own = main.place.module;
  std::map<std::string, const load::Module*> dependencies;
  for (const load::Package* package : load::dependenciesInOrder(main)) {
    const load::Module& module = package->place.module;
    if (!module.path.empty() && module.path != own.path) dependencies[module.path] = &module;
  }
  std::string info = "path\t" + path.str() + "\n";
  if (!own.path.empty()) info += "mod" + describe(own);
  for (const load::Module* module : llvm::make_second_range(dependencies)) info += "dep" + describe(*module);
  std::pair<std::string, std::string> settings[] = {{"-buildmode", "exe"},
                                                    {"-compiler", "mgo"},
                                                    {"-tags", llvm::join(options.tags, ",")},
                                                    {"DefaultGODEBUG", godebug},
                                                    {"CGO_ENABLED", "0"},
                                                    {"GOARCH", "amd64"},
                                                    {"GOOS", "linux"}};
  for (const auto& [name, value] : settings) {
    if (!value.empty()) info += "build\t" + name + "=" + value + "\n";
  }
  // Where a debugger finds the library and the runtime, whose DWARF has only short paths.
  std::string sources = toolchain().librarySources + "\n" + toolchain().goRoot + "/src\n" + toolchain().folder;
  return {{"runtime.godebugDefault", godebug},
          {"runtime.modinfo", info},
          {"runtime.defaultGOROOT", toolchain().goRoot},
          {"runtime.libraryFolder", options.absolutePaths ? toolchain().goRoot + "/src/" : ""},
          {"runtime.sourceFolders", options.absolutePaths ? sources : ""},
          {"runtime.buildVersion", toolchain().goVersion}};
}

std::string writeStringsPackage(const ProgramStrings& strings) {
  std::string text = "package strings\n\nimport _ \"unsafe\"\n";
  for (auto [index, entry] : llvm::enumerate(strings)) {
    std::string name = "v" + std::to_string(index);
    text += "\n//go:linkname " + name + " " + entry.first + "\n";
    text += "var " + name + " = " + load::stringLiteral(entry.second) + "\n";
  }
  return text;
}

}  // namespace mgo::tool
