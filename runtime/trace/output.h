// The streams of events, and the file that they go to.
#pragma once

#include <initializer_list>

#include "runtime/os/lock.h"
#include "runtime/trace/trace.h"

namespace mgo::trace {

// Fields that name no guard belong to the stream's owner (T1). The shared stream's owner is whoever has `fileLock`.
struct alignas(os::kCacheLine) Stream {
  // The end of the complete events. It is stored with release order, so that another thread may write them to the file.
  std::atomic<uint8_t*> end;
  uint8_t* limit;  // An event may start anywhere before this.
  uint64_t lastTick;
  uint64_t lastGoroutine;
  uint64_t justStopped;  // The goroutine whose stop was the last thing to happen, or 0.
  uint8_t* buffer;       // Guarded by `fileLock`, as is
  uint8_t* written;      // the end of what is in the file.
};
extern Stream streams[abi::trace::kSharedStream + 1];

// Knows its holder, because a thread may crash while it has the lock, and must then still end the file.
class FileLock {
 public:
  void lock();
  void unlock();
  void unlockIfHeld();

 private:
  os::Lock<os::LockRank::kTrace> lock_;
  std::atomic<const void*> holder_{nullptr};
};
extern FileLock fileLock;

// A tick is 16 cycles. Finer times would mean nothing, and would make most events a byte longer.
constexpr unsigned kCyclesPerTickLog = 4;
extern uint64_t firstTick;
extern bool clockIsVirtual;  // Under the explorer a tick is one of its nanoseconds.
inline uint64_t currentTick() {
  if (clockIsVirtual) [[unlikely]]
    return os::monotonicTime();
  return cpu::cycleCount() >> kCyclesPerTickLog;
}

constexpr size_t kMaxNumberBytes = 10;
inline uint8_t* putNumber(uint8_t* at, uint64_t number) {
  for (; number >= 0x80; number >>= 7) *at++ = number | 0x80;
  *at++ = number;
  return at;
}

// Takes `fileLock` and calls makeRoom().
void lockAndMakeRoom(Stream& stream);

// ---- With `fileLock` held

// For the stream's owner: writes it out, and starts again at the beginning of the buffer.
void makeRoom(Stream& stream);
// A chunk of these numbers, and then these strings with a zero byte between them.
void writeChunk(abi::trace::Chunk kind, std::initializer_list<uint64_t> numbers, std::string_view first = {},
                std::string_view second = {});

}  // namespace mgo::trace
