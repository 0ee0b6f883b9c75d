// Text output without a C library, and the runtime's fatal errors.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace mgo::os {

// Prints as 0x1f.
struct Hex {
  uint64_t value;
};

// Writes strings, integers and addresses to standard error, or into a buffer.
class Printer {
 public:
  Printer() : buffer_(own_), capacity_(sizeof own_) {}
  // Drops whatever does not fit.
  Printer(char* buffer, size_t capacity) : buffer_(buffer), capacity_(capacity) {}
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  ~Printer() { flush(); }

  template <typename... Parts>
  void operator()(const Parts&... parts) {
    (put(parts), ...);
  }
  void flush();
  size_t length() const { return length_; }

 private:
  void put(std::string_view text);
  void put(const char* text) { put(std::string_view(text)); }
  void put(Hex number);
  void put(const void* address) { put(Hex{reinterpret_cast<uintptr_t>(address)}); }
  void put(std::unsigned_integral auto number) { putDigits(number, 10); }
  void put(std::signed_integral auto number) {
    if (number < 0) put("-");
    putDigits(number < 0 ? 0 - static_cast<uint64_t>(number) : static_cast<uint64_t>(number), 10);
  }
  void putDigits(uint64_t number, unsigned base);

  char* buffer_;
  size_t capacity_;
  size_t length_ = 0;
  char own_[512];
};

// Writes to standard error, in one piece if it is short.
template <typename... Parts>
void print(const Parts&... parts) {
  Printer()(parts...);
}

void writeError(std::string_view text);
// From now on, what goes to standard error goes to this file too, unless it is negative.
void copyErrorsTo(int descriptor);

// Prints "fatal error: " and the message, and exits with status 2. The hook, once set, does so with tracebacks.
[[noreturn, gnu::cold]] void fatal(std::string_view message);
extern void (*fatalHook)(std::string_view message);

#ifdef MGO_CHECKED
constexpr bool kChecked = true;
#else
constexpr bool kChecked = false;
#endif

// States an invariant, which only the checked runtime tests. The message starts with its number, which
// tools/lint/invariants looks for. A condition that is costly to work out belongs under `if (kChecked)`.
inline void check(bool holds, const char* invariant) {
  if (kChecked && !holds) fatal(invariant);
}

}  // namespace mgo::os
