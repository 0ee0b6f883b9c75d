#include "tools/mgo/processors.h"

#include <sys/mman.h>

#include <atomic>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"
#include "tools/mgo/failure.h"

namespace mgo::tool {
namespace {

constexpr uint64_t kBytesForJob = 512 << 20;  // All but the very largest packages take less.

std::atomic<size_t>* spare = nullptr;

// What follows the label on its line, in one of the kernel's files.
std::string valueIn(const llvm::Twine& path, llvm::StringRef label) {
  auto file = llvm::MemoryBuffer::getFileAsStream(path);
  for (llvm::StringRef line : llvm::split(file ? (*file)->getBuffer() : "", '\n')) {
    if (line.consume_front(label)) return llvm::getToken(line).first.str();
  }
  return "";
}

// A container's limit does not show in /proc/meminfo.
uint64_t availableBytes() {
  uint64_t number = 0;
  uint64_t bytes = llvm::to_integer(valueIn("/proc/meminfo", "MemAvailable:"), number) ? number << 10 : UINT64_MAX;
  std::string own = valueIn("/proc/self/cgroup", "0::");
  for (llvm::StringRef group = own;; group = group.rsplit('/').first) {
    if (llvm::to_integer(valueIn("/sys/fs/cgroup" + group + "/memory.max", ""), number))
      bytes = std::min(bytes, number);
    if (!group.contains('/')) return bytes;
  }
}

}  // namespace

void countProcessors(size_t limit) {
  if (spare) return;
  void* memory = mmap(nullptr, sizeof *spare, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) failOn(llvm::errnoAsErrorCode(), "cannot start a process");
  size_t processors = llvm::hardware_concurrency(limit).compute_thread_count();
  spare = new (memory) std::atomic<size_t>(std::clamp<size_t>(availableBytes() / kBytesForJob, 1, processors) - 1);
}

bool takeProcessor() {
  size_t count = *spare;
  while (count > 0 && !spare->compare_exchange_weak(count, count - 1)) {
  }
  return count > 0;
}

void releaseProcessor() { ++*spare; }

}  // namespace mgo::tool
