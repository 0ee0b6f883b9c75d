// mgo trace: runs a program with MGO_TRACE set, or opens the file of an earlier run. tools/trace does the reading.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "frontend/load/source_files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "tools/mgo/explore_command.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/output_path.h"
#include "tools/mgo/run_command.h"
#include "tools/trace/export.h"
#include "tools/trace/words.h"

namespace mgo::tool {
namespace {

namespace fs = llvm::sys::fs;

bool isRecording(const std::string& path) {
  return !load::isSourceName(path) && fs::is_regular_file(path) && !readFile(path)->getBuffer().starts_with("#!");
}

// This comes first, so that a mistake does not cost a whole run.
void checkOutputs(llvm::ArrayRef<std::string> paths, const std::string& input) {
  for (auto [index, path] : llvm::enumerate(paths)) {
    if (path.empty()) continue;
    if (llvm::is_contained(paths.take_front(index), path)) fail("two outputs are both " + path, kExitUsage);
    if (namesSource(path) || fs::equivalent(path, input)) {
      fail("will not write " + path + ": it is an input, or has the name of a source file");
    }
    if (fs::is_directory(path)) fail("cannot write " + path + ": it is a folder");
    makeFolderFor(path);
  }
}

std::atomic<pid_t> child;
std::atomic<int> unsentSignal;  // It may come before we know the child's id.

void sendSignal() {
  if (int signal = child > 0 ? unsentSignal.exchange(0) : 0) kill(child, signal);
}

// Signals end the program and not us, since its trace is still wanted. One from the terminal has reached it already.
void passOn(int signal, siginfo_t* info, void*) {
  if (info->si_code != SI_KERNEL || child == 0) unsentSignal = signal;
  sendSignal();
}

// Returns the exit status, as a shell would give it.
int runTraced(const std::string& executable, std::vector<std::string> words) {
  words.insert(words.begin(), executable);
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  struct sigaction action{};
  action.sa_sigaction = passOn;
  action.sa_flags = SA_SIGINFO;
  std::map<int, struct sigaction> before;
  for (int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    sigaction(signal, nullptr, &before[signal]);
    if (before[signal].sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  pid_t pid = 0;
  int error = posix_spawn(&pid, executable.c_str(), nullptr, nullptr, pointers.data(), environ);
  failOn({error, std::generic_category()}, "cannot run " + executable);
  child = pid;
  sendSignal();
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, pid, &status, 0);
  for (const auto& [signal, old] : before) sigaction(signal, &old, nullptr);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

struct Request {
  std::string page;
  std::string json;
  trace::Time from;
  trace::Time to;
};

void report(const llvm::MemoryBuffer& file, const std::string& name, const Request& request, bool afterProgram) {
  llvm::Expected<trace::Recording> recording = trace::readRecording(file.getBuffer());
  if (!recording) {
    const char* hint =
        file.getBuffer().starts_with("\177ELF") ? "; to record a program, run it with MGO_TRACE=FILE" : "";
    fail("cannot read " + name + ": " + llvm::toString(recording.takeError()) + hint);
  }
  trace::History history = trace::replay(*recording, request.from, request.to);
  if (request.from > history.totals.end) {
    fail("--from is past the end of the run, which lasted " + trace::formatTime(history.totals.end));
  }
  trace::Verdict verdict = trace::judge(*recording, history);
  llvm::raw_ostream& out = request.page == "-" || request.json == "-" ? llvm::errs() : llvm::outs();
  if (afterProgram) out << "\n";
  trace::print(verdict, *recording, out);
  out.flush();

  trace::Sources sources(*recording);
  if (std::string note = sources.note(); !note.empty()) trace::printWrapped(note, out << "\n");
  writeFile(request.page, trace::toPage(*recording, history, verdict, sources));
  if (!request.json.empty()) writeFile(request.json, trace::toTraceEvents(*recording, history));
  if (request.page != "-") out << "\nOpen " << request.page << " in a browser to see the timeline.\n";
}

int run(const Arguments& arguments) {
  Request request{arguments.value("o"), arguments.value("json"), timeFlag(arguments, "from", 0),
                  timeFlag(arguments, "to", trace::kForever)};
  if (request.from >= request.to) fail("--from must come before --to", kExitUsage);
  if (arguments.operands.empty()) fail("name a program to run, such as main.mg, or a recorded trace", kExitUsage);
  const std::string& input = arguments.operands.front();
  std::string kept = arguments.value("record");
  bool replays = explores(arguments);

  if (isRecording(input)) {
    if (arguments.operands.size() > 1) fail("a recorded trace takes no arguments; put flags before it", kExitUsage);
    if (replays) fail("-seed goes with a program to run", kExitUsage);
    if (!kept.empty()) fail("--record goes with a program to run", kExitUsage);
    if (request.page.empty()) request.page = llvm::sys::path::stem(input).str() + ".trace.html";
    checkOutputs({request.page, request.json}, input);
    report(*readFile(input), input, request, false);
    return 0;
  }

  if (kept == "-") fail("--record needs a file", kExitUsage);
  Invocation invocation = splitInvocation(arguments.operands);
  std::string executable = buildProgram(invocation.program, buildOptions(arguments));
  if (request.page.empty()) request.page = llvm::sys::path::filename(executable).str() + ".trace.html";
  checkOutputs({request.page, request.json, kept}, input);
  llvm::SmallString<128> path(kept);
  if (kept.empty()) failOn(fs::createTemporaryFile("mgo", "trace", path), "cannot make a temporary file");
  // Or a program that failed to record would be judged by an older trace.
  if (!kept.empty()) writeFile(kept, "");
  setenv("MGO_TRACE", path.c_str(), 1);
  int status = replays ? exploreProgram(arguments, executable, invocation.arguments)
                       : runTraced(executable, invocation.arguments);
  std::unique_ptr<llvm::MemoryBuffer> file = readFile(path);
  if (kept.empty()) std::ignore = fs::remove(path);
  report(*file, "the program's trace", request, true);
  return status;
}

}  // namespace

int64_t timeFlag(const Arguments& arguments, llvm::StringRef flag, int64_t otherwise) {
  if (!arguments.has(flag)) return otherwise;
  std::string text = arguments.value(flag);
  for (auto [unit, scale] : {std::pair("ns", 1.0), {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}}) {
    llvm::StringRef number = text;
    double amount = 0;
    if (number.consume_back(unit) && !number.getAsDouble(amount) && amount >= 0) {
      return static_cast<trace::Time>(std::min<double>(amount * scale, trace::kForever));
    }
  }
  fail("--" + flag + " needs a time, such as 250ms or 1.5s", kExitUsage);
}

Command traceCommand() {
  return {"trace",
          "FILES | PACKAGE [ARGUMENTS] | TRACE",
          "Run a program, and show what its goroutines did",
          "Prints a verdict, and writes a timeline as one web page that works offline. Any program that\n"
          "mgo built records a TRACE when it is run with MGO_TRACE=FILE. Flags go before the program.",
          withBuildFlags({{"-o", "OUT", "Write the page here, and not to NAME.trace.html"},
                          {"--json", "OUT", "Also write Trace Event JSON, for Perfetto"},
                          {"--record", "FILE", "Keep the trace, to open it again"},
                          {"--from", "TIME", "Start the timeline here, as in 1.5s or 20ms"},
                          {"--to", "TIME", "End the timeline here"},
                          kSeedFlag}),
          run,
          /*flagsComeFirst=*/true};
}

}  // namespace mgo::tool
