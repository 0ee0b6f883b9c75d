// The page is viewer/page.html with its style, its scripts and the data put in. The data is JSON, compressed and then
// in base 64, so that nothing which a user wrote is ever read as HTML. viewer/data.js is the other end.
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/JSON.h"
#include "tools/trace/export.h"
#include "tools/trace/page_template.h"
#include "tools/trace/words.h"

namespace mgo::trace {
namespace {

namespace json = llvm::json;

constexpr uint32_t kLinesAround = 2;
constexpr size_t kLongestLine = 200;

class PageData {
 public:
  PageData(const Recording& recording, const History& history, llvm::raw_ostream& out)
      : recording_(recording), history_(history), timeline_(history.timeline), out_(out) {}

  void write(const Verdict& verdict, Sources& sources) {
    chooseGoroutines(verdict);
    out_.object([&] {
      out_.attribute("from", timeline_.from);
      out_.attribute("to", timeline_.to);
      out_.attribute("end", history_.totals.end);
      out_.attribute("cores", recording_.cores);
      out_.attributeObject("verdict", [&] { writeVerdict(verdict); });
      out_.attributeObject("words", [&] { writeWords(); });
      out_.attributeArray("sites", [&] { writeSites(sources); });
      out_.attributeObject("goroutines", [&] { writeGoroutines(); });
      out_.attribute("sourceNote", sources.note());
      out_.attributeArray("threads", [&] { writeThreads(); });
      writeTimeline();
    });
  }

 private:
  // Tables are written by columns, which compress better and become typed arrays.
  template <typename Rows, typename Get>
  void column(llvm::StringRef name, const Rows& rows, Get get) {
    out_.attributeArray(name, [&] {
      for (const auto& row : rows) out_.value(static_cast<int64_t>(std::invoke(get, row)));
    });
  }

  // Each time is given as its distance from the one before.
  template <typename Rows, typename Get>
  void timeColumn(const Rows& rows, Get get) {
    Time last = 0;
    column("step", rows, [&](const auto& row) { return row.*get - std::exchange(last, row.*get); });
  }

  template <typename Row>
  void goroutineColumn(llvm::StringRef name, const std::vector<Row>& rows, GoroutineId Row::* field) {
    column(name, rows, [&](const Row& row) { return index_[row.*field]; });
  }

  // Those that exist during the timeline, and those that it or the verdict names.
  void chooseGoroutines(const Verdict& verdict) {
    index_.resize(history_.goroutines.size());
    for (const Verdict::Finding& finding : verdict.findings) {
      for (const Verdict::Entry& entry : finding.entries) index_[entry.example] = 1;
    }
    for (const Slice& slice : timeline_.slices) index_[slice.waker] = index_[slice.holder] = 1;
    for (const Region& region : timeline_.regions) index_[region.goroutine] = 1;
    for (auto [id, g] : llvm::enumerate(history_.goroutines)) {
      bool exists = g.created <= timeline_.to && (g.state != State::kDead || g.since >= timeline_.from);
      if (id != 0 && !exists && index_[id] == 0) continue;
      index_[id] = goroutines_.size();
      goroutines_.push_back(g);
    }
  }

  void writeGoroutines() {
    llvm::StringMap<size_t> numbers;
    json::Array names;
    column("name", goroutines_, [&](const Goroutine& g) {
      auto [entry, isNew] = numbers.try_emplace(nameOf(g, recording_), names.size());
      if (isNew) names.emplace_back(entry->first());
      return entry->second;
    });
    out_.attribute("names", std::move(names));
    timeColumn(goroutines_, &Goroutine::created);
    column("number", goroutines_, &Goroutine::number);
    column("origin", goroutines_, &Goroutine::origin);
    goroutineColumn("parent", goroutines_, &Goroutine::parent);
    column("leaked", goroutines_, &Goroutine::leaked);
    column("readyAtEnd", goroutines_, [](const Goroutine& g) { return g.state == State::kRunnable ? g.since : -1; });
    column("lastChange", goroutines_, &Goroutine::since);
  }

  void writeThreads() {
    std::vector<std::string> names = namesOfThreads(history_);
    for (auto [thread, name] : llvm::zip(history_.threads, names)) {
      out_.value(json::Object{{"name", name},
                              {"id", thread.id},
                              {"wanted", thread.wanted},
                              {"had", history_.totals.timed ? thread.had : -1}});
    }
  }

  template <typename Row>
  void intervalColumns(const std::vector<Row>& rows) {
    timeColumn(rows, &Row::end);
    column("length", rows, [](const Row& row) { return row.end - row.start; });
  }

  void writeSeries(const Series& series) {
    timeColumn(series, &Sample::time);
    column("value", series, &Sample::value);
  }

  void writeTimeline() {
    out_.attributeObject("slices", [&, &slices = timeline_.slices] {
      intervalColumns(slices);
      column("delay", slices, [](const Slice& slice) { return slice.start - slice.ready; });
      goroutineColumn("goroutine", slices, &Slice::goroutine);
      goroutineColumn("waker", slices, &Slice::waker);
      column("site", slices, &Slice::site);
      column("p", slices, &Slice::p);
      column("cause", slices, &Slice::cause);
      column("stop", slices, &Slice::stop);
      column("thread", slices, &Slice::thread);
      goroutineColumn("holder", slices, &Slice::holder);
      column("heldFrom", slices, &Slice::heldFrom);
      column("choice", slices, [](const Slice& slice) {
        return (int64_t{slice.choice.count} << 16 | slice.choice.number) << 2 | (slice.choice.flags & 3);
      });
    });
    out_.attributeObject("spans", [&, &spans = timeline_.spans] {
      intervalColumns(spans);
      column("thread", spans, &Span::thread);
      goroutineColumn("goroutine", spans, &Span::goroutine);
      column("p", spans, &Span::p);
      column("kind", spans, &Span::kind);
    });
    out_.attributeObject("stints", [&, &stints = timeline_.stints] {
      intervalColumns(stints);
      column("thread", stints, &Stint::thread);
      column("p", stints, &Stint::p);
      column("kind", stints, &Stint::kind);
    });
    out_.attributeObject("regions", [&, &regions = timeline_.regions] {
      intervalColumns(regions);
      goroutineColumn("goroutine", regions, &Region::goroutine);
      column("site", regions, &Region::site);
      column("text", regions, &Region::text);
      column("within", regions, &Region::within);
      column("kind", regions, &Region::kind);
    });
    out_.attribute("texts", json::Array(timeline_.texts));
    out_.attributeObject("marks", [&, &marks = timeline_.marks] {
      timeColumn(marks, &Mark::time);
      goroutineColumn("goroutine", marks, &Mark::goroutine);
      column("p", marks, &Mark::p);
      column("thread", marks, &Mark::thread);
      column("why", marks, &Mark::why);
      column("site", marks, &Mark::site);
      column("text", marks, &Mark::text);
      column("victim", marks, &Mark::victim);
      column("count", marks, &Mark::count);
      column("kind", marks, &Mark::kind);
    });
    out_.attributeArray("queues", [&] {
      for (const Series& queue : timeline_.queues) out_.object([&] { writeSeries(queue); });
    });
    out_.attributeObject("globalQueue", [&] { writeSeries(timeline_.globalQueue); });
    out_.attributeObject("existing", [&] { writeSeries(timeline_.existing); });
    out_.attributeObject("running", [&] { writeSeries(timeline_.running); });
    out_.attributeObject("procs", [&] { writeSeries(timeline_.procs); });
    out_.attributeObject("phase", [&] { writeSeries(timeline_.phase); });
    out_.attributeObject("heap", [&] { writeSeries(timeline_.heap); });
    out_.attributeObject("goal", [&] { writeSeries(timeline_.goal); });
    out_.attributeObject("resident", [&] { writeSeries(timeline_.resident); });
  }

  template <typename Enum>
  void writeNames(llvm::StringRef name, Enum last) {
    out_.attributeArray(name, [&] {
      for (int i = 0; i <= static_cast<int>(last); ++i) out_.value(describe(static_cast<Enum>(i)));
    });
  }

  void writeWords() {
    writeNames("causes", Cause::kUnknown);
    writeNames("spans", Span::kSyscall);
    writeNames("marks", Mark::kCrash);
    writeNames("stints", Stint::kInKernel);
    writeNames("regions", Region::kRegion);
    writeNames("phases", Phase::kSweeping);
    out_.attributeArray("stops", [&] {
      for (int i = 0; i <= static_cast<int>(kCrashed); ++i) {
        auto stop = static_cast<Stop>(i);
        out_.value(json::Object{{"text", describe(stop)},
                                {"waitsFor", waitsFor(stop)},
                                {"preempted", isPreemption(stop)},
                                {"last", stop == Stop::kExit || stop >= kStillRunning}});
      }
    });
  }

  static json::Object excerpt(const SourceFile* file, uint32_t line) {
    uint32_t first = line - std::min(line, kLinesAround + 1) + 1;
    json::Array lines;
    for (size_t i = first;
         file != nullptr && line != 0 && i <= std::min(file->lineStarts.size(), size_t{line} + kLinesAround); ++i) {
      llvm::StringRef text = Position{file, static_cast<uint32_t>(i)}.lineText().take_front(kLongestLine);
      lines.emplace_back(json::isUTF8(text) ? text.str() : json::fixUTF8(text));
    }
    return json::Object{{"line", line}, {"firstLine", first}, {"lines", std::move(lines)}};
  }

  void writeSites(Sources& sources) {
    std::vector<bool> selects(recording_.sites.size());
    for (const Slice& slice : timeline_.slices) {
      if (slice.stop == Stop::kSelect) selects[slice.site] = true;
    }
    for (auto [id, site] : llvm::enumerate(recording_.sites)) {
      json::Object object = excerpt(sources.fileOf(site), site.line);
      object["function"] = site.function;
      object["place"] = placeOf(site);
      object["whyMissing"] = sources.whyMissing(site).str();
      json::Array cases;
      if (selects[id]) {
        for (uint32_t line : sources.casesAt(site)) cases.emplace_back(excerpt(sources.fileOf(site), line));
      }
      object["cases"] = std::move(cases);
      out_.value(std::move(object));
    }
  }

  void writeRows(llvm::StringRef name, const std::vector<Verdict::Row>& rows) {
    out_.attributeArray(name, [&] {
      for (const auto& [amount, share, what, detail, site] : rows) {
        out_.value(
            json::Object{{"amount", amount}, {"share", share}, {"what", what}, {"detail", detail}, {"site", site}});
      }
    });
  }

  void writeVerdict(const Verdict& verdict) {
    out_.attribute("title", verdict.title);
    out_.attribute("headline", verdict.headline);
    out_.attribute("explanation", verdict.explanation);
    out_.attribute("activity", verdict.activity);
    out_.attribute("notes", json::Array(verdict.notes));
    writeRows("shares", verdict.shares);
    writeRows("reasons", verdict.reasons);
    writeRows("lines", verdict.lines);
    out_.attributeArray("findings", [&] {
      for (const Verdict::Finding& finding : verdict.findings) out_.object([&] { writeFinding(finding); });
    });
  }

  void writeFinding(const Verdict::Finding& finding) {
    constexpr llvm::StringRef kKinds[] = {"crash", "cycle", "stuck", "unfinished", "earlier"};
    out_.attribute("kind", kKinds[finding.kind]);
    out_.attribute("title", finding.title);
    out_.attribute("leftOut", finding.leftOut);
    out_.attributeArray("entries", [&] {
      for (const Verdict::Entry& entry : finding.entries) {
        json::Array lines;
        for (const auto& [text, site] : entry.lines) lines.emplace_back(json::Object{{"text", text}, {"site", site}});
        out_.value(json::Object{{"who", entry.who}, {"example", index_[entry.example]}, {"lines", std::move(lines)}});
      }
    });
  }

  const Recording& recording_;
  const History& history_;
  const Timeline& timeline_;
  json::OStream out_;
  std::vector<Goroutine> goroutines_;
  std::vector<GoroutineId> index_;  // Where each of the history's goroutines is among those, or 0.
};

}  // namespace

std::string toPage(const Recording& recording, const History& history, const Verdict& verdict, Sources& sources) {
  std::string data;
  llvm::raw_string_ostream out(data);
  out.SetBuffered();
  PageData(recording, history, out).write(verdict, sources);
  out.flush();
  llvm::SmallVector<uint8_t, 0> compressed;
  llvm::compression::zlib::compress(llvm::arrayRefFromStringRef(data), compressed,
                                    llvm::compression::zlib::BestSpeedCompression);
  auto [before, after] = llvm::StringRef(kPageTemplate).split("{{data}}");
  return (before + llvm::encodeBase64(compressed) + after).str();
}

}  // namespace mgo::trace
