#include "tools/trace/recording.h"

#include <cstring>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/Path.h"

namespace mgo::trace {
namespace {

namespace format = abi::trace;
using Kind = format::Event;

template <typename Header>
bool takeHeader(llvm::StringRef& bytes, Header& header) {
  if (bytes.size() < sizeof header) return false;
  std::memcpy(&header, bytes.data(), sizeof header);
  bytes = bytes.drop_front(sizeof header);
  return true;
}

bool takeNumbers(llvm::StringRef& bytes, llvm::MutableArrayRef<uint64_t> numbers) {
  for (uint64_t& number : numbers) {
    unsigned size = 0;
    const char* error = nullptr;
    number = llvm::decodeULEB128(bytes.bytes_begin(), &size, bytes.bytes_end(), &error);
    if (error != nullptr) return false;
    bytes = bytes.drop_front(size);
  }
  return true;
}

bool takeTexts(llvm::StringRef& bytes, llvm::MutableArrayRef<llvm::StringRef> texts) {
  for (llvm::StringRef& text : texts) {
    uint64_t size = 0;
    if (!takeNumbers(bytes, size) || size > bytes.size()) return false;
    text = bytes.take_front(size);
    bytes = bytes.drop_front(size);
  }
  return true;
}

bool readChunk(const format::ChunkHeader& header, llvm::StringRef bytes, Recording& recording) {
  uint64_t numbers[4];
  switch (header.kind) {
    case format::Chunk::kProgram:
      recording.program = printable(llvm::sys::path::filename(bytes));
      return true;
    case format::Chunk::kSite: {
      if (!takeNumbers(bytes, {numbers, 2})) return false;
      auto [function, file] = bytes.split('\0');
      recording.sites.push_back(
          {printable(function), printable(file), static_cast<uint32_t>(numbers[0]), numbers[1] != 0});
      return true;
    }
    case format::Chunk::kEvents:
      if (header.stream > format::kSharedStream) return false;
      recording.streams[header.stream].push_back(bytes);
      return true;
    case format::Chunk::kCheckpoint:
      return true;
    case format::Chunk::kEnd:
      if (!takeNumbers(bytes, numbers) || numbers[0] > static_cast<uint64_t>(Ending::kStopped)) return false;
      recording.end = {static_cast<Ending>(numbers[0]), static_cast<uint8_t>(numbers[1]), numbers[2], numbers[3] != 0};
      recording.completeUntil = numbers[2];
      return true;
    case format::Chunk::kCrash:
      if (!takeNumbers(bytes, {numbers, 2}) || numbers[1] >= recording.sites.size()) return false;
      recording.crash = {numbers[0], static_cast<uint32_t>(numbers[1]), {}};
      for (llvm::StringRef line : llvm::split(bytes, '\n')) {
        if (!line.trim().empty()) recording.crash->message.push_back(printable(line.trim()));
      }
      return true;
  }
  return false;
}

void readChunks(llvm::StringRef bytes, Recording& recording) {
  uint64_t lastCheckpoint = 0;
  for (format::ChunkHeader header{}; !recording.end && takeHeader(bytes, header);) {
    llvm::StringRef contents = bytes.take_front(header.size);
    bytes = bytes.substr(header.size);
    if (contents.size() < header.size && header.kind != format::Chunk::kEvents) return;
    if (!readChunk(header, contents, recording)) {
      recording.damaged = true;
      return;
    }
    if (header.kind == format::Chunk::kCheckpoint)
      recording.completeUntil = std::exchange(lastCheckpoint, header.ticks);
    // The later the reading, the better the ratio.
    if (header.ticks != 0) recording.tickLength = static_cast<double>(header.nanoseconds) / header.ticks;
  }
}

struct Layout {
  bool goroutine;
  size_t fields;
  size_t texts = 0;
};

std::optional<Layout> layoutOf(Kind kind) {
  switch (kind) {
    case Kind::kCreate:
    case Kind::kSelected:
      return {{true, 3}};
    case Kind::kBlocked:
    case Kind::kHeld:
      return {{true, 2}};
    case Kind::kRun:
      return {{true, 1}};
    case Kind::kCoroutine:
    case Kind::kWake:
    case Kind::kSyscallReturn:
    case Kind::kLeak:
      return {{true, 0}};
    case Kind::kRunLast:
    case Kind::kSyscallEnd:
    case Kind::kHandOff:
      return {{false, 0}};
    case Kind::kSyscall:
    case Kind::kProcs:
    case Kind::kHeap:
    case Kind::kWork:
    case Kind::kWorkEnd:
    case Kind::kTaskEnd:
    case Kind::kDelegate:
    case Kind::kStop:
      return {{false, 1}};
    case Kind::kSteal:
    case Kind::kPhase:
    case Kind::kThread:
    case Kind::kProcessorTime:
    case Kind::kSignal:
    case Kind::kResident:
      return {{false, 2}};
    case Kind::kTask:
    case Kind::kRegion:
      return {{false, 3, 1}};
    case Kind::kLog:
      return {{false, 2, 2}};
  }
  return std::nullopt;
}

}  // namespace

std::string printable(llvm::StringRef bytes) {
  std::string text = llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
  llvm::for_each(text, [](char& c) { c = llvm::isASCII(c) && !llvm::isPrint(c) ? '?' : c; });
  return text;
}

Time Recording::timeOf(uint64_t tick) const { return static_cast<Time>(std::min<double>(tick * tickLength, kForever)); }

llvm::Expected<Recording> readRecording(llvm::StringRef bytes) {
  llvm::StringRef magic(format::kMagic, sizeof format::kMagic);
  if (bytes.empty()) return llvm::createStringError("it is empty");
  if (!magic.starts_with(bytes.take_front(magic.size()))) return llvm::createStringError("it is not an mgo trace");
  format::FileHeader header{};
  bool whole = takeHeader(bytes, header);
  if (whole && (header.version == 0 || header.version > format::kVersion)) {
    return llvm::createStringError("it has format version %u, and this mgo reads versions 1 to %u; use a newer mgo",
                                   header.version, format::kVersion);
  }
  Recording recording;
  recording.cores = std::max<uint64_t>(header.cores, 1);
  recording.startedAt = header.startedAt;
  recording.streams.resize(format::kSharedStream + 1);
  if (whole) readChunks(bytes, recording);
  if (llvm::all_of(recording.streams, [](const auto& pieces) { return pieces.empty(); })) {
    return llvm::createStringError("it is %s before its first event", recording.damaged ? "damaged" : "cut short");
  }
  return recording;
}

bool EventReader::next(Event& event) {
  while (rest_.empty() && !pieces_.empty()) rest_ = pieces_.consume_front();
  if (rest_.empty() || failed_) return false;
  event = {static_cast<Kind>(rest_.front()), 0, 0, {}, {}};
  rest_ = rest_.drop_front();
  if (event.kind == Kind::kRunLast) {
    event = {Kind::kRun, tick_, goroutine_, {}, {}};
    return true;
  }
  if (event.kind >= Kind::kStop) {
    event.fields[1] = static_cast<uint64_t>(event.kind) - static_cast<uint64_t>(Kind::kStop);
    event.kind = Kind::kStop;
  }
  std::optional<Layout> layout = layoutOf(event.kind);
  uint64_t elapsed = 0;
  uint64_t distance = 0;
  bool known = layout && event.fields[1] <= static_cast<uint64_t>(Stop::kExit);
  failed_ = !known || !takeNumbers(rest_, elapsed) || (layout->goroutine && !takeNumbers(rest_, distance)) ||
            !takeNumbers(rest_, {event.fields, layout->fields}) || !takeTexts(rest_, {event.texts, layout->texts});
  damaged_ = failed_ && (!known || !pieces_.empty());
  event.tick = tick_ = llvm::SaturatingAdd(tick_, elapsed);
  event.goroutine = goroutine_ += distance % 2 == 0 ? distance / 2 : ~(distance / 2);
  return !failed_;
}

}  // namespace mgo::trace
