// The file that MGO_TRACE names, as the runtime writes it and `mgo trace` reads it. docs/tracing.md describes it too.
//
// A file is a FileHeader and then chunks, each a ChunkHeader and its bytes. Every P writes a stream of events, which
// reaches the file in pieces. A "number" below is unsigned LEB128, and fixed fields are little-endian.
//
// Users keep these files. So no value here ever changes its meaning: a new layout gets a new version, and the reader
// goes on accepting the old ones.
#pragma once

#include <cstdint>

namespace mgo::abi::trace {

constexpr char kMagic[12] = "mgo trace\r\n";
constexpr uint32_t kVersion = 1;

struct FileHeader {
  char magic[sizeof kMagic];
  uint32_t version;
  uint64_t cores;     // That the process could use.
  int64_t startedAt;  // In nanoseconds since 1970.
};
static_assert(sizeof(FileHeader) == 32);

enum class Chunk : uint16_t {
  kProgram,     // Its name.
  kSite,        // Numbers for its line or 0, and whether it is in the library; its function, a zero, and its file.
  kEvents,      // Whole events, which continue their stream.
  kCheckpoint,  // Empty. Every stream is in the file as far as the previous checkpoint.
  kEnd,         // Numbers for the Ending, the exit status or signal, the tick, and whether leaks were looked for.
};

// Sites are numbered from 1 in the order of their chunks. 0 is unknown.
// Stream N belongs to P N. Threads that have no P share this one:
constexpr uint16_t kSharedStream = 1024;

// Events are timed in ticks of the processor's clock. Each chunk gives the time of its writing in both units,
// counted from the start, and so tells how long a tick is.
struct ChunkHeader {
  uint32_t size;  // Of what follows.
  Chunk kind;
  uint16_t stream;
  uint64_t ticks;
  uint64_t nanoseconds;
};
static_assert(sizeof(ChunkHeader) == 24);

enum class Ending : uint8_t { kExit, kPanic, kFatalError, kDeadlock, kSignal };

// An event is a byte for its kind, a number for the ticks since its stream's previous event, and the numbers listed.
// A goroutine G is its id less the last id in the stream, doubled, and with all bits flipped if that is negative.
enum class Event : uint8_t {
  kCreate,         // G, the site of its function, that of its go statement, and GoroutineFlags.
  kCoroutine,      // G, which has just been created, waits for its first turn.
  kRun,            // G, and how many remain in the P's queue.
  kWake,           // G. The waker is whichever goroutine is running on the P. G may not have stopped quite yet.
  kSyscall,        // Site. The running goroutine enters the kernel.
  kSyscallEnd,     // It comes back, and still has the P.
  kHandOff,        // The P is taken from it instead.
  kSyscallReturn,  // G comes back, and finds its P gone.
  kSteal,          // The victim, and how many were taken.
  kProcs,          // GOMAXPROCS.
  kHeap,           // Its size in kilobytes.
  kPhase,          // Phase, and the heap's goal in kilobytes.
  kWork,           // The Work that the P begins.
  kWorkEnd,        // The Work that it ends.
  kLeak,           // G can never wake.
  kStop = 64,      // Plus the Stop. Site.
};

enum GoroutineFlags : uint8_t { kSystem = 1 };
enum class Phase : uint8_t { kIdle, kMarking, kSweeping };
enum class Work : uint8_t { kPause, kMark, kAssist, kCount };

// Why a goroutine stopped running.
enum class Stop : uint8_t {
  kWokenEarly,  // It was woken on its way to waiting. From here to kAssist it parks until a kWake.
  kSemaphore,
  kMutex,
  kReadLock,
  kWriteLock,
  kWaitGroup,
  kCond,
  kChanReceive,
  kChanSend,
  kSelect,
  kNilReceive,
  kNilSend,
  kEmptySelect,
  kSleep,
  kIo,
  kCoroutine,
  kAssist,  // The runtime does not park for this, but version 1 allows it.
  kYield,   // From here to kRuntimeCall it can run again at once.
  kPreemptedForOthers,
  kPreemptedForTimer,
  kPreemptedForRuntime,
  kRuntimeCall,
  kExit,
  kSyscall,  // Never in a kStop: it is what kSyscall comes to if the call lasts.
  kCount,
};

}  // namespace mgo::abi::trace
