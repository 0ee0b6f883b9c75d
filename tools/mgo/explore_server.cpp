#include "tools/mgo/explore_server.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/programs.h"

namespace mgo::tool {
namespace {

using exchange::Exchange;

template <typename Result>
Result checked(Result result) {
  if (result == reinterpret_cast<void*>(-1)) failOn(llvm::errnoAsErrorCode(), "cannot explore");
  return result;
}

int checked(int result) {
  if (result < 0) failOn(llvm::errnoAsErrorCode(), "cannot explore");
  return result;
}

// Moves a descriptor out of the way of those that the program is given.
int raised(int descriptor) {
  int copy = checked(fcntl(checked(descriptor), F_DUPFD_CLOEXEC, exchange::kSocketDescriptor + 1));
  close(descriptor);
  return copy;
}

std::string takeContents(int file) {
  struct stat status{};
  checked(fstat(file, &status));
  std::string contents(status.st_size, 0);
  if (contents.empty()) return contents;
  contents.resize(std::max<ssize_t>(pread(file, contents.data(), contents.size(), 0), 0));
  checked(ftruncate(file, 0));
  return contents;
}

}  // namespace

Server::Server(const Subject& subject, Output output)
    : subject_(subject), memory_(raised(memfd_create("exchange", MFD_CLOEXEC))) {
  checked(ftruncate(memory_, sizeof(Exchange)));
  shared_ =
      static_cast<Exchange*>(checked(mmap(nullptr, sizeof(Exchange), PROT_READ | PROT_WRITE, MAP_SHARED, memory_, 0)));
  // Every schedule must get the same input, and only a file can be read again.
  constexpr const char* kInput = "/proc/self/fd/0";
  bool hasInput = subject.folder.empty() && llvm::sys::fs::is_regular_file(kInput);
  input_ = raised(open(hasInput ? kInput : "/dev/null", O_RDONLY | O_CLOEXEC));
  if (output == Output::kShown) return;
  output_ = raised(memfd_create("output", MFD_CLOEXEC));
  checked(fcntl(output_, F_SETFL, O_APPEND));
}

Server::~Server() {
  if (process_ != 0) kill(process_, SIGKILL);
  if (process_ != 0) reap();
  munmap(shared_, sizeof(Exchange));
  close(memory_);
  close(input_);
  if (output_ >= 0) close(output_);
}

void Server::launch() {
  int ends[2];
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends));
  socket_ = ends[0];
  int theirs = raised(ends[1]);
  signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, the kernel would drop the exit status.
  llvm::outs().flush();
  process_ = checked(fork());
  if (process_ == 0) {
    dup2(input_, STDIN_FILENO);
    if (output_ >= 0) dup2(output_, STDOUT_FILENO);
    if (output_ >= 0 || !subject_.folder.empty()) dup2(STDOUT_FILENO, STDERR_FILENO);
    dup2(memory_, exchange::kMemoryDescriptor);
    dup2(theirs, exchange::kSocketDescriptor);
    if (!subject_.folder.empty()) {
      failOn(llvm::sys::fs::set_current_path(subject_.folder), "cannot enter " + subject_.folder);
      setenv("PWD", subject_.folder.c_str(), 1);
    }
    setenv("MGO_EXPLORE", "1", 1);
    // A race ends the schedule, so that the story ends with it.
    const char* options = getenv("GORACE");
    setenv("GORACE",
           (std::string(options != nullptr ? options : "") + " halt_on_error=1 exitcode=66 atexit_sleep_ms=0").c_str(),
           1);
    become(subject_.executable, subject_.arguments);
  }
  close(theirs);
}

int Server::reap() {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(process_, 0), &status, 0);
  close(socket_);
  return status;
}

void Server::begin(Seed seed, uint64_t stepLimit, bool narrates) {
  llvm::MutableArrayRef<exchange::Switch> script(shared_->script, seed.switches.size());
  llvm::copy(seed.switches, script.begin());
  llvm::sort(script);  // Of the switches at one place, those to the clock must come first, and they do.
  shared_->request = {seed.number,        stepLimit,      static_cast<uint32_t>(script.size()),
                      seed.scripted,      seed.unhurried, narrates,
                      subject_.seeksLeaks};
  shared_->result = {};
  lseek(input_, 0, SEEK_SET);
  current_ = {std::move(seed)};
  seenAt_ = std::chrono::steady_clock::now();
  if (process_ == 0) launch();
  send(socket_, "", 1, MSG_NOSIGNAL);  // If the program has died, end() will see that.
}

bool Server::hasHung() {
  auto now = std::chrono::steady_clock::now();
  uint64_t steps = __atomic_load_n(&shared_->result.steps, __ATOMIC_RELAXED);
  if (std::exchange(stepsSeen_, steps) != steps) seenAt_ = now;
  // Whoever watches a single schedule can tell for themselves.
  if (output_ < 0 || now - seenAt_ < kLongestSilence) return false;
  kill(process_, SIGKILL);
  return current_->hung = true;
}

size_t Server::awaitAny(llvm::ArrayRef<Server*> servers) {
  constexpr int kPollMilliseconds = 1000;
  llvm::SmallVector<pollfd> wanted;
  for (const Server* server : servers) wanted.push_back({server->current_ ? server->socket_ : -1, POLLIN, 0});
  for (;;) {
    poll(wanted.data(), wanted.size(), kPollMilliseconds);
    std::optional<size_t> longestWaiting;
    for (auto [index, server] : llvm::enumerate(servers)) {
      if (!server->current_ || (wanted[index].revents == 0 && !server->hasHung())) continue;
      if (!longestWaiting || server->seenAt_ < servers[*longestWaiting]->seenAt_) longestWaiting = index;
    }
    if (longestWaiting) return *longestWaiting;
  }
}

Trial Server::end() {
  Trial trial = *std::exchange(current_, std::nullopt);
  // A program that crashes as it starts does so before it has begun to serve.
  if (llvm::sys::RetryAfterSignal(-1, read, socket_, &trial.status, sizeof trial.status) <= 0) trial.status = reap();
  trial.result = shared_->result;
  if (trial.result.switchCount <= Exchange::kMostSwitches)
    trial.switches.assign(shared_->switches, shared_->switches + trial.result.switchCount);
  uint64_t lines = trial.result.lineCount;
  constexpr uint64_t kHalf = Exchange::kMostLines / 2;
  for (uint64_t i = 0; i < lines; i = i + 1 == kHalf ? std::max(kHalf, lines - kHalf) : i + 1)
    trial.lines.push_back(shared_->line(i));
  if (output_ >= 0) trial.output = takeContents(output_);
  return trial;
}

Trial Server::run(Seed seed, uint64_t stepLimit, bool narrates) {
  begin(std::move(seed), stepLimit, narrates);
  awaitAny(this);
  return end();
}

}  // namespace mgo::tool
