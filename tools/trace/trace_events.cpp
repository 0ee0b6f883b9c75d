// In the Trace Event format each P is a thread, and so is the collector. The real threads are those of a
// second process. Times are in microseconds.
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "tools/trace/export.h"
#include "tools/trace/words.h"

namespace mgo::trace {
namespace {

namespace json = llvm::json;

constexpr int kCollectorThread = abi::trace::kSharedStream + 1;

class Writer {
 public:
  Writer(const Recording& recording, const History& history, json::OStream& out)
      : recording_(recording), history_(history), timeline_(history.timeline), out_(out) {}

  void write() {
    event("M", "process_name", 0, 0, json::Object{{"name", recording_.program}});
    event("M", "thread_name", abi::trace::kSharedStream, 0, json::Object{{"name", "Threads without a P"}});
    event("M", "thread_name", kCollectorThread, 0, json::Object{{"name", "Collector"}});
    for (auto [p, queue] : llvm::enumerate(timeline_.queues)) {
      event("M", "thread_name", p, 0, json::Object{{"name", "P" + std::to_string(p)}});
      writeCounter("Run queue of P" + std::to_string(p), queue);
    }
    writeCounter("Global run queue", timeline_.globalQueue);
    writeCounter("Goroutines", timeline_.existing);
    writeCounter("Running goroutines", timeline_.running);
    writeCounter("GOMAXPROCS", timeline_.procs);
    writeCounter("Heap bytes", timeline_.heap);
    writeCounter("Resident bytes", timeline_.resident);
    for (const Slice& slice : timeline_.slices) {
      if (slice.end >= timeline_.from && slice.start <= timeline_.to && slice.p != abi::trace::kSharedStream)
        writeSlice(slice);
    }
    for (auto [id, region] : llvm::enumerate(timeline_.regions)) writeRegion(id, region);
    for (const Span& span : timeline_.spans) event("X", describe(span.kind), span.p, span.start, {}, span.end);
    for (const Mark& mark : timeline_.marks) writeMark(mark);
    for (auto [i, sample] : llvm::enumerate(timeline_.phase)) {
      Time end = i + 1 < timeline_.phase.size() ? timeline_.phase[i + 1].time : timeline_.to;
      auto phase = static_cast<Phase>(sample.value);
      if (phase != Phase::kIdle) event("X", describe(phase), kCollectorThread, sample.time, {}, end);
    }
    if (!timeline_.stints.empty()) writeThreads();
  }

 private:
  uint64_t numberOf(GoroutineId id) const { return history_.goroutines[id].number; }

  void writeTime(llvm::StringRef name, Time time) {
    out_.attributeBegin(name);
    out_.rawValue([&](llvm::raw_ostream& raw) { raw << llvm::format("%ld.%03ld", time / 1000, time % 1000); });
    out_.attributeEnd();
  }

  void event(llvm::StringRef type, llvm::StringRef name, size_t thread, Time time, json::Object arguments,
             Time end = 0) {
    out_.object([&] {
      out_.attribute("ph", type);
      out_.attribute("name", name);
      out_.attribute("pid", process_);
      out_.attribute("tid", thread + 1);  // Perfetto takes thread 0 for the kernel's idle task.
      writeTime("ts", time);
      if (type == "X") writeTime("dur", end - time);
      if (type == "b" || type == "e") {
        out_.attribute("cat", "runtime/trace");
        out_.attribute("id", pair_);
      }
      if (!arguments.empty()) out_.attribute("args", std::move(arguments));
    });
  }

  void writeCounter(const std::string& name, const Series& series) {
    for (const Sample& sample : series) event("C", name, 0, sample.time, json::Object{{"value", sample.value}});
  }

  void writeSlice(const Slice& slice) {
    json::Object arguments{
        {"goroutine", numberOf(slice.goroutine)}, {"cause", describe(slice.cause)}, {"stop", describe(slice.stop)}};
    if (slice.waker != 0) arguments["by"] = numberOf(slice.waker);
    if (slice.choice.number != 0) arguments["case"] = slice.choice.number;
    if (slice.holder != 0) arguments["held by"] = numberOf(slice.holder);
    if (slice.heldFrom != 0) arguments["held from"] = placeOf(recording_.sites[slice.heldFrom]);
    if (slice.site != 0) arguments["at"] = placeOf(recording_.sites[slice.site]);
    event("X", nameOf(history_.goroutines[slice.goroutine], recording_), slice.p, slice.start, std::move(arguments),
          slice.end);
  }

  void writeMark(const Mark& mark) {
    json::Object arguments;
    if (mark.goroutine != 0) arguments["goroutine"] = numberOf(mark.goroutine);
    if (mark.kind == Mark::kSteal) arguments = json::Object{{"from", mark.victim}, {"goroutines", mark.count}};
    if (mark.kind == Mark::kSignal) arguments["to"] = threadNames_[mark.victim];
    if (mark.kind == Mark::kRelease) arguments["kilobytes"] = mark.count;
    if (mark.text != 0) arguments["text"] = timeline_.texts[mark.text];
    event("i", describe(mark.kind), mark.p, mark.time, std::move(arguments));
  }

  // These overlap, so each is a pair of events that share a number.
  void writeRegion(size_t id, const Region& region) {
    pair_ = id;
    event("b", timeline_.texts[region.text], 0, region.start,
          json::Object{{"kind", describe(region.kind)}, {"in goroutine", numberOf(region.goroutine)}});
    event("e", timeline_.texts[region.text], 0, region.end, {});
  }

  void writeThreads() {
    ++process_;
    event("M", "process_name", 0, 0, json::Object{{"name", "Threads"}});
    for (size_t id = 1; id < threadNames_.size(); ++id)
      event("M", "thread_name", id, 0, json::Object{{"name", threadNames_[id]}});
    for (const Stint& stint : timeline_.stints) {
      json::Object arguments;
      if (stint.p != abi::trace::kSharedStream) arguments["p"] = stint.p;
      event("X", describe(stint.kind), stint.thread, stint.start, std::move(arguments), stint.end);
    }
  }

  const Recording& recording_;
  const History& history_;
  const Timeline& timeline_;
  json::OStream& out_;
  const std::vector<std::string> threadNames_ = namesOfThreads(history_);
  int process_ = 1;
  size_t pair_ = 0;
};

}  // namespace

std::string toTraceEvents(const Recording& recording, const History& history) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream.SetBuffered();
  json::OStream out(stream);
  out.object([&] {
    out.attribute("displayTimeUnit", "ns");
    out.attributeArray("traceEvents", [&] { Writer(recording, history, out).write(); });
  });
  stream << "\n";
  stream.flush();
  return text;
}

}  // namespace mgo::trace
