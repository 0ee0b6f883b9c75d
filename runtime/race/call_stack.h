// Keeps ThreadSanitizer's copy of a goroutine's call stack, from which it reports where an earlier access was made.
//
// It expects to hear of every call and return, which would cost more than most functions do. Instead the copy is
// brought up to date, from the frame pointers, only before an access is noted. To spare a walk of the whole stack, each
// function starts by raising a mark in the thread block to its own frame's address. Frames above the mark are as they
// were at the last update.
#pragma once

#include <algorithm>
#include <utility>

#include "runtime/cpu/routines.h"
#include "runtime/heap/region.h"
#include "runtime/race/tsan.h"
#include "runtime/stack/traceback.h"

namespace mgo::race {

class CallStack {
 public:
  // For a new goroutine.
  void reset(bool isMain) {
    count_ = 0;
    isMain_ = isMain;
  }

  // `newest` is the frame of the function that makes the access, and `top` the end of the machine stack.
  void update(__tsan::ThreadState* thread, uintptr_t newest, uintptr_t mark, uintptr_t top) {
    if (mark != 0 || count_ == 0 || frames_[count_ - 1].base != newest) rebuild(thread, newest, mark, top);
  }

 private:
  [[gnu::noinline]] void rebuild(__tsan::ThreadState* thread, uintptr_t newest, uintptr_t mark, uintptr_t top) {
    size_t total = count_;
    while (total > 0 && (frames_[total - 1].base <= mark || frames_[total - 1].base < newest)) --total;
    uintptr_t end = total > 0 ? frames_[total - 1].base : top;
    for (uintptr_t base = newest; base < end; base = linkAt(base).callerFrame) ++total;
    if (total > capacity_) grow(total);

    size_t same = std::min(count_, total);
    size_t index = total;
    for (uintptr_t base = newest; base < end; base = linkAt(base).callerFrame) {
      Frame& frame = frames_[--index];
      frame.base = base;
      if (std::exchange(frame.returnAddress, linkAt(base).returnAddress) != linkAt(base).returnAddress)
        same = std::min(same, index);
    }
    for (size_t i = same; i < count_; ++i) {
      if (frames_[i].shown) __tsan::__tsan_func_exit(thread);
    }
    for (size_t i = same; i < total; ++i) {
      // ThreadSanitizer itself drops the oldest frame. In the main goroutine the next is runtime.main's.
      frames_[i].shown = !(isMain_ && i == 1) && !returnsToWrapper(frames_[i].returnAddress);
      if (frames_[i].shown) __tsan::__tsan_func_enter(thread, frames_[i].returnAddress);
    }
    count_ = total;
  }

  struct Frame {
    uintptr_t base;
    uintptr_t returnAddress;
    bool shown;
  };

  static bool returnsToWrapper(uintptr_t address) {
    const abi::CallSite* site = stack::findCall(address).site;
    return site != nullptr && stack::isWrapper(*site->position.get()) && stack::inlinedAt(address) == 0;
  }

  static const cpu::FrameLink& linkAt(uintptr_t base) { return *reinterpret_cast<const cpu::FrameLink*>(base); }

  // The array is never freed, but serves each goroutine that its G is used for.
  void grow(size_t count) {
    capacity_ = 2 * count + 16;
    auto* larger = static_cast<Frame*>(heap::allocateForever(capacity_ * sizeof(Frame), alignof(Frame)));
    std::copy_n(std::exchange(frames_, larger), count_, larger);
  }

  Frame* frames_ = nullptr;  // The oldest is first.
  size_t count_ = 0;
  size_t capacity_ = 0;
  bool isMain_ = false;
};

}  // namespace mgo::race
