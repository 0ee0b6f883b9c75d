#include "tools/mgo/build_options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/go_flags.h"
#include "tools/mgo/programs.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

std::string chooseCpu(llvm::StringRef name) {
  if (name == "native") return llvm::sys::getHostCPUName().str();
  llvm::SmallVector<llvm::StringRef> known = {"native"};
  llvm::X86::fillValidCPUArchList(known, /*Only64Bit=*/true);
  return known[choose(name, known, "processor")].str();
}

}  // namespace

std::vector<Flag> withLoadFlags(std::vector<Flag> own) {
  own.insert(own.end(), {{"-tags", "A,B", "More build tags to satisfy"},
                         {"-mod", "MODE", "Find modules as Go does: readonly, vendor or mod"},
                         {"-modcacherw", "", "Leave what is downloaded writable"},
                         {"-x", "", "Print each step, and each command that is run"}});
  return own;
}

BuildOptions loadOptions(const Arguments& arguments) {
  BuildOptions options;
  // On a terminal the first errors must not scroll away. An editor or a log wants them all.
  options.allErrors = arguments.has("all-errors") || !llvm::sys::Process::StandardErrIsDisplayed();
  options.load.tags = splitList(arguments.value("tags"));
  if (std::string mode = arguments.value("mod"); !mode.empty()) {
    choose(mode, {"readonly", "vendor", "mod"}, "value of -mod");
    options.load.goFlags = "-mod=" + mode;
  }
  if (arguments.has("modcacherw")) options.load.goFlags += " -modcacherw";
  options.load.echo = arguments.has("x");
  if (options.load.echo) startEchoing();
  return options;
}

std::vector<Flag> withBuildFlags(std::vector<Flag> own) {
  own.insert(own.end(), {{"-O0", "", "Compile quickly, without optimising"},
                         {"-O2", "", "Optimise (the default)"},
                         {"-g", "", "Add debug information, for gdb"},
                         {"-race", "", "Report data races as the program runs"},
                         {"--cpu", "NAME", "Use this processor's instructions: native, x86-64-v3, ..."},
                         {"--verify", "", "Prove the collector's rules on the generated code"},
                         kAllErrorsFlag});
  return withGoFlags(withLoadFlags(std::move(own)));
}

codegen::Stage chooseStage(llvm::StringRef name) {
  return static_cast<codegen::Stage>(choose(name, {"lowered", "optimized", "final"}, "stage"));
}

BuildOptions buildOptions(const Arguments& arguments) {
  for (auto [name, only] : {std::pair("GOOS", "linux"), std::pair("GOARCH", "amd64")}) {
    if (std::string value = load::goSetting(name); !value.empty() && value != only)
      fail(name + ("=" + value) + " is not supported: mgo builds only for linux/amd64");
  }
  for (auto [name, only] : {std::pair("GOEXPERIMENT", "none"), std::pair("GOFIPS140", "off")}) {
    if (std::string value = load::goSetting(name); !value.empty() && value != only)
      fail(name + ("=" + value) + " is not supported");
  }
  if (arguments.has("O0") && arguments.has("O2")) fail("choose one of -O0 and -O2", kExitUsage);
  BuildOptions options = loadOptions(arguments);
  bool forDebugger = turnsOffOptimizer(arguments.value("gcflags"));
  options.codegen.optimize = !arguments.has("O0") && !forDebugger;
  options.codegen.debugInfo = options.load.absolutePaths = arguments.has("g") || forDebugger;
  if (options.codegen.debugInfo) options.codegen.librarySources = toolchain().librarySources;
  options.codegen.verify = arguments.has("verify") || llvm::sys::Process::GetEnv("MGO_VERIFY") == "1";
  if (std::string level = load::goSetting("GOAMD64"); level > "v2") options.codegen.cpu = chooseCpu("x86-64-" + level);
  options.codegen.modes.race = arguments.has("race");
  if (arguments.has("cpu")) options.codegen.cpu = chooseCpu(arguments.value("cpu"));
  if (options.codegen.modes.race) options.load.modeTags.emplace_back("race");
  applyGoFlags(arguments, options);
  options.codegen.modes.explore = arguments.has("explore") || arguments.has("seed");
  if (options.codegen.modes.explore) options.load.modeTags.emplace_back("mgo.explore");
  return options;
}

std::vector<std::string> runtimeFiles(codegen::Modes modes) {
  std::vector<std::string> files = {toolchain().runtimeArchive};
  if (modes.race) files.push_back(toolchain().goRoot + "/src/runtime/race/internal/amd64v1/race_linux.syso");
  return files;
}

}  // namespace mgo::tool
