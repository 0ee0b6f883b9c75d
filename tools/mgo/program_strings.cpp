#include "tools/mgo/program_strings.h"

#include "frontend/load/embed.h"
#include "frontend/load/init_order.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/LEB128.h"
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
                              const BuildOptions& options) {
  Stamp stamp = path == "command-line-arguments" ? Stamp() : stampOf(main.place, options.stamping);
  load::Module own = main.place.module;
  if (!stamp.version.empty()) own.version = stamp.version;
  std::map<std::string, const load::Module*> dependencies;
  for (const load::Package* package : load::dependenciesInOrder(main)) {
    const load::Module& module = package->place.module;
    if (!module.path.empty() && module.path != own.path) dependencies[module.path] = &module;
  }
  std::string info = "path\t" + path.str() + "\n";
  if (!own.path.empty()) info += "mod" + describe(own);
  for (const load::Module* module : llvm::make_second_range(dependencies)) info += "dep" + describe(*module);
  BuildSettings settings = {{"-buildmode", "exe"}, {"-compiler", "mgo"}};
  llvm::append_range(settings, options.recorded);
  settings.insert(settings.end(),
                  {{"DefaultGODEBUG", godebug}, {"CGO_ENABLED", "0"}, {"GOARCH", "amd64"}, {"GOOS", "linux"}});
  llvm::append_range(settings, stamp.settings);
  for (const auto& [name, value] : settings) {
    bool plain = value.find_first_of(" \t\r\n\"`") == std::string::npos;
    if (!value.empty())
      info += "build\t" + name + "=" + (plain ? value : llvm::formatv("{0}", llvm::json::Value(value)).str()) + "\n";
  }
  // Where a debugger finds the library and the runtime, whose DWARF has only short paths.
  std::string sources = toolchain().librarySources + "\n" + toolchain().goRoot + "/src\n" + toolchain().folder;
  ProgramStrings strings = {{"runtime.godebugDefault", godebug},
                            {"runtime.modinfo", info},
                            {"runtime.defaultGOROOT", options.load.trimPaths ? "" : toolchain().goRoot},
                            {"runtime.libraryFolder", options.load.absolutePaths ? toolchain().goRoot + "/src/" : ""},
                            {"runtime.sourceFolders", options.load.absolutePaths ? sources : ""},
                            {"runtime.buildVersion", toolchain().goVersion}};
  for (auto& [symbol, value] : strings) {
    if (auto preset = options.presets.find(symbol); preset != options.presets.end()) value = preset->second;
  }
  return strings;
}

std::map<std::string, std::string> presetsOf(const types::Package& package, const BuildOptions& options) {
  std::map<std::string, std::string> presets;
  for (const auto& [symbol, value] : options.presets) {
    auto [path, name] = llvm::StringRef(symbol).rsplit('.');
    if (path == package.path && path != "runtime") presets[name.str()] = value;
  }
  return presets;
}

// The value is laid out as an embedded file is. As in Go, it takes the place of a constant initial value, any other
// overwrites it when the program starts, and a name that is no variable is passed over.
void applyPresets(types::Package& package, const BuildOptions& options, const check::Info& info,
                  Diagnostics& diagnostics) {
  for (const auto& [name, value] : presetsOf(package, options)) {
    const auto* variable = llvm::dyn_cast_if_present<types::Var>(package.lookup(name));
    if (!variable || !variable->type) continue;
    if (variable->type->kind != types::TypeKind::kString) {
      diagnostics.error(variable->range, diag::kPresetOfOtherType, package.path + "." + name);
      continue;
    }
    package.embedded[variable->range.begin] = {{name, llvm::MemoryBuffer::getMemBufferCopy(value)}};
    std::erase_if(package.initializers, [&](const types::Initializer& step) {
      return step.targets[0] == variable && info.types.lookup(step.value).mode == check::Mode::kConstant;
    });
  }
}

// A header that says that pointers have 8 bytes and the strings follow, each after its length. Readers drop the first
// and the last 16 bytes of the second.
std::string encodeBuildInfo(const ProgramStrings& strings) {
  std::string bytes = "\xff Go buildinf:\x08\x02";
  std::string margin(16, '\0');
  llvm::raw_string_ostream out(bytes += margin);
  for (const std::string& text :
       {strings.at("runtime.buildVersion"), margin + strings.at("runtime.modinfo") + margin}) {
    llvm::encodeULEB128(text.size(), out);
    out << text;
  }
  return bytes;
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
