// `mgo test` builds one program for each package, and runs it in the package's folder.
#include <csignal>

#include "frontend/load/source_files.h"
#include "tools/mgo/explore_command.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/go_commands.h"
#include "tools/mgo/jobs.h"
#include "tools/mgo/output_path.h"
#include "tools/mgo/test_coverage.h"
#include "tools/mgo/test_flags.h"
#include "tools/mgo/test_run.h"

namespace mgo::tool {
namespace {

class Tester {
 public:
  explicit Tester(Arguments arguments)
      : arguments_(std::move(arguments)), words_(programArguments(arguments_)), options_(buildOptions(arguments_)) {
    options_.listPackages = false;  // Here -v is the test program's.
    options_.load.tests = true;
    options_.load.absolutePaths = !options_.load.trimPaths;  // The program runs in another folder.
    options_.codegen.fuzz = fuzzing_;
    if (!options_.cover) return;
    std::string profile = arguments_.value("coverprofile");
    if (!profile.empty()) profile = load::absolutePath(profile, arguments_.value("outputdir"));
    coverage_.emplace(arguments_.operands, options_, profile);
  }

  int run() {
    Build build(arguments_.operands, options_);
    std::vector<load::Target> targets = build.targets();
    if (targets.size() > 1) refuseFlagsForOnePackage();
    bool passed = true;
    if (targets.size() == 1) {
      passed = test(build, targets.front());
    } else if (arguments_.has("bench")) {
      // Benchmarks must have the machine to themselves.
      for (const load::Target& target : targets) passed &= givesUp(passed) || testAlone(target);
    } else {
      passed = testSideBySide(build, targets);
    }
    if (coverage_) coverage_->writeProfile(targets);
    if (!passed && !arguments_.operands.empty() && !json_ && !fuzzing_) llvm::outs() << "FAIL\n";
    return passed ? 0 : kExitFailure;
  }

 private:
  void refuseFlagsForOnePackage() const {
    if (std::string out = arguments_.value("o"); arguments_.has("o") && !namesFolder(out) && out != "/dev/null")
      fail("-o must name a folder, as in -o bin/, when several packages are tested", kExitUsage);
    if (llvm::StringRef flag = fuzzing_ ? "fuzz" : profileFlag(arguments_); !flag.empty())
      fail("-" + flag + " takes the tests of one package", kExitUsage);
  }

  bool givesUp(bool passedSoFar) const { return !passedSoFar && arguments_.has("failfast"); }

  // What the tests import is read, checked and compiled once. Then each package gets a process, which inherits all
  // that, and builds and runs its own tests. The reports are printed in order.
  bool testSideBySide(Build& build, llvm::ArrayRef<load::Target> targets) const {
    for (const load::Target& target : targets) build.loader().loadTestImports(target);
    build.loader().loadGenerated({"_imports", ""}, "_imports.mg",
                                 "package imports; import _ `testing/internal/testdeps`");
    // After a mistake, each starts afresh, so that only those that it affects report it and fail.
    bool shared = build.compileQuietly();
    bool passed = true;
    std::vector<std::optional<std::string>> reports(targets.size());
    size_t printed = 0;
    std::vector<Job> jobs;
    for (const load::Target& target : targets) {
      auto run = [&] {
        exitNow(givesUp(passed) || (shared ? test(build, target) : testAlone(target)) ? 0 : kExitFailure);
      };
      auto finished = [&, index = jobs.size()](bool succeeded, llvm::StringRef output) {
        passed &= succeeded;
        reports[index] =
            succeeded || !output.empty() ? output.str() : TestReport::buildFailure(target.place.importPath, json_);
        for (; printed < reports.size() && reports[printed]; ++printed) llvm::outs() << *reports[printed];
        llvm::outs().flush();
      };
      jobs.push_back({"testing " + target.place.importPath, {}, run, finished});
    }
    runJobs(jobs);
    return passed;
  }

  bool testAlone(const load::Target& target) const {
    Build build(arguments_.operands, options_);
    return test(build, target);
  }

  // Returns the test program's main package, or null if there are no tests or there is a mistake.
  const load::Package* loadProgram(Build& build, const load::Target& target) const {
    std::optional<load::TestPackages> packages = build.loader().loadTests(target);
    if (!packages || build.diagnostics().hasErrors()) return nullptr;
    TestSettings settings;
    settings.fuzzCounters = fuzzing_;
    settings.checkGodebug = arguments_.value("vet") != "off";
    if (coverage_) coverage_->configure(target, settings);
    std::string text = writeTestMain(*packages, target.place, settings, build.sources(), build.diagnostics());
    load::Place place = target.place;
    place.standard = false;
    const load::Package* main = build.loader().loadGenerated(place, "_testmain.mg", std::move(text));
    std::vector<const load::Package*> tested = {packages->internal, packages->external};
    llvm::erase(tested, nullptr);
    if (main) build.addProgram(*main, place.importPath + ".test", tested);
    if (packages->internal && target.place.standard && !build.diagnostics().hasErrors())
      build.keepLibraryBeside(*packages->internal);
    return main;
  }

  bool passesVet(const load::Target& target) const {
    std::string checks = arguments_.value("vet");
    return !arguments_.has("vet") || checks == "off" ||
           vet(target, splitList(checks == "all" ? "" : checks), options_.load);
  }

  bool test(Build& build, const load::Target& target) const {
    llvm::outs().flush();
    const std::string& path = target.place.importPath;
    const load::Package* main = loadProgram(build, target);
    // A pattern passes over a folder whose files are all for other builds.
    if (!main && !build.diagnostics().hasErrors() && !build.loader().load(target) && !build.diagnostics().hasErrors())
      return true;
    std::string errors;
    llvm::raw_string_ostream errorStream(errors);
    if (!build.compile(json_ ? static_cast<llvm::raw_ostream&>(errorStream) : llvm::errs()) || !passesVet(target)) {
      llvm::outs() << TestReport::buildFailure(path, json_, errors);
      return false;
    }
    if (!main) {
      std::string line = coverage_ && !arguments_.has("c") ? coverage_->reportUntested(target, build) : "";
      TestReport(path, json_).write(line.empty() ? "?   \t" + path + "\t[no test files]\n" : line);
      return true;
    }
    std::string name = programName(target) + ".test";
    std::string program = build.link(*main, name);
    // Go keeps the program beside its profile, and scripts hand both to pprof.
    bool profiled = !profileFlag(arguments_).empty() && profileFlag(arguments_) != "trace";
    if (arguments_.has("c") || arguments_.has("o") || profiled)
      writeFile(outputPath(arguments_, name, target), readFile(program)->getBuffer(), FileMode::kExecutable);
    return arguments_.has("c") || runProgram(program, target, build.cache());
  }

  bool runProgram(const std::string& program, const load::Target& target, const Cache& cache) const {
    if (explores_) return exploreTests(arguments_, program, words_, target);
    bool named = !arguments_.operands.empty();
    TestRun run{.target = target,
                .program = program,
                .words = words_,
                .launcher = splitQuoted(arguments_.value("exec")),
                .json = json_,
                .showStatus = !named};
    run.live = !named || json_ || fuzzing_ || arguments_.has("v") || arguments_.has("bench") || arguments_.has("list");
    // As in Go, results are cached only for packages that the command line names.
    if (named && run.launcher.empty() && (!coverage_ || coverage_->allowsCachedResults())) run.results = &cache;
    if (coverage_) {
      run.coverFolder = coverage_->prepareFolder(target);
      run.scratchWords = coverage_->programArguments(target);
    }
    if (fuzzing_) {
      run.scratchWords.push_back("-test.fuzzcachedir=" + load::joinPath(cache.fuzzFolder(), target.place.importPath));
      signal(SIGINT, SIG_IGN);  // Ctrl-C is the usual way to stop, and the program then reports.
    }
    TestReport report(target.place.importPath, json_);
    return runTests(std::move(run), report);
  }

  Arguments arguments_;
  std::vector<std::string> words_;
  BuildOptions options_;
  bool explores_ = explores(arguments_);
  bool json_ = arguments_.has("json");
  bool fuzzing_ = !arguments_.value("fuzz").empty();
  std::optional<TestCoverage> coverage_;
};

int test(const Arguments& arguments) { return Tester(arguments).run(); }

}  // namespace

Command testCommand() {
  return {"test",
          "[FILES | PACKAGES]",
          "Run the tests, examples and benchmarks in _test.mg and _test.go files",
          "Given numbers, as in -cpu 1,2,4, --cpu lists the values of GOMAXPROCS to run with.",
          testFlags(),
          test};
}

}  // namespace mgo::tool
