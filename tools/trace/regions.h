// The part of the replay that follows what a program says of itself through runtime/trace: its tasks and regions.
#pragma once

#include <functional>

#include "llvm/ADT/StringMap.h"
#include "tools/trace/replay.h"

namespace mgo::trace {

class Regions {
 public:
  // `now` and `keep` are as for Threads.
  Regions(Timeline& timeline, const Time& now, std::function<bool(Time)> keep)
      : timeline_(timeline), now_(now), keep_(std::move(keep)) {}

  void beginTask(uint64_t id, uint64_t parent, GoroutineId goroutine, SiteId site, llvm::StringRef type);
  void endTask(uint64_t id);
  void beginRegion(uint64_t task, GoroutineId goroutine, SiteId site, llvm::StringRef type);
  void endRegion(uint64_t task, GoroutineId goroutine, SiteId site, llvm::StringRef type);
  void finish();

  TextId intern(llvm::StringRef text);
  llvm::StringRef typeOf(uint64_t task) const;

 private:
  struct Open {
    Time start;
    GoroutineId goroutine;
    SiteId site;
    llvm::StringRef type;
    llvm::StringRef within;
  };

  void close(const Open& open, Region::Kind kind);

  Timeline& timeline_;
  const Time& now_;
  std::function<bool(Time)> keep_;
  std::map<uint64_t, Open> tasks_;
  std::map<GoroutineId, std::vector<Open>> regions_;  // The innermost is last.
  llvm::StringMap<TextId> texts_{{"", 0}};
};

}  // namespace mgo::trace
