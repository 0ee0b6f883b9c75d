#include "tools/mgo/go_flags.h"

#include <chrono>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/jobs.h"

namespace mgo::tool {
namespace {

constexpr Flag kGoFlags[] = {
    {"-ldflags", "FLAGS", "-X PACKAGE.NAME=VALUE sets a string; -s leaves out symbols, -w debug information"},
    {"-gcflags", "FLAGS", "'all=-N -l' means -O0 -g"},
    {"-trimpath", "", "Name files by their modules, and record no folder of this machine"},
    {"-buildvcs", "[=true|false]", "Whether to record the git revision; build and install do if they can"},
    {"-cover", "", "Count the statements that run"},
    {"-covermode", "MODE", "set (the default), count or atomic; implies -cover"},
    {"-coverpkg", "PATTERNS", "Count in the packages that match; implies -cover"},
    {"-p", "N", "Compile or test at most N packages at once"},
    {"-v", "", "Print the name of each package that is compiled"},
    {"-a", "", "Compile every package afresh, except the library's"},
    {"-installsuffix", "WORD", "Keep these packages apart from others in the cache"},
    {"-buildmode", "exe", "The only mode that there is"},
    {"-pgo", "off", "The only choice that there is"},
};

void requireOneOf(llvm::StringRef flag, llvm::StringRef value, llvm::ArrayRef<llvm::StringRef> honoured,
                  llvm::StringRef reason) {
  if (!llvm::is_contained(honoured, value)) fail(flag + "=" + value + " is not supported: " + reason, kExitUsage);
}

// The value of -gcflags or -ldflags may start with a pattern, to say which packages it is for.
std::vector<std::string> toolFlags(llvm::StringRef flag, llvm::StringRef value) {
  value = value.trim();
  if (!value.empty() && !llvm::StringRef("-'\"").contains(value[0]) && !value.consume_front("all="))
    fail(flag + "=" + value + " is not supported: the only pattern that it may start with is all=", kExitUsage);
  return splitQuoted(value);
}

void applyLinkerFlags(llvm::StringRef ldflags, BuildOptions& options) {
  std::vector<std::string> words = toolFlags("-ldflags", ldflags);
  for (size_t i = 0; i < words.size(); ++i) {
    auto [flag, value] = llvm::StringRef(words[i]).split('=');
    llvm::StringRef name = flag.starts_with("-") ? flag.ltrim('-') : "";
    if (llvm::is_contained({"X", "linkmode", "extldflags", "buildid", "checklinkname"}, name) && flag == words[i]) {
      if (++i == words.size()) fail(flag + " in -ldflags needs a value", kExitUsage);
      value = words[i];
    }
    if (name == "X") {
      auto [symbol, text] = value.split('=');
      if (symbol == value || !symbol.contains('.'))
        fail("-X needs the form importpath.name=value, not " + value, kExitUsage);
      options.presets[symbol.str()] = text;
    } else if (name == "s" || name == "w") {
      if (value != "0" && value != "false")
        options.strip = std::max(options.strip, name == "s" ? Strip::kSymbols : Strip::kDebugInfo);
    } else if (name == "linkmode") {
      requireOneOf(flag, value, {"internal", "auto"}, "mgo has its own linker, and every program is static");
    } else if (name == "buildid") {
      requireOneOf(flag, value, {""}, "a program's only identifier is the hash of its contents");
    } else if (name == "checklinkname") {
      requireOneOf(flag, value, {"0"}, "mgo lets //go:linkname name anything");
    } else if (name != "extldflags" && name != "d") {  // Go too uses no external linker, nor any loader, without cgo.
      fail(flag + " in -ldflags is not supported: mgo takes -X, -s and -w", kExitUsage);
    }
  }
}

std::optional<CoverOptions> coverOptions(const Arguments& arguments, bool race) {
  auto given = [&](llvm::StringRef flag) { return arguments.has(flag); };
  if (llvm::none_of(std::array{"cover", "covermode", "coverpkg", "coverprofile"}, given)) return std::nullopt;
  std::string mode = arguments.value("covermode");
  if (mode.empty()) mode = race ? "atomic" : "set";
  choose(mode, {"set", "count", "atomic"}, "value of -covermode");
  if (race && mode != "atomic") fail("-covermode must be atomic, not " + mode + ", with -race", kExitUsage);
  return CoverOptions{mode, splitList(arguments.value("coverpkg"))};
}

}  // namespace

std::vector<Flag> withGoFlags(std::vector<Flag> own) {
  for (const Flag& flag : kGoFlags) {
    if (llvm::none_of(own, [&](const Flag& other) { return other.spelling == flag.spelling; })) own.push_back(flag);
  }
  return own;
}

void applyGoFlags(const Arguments& arguments, BuildOptions& options) {
  requireOneOf("-buildmode", arguments.value("buildmode"), {"", "default", "exe"},
               "mgo makes only static executables, at a fixed address");
  requireOneOf("-pgo", arguments.value("pgo"), {"", "off"}, "mgo does not optimise by profiles");
  if (options.codegen.debugInfo) options.strip = Strip::kNothing;
  applyLinkerFlags(arguments.value("ldflags"), options);
  options.load.trimPaths = arguments.has("trimpath");
  if (options.load.trimPaths) {
    options.load.absolutePaths = false;
    options.codegen.librarySources.clear();
  }
  if (arguments.has("buildvcs"))
    options.stamping =
        static_cast<Stamping>(choose(arguments.value("buildvcs"), {"false", "auto", "true"}, "value of -buildvcs"));
  options.cover = coverOptions(arguments, options.codegen.modes.race);
  options.listPackages = arguments.has("v");
  options.salt = arguments.value("installsuffix");
  if (arguments.has("a")) options.salt += std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
  if (size_t most = 0; arguments.has("p")) {
    if (!llvm::to_integer(arguments.value("p"), most, 10) || most == 0)
      fail("-p must be a positive number", kExitUsage);
    limitJobs(most);
  }
  // The linker's flags may hold paths.
  options.recorded = {{"-gcflags", arguments.value("gcflags")},
                      {"-ldflags", options.load.trimPaths ? "" : arguments.value("ldflags")},
                      {"-cover", options.cover ? "true" : ""},
                      {"-race", arguments.value("race")},
                      {"-tags", llvm::join(options.load.tags, ",")},
                      {"-trimpath", arguments.value("trimpath")}};
}

bool turnsOffOptimizer(llvm::StringRef gcflags) {
  std::vector<std::string> words = toolFlags("-gcflags", gcflags);
  for (const std::string& word : words) {
    if (word == "-N" || word == "-l") continue;
    fail(word + " in -gcflags is not supported: mgo takes -N and -l, and mgo explain shows what escapes", kExitUsage);
  }
  return !words.empty();
}

std::optional<llvm::StringRef> whyUnsupported(llvm::StringRef flag) {
  return llvm::StringSwitch<std::optional<llvm::StringRef>>(flag)
      .Cases({"asan", "msan"}, "mgo links no C code")
      .Cases({"asmflags", "gccgoflags", "compiler", "toolexec"}, "mgo runs its own compiler, in its own process")
      .Cases({"linkshared", "pkgdir"}, "packages are kept only in the build cache")
      .Cases({"modfile", "overlay"}, "mgo reads only the files that are in a module's folders")
      .Cases({"n", "work"}, "a build has no commands or work folder to show; -x prints its steps")
      .Case("json", "only mgo test reports in JSON")
      .Default(std::nullopt);
}

}  // namespace mgo::tool
