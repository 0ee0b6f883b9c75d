// A program that is being explored, which forks a process for each schedule; see runtime/abi/explore_exchange.h.
#pragma once

#include <sys/types.h>

#include <chrono>

#include "llvm/ADT/ArrayRef.h"
#include "tools/mgo/explore_seed.h"

namespace mgo::tool {

struct Subject {
  std::string executable;
  std::vector<std::string> arguments;
  std::string folder = {};  // Where a test runs. Empty for a program.
  bool seeksLeaks = true;
};

// What came of one schedule.
struct Trial {
  Seed seed;
  int status = 0;     // As waitpid gives it.
  bool hung = false;  // It took no step for a long time, and was killed.
  exchange::Result result = {};
  std::vector<exchange::Switch> switches = {};
  std::vector<exchange::Line> lines = {};
  std::string output = {};
};

class Server {
 public:
  static constexpr std::chrono::seconds kLongestSilence{30};
  enum class Output : uint8_t { kKept, kShown };

  explicit Server(const Subject& subject, Output output = Output::kKept);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  void begin(Seed seed, uint64_t stepLimit, bool narrates = false);
  // Waits until one of these has finished its schedule, and returns its index. One at least must have begun.
  static size_t awaitAny(llvm::ArrayRef<Server*> servers);
  Trial end();

  Trial run(Seed seed, uint64_t stepLimit, bool narrates = false);

 private:
  void launch();
  int reap();
  bool hasHung();

  const Subject& subject_;
  int memory_ = -1;
  int input_ = -1;
  int output_ = -1;
  int socket_ = -1;
  pid_t process_ = 0;
  exchange::Exchange* shared_ = nullptr;
  std::optional<Trial> current_;
  uint64_t stepsSeen_ = 0;
  std::chrono::steady_clock::time_point seenAt_;
};

}  // namespace mgo::tool
