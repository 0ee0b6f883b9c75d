// Start-up, and the knobs: GOGC, GOMEMLIMIT, GODEBUG and their counterparts in runtime/debug.
#include <algorithm>
#include <new>
#include <string_view>
#include <utility>

#include "runtime/gc/collector.h"
#include "runtime/gc/heap_profile.h"
#include "runtime/gc/scavenger.h"
#include "runtime/gc/statistics.h"
#include "runtime/os/print.h"
#include "runtime/os/system.h"

namespace mgo::gc {
namespace {

int64_t percentFromEnvironment() {
  std::string_view text = os::getEnvironment("GOGC");
  return text == "off" ? -1 : std::clamp<int64_t>(os::parseNumber(text, 100), -1, INT32_MAX);
}

uint64_t limitFromEnvironment() {
  std::string_view text = os::getEnvironment("GOMEMLIMIT");
  if (text.empty() || text == "off") return Pacer::kNever;
  int shift = 40;
  for (std::string_view unit : {"TiB", "GiB", "MiB", "KiB", "B"}) {
    if (text.ends_with(unit)) {
      text.remove_suffix(unit.size());
      break;
    }
    shift = std::max(shift - 10, 0);
  }
  int64_t number = os::parseNumber(text, -1);
  if (number < 0 || number > INT64_MAX >> shift) os::fatal("malformed GOMEMLIMIT; want a size such as 512MiB, or off");
  return number << shift;
}

// Gives the system back all the stack memory that is not in use, which sysmon would take a second or two to do.
void releaseStackMemory() {
  sched::currentP().stacks.flush();
  // The first round starts a period, in which all that is free now goes unused.
  for (int round = 0; round < 2; ++round) {
    while (stack::releaseSurplusCarriers()) continue;
    stack::releaseIdleBlocks();
  }
}

void applySettings() {
  collector.periodic = collector.pacer.settings.percent >= 0;
  planNextCycle();
}

}  // namespace

void initialize() {
  collector.debug = {.trace = os::debugSetting("gctrace") > 0,
                     .stress = os::debugSetting("gcstress") > 0,
                     .checkMark = os::debugSetting("gccheckmark") > 0};
  wantsTime = collector.debug.stress;
  collector.programStart = os::monotonicTime();
  collector.lastStart = collector.programStart;
  collector.pacer.settings = {percentFromEnvironment(), limitFromEnvironment()};
  applySettings();
  heap::initializePools();
  if (wantedSamplingRate() != 0) mgo_memory_profile_rate = os::debugSetting("memprofilerate", mgo_memory_profile_rate);
  samplingRate = wantedSamplingRate();
}

Local* newLocal() {
  auto* fresh = new (heap::allocateForever(sizeof(Local) + heap::Cache::trailingBytes(), os::kCacheLine)) Local;
  resetSampler(*fresh);
  fresh->next = collector.locals;
  while (!collector.locals.compare_exchange_weak(fresh->next, fresh)) {
  }
  return fresh;
}

void attach(Local* local) {
  uintptr_t bias = reinterpret_cast<uintptr_t>(local + 1) - reinterpret_cast<uintptr_t>(__start_mgo_shapes);
  cpu::writeThreadState<offsetof(abi::ThreadState, runBias)>(bias);
  cpu::writeThreadState<offsetof(cpu::ThreadBlock, shadeBuffer)>(&local->shaded);
}

extern "C" {

int64_t mgo_set_gc_percent(int64_t percent) {
  sched::withWorldStopped([&] {
    percent = std::exchange(collector.pacer.settings.percent, std::max<int64_t>(percent, -1));
    applySettings();
  });
  return percent;
}

int64_t mgo_set_memory_limit(int64_t limit) {
  if (limit < 0) return static_cast<int64_t>(collector.pacer.settings.limit);
  sched::withWorldStopped([&] {
    limit = static_cast<int64_t>(std::exchange(collector.pacer.settings.limit, limit));
    applySettings();
  });
  return limit;
}

bool mgo_release_memory() {
  constexpr size_t kStep = 8 << 20;
  if (releasePages(0, kStep) != 0) return true;
  releaseStackMemory();
  return false;
}

}  // extern "C"
}  // namespace mgo::gc
