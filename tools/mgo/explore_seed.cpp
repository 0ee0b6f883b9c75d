#include "tools/mgo/explore_seed.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mgo::tool {

std::optional<Seed> Seed::parse(llvm::StringRef text) {
  uint64_t number = 0;
  if (text.consumeInteger(10, number)) return std::nullopt;
  Seed seed = numbered(number);
  seed.unhurried = text.consume_front("u");
  if (text.empty()) return seed;
  while (text.consume_front("_")) {
    if (seed.scripted = text.consume_front("x"); seed.scripted || (seed.switches.empty() && text.consume_front("n"))) {
      seed.check = text;
      bool sound = !text.empty() && text.size() % kCheckDigits == 0 && llvm::all_of(text, llvm::isHexDigit);
      return sound && seed.switches.size() <= exchange::Exchange::kMostSwitches ? std::optional(seed) : std::nullopt;
    }
    exchange::Switch& next = seed.switches.emplace_back();
    if (text.consumeInteger(10, next.from) || !text.consume_front("s") || text.consumeInteger(10, next.steps) ||
        !text.consume_front("g") || text.consumeInteger(10, next.to)) {
      break;
    }
  }
  return std::nullopt;
}

std::string Seed::text() const {
  std::string text = std::to_string(number) + (unhurried ? "u" : "");
  for (const exchange::Switch& each : switches) text += llvm::formatv("_{0}s{1}g{2}", each.from, each.steps, each.to);
  return check.empty() ? text : text + (scripted ? "_x" : "_n") + check;
}

}  // namespace mgo::tool
