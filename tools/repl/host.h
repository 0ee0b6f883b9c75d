// The process in which inputs run. It is an ordinary program, stdlib/internal/repl, with neither LLVM nor a C library.
//
// It is sent one request at a time, as words in a datagram, and answers "done", "running" or "failed".
//
//   publish ENDS... TYPES COUNT   The tables have grown.
//   forget-itabs                  Some type's methods have changed.
//   queue ADDRESS                 This function is the next part of an input.
//   call                          Start the first part, and wait for it a little.
//   wait                          Wait a little more, and look for a deadlock.
//   interrupt                     End it.
//   goroutines                    Print their tracebacks.
//
// If the process ends, as by os.Exit, this one does so too and in the same way.
#pragma once

#include <sys/types.h>

#include "tools/repl/linker.h"

namespace mgo::repl {

class Host {
 public:
  Host(const std::string& executable, llvm::ArrayRef<std::string> arguments);

  void add(std::unique_ptr<llvm::MemoryBuffer> objectOrArchive) { linker_.add(std::move(objectOrArchive)); }
  // If one of these two fails, that has been reported. The first returns the function's address.
  std::optional<uint64_t> link(llvm::StringRef function);
  // Calls the first function. Each may call the next, through Continue of package internal/repl.
  bool call(llvm::ArrayRef<uint64_t> functions);
  void printGoroutines() { ask("goroutines"); }

  // Passes on the signals that would end this process.
  void forwardSignals() const;
  void stop();

 private:
  std::string ask(const std::string& request);
  int awaitExit() const;

  int memory_;
  Linker linker_;
  int socket_ = -1;
  pid_t process_ = 0;
};

// After this, SIGINT only ends the system call that the calling thread waits in, and sets a flag.
void catchInterrupts();
bool takeInterrupt();  // Reads that flag, and clears it.

}  // namespace mgo::repl
