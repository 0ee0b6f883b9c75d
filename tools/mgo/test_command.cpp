// `mgo test` builds one program for each package, runs it in the package's folder, and sums it up in Go's format.
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>

#include "frontend/load/source_files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Format.h"
#include "tools/mgo/build.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/jobs.h"
#include "tools/mgo/output_path.h"
#include "tools/mgo/run_command.h"
#include "tools/mgo/test_main.h"
#include "tools/mgo/test_results.h"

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
};

std::vector<std::string> programArguments(Arguments& arguments) {
  std::vector<std::string> words = {"-test.paniconexit0", "-test.timeout=10m0s"};
  for (const Flag& flag : kProgramFlags) {
    llvm::StringRef name = flag.spelling.drop_front();
    if (arguments.has(name)) words.push_back("-test." + name.str() + "=" + arguments.value(name));
  }
  if (std::string cpu = arguments.value("cpu"); !cpu.empty() && std::isdigit(cpu[0])) {
    words.push_back("-test.cpu=" + cpu);
    arguments.flags.erase("cpu");
  }
  llvm::append_range(words, arguments.passedOn);
  return words;
}

struct Outcome {
  int status = 0;  // As waitpid gives it.
  std::string output;
  std::optional<double> seconds = std::nullopt;  // Empty if it comes from the cache.
};

// Reads until the program ends, and not until the pipe does: a process that the tests started may keep that open.
Outcome collect(pid_t child, int pipe, bool live) {
  constexpr int kPollMilliseconds = 100;
  Outcome outcome;
  for (bool ended = false;;) {
    pollfd wanted{pipe, POLLIN, 0};
    if (poll(&wanted, 1, ended ? 0 : kPollMilliseconds) <= 0) {
      if (ended) return outcome;
      ended = waitpid(child, &outcome.status, WNOHANG) != 0;
      continue;
    }
    char buffer[4096];
    ssize_t size = read(pipe, buffer, sizeof buffer);
    if (size <= 0) {
      if (!ended) llvm::sys::RetryAfterSignal(-1, waitpid, child, &outcome.status, 0);
      return outcome;
    }
    outcome.output.append(buffer, size);
    if (live) llvm::outs().write(buffer, size).flush();
  }
}

// Standard error goes where standard output does. With `live`, the output is shown as it comes.
Outcome execute(const std::string& program, llvm::ArrayRef<std::string> words, const std::string& folder, bool live) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) failOn(llvm::errnoAsErrorCode(), "cannot make a pipe");
  signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, the kernel would drop the exit status.
  llvm::outs().flush();
  auto start = std::chrono::steady_clock::now();
  pid_t child = fork();
  if (child < 0) failOn(llvm::errnoAsErrorCode(), "cannot start a process");
  if (child == 0) {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    failOn(llvm::sys::fs::set_current_path(folder), "cannot enter " + folder);
    signal(SIGXFSZ, SIG_DFL);  // A job ignores it.
    signal(SIGINT, SIG_DFL);   // So does a shell's background job, but not the tests that Go starts from one.
    setenv("PWD", folder.c_str(), 1);
    become(program, words);
  }
  close(ends[1]);
  Outcome outcome = collect(child, ends[0], live);
  close(ends[0]);
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

class Tester {
 public:
  explicit Tester(Arguments arguments)
      : arguments_(std::move(arguments)), words_(programArguments(arguments_)), options_(buildOptions(arguments_)) {
    options_.load.tests = true;
    options_.load.absolutePaths = true;  // The program runs in another folder.
  }

  int run() {
    Build build(arguments_.operands, options_);
    std::vector<load::Target> targets = build.targets();
    if (arguments_.has("o") && targets.size() > 1) fail("-o takes the tests of one package", kExitUsage);
    bool passed = true;
    if (targets.size() == 1) {
      passed = test(build, targets.front());
    } else if (arguments_.has("bench")) {
      // Benchmarks must have the machine to themselves.
      for (const load::Target& target : targets) passed &= testAlone(target);
    } else {
      passed = testSideBySide(build, targets);
    }
    if (!passed && !arguments_.operands.empty()) llvm::outs() << "FAIL\n";
    return passed ? 0 : kExitFailure;
  }

 private:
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
      auto run = [&] { exitNow((shared ? test(build, target) : testAlone(target)) ? 0 : kExitFailure); };
      auto finished = [&, index = jobs.size()](bool succeeded, llvm::StringRef output) {
        passed &= succeeded;
        reports[index] = succeeded || !output.empty() ? output.str() : buildFailure(target);
        for (; printed < reports.size() && reports[printed]; ++printed) llvm::outs() << *reports[printed];
        llvm::outs().flush();
      };
      jobs.push_back({"testing " + target.place.importPath, {}, run, finished});
    }
    runJobs(jobs);
    return passed;
  }

  static std::string buildFailure(const load::Target& target) {
    return "FAIL\t" + target.place.importPath + " [build failed]\n";
  }

  bool testAlone(const load::Target& target) const {
    Build build(arguments_.operands, options_);
    return test(build, target);
  }

  bool test(Build& build, const load::Target& target) const {
    llvm::outs().flush();
    const std::string& path = target.place.importPath;
    std::optional<load::TestPackages> packages = build.loader().loadTests(target);
    const load::Package* main = nullptr;
    if (packages && !build.diagnostics().hasErrors()) {
      std::string text = writeTestMain(*packages, path, build.sources(), build.diagnostics());
      load::Place place = target.place;
      place.standard = false;
      main = build.loader().loadGenerated(place, "_testmain.mg", std::move(text));
      std::vector<const load::Package*> tested = {packages->internal, packages->external};
      llvm::erase(tested, nullptr);
      if (main) build.addProgram(*main, path + ".test", tested);
      if (packages->internal && target.place.standard && !build.diagnostics().hasErrors())
        build.keepLibraryBeside(*packages->internal);
    } else if (!packages && !build.diagnostics().hasErrors()) {
      // A pattern passes over a folder whose files are all for other builds.
      if (!build.loader().load(target) && !build.diagnostics().hasErrors()) return true;
    }
    if (!build.compile()) {
      llvm::outs() << buildFailure(target);
      return false;
    }
    if (!main) {
      llvm::outs() << "?   \t" << path << "\t[no test files]\n";
      return true;
    }
    std::string name = programName(target) + ".test";
    std::string program = build.link(*main, name);
    if (arguments_.has("c") || arguments_.has("o")) {
      writeFile(outputPath(arguments_, name, target), readFile(program)->getBuffer(), FileMode::kExecutable);
    }
    return arguments_.has("c") || runProgram(program, target, build.cache());
  }

  // As in Go, results are cached only for packages that the command line names.
  Outcome recallOrExecute(const std::string& program, const load::Target& target, const Cache& cache, bool live) const {
    const std::string& folder = target.place.folder;
    if (arguments_.operands.empty() || !TestResults::apply(target, words_))
      return execute(program, words_, folder, live);
    TestResults results(cache, program, words_, folder);
    if (std::optional<std::string> output = results.find()) {
      if (live) llvm::outs() << *output;
      return {.output = *output};
    }
    llvm::SmallString<128> log;
    failOn(llvm::sys::fs::createTemporaryFile("mgo-test", "log", log), "cannot make a temporary file");
    failOn(llvm::sys::fs::make_absolute(log), "cannot find the current folder");
    llvm::FileRemover remover(log);
    std::vector<std::string> words = words_;
    words.insert(words.begin(), "-test.testlogfile=" + std::string(log));
    Outcome outcome = execute(program, words, folder, live);
    if (outcome.status == 0) results.store(load::contentsOf(std::string(log)), outcome.output);
    return outcome;
  }

  bool runProgram(const std::string& program, const load::Target& target, const Cache& cache) const {
    bool live = arguments_.operands.empty() || arguments_.has("v") || arguments_.has("bench") || arguments_.has("list");
    Outcome outcome = recallOrExecute(program, target, cache, live);
    bool passed = outcome.status == 0;
    llvm::raw_ostream& out = llvm::outs();
    llvm::StringRef shown = outcome.output;
    if (passed && !live) shown = shown.substr(shown.find("testing: leaked goroutines: "));  // If there are any.
    if (!live) out << shown;
    if (!shown.empty() && !shown.ends_with("\n")) out << "\n";
    if (WIFSIGNALED(outcome.status)) {
      out << "signal: " << llvm::StringRef(strsignal(WTERMSIG(outcome.status))).lower() << "\n";
    } else if (!passed && arguments_.operands.empty()) {
      out << "exit status " << WEXITSTATUS(outcome.status) << "\n";
    }
    out << (passed ? "ok  \t" : "FAIL\t") << target.place.importPath << "\t";
    if (outcome.seconds) {
      out << llvm::format("%.3fs", *outcome.seconds);
    } else {
      out << "(cached)";
    }
    bool idle = llvm::StringRef(outcome.output).contains("testing: warning: no tests to run\n");
    out << (passed && idle ? " [no tests to run]\n" : "\n");
    return passed;
  }

  Arguments arguments_;
  std::vector<std::string> words_;
  BuildOptions options_;
};

int test(const Arguments& arguments) { return Tester(arguments).run(); }

}  // namespace

Command testCommand() {
  std::vector<Flag> flags(std::begin(kProgramFlags), std::end(kProgramFlags));
  flags.insert(flags.end(), {{"-c", "", "Write the test program, and do not run it"},
                             {"-o", "OUT", "Write the test program to this file"},
                             {"-args", "", "Pass the rest of the line to the test program"}});
  return {"test",
          "[FILES | PACKAGES]",
          "Run the tests, examples and benchmarks in _test.mg and _test.go files",
          "Given numbers, as in -cpu 1,2,4, --cpu lists the values of GOMAXPROCS to run with.",
          withBuildFlags(std::move(flags)),
          test};
}

}  // namespace mgo::tool
