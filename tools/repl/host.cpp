#include "tools/repl/host.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/programs.h"

namespace mgo::repl {
namespace {

std::atomic<bool> interrupted;
std::atomic<pid_t> interruptibleThread;
std::atomic<pid_t> signalReceiver;

template <typename Result>
Result orFail(Result result) {
  if (result == (Result)-1) tool::failOn(llvm::errnoAsErrorCode(), "cannot start the process for the inputs");
  return result;
}

char* mapShared(int file) {
  orFail(ftruncate(file, abi::kSharedArea.end));
  return static_cast<char*>(orFail(mmap(nullptr, abi::kSharedArea.end, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)));
}

}  // namespace

void catchInterrupts() {
  interruptibleThread = gettid();
  struct sigaction action{};
  action.sa_handler = [](int signal) {
    if (gettid() == interruptibleThread) {
      interrupted = true;
    } else {
      tgkill(getpid(), interruptibleThread, signal);
    }
  };
  sigaction(SIGINT, &action, nullptr);
}

bool takeInterrupt() { return interrupted.exchange(false); }

Host::Host(const std::string& executable, llvm::ArrayRef<std::string> arguments)
    : memory_(orFail(memfd_create("inputs", MFD_CLOEXEC))),
      linker_(tool::readFile(executable)->getBuffer(), mapShared(memory_)) {
  int ends[2];
  orFail(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends));
  process_ = orFail(fork());
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // They become descriptors 3 and 4, which either may be now.
    int files[] = {fcntl(ends[1], F_DUPFD_CLOEXEC, 5), fcntl(memory_, F_DUPFD_CLOEXEC, 5)};
    for (auto [index, file] : llvm::enumerate(files)) orFail(dup2(file, static_cast<int>(3 + index)));
    tool::become(executable, arguments);
  }
  socket_ = ends[0];
  close(ends[1]);
}

void Host::forwardSignals() const {
  signalReceiver = process_;
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  action.sa_sigaction = [](int signal, siginfo_t* info, void*) {
    if (info->si_code != SI_KERNEL) kill(signalReceiver, signal);  // One from the terminal has reached it already.
  };
  for (int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaction(signal, &action, nullptr);
}

// Returns its exit status. If a signal ended it, that ends us.
int Host::awaitExit() const {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, process_, &status, 0);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  signal(WTERMSIG(status), SIG_DFL);
  raise(WTERMSIG(status));
  return tool::kExitFailure;
}

void Host::stop() {
  shutdown(socket_, SHUT_RDWR);
  if (int status = awaitExit(); status != 0) tool::exitNow(status);
}

std::string Host::ask(const std::string& request) {
  llvm::outs().flush();
  char answer[16];
  llvm::sys::RetryAfterSignal(-1, send, socket_, request.data(), request.size(), MSG_NOSIGNAL);
  ssize_t length = llvm::sys::RetryAfterSignal(-1, recv, socket_, &answer[0], sizeof answer, 0);
  if (length <= 0) tool::exitNow(awaitExit());
  return {answer, static_cast<size_t>(length)};
}

bool Host::call(llvm::ArrayRef<uint64_t> functions) {
  for (uint64_t function : functions) ask("queue " + std::to_string(function));
  std::string answer = ask("call");
  bool stopped = false;
  while (answer == "running") {
    bool stop = takeInterrupt();
    stopped |= stop;
    answer = ask(stop ? "interrupt" : "wait");
  }
  if (stopped && answer != "done") llvm::errs() << "interrupted\n";
  return answer == "done";
}

std::optional<uint64_t> Host::link(llvm::StringRef function) {
  llvm::Expected<Linker::Addition> added = linker_.load(function);
  if (!added) {
    llvm::errs() << "mgo: " << added.takeError() << "\n";
    return std::nullopt;
  }
  ask(llvm::formatv("publish {0} {1} {2} {3} {4} {5}", linker_.endOf(abi::kFunctionsArea),
                    linker_.endOf(abi::kRestartsArea), linker_.endOf(abi::kGlobalsArea), added->privatesEnd,
                    added->types, added->typeCount));
  bool built = true;
  for (uint64_t builder : added->mapBuilders) built &= call(builder);
  if (linker_.revise()) ask("forget-itabs");
  return built ? std::optional(added->function) : std::nullopt;
}

}  // namespace mgo::repl
