#include "tools/mgo/test_run.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/programs.h"
#include "tools/mgo/test_results.h"

namespace mgo::tool {
namespace {

// Warnings of package testing, and what the summary says of each.
constexpr std::pair<llvm::StringRef, llvm::StringRef> kRemarks[] = {
    {"testing: warning: no fuzz tests to fuzz\n", " [no fuzz tests to fuzz]"},
    {"testing: warning: -fuzz matches more than one fuzz test", " [-fuzz matches more than one fuzz test, won't fuzz]"},
    {"testing: warning: no tests to run\n", " [no tests to run]"}};

struct Outcome {
  int status = 0;  // As waitpid gives it.
  std::string output;
  std::optional<double> seconds = std::nullopt;  // Empty if it comes from the cache.
};

// Reads until the program ends, and not until the pipe does: a process that the tests started may keep that open.
Outcome collect(pid_t child, int pipe, TestReport* live) {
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
    if (live) live->write({buffer, static_cast<size_t>(size)});
  }
}

// Standard error goes where standard output does. With `live`, the output is shown as it comes.
Outcome execute(const TestRun& run, TestReport* live) {
  std::vector<std::string> words = run.launcher;
  words.push_back(run.program);
  llvm::append_range(words, llvm::concat<const std::string>(run.scratchWords, run.words));
  echo(llvm::join(words, " "));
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
    enterFolder(run.target.place.folder);
    signal(SIGXFSZ, SIG_DFL);  // A job ignores it.
    signal(SIGINT, SIG_DFL);   // So does a shell's background job, but not the tests that Go starts from one.
    if (!run.coverFolder.empty()) setenv("GOCOVERDIR", run.coverFolder.c_str(), 1);
    become(words[0], llvm::ArrayRef(words).drop_front());
  }
  close(ends[1]);
  Outcome outcome = collect(child, ends[0], live);
  close(ends[0]);
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

Outcome recallOrExecute(TestRun& run, TestReport* live) {
  if (!run.results || !TestResults::apply(run.target, run.words)) return execute(run, live);
  TestResults results(*run.results, run.program, run.words, run.target.place.folder);
  if (std::optional<std::string> output = results.find()) {
    if (live) live->write(*output);
    return {.output = *output};
  }
  std::string log = newScratchFolder() + "/log";
  run.scratchWords.push_back("-test.testlogfile=" + log);
  Outcome outcome = execute(run, live);
  if (outcome.status == 0) results.store(load::contentsOf(log), outcome.output);
  return outcome;
}

std::string remarksOn(llvm::StringRef output, bool covered) {
  llvm::StringRef percentage = covered ? output.rsplit("coverage: ").second.split('\n').first : "";
  std::string text = percentage.empty() ? "" : "\tcoverage: " + percentage.str();
  const auto* remark = llvm::find_if(kRemarks, [&](const auto& remark) { return output.contains(remark.first); });
  return remark == std::end(kRemarks) ? text : text + remark->second.str();
}

}  // namespace

bool runTests(TestRun run, TestReport& report) {
  Outcome outcome = recallOrExecute(run, run.live ? &report : nullptr);
  bool passed = outcome.status == 0;
  llvm::StringRef shown = outcome.output;
  if (passed && !run.live) shown = shown.substr(shown.find("testing: leaked goroutines: "));  // If there are any.
  std::string text = run.live ? "" : shown.str();
  if (!shown.empty() && !shown.ends_with("\n")) text += "\n";
  if (WIFSIGNALED(outcome.status)) {
    text += "signal: " + llvm::StringRef(strsignal(WTERMSIG(outcome.status))).lower() + "\n";
  } else if (!passed && (run.showStatus || outcome.output.empty())) {
    text += "exit status " + std::to_string(WEXITSTATUS(outcome.status)) + "\n";
  }
  if (!passed && run.json) text += kFramingMark;
  text += (passed ? "ok  \t" : "FAIL\t") + run.target.place.importPath + "\t";
  text += outcome.seconds ? llvm::formatv("{0:f3}s", *outcome.seconds).str() : "(cached)";
  report.write(text + (passed ? remarksOn(outcome.output, !run.coverFolder.empty()) : "") + "\n");
  return passed;
}

}  // namespace mgo::tool
