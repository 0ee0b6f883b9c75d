// Versions of the Go language. Only the N of 1.N changes what a program means.
#pragma once

#include <optional>

#include "llvm/ADT/StringRef.h"

namespace mgo::load {

inline constexpr int kGoMinor = 26;

// Reads "1.21", "1.21.3" or "1.21rc1".
inline std::optional<int> parseGoMinor(llvm::StringRef version) {
  uint16_t minor = 0;
  if (!version.consume_front("1.") || version.consumeInteger(10, minor)) return std::nullopt;
  if (version.empty()) return minor;
  bool marked = version.consume_front(".") || version.consume_front("rc") || version.consume_front("beta");
  unsigned release = 0;
  if (!marked || version.getAsInteger(10, release)) return std::nullopt;
  return minor;
}

}  // namespace mgo::load
