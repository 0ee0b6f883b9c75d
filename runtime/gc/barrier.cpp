// Shading, and the write barriers that keep invariant G2. The world cannot stop inside the runtime,
// so mgo_marking holds still from each test of it to the store.
#include "runtime/gc/collector.h"
#include "runtime/gc/pointer_slots.h"
#include "runtime/gc/reachability.h"

namespace mgo::gc {
namespace {

void emptyShadeBuffer(Local& here) {
  here.marker.markShaded(here.shaded);
  here.marker.publish();
}

[[gnu::always_inline]] inline void shadeWord(Local& here, uintptr_t word) {
  if (!heap::inArena(word)) return;
  if (here.tracing != nullptr) return here.tracing->addRoot(word);
  while (!here.shaded.add(word)) emptyShadeBuffer(here);
}

}  // namespace

void shade(const void* pointer) { shadeWord(local(), reinterpret_cast<uintptr_t>(pointer)); }

void shadeRange(const void* start, size_t size) {
  Local& here = local();
  if (here.tracing == nullptr) here.rootBytes += size;
  uintptr_t end = reinterpret_cast<uintptr_t>(start) + size;
  for (uintptr_t at = heap::roundUp(end - size, heap::kWordSize); at + heap::kWordSize <= end; at += heap::kWordSize) {
    shadeWord(here, loadWord(at, 0));
  }
}

void shadeValues(const void* start, size_t size, const abi::Layout* layout) {
  if (layout == nullptr) return;
  Local& here = local();
  forEachPointer(start, size, *layout, [&](uintptr_t word) { shadeWord(here, word); });
}

namespace {

// Another thread may change the slot between this and the store. Whatever it stores is shaded then.
void shadeForStore(void** slot, void* value) {
  if (!mgo_marking) return;
  shadeWord(local(), loadWord(reinterpret_cast<uintptr_t>(slot), 0));
  shadeWord(local(), reinterpret_cast<uintptr_t>(value));
}

static_assert(ShadeBuffer::kCapacity == 256, "in mgo_write_barrier an index is the low byte of the head");
constexpr ptrdiff_t kBuffer = offsetof(Local, shaded) - sizeof(Local);

}  // namespace

extern "C" {

[[gnu::used, clang::preserve_all]] void mgo_empty_shade_buffer() { emptyShadeBuffer(local()); }

// ShadeBuffer::add for the old pointer and the new, except that nil does not advance the head.
[[gnu::naked]] void mgo_write_barrier() {
  asm(R"(
      push %%rax
      push %%rcx
      push %%rdx
      push %%rsi
  1:  mov %%gs:%c[bias], %%rax
      add $__start_mgo_shapes, %%rax
      mov %c[head](%%rax), %%rcx
      mov %%rcx, %%rdx
      sub %c[tail](%%rax), %%rdx
      cmp $254, %%rdx
      ja 2f

      mov (%%r11), %%rsi
      movzbl %%cl, %%edx
      mov %%rsi, %c[words](%%rax,%%rdx,8)
      cmp $1, %%rsi
      sbb $-1, %%rcx
      mov 40(%%rsp), %%rsi
      movzbl %%cl, %%edx
      mov %%rsi, %c[words](%%rax,%%rdx,8)
      cmp $1, %%rsi
      sbb $-1, %%rcx
      mov %%rcx, %c[head](%%rax)
      mov %%rsi, (%%r11)

      pop %%rsi
      pop %%rdx
      pop %%rcx
      pop %%rax
      ret $8

  2:  mov %%r11, %%rsi
      mov %%rsp, %%rcx
      and $-16, %%rsp
      call mgo_empty_shade_buffer
      mov %%rcx, %%rsp
      mov %%rsi, %%r11
      jmp 1b
  )" ::[bias] "i"(offsetof(abi::ThreadState, runBias)),
      [head] "i"(kBuffer + ptrdiff_t{offsetof(ShadeBuffer, head)}),
      [tail] "i"(kBuffer + ptrdiff_t{offsetof(ShadeBuffer, tail)}),
      [words] "i"(kBuffer + ptrdiff_t{offsetof(ShadeBuffer, words)}));
}

void mgo_move(void* to, const void* from, uint64_t size, const abi::Layout* layout) {
  if (mgo_marking) [[unlikely]] {
    shadeValues(to, size, layout);
    shadeValues(from, size, layout);
  }
  __builtin_memmove(to, from, size);
}

void mgo_clear(void* to, uint64_t size, const abi::Layout* layout) {
  if (mgo_marking) [[unlikely]]
    shadeValues(to, size, layout);
  __builtin_memset(to, 0, size);
}

void* mgo_swap_pointer(void** slot, void* value) {
  shadeForStore(slot, value);
  return __atomic_exchange_n(slot, value, __ATOMIC_SEQ_CST);
}

bool mgo_compare_and_swap_pointer(void** slot, void* expected, void* value) {
  shadeForStore(slot, value);
  return __atomic_compare_exchange_n(slot, &expected, value, /*weak=*/false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

}  // extern "C"
}  // namespace mgo::gc
