// Where a step is in the source, and the lines from which mgo tells the story of a schedule.
#include <algorithm>

#include "runtime/explore/explorer.h"
#include "runtime/report/goroutines.h"
#include "runtime/stack/traceback.h"
#include "runtime/trace/sites.h"

namespace mgo::explore {
namespace {

// A step in one of these is taken on behalf of the caller.
constexpr std::string_view kMessengers[] = {"runtime.", "internal/abi.", "sync.", "sync/atomic.", "time.", "reflect."};
// These lock only their own tables and descriptors. Leaving them out also lets a seed survive -v, or an added Println.
constexpr std::string_view kQuiet[] = {"sync.(*Pool)", "testing.",  "internal/", "os.",     "syscall.", "fmt.", "log.",
                                       "regexp.",      "encoding/", "crypto/",   "unique.", "flag.",    "math/"};

bool startsWithAny(std::string_view name, std::span<const std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

bool isUsers(const abi::SourcePosition& position) {
  return !trace::inLibrary(position) &&
         !std::string_view(position.function.get()->file.get()).ends_with("_testmain.mg");
}

enum class Role : uint8_t { kUsers, kMessenger, kQuiet, kLibrary };

Role findRole(const abi::SourcePosition& position) {
  std::string_view name = position.function.get()->name.get();
  if (startsWithAny(name, kMessengers) && !name.starts_with(kQuiet[0]) && !isUsers(position)) return Role::kMessenger;
  if (isUsers(position)) return Role::kUsers;
  return startsWithAny(name, kQuiet) ? Role::kQuiet : Role::kLibrary;
}

// Comparing names would be most of the cost of a step.
Role roleOf(const abi::SourcePosition& position) {
  static struct {
    uint32_t function;
    Role role;
  } cache[251];
  auto& entry = cache[position.function.address % std::size(cache)];
  if (entry.function != position.function.address) entry = {position.function.address, findRole(position)};
  return entry.role;
}

template <size_t kSize>
void copyTo(char (&to)[kSize], std::string_view text) {
  *std::ranges::copy_n(text.data(), static_cast<ptrdiff_t>(std::min(text.size(), kSize - 1)), to).out = 0;
}

}  // namespace

Place placeOf(const stack::FrameWalker& frames) {
  Place place{};
  for (stack::SourceWalker frame(frames); place.site == nullptr && frame.next();) {
    Role role = roleOf(frame.position());
    if (role == Role::kUsers) place.site = &frame.position();
    if (role == Role::kQuiet && !place.inLibrary) place.quiet = true;
    place.inLibrary = place.inLibrary || role == Role::kQuiet || role == Role::kLibrary;
  }
  return place;
}

[[gnu::noinline]] Place currentPlace() { return placeOf(report::framesAbove(__builtin_frame_address(0))); }

Site siteOfCall(uintptr_t returnAddress) {
  const abi::CallSite* call = stack::findCall(returnAddress).site;
  if (call == nullptr) return nullptr;
  Site site = call->position.get();
  while (site->inlined && (roleOf(*site) != Role::kUsers || stack::isWrapper(*site))) ++site;
  return roleOf(*site) == Role::kQuiet ? nullptr : site;
}

void addLine(Line::Kind kind, uint32_t goroutine, Site site, std::string_view words, int64_t value) {
  Line& line = exchange->line(result->lineCount++);
  line.kind = kind;
  line.goroutine = goroutine;
  line.line = site != nullptr ? site->line : 0;
  line.value = value;
  copyTo(line.words, words);
  copyTo(line.file, site != nullptr ? site->function.get()->file.get() : "");
}

std::string_view verbOf(int kind) {
  switch (kind) {
    case go::kStepGo:
      return "starts a goroutine";
    case go::kStepLoad:
      return "loads";
    case go::kStepPoll:
    case go::kStepSelect:
      return "selects";
    case go::kStepLength:
      return "looks at a length";
    case go::kStepClock:
      return "reads the clock";
    case go::kStepYield:
      return "yields";
    case go::kStepStore:
      return "stores";
    case go::kStepSend:
      return "sends";
    case go::kStepReceive:
      return "receives";
    case go::kStepClose:
      return "closes";
    case go::kStepLock:
      return "locks";
    case go::kStepUnlock:
      return "unlocks";
    case go::kStepCall:
      return "calls";
    case go::kStepExit:
      return "exits";
    case go::kStepChosen:
      return "takes case";
    case go::kStepFail:
      return "fails the test";
    case go::kStepPanic:
      return "panics";
    default:
      return "";
  }
}

}  // namespace mgo::explore
