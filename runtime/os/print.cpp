#include "runtime/os/print.h"

#include <atomic>
#include <cerrno>

#include "runtime/os/system.h"

namespace mgo::os {

void (*fatalHook)(std::string_view);

namespace {

std::atomic<int> errorCopy = -1;

void writeAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    int64_t written = call(SYS_write, descriptor, text.data(), text.size());
    if (written == -EINTR) continue;
    if (written <= 0) return;
    text.remove_prefix(written);
  }
}

}  // namespace

void copyErrorsTo(int descriptor) { errorCopy = descriptor; }

void writeError(std::string_view text) {
  writeAll(2, text);
  if (int copy = errorCopy; copy >= 0) writeAll(copy, text);
}

void Printer::flush() {
  if (buffer_ != own_) return;
  writeError({own_, length_});
  length_ = 0;
}

void Printer::put(std::string_view text) {
  for (char c : text) {
    if (length_ == capacity_) flush();
    if (length_ == capacity_) return;
    buffer_[length_++] = c;
  }
}

void Printer::put(Hex number) {
  put("0x");
  putDigits(number.value, 16);
}

void Printer::putDigits(uint64_t number, unsigned base) {
  char digits[20];
  size_t first = sizeof digits;
  do {
    digits[--first] = "0123456789abcdef"[number % base];
    number /= base;
  } while (number != 0);
  put(std::string_view(digits + first, sizeof digits - first));
}

void fatal(std::string_view message) {
  if (fatalHook != nullptr) fatalHook(message);
  print("fatal error: ", message, "\n");
  exitProcess(2);
}

}  // namespace mgo::os
