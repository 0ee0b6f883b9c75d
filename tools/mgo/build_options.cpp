#include "tools/mgo/build_options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"
#include "tools/mgo/failure.h"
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

std::vector<Flag> withBuildFlags(std::vector<Flag> own) {
  own.insert(own.end(), {{"-O0", "", "Compile quickly, without optimising"},
                         {"-O2", "", "Optimise (the default)"},
                         {"-g", "", "Add debug information, for gdb"},
                         {"--cpu", "NAME", "Use this processor's instructions: native, x86-64-v3, ..."},
                         {"--verify", "", "Prove the collector's rules on the generated code"},
                         kTagsFlag,
                         kAllErrorsFlag});
  return own;
}

codegen::Stage chooseStage(llvm::StringRef name) {
  return static_cast<codegen::Stage>(choose(name, {"lowered", "optimized", "final"}, "stage"));
}

BuildOptions buildOptions(const Arguments& arguments) {
  for (auto [name, only] : {std::pair("GOOS", "linux"), std::pair("GOARCH", "amd64")}) {
    if (std::string value = load::goSetting(name); !value.empty() && value != only)
      fail(name + ("=" + value) + " is not supported: mgo builds only for linux/amd64");
  }
  // The go command would then read files that its cached answers are not keyed by.
  for (llvm::StringRef flag : {"-modfile", "-overlay"}) {
    if (llvm::StringRef(load::goSetting("GOFLAGS")).contains(flag.str() + "="))
      fail(flag + " in GOFLAGS is not supported");
  }
  if (arguments.has("O0") && arguments.has("O2")) fail("choose one of -O0 and -O2", kExitUsage);
  BuildOptions options;
  // On a terminal the first errors must not scroll away. An editor or a log wants them all.
  options.allErrors = arguments.has("all-errors") || !llvm::sys::Process::StandardErrIsDisplayed();
  options.codegen.optimize = !arguments.has("O0");
  options.codegen.debugInfo = options.load.absolutePaths = arguments.has("g");
  if (arguments.has("g")) options.codegen.librarySources = toolchain().librarySources;
  options.codegen.verify = arguments.has("verify") || llvm::sys::Process::GetEnv("MGO_VERIFY") == "1";
  if (arguments.has("cpu")) options.codegen.cpu = chooseCpu(arguments.value("cpu"));
  std::string list = arguments.value("tags");
  std::string defaults = load::goSetting("GOFLAGS");
  for (llvm::StringRef flag : llvm::split(defaults, ' ')) {
    if (flag = flag.ltrim('-'); !arguments.has("tags") && flag.consume_front("tags=")) list = flag;
  }
  llvm::SmallVector<llvm::StringRef> tags;
  llvm::SplitString(list, tags, ", ");
  options.load.tags = {tags.begin(), tags.end()};
  if (options.codegen.modes.race) options.load.modeTags.emplace_back("race");
  if (options.codegen.modes.explore) options.load.modeTags.emplace_back("mgo.explore");
  return options;
}

std::vector<std::string> runtimeFiles(codegen::Modes) { return {toolchain().runtimeArchive}; }

}  // namespace mgo::tool
