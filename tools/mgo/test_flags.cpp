#include "tools/mgo/test_flags.h"

#include "frontend/load/source_files.h"
#include "tools/mgo/explore_command.h"
#include "tools/mgo/run_command.h"

namespace mgo::tool {
namespace {

// The test program takes each of these as -test.NAME. --cpu is not here, because its value decides whose it is.
constexpr Flag kProgramFlags[] = {
    {"-run", "REGEXP", "Run only the tests and examples that match"},
    {"-skip", "REGEXP", "Leave out those that match"},
    {"-list", "REGEXP", "List those that match, and run nothing"},
    {"-v", "", "Show each test, and all that it logs"},
    {"-short", "", "Tell long tests to cut themselves short"},
    {"-failfast", "", "Start no test after the first failure"},
    {"-count", "N", "Run each test and benchmark N times, and use no cached result"},
    {"-parallel", "N", "Run at most N parallel tests at once"},
    {"-timeout", "D", "Panic after this long; the default is 10m, and 0 means never"},
    {"-bench", "REGEXP", "Run the benchmarks that match"},
    {"-benchtime", "D", "Run each for this long, or so many times as in 100x"},
    {"-benchmem", "", "Report benchmarks' allocations"},
    {"-shuffle", "on|SEED", "Run the tests in a random order"},
    {"-fullpath", "", "Show whole paths in messages"},
    {"-fuzz", "REGEXP", "Generate inputs for the one fuzz test that matches, until one fails"},
    {"-fuzztime", "D", "Stop after this long, or so many inputs as in 100x"},
    {"-fuzzminimizetime", "D", "Spend this long on making an input smaller"},
    {"-cpuprofile", "FILE", "Write a profile of processor time"},
    {"-memprofile", "FILE", "Write a profile of allocations"},
    {"-memprofilerate", "N", "Sample one allocation for each N bytes"},
    {"-blockprofile", "FILE", "Write a profile of blocking"},
    {"-blockprofilerate", "N", "Sample one wait for each N nanoseconds"},
    {"-mutexprofile", "FILE", "Write a profile of contended mutexes"},
    {"-mutexprofilefraction", "N", "Sample one in N of the waits for them"},
    {"-trace", "FILE", "Record a trace, for mgo trace"},
    {"-artifacts", "", "Keep what tests write to their ArtifactDir"},
    {"-outputdir", "FOLDER", "Put profiles and artifacts here, and not in the current folder"},
};

constexpr Flag kOwnFlags[] = {
    {"-json", "", "Report in the JSON of Go's test2json"},
    {"-coverprofile", "FILE", "Write a coverage profile; implies -cover"},
    {"-vet", "CHECKS", "First run go vet: all, a list such as printf,atomic, or off (the default)"},
    {"-c", "", "Write the test program, and do not run it"},
    {"-o", "OUT", "Write the test program to this file or folder"},
    kExecFlag,
    {"-args", "", "Pass the rest of the line to the test program"},
};

}  // namespace

std::vector<Flag> testFlags() {
  std::vector<Flag> flags(std::begin(kProgramFlags), std::end(kProgramFlags));
  llvm::append_range(flags, kOwnFlags);
  return withBuildFlags(withExploreFlags(std::move(flags)));
}

llvm::StringRef profileFlag(const Arguments& arguments) {
  for (llvm::StringRef name : {"cpuprofile", "memprofile", "blockprofile", "mutexprofile", "trace"}) {
    if (!arguments.value(name).empty()) return name;
  }
  return "";
}

std::vector<std::string> programArguments(Arguments& arguments) {
  // The program runs in its package's folder.
  if (arguments.has("outputdir") || arguments.has("artifacts") || !profileFlag(arguments).empty())
    arguments.flags["outputdir"] = load::absolutePath(arguments.value("outputdir"));
  std::vector<std::string> words = {"-test.paniconexit0", "-test.timeout=10m0s"};
  for (const Flag& flag : kProgramFlags) {
    llvm::StringRef name = flag.spelling.drop_front();
    if (arguments.has(name)) words.push_back("-test." + name.str() + "=" + arguments.value(name));
  }
  if (std::string cpu = arguments.value("cpu"); !cpu.empty() && std::isdigit(cpu[0])) {
    words.push_back("-test.cpu=" + cpu);
    arguments.flags.erase("cpu");
  }
  if (arguments.has("json")) words.emplace_back("-test.v=test2json");
  for (const std::string& word : arguments.passedOn) {
    if (word != "-test.v" || !arguments.has("json")) words.push_back(word);
  }
  return words;
}

}  // namespace mgo::tool
