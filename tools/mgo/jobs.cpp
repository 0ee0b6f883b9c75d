#include "tools/mgo/jobs.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <map>

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/processors.h"
#include "tools/mgo/programs.h"

namespace mgo::tool {
namespace {

bool insideJob = false;
size_t jobLimit = 0;  // Zero unless -p is given.

// One line that is rewritten in place. A short build shows nothing.
class Progress {
 public:
  void show(size_t done, size_t total, llvm::StringRef title) {
    if (insideJob || !llvm::sys::Process::StandardErrIsDisplayed() || Clock::now() - start_ < kQuietTime) return;
    // The cursor goes back to the margin, so that any message overwrites the line.
    llvm::errs()
        << ("\033[K[" + llvm::Twine(done) + "/" + llvm::Twine(total) + "] " + title.take_front(60) + "\r").str();
    shown_ = true;
  }
  void clear() const {
    if (shown_) llvm::errs() << "\033[K";
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kQuietTime{300};

  Clock::time_point start_ = Clock::now();
  bool shown_ = false;
};

pid_t start(const Job& job, int output) {
  echo("# " + job.title);
  llvm::outs().flush();
  pid_t child = fork();
  if (child < 0) failOn(llvm::errnoAsErrorCode(), "cannot start a process");
  if (child > 0) return child;
  if (job.finished) dup2(output, STDOUT_FILENO);
  insideJob = true;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  llvm::sys::PrintStackTraceOnErrorSignal("/proc/self/exe");
  signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails as one to a full disk does.
  job.run();
  exitNow(0);
}

void reportSignal(int status, llvm::StringRef title) {
  if (WIFSIGNALED(status))
    llvm::errs() << "mgo: the compiler died while " << title << ": " << strsignal(WTERMSIG(status)) << "\n";
}

// The first job that is running has this process's own processor, and each of the others has taken one.
class Scheduler {
 public:
  explicit Scheduler(llvm::ArrayRef<Job> jobs) : jobs_(jobs), states_(jobs.size(), kWaiting), outputs_(jobs.size()) {}

  bool run() {
    for (; done_ < jobs_.size(); ++done_) {
      if (!running_.empty()) show(running_.begin()->second);
      if (!failed_) startReadyJobs();
      if (running_.empty()) break;
      awaitOne();
    }
    progress_.clear();
    return !failed_;
  }

 private:
  enum State : uint8_t { kWaiting, kRunning, kDone };

  void show(size_t job) { progress_.show(done_, jobs_.size(), jobs_[job].title); }

  void startReadyJobs() {
    for (size_t i = 0; i < jobs_.size(); ++i) {
      if (states_[i] != kWaiting) continue;
      if (!llvm::all_of(jobs_[i].after, [&](size_t earlier) { return states_[earlier] == kDone; })) continue;
      if (!running_.empty() && !takeProcessor()) return;
      states_[i] = kRunning;
      if (jobs_[i].finished) outputs_[i] = memfd_create("output", MFD_CLOEXEC);
      show(i);
      running_[start(jobs_[i], outputs_[i])] = i;
    }
  }

  void awaitOne() {
    int status = 0;
    pid_t child = 0;
    // A process that became mgo by exec may have had children of its own.
    while (!running_.contains(child)) {
      child = llvm::sys::RetryAfterSignal(-1, waitpid, -1, &status, 0);
      if (child < 0) failOn(llvm::errnoAsErrorCode(), "cannot wait for a process");
    }
    size_t index = running_.extract(child).mapped();
    if (!running_.empty()) releaseProcessor();
    states_[index] = kDone;
    if (jobs_[index].finished) {
      progress_.clear();
      jobs_[index].finished(status == 0, readFile("/proc/self/fd/" + llvm::Twine(outputs_[index]))->getBuffer());
      close(outputs_[index]);
    } else if (status != 0) {
      failed_ = true;
    }
    reportSignal(status, jobs_[index].title);
  }

  llvm::ArrayRef<Job> jobs_;
  std::vector<State> states_;
  std::map<pid_t, size_t> running_;
  std::vector<int> outputs_;
  Progress progress_;
  size_t done_ = 0;
  bool failed_ = false;
};

}  // namespace

void limitJobs(size_t most) { jobLimit = most; }

void runJobs(llvm::ArrayRef<Job> jobs) {
  if (jobs.empty()) return;
  signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, the kernel would drop the exit statuses.
  countProcessors(jobLimit);
  if (!Scheduler(jobs).run()) exitNow(kExitFailure);
}

// A few may wait, in case a processor comes free. Each holds its input in memory.
void SideJobs::add(std::function<void()> run) {
  constexpr size_t kMostWaiting = 3;
  waiting_.push_back(std::move(run));
  advance(kMostWaiting);
}

void SideJobs::advance(size_t mostWaiting) {
  for (; !waiting_.empty(); waiting_.pop_front()) {
    auto runAndRelease = [&] {
      waiting_.front()();
      releaseProcessor();
    };
    bool last = mostWaiting == 0 && waiting_.size() == 1;  // This process would only wait for it.
    if (!last && takeProcessor())
      processes_.push_back(start({title_, {}, runAndRelease}, STDOUT_FILENO));
    else if (waiting_.size() > mostWaiting)
      waiting_.front()();
    else
      return;
  }
}

void SideJobs::finish() {
  advance(0);
  for (pid_t child : processes_) {
    int status = 0;
    if (llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0)
      failOn(llvm::errnoAsErrorCode(), "cannot wait for a process");
    reportSignal(status, title_);
    if (status != 0) exitNow(kExitFailure);
  }
}

}  // namespace mgo::tool
