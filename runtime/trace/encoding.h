// Appending an event to a stream, in the encoding that abi/trace_format.h defines.
#pragma once

#include <algorithm>

#include "runtime/trace/output.h"

namespace mgo::trace {

using abi::trace::Event;

// A field of an event is a number, a text or one of these.
struct Goroutine {
  uint64_t id;
};

inline uint8_t* put(Stream&, uint8_t* at, uint64_t number) { return putNumber(at, number); }

// A text that is too long loses its end. An event may have two.
inline uint8_t* put(Stream&, uint8_t* at, std::string_view text) {
  text = {text.data(), std::min<size_t>(text.size(), abi::trace::kMostTextBytes)};
  return std::ranges::copy(text, putNumber(at, text.size())).out;
}

// Ids grow large, but one is usually close to the last, so the difference is written, with its sign in the low bit.
inline uint8_t* put(Stream& stream, uint8_t* at, Goroutine g) {
  auto distance = static_cast<int64_t>(g.id - stream.lastGoroutine);
  stream.lastGoroutine = g.id;
  return putNumber(at, static_cast<uint64_t>(distance << 1 ^ distance >> 63));
}

inline bool isFull(const Stream& stream) { return stream.end.load(std::memory_order_relaxed) >= stream.limit; }

// The stream must have room. An event whose `tick` is before the stream's last is given the time of that one.
template <typename... Fields>
[[gnu::always_inline]] inline void append(Stream& stream, uint64_t tick, Event kind, Fields... fields) {
  uint64_t elapsed = tick - std::min(tick, stream.lastTick);
  stream.lastTick += elapsed;
  stream.justStopped = 0;
  uint8_t* at = stream.end.load(std::memory_order_relaxed);
  *at++ = static_cast<uint8_t>(kind);
  at = putNumber(at, elapsed);
  ((at = put(stream, at, fields)), ...);
  stream.end.store(at, std::memory_order_release);
}

// For an event that has neither a time nor fields.
inline void appendByte(Stream& stream, Event kind) {
  stream.justStopped = 0;
  uint8_t* at = stream.end.load(std::memory_order_relaxed);
  *at = static_cast<uint8_t>(kind);
  stream.end.store(at + 1, std::memory_order_release);
}

// Returns the stream of the P with this number, with room for one event.
inline Stream& streamOf(int p) {
  Stream& stream = streams[p];
  if (isFull(stream)) [[unlikely]]
    lockAndMakeRoom(stream);
  return stream;
}

// Threads that have no P share one stream, under a lock.
template <typename... Fields>
[[gnu::noinline]] void recordWithoutP(Event kind, Fields... fields) {
  Stream& stream = streams[abi::trace::kSharedStream];
  os::Guard guard(fileLock);
  if (isFull(stream)) makeRoom(stream);
  append(stream, currentTick(), kind, fields...);
}

}  // namespace mgo::trace
