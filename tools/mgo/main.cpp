// The mgo command. build.h tells how a build goes; each subcommand has a file of its own.
#include <malloc.h>
#include <sys/resource.h>

#include "llvm/Support/thread.h"
#include "tools/mgo/command_line.h"
#include "tools/mgo/failure.h"

namespace mgo::tool {
namespace {

// The checker and code generation recurse over the syntax tree. Pages are committed only when touched.
constexpr unsigned kStackBytes = 1U << 30;
constexpr int kHeapStepBytes = 16 << 20;

// Under `ulimit -v`, most of the address space is left for the heap.
unsigned stackBytes() {
  rlimit addressSpace{};
  getrlimit(RLIMIT_AS, &addressSpace);
  return std::min<rlim_t>(kStackBytes, addressSpace.rlim_cur / 8);
}

int dispatch(llvm::ArrayRef<const char*> words) {
  takeFolderFlag(words);
  if (words.empty()) {
    printOverview(llvm::errs());
    return kExitUsage;
  }
  llvm::StringRef name = words.front();
  if (name == "-h" || name == "-help" || name == "--help") name = "help";
  if (name == "-version" || name == "--version") name = "version";
  const Command& command = findCommand(name);
  return command.run(parseArguments(command, words.drop_front()));
}

}  // namespace
}  // namespace mgo::tool

int main(int argc, const char** argv) {
  using namespace mgo::tool;
  // Left alone, glibc gives the thread a heap of its own, and grows that by a system call for each page.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, kHeapStepBytes);
  llvm::thread(std::optional(stackBytes()), [&] { exitNow(dispatch({argv + 1, argv + argc})); }).join();
}
