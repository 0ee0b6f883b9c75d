// The netpoller: lets a goroutine wait for a descriptor without holding a thread.
//
// descriptor.h has the protocol for one descriptor. This file adds deadlines and the entry points. The scheduler
// decides when to ask the kernel which descriptors are ready (sched/watcher.cpp), and passes the answer to deliver().
#include <new>

#include "runtime/netpoll/descriptor.h"
#include "runtime/sched/scheduler.h"
#include "runtime/timer/timer.h"

namespace mgo::netpoll {
namespace {

using sched::G;

struct Record;

// A server moves its deadlines forward before every request, and they hardly ever expire. So setting a deadline does
// not touch the timer queue. The alarm is set only when a goroutine waits, and not even then if it is already set for
// an earlier time. If it rings before the current deadline, it is set again for that.
struct DeadlineAlarm : timer::Alarm {
  Record* record;
  Direction direction;
  int64_t ringsAt;  // Or 0. Guarded by the descriptor's lock.

  void ringBy(int64_t deadline) {
    if (deadline == 0 || (ringsAt != 0 && ringsAt <= deadline)) return;
    ringsAt = deadline;
    timer::setAlarm(*this, deadline);
  }
};

struct alignas(os::kCacheLine) Record {
  Descriptor<G> descriptor;
  DeadlineAlarm alarms[2] = {};
  int fd = -1;
  Record* nextFree = nullptr;
};

// The token that the kernel returns with each report is the record's address, with its generation in the top 16 bits.
constexpr unsigned kAddressBits = 48;

os::Lock<os::LockRank::kPollDescriptor> poolLock;
Record* freeRecords;
std::span<Record> unusedRecords;

Record& recordOf(uint64_t handle) { return *reinterpret_cast<Record*>(handle % (uint64_t{1} << kAddressBits)); }

// Gathers waiters, to wake them together.
class Wakes {
 public:
  Wakes() = default;
  Wakes(const Wakes&) = delete;
  Wakes& operator=(const Wakes&) = delete;
  ~Wakes() { flush(); }

  // Returns whether the list held any.
  bool add(G* list) {
    for (G* g = list; g != nullptr; g = g->nextPollWaiter) {
      if (count_ == std::size(batch_)) flush();
      batch_[count_++] = g;
    }
    return list != nullptr;
  }

 private:
  void flush() {
    auto count = static_cast<int64_t>(std::exchange(count_, 0));
    if (count == 0) return;
    sched::descriptorWaits -= count;
    sched::wakeAll({batch_, static_cast<size_t>(count)});
    sched::endOutsideWaits(count);
  }

  G* batch_[os::Poller::kMaxReports];
  size_t count_ = 0;
};

void ring(timer::Alarm& base, int64_t now) {
  auto& alarm = static_cast<DeadlineAlarm&>(base);
  Wakes().add(alarm.record->descriptor.expire(alarm.direction, now, [&](int64_t deadline) {
    alarm.ringsAt = 0;
    alarm.ringBy(deadline);
  }));
}

Record& takeRecord() {
  constexpr size_t kRecordsAtOnce = 256;
  os::Guard guard(poolLock);
  if (freeRecords != nullptr) return *std::exchange(freeRecords, freeRecords->nextFree);
  if (unusedRecords.empty()) {
    unusedRecords = {static_cast<Record*>(os::mapOrDie(kRecordsAtOnce * sizeof(Record))), kRecordsAtOnce};
  }
  Record& record = *new (unusedRecords.data()) Record;
  unusedRecords = unusedRecords.subspan(1);
  for (Direction direction : {kRead, kWrite}) {
    timer::initializeAlarm(record.alarms[direction], ring);
    record.alarms[direction].record = &record;
    record.alarms[direction].direction = direction;
  }
  return record;
}

void giveRecord(Record& record) {
  os::Guard guard(poolLock);
  record.nextFree = std::exchange(freeRecords, &record);
}

}  // namespace

bool deliver(std::span<const os::Poller::Report> reports) {
  Wakes wakes;
  bool any = false;
  for (const os::Poller::Report& report : reports) {
    Descriptor<G>& descriptor = recordOf(report.token).descriptor;
    auto generation = static_cast<uint16_t>(report.token >> kAddressBits);
    if (report.readable) any |= wakes.add(descriptor.report(kRead, generation));
    if (report.writable) any |= wakes.add(descriptor.report(kWrite, generation));
  }
  return any;
}

}  // namespace mgo::netpoll

using namespace mgo;
using namespace mgo::netpoll;

int64_t mgo_poll_open(int64_t fd) {
  Record& record = takeRecord();
  record.fd = static_cast<int>(fd);
  auto handle = reinterpret_cast<int64_t>(&record);
  int64_t error = sched::poller.add(record.fd, handle | uint64_t{record.descriptor.open()} << kAddressBits);
  if (error == 0) return handle;
  giveRecord(record);
  return error;
}

int32_t mgo_poll_prepare(int64_t handle, int32_t direction) {
  return recordOf(handle).descriptor.prepare(static_cast<Direction>(direction));
}

int32_t mgo_poll_wait_begin(int64_t handle, int32_t direction) {
  Record& record = recordOf(handle);
  G& g = sched::currentG();
  return record.descriptor.wait(static_cast<Direction>(direction), &g, [&](int64_t deadline) {
    g.waitReason = sched::WaitReason::kIo;
    ++sched::outsideWaits;
    ++sched::descriptorWaits;
    record.alarms[direction].ringBy(deadline);
  });
}

void mgo_poll_set_deadline(int64_t handle, int32_t direction, int64_t deadline) {
  Wakes().add(recordOf(handle).descriptor.setDeadline(static_cast<Direction>(direction), deadline));
}

bool mgo_poll_owns(int64_t fd) { return sched::poller.owns(fd); }

void mgo_poll_unblock(int64_t handle) {
  for (Direction direction : {kRead, kWrite}) Wakes().add(recordOf(handle).descriptor.close(direction));
}

void mgo_poll_close(int64_t handle) {
  Record& record = recordOf(handle);
  sched::poller.remove(record.fd);
  for (DeadlineAlarm& alarm : record.alarms) {
    record.descriptor.expire(alarm.direction, 0, [&](int64_t) {
      if (std::exchange(alarm.ringsAt, 0) != 0) timer::cancelAlarm(alarm);
    });
  }
  giveRecord(record);
}
