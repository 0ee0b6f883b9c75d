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
constexpr uint32_t kVersion = 2;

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
  kCrash,       // Since version 2. Numbers for the id of the goroutine or 0, and for its site; then the message.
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

enum class Ending : uint8_t { kExit, kPanic, kFatalError, kDeadlock, kSignal, kStopped /* By runtime/trace.Stop. */ };

// An event is a byte for its kind, a number for the ticks since its stream's previous event, and the numbers listed.
// A goroutine G is its id less the last id in the stream, doubled, and with all bits flipped if that is negative.
// A text is a number for its length, and then its bytes. A thread is the id that the kernel knows it by.
constexpr uint32_t kMostTextBytes = 1024;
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
  // Version 2 added the rest, up to kStop.
  kBlocked,  // G, the Stop and its site. It follows the kCreate of one that waited before the recording began.
  kTask,     // A task of runtime/trace begins: its id, its parent's or 0, a site, and a text for its type.
  kTaskEnd,  // The task's id.
  kRegion,   // The running goroutine's: a task's id or 0, 0 to begin or 1 to end, a site, and a text for its type.
  kLog,      // A task's id or 0, a site, and texts for the category and the message.
  kThread,   // A thread, and the Activity that it begins.
  kProcessorTime,  // A thread, and the microseconds for which it has had a core in all its life.
  kSignal,         // The thread that is sent SIGURG, and the Stop that this is to bring about.
  kResident,       // The kilobytes that the heap has from the system, and those that it has just given back.
  kSelected,       // G, whose kWake follows; the index of its select's case, how many it has, and SelectFlags.
  kHeld,           // G, the id of one that holds it up, and the site where that took the lock. See below.
  kDelegate,       // The site of the function for which the running goroutine's next go statement starts a wrapper.
  kRunLast,    // Only this byte. It is a kRun of the last G in the stream, with no ticks elapsed and an empty queue.
  kStop = 64,  // Plus the Stop. Site.
};

// In a P's stream, kHeld comes just before G stops to wait for a lock. In the shared stream it tells how things stand
// at the end. There G may also wait for a channel, a WaitGroup or a Cond, which the other goroutine can still reach.
// kHeld, kSelected and kDelegate have no time of their own in a P's stream, but that of the event before.

// What a thread does. The first two are in the stream of its P.
enum class Activity : uint8_t {
  kScheduling,  // It has taken the P.
  kSpinning,    // It looks for goroutines to steal, until the P runs one or works for the collector.
  kAsleep,      // It has no P from here on.
  kWatching,    // It sleeps in the netpoller, until a descriptor is ready or a timer is due.
  kMonitoring,  // It is sysmon, and awake.
  kEnded,
  kCount,
};

enum SelectFlags : uint8_t { kSends = 1, kClosed = 2 };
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
