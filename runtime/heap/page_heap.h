// The page heap: makes spans out of free pages, grows the arena, and returns pages to the system.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/heap/span.h"

namespace mgo::heap {

// What all the slots of a span have in common.
struct SlotKind {
  size_t size;
  Scan scan;
  uint64_t scanWord;
  Pool* pool;          // Null for a large object.
  bool dense = false;  // Whether all its pages are known to be used.
};

enum class PageSource : uint8_t {
  kDirtyOnly,  // Pages that already take up memory. The caller would rather sweep than grow.
  kAny,
};

// Returns a swept span with no slot allocated. With kDirtyOnly, it may return null.
Span* newSpan(size_t pages, const SlotKind& kind, PageSource source);
// The spans have no slot allocated.
void freeSpans(std::span<Span* const> spans);

// Returns free pages to the system, from the top down, until at most `keep` bytes of the arena take
// up memory or `limit` bytes have gone. Says how many went. It needs no P.
size_t releasePages(size_t keep, size_t limit);

struct PageUsage {
  size_t mapped;
  size_t inSpans;
  size_t resident;      // In spans, or free but not released.
  size_t records;       // The bytes of all Span records,
  size_t recordsInUse;  // and of those that describe a span now.
};
PageUsage pageUsage();

}  // namespace mgo::heap
