#include "runtime/trace/output.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/uio.h>

#include <cerrno>

#include <algorithm>
#include <span>
#include "runtime/trace/holders.h"
#include "runtime/trace/sites.h"

namespace mgo::trace {
namespace {

using abi::trace::Chunk;

constexpr size_t kBufferBytes = 128 << 10;
constexpr size_t kMaxEventBytes = 1 + 5 * kMaxNumberBytes + 2 * size_t{abi::trace::kMostTextBytes};
constexpr int64_t kCheckpointInterval = 100 * os::kMillisecond;

int64_t file = -1;  // Guarded by `fileLock`. Negative once there is to be no more writing.
const char* path = "the file that the program gave";
int64_t startTime;
std::atomic<int64_t> nextCheckpoint;

void giveUp(int64_t error) {
  os::Printer out;
  out("mgo: cannot record a trace in ", path, ": ");
  switch (-error) {
    case ENOENT:
      out("no such folder\n");
      break;
    case EACCES:
      out("permission denied\n");
      break;
    case EISDIR:
      out("it is a folder\n");
      break;
    case ENOSPC:
      out("no space left on device\n");
      break;
    case EWOULDBLOCK:
      out("another process is recording there\n");
      break;
    default:
      out("errno ", -error, "\n");
  }
  file = -1;
}

void writeAll(std::span<iovec> parts) {
  while (file >= 0 && !parts.empty()) {
    int64_t done = os::call(SYS_writev, file, parts.data(), parts.size());
    if (done == -EINTR) continue;
    if (done < 0) return giveUp(done);
    for (; !parts.empty() && static_cast<size_t>(done) >= parts[0].iov_len; parts = parts.subspan(1)) {
      done -= static_cast<int64_t>(parts[0].iov_len);
    }
    if (!parts.empty()) parts[0] = {static_cast<char*>(parts[0].iov_base) + done, parts[0].iov_len - done};
  }
}

iovec part(const void* start, size_t size) { return {const_cast<void*>(start), size}; }

struct Clocks {
  uint64_t tick;
  int64_t time;
};

// Tries again if the thread may have been descheduled between the two.
Clocks readClocks() {
  constexpr int kTries = 5;
  Clocks clocks{};
  for (int i = 0; i < kTries; ++i) {
    int64_t before = os::monotonicTime();
    clocks = {currentTick(), os::monotonicTime()};
    if (clocks.time - before < os::kMicrosecond) break;
  }
  return clocks;
}

template <typename... Parts>
void writeParts(Chunk kind, size_t stream, Parts... contents) {
  Clocks now = readClocks();
  abi::trace::ChunkHeader header{static_cast<uint32_t>((contents.iov_len + ...)), kind, static_cast<uint16_t>(stream),
                                 now.tick - firstTick, static_cast<uint64_t>(now.time - startTime)};
  iovec parts[] = {part(&header, sizeof header), contents...};
  writeAll(parts);
}

void writeOut(Stream& stream) {
  uint8_t* end = stream.end.load(std::memory_order_acquire);
  if (end != stream.written) writeParts(Chunk::kEvents, &stream - streams, part(stream.written, end - stream.written));
  stream.written = end;
}

void writeOutAll() {
  for (Stream& stream : streams) writeOut(stream);
}

// The variable is taken out of the environment, or a child process would write over our file.
const char* takePath() {
  constexpr std::string_view kPrefix = "MGO_TRACE=";
  const char* found = "";
  char** kept = os::environment;
  for (char** entry = os::environment; *entry != nullptr; ++entry) {
    if (std::string_view(*entry).starts_with(kPrefix)) {
      found = *entry + kPrefix.size();
    } else {
      *kept++ = *entry;
    }
  }
  *kept = nullptr;
  return found;
}

}  // namespace

bool recording;
uint64_t firstTick;
bool clockIsVirtual;
constinit Stream streams[abi::trace::kSharedStream + 1]{};
constinit FileLock fileLock;

void FileLock::lock() {
  lock_.lock();
  holder_.store(&os::currentThread(), std::memory_order_relaxed);
}

void FileLock::unlock() {
  holder_.store(nullptr, std::memory_order_relaxed);
  lock_.unlock();
}

void FileLock::unlockIfHeld() {
  if (holder_.load(std::memory_order_relaxed) == &os::currentThread()) unlock();
}

void makeRoom(Stream& stream) {
  writeOut(stream);
  if (stream.buffer == nullptr) {
    stream.buffer = static_cast<uint8_t*>(os::mapOrDie(kBufferBytes));
    stream.limit = stream.buffer + kBufferBytes - kMaxEventBytes;
    stream.lastTick = firstTick;
  }
  stream.end = stream.written = stream.buffer;
}

void lockAndMakeRoom(Stream& stream) {
  os::Guard guard(fileLock);
  makeRoom(stream);
}

void writeChunk(Chunk kind, std::initializer_list<uint64_t> numbers, std::string_view first, std::string_view second) {
  uint8_t bytes[4 * kMaxNumberBytes];
  uint8_t* end = bytes;
  for (uint64_t number : numbers) end = putNumber(end, number);
  writeParts(kind, 0, part(bytes, end - bytes), part(first.data(), first.size()), part("", second.empty() ? 0 : 1),
             part(second.data(), second.size()));
}

void initialize(int cores) {
  const char* named = takePath();
  // A set-user-ID program is not dumpable, and must not write where its caller tells it to.
  if (*named == 0 || os::call(SYS_prctl, PR_GET_DUMPABLE) != 1) return;
  path = named;
  file = os::call(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return giveUp(file);
  if (os::call(SYS_flock, file, LOCK_EX | LOCK_NB) == -EWOULDBLOCK) return giveUp(-EWOULDBLOCK);
  // A pipe or a device has no length to cut.
  if (int64_t result = os::call(SYS_ftruncate, file, 0); result < 0 && result != -EINVAL) return giveUp(result);
  begin(file, cores);
  recording = true;
}

void begin(int64_t descriptor, int cores) {
  os::Guard guard(fileLock);
  file = descriptor;
  Clocks now = readClocks();
  firstTick = now.tick;
  startTime = now.time;
  nextCheckpoint = startTime + kCheckpointInterval;
  abi::trace::FileHeader header{{}, abi::trace::kVersion, static_cast<uint64_t>(cores), os::wallTime()};
  std::ranges::copy(abi::trace::kMagic, header.magic);
  iovec parts[] = {part(&header, sizeof header)};
  writeAll(parts);
  writeChunk(Chunk::kProgram, {}, os::arguments[0] != nullptr ? os::arguments[0] : "");
  initializeSites();
  for (Stream& stream : streams) {
    if (stream.buffer == nullptr) continue;  // Otherwise it is left from an earlier recording.
    stream.end = stream.written = stream.buffer;
    stream.lastTick = firstTick;
    stream.lastGoroutine = stream.justStopped = 0;
  }
  noteHolders(true);
}

int64_t tick(int64_t now) {
  if (!recording) return os::kNever;
  if (now >= nextCheckpoint) {
    os::Guard guard(fileLock);
    writeOutAll();
    writeChunk(Chunk::kCheckpoint, {});
    nextCheckpoint = now + kCheckpointInterval;
  }
  return nextCheckpoint;
}

void finishAt(uint64_t tick, Ending ending, int code, bool soughtLeaks) {
  os::Guard guard(fileLock);
  writeOutAll();
  writeChunk(Chunk::kEnd, {static_cast<uint64_t>(ending), static_cast<uint8_t>(code), tick - firstTick, soughtLeaks});
  file = -1;
}

}  // namespace mgo::trace
