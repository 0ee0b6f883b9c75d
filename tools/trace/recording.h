// Takes a trace file apart, as abi/trace_format.h describes it. The bytes may be anything at all.
//
// The rest of this folder: replay.h follows the events to learn what happened, with threads.h and regions.h;
// verdict.h puts that into words; and
// export.h writes it as a web page, whose own code is in viewer/, or as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "runtime/abi/trace_format.h"

namespace mgo::trace {

using abi::trace::Activity;
using abi::trace::Ending;
using abi::trace::Phase;
using abi::trace::Stop;
using abi::trace::Work;

using Time = int64_t;                           // Nanoseconds since the program started.
constexpr Time kForever = (Time{1} << 53) - 1;  // A hundred days, and exact in JavaScript.

// Its strings are valid UTF-8, without control characters.
struct Site {
  std::string function;
  std::string file;
  uint32_t line = 0;
  bool library = false;
};

struct Recording {
  std::string program;
  uint64_t cores = 1;
  int64_t startedAt = 0;                              // In nanoseconds since 1970.
  std::vector<Site> sites = {{}};                     // The first is the unknown one.
  std::vector<std::vector<llvm::StringRef>> streams;  // The pieces of each, which point into the file.
  double tickLength = 0;

  struct End {
    Ending ending;
    unsigned code;
    uint64_t tick;
    bool soughtLeaks;
  };
  std::optional<End> end;      // Absent if the file is cut short.
  uint64_t completeUntil = 0;  // No event before this tick is missing.
  bool damaged = false;

  struct Crash {
    uint64_t goroutine;  // Its number, or 0 if the thread was running none.
    uint32_t site;
    std::vector<std::string> message;  // By lines.
  };
  std::optional<Crash> crash;

  Time timeOf(uint64_t tick) const;
};

// Makes any bytes into valid UTF-8 without control characters, which a terminal would obey.
std::string printable(llvm::StringRef bytes);

// Fails only if nothing can be read.
llvm::Expected<Recording> readRecording(llvm::StringRef bytes);

struct Event {
  abi::trace::Event kind;
  uint64_t tick;
  uint64_t goroutine;
  uint64_t fields[3];        // Those after the goroutine. For kStop, the site and then the Stop.
  llvm::StringRef texts[2];  // They point into the file, and may be any bytes.
};

class EventReader {
 public:
  explicit EventReader(llvm::ArrayRef<llvm::StringRef> pieces) : pieces_(pieces) {}

  // Returns false at the end of the stream, or at an event that makes no sense.
  bool next(Event& event);
  bool failed() const { return failed_; }
  // Whether it failed at more than a last event that is cut short.
  bool damaged() const { return damaged_; }

 private:
  llvm::ArrayRef<llvm::StringRef> pieces_;
  llvm::StringRef rest_;
  uint64_t tick_ = 0;
  uint64_t goroutine_ = 0;
  bool failed_ = false;
  bool damaged_ = false;
};

}  // namespace mgo::trace
