// The tables that describe generated code: stack maps, source positions and restartable sequences.
//
// Programs are linked at a fixed address below 2 GB, so an address fits in 32 bits. Each table is
// in a section that the linker keeps in the order of the code, and drops together with it.
//
// Every generated function that makes a call has this frame:
//
//   rbp + 16 ...   arguments passed on the stack
//   rbp + 8        return address
//   rbp            the caller's rbp
//   rbp - 8 ...    those of r15, r14, r13, r12 and rbx that it saves, in that order
//   ...            spill slots
//
// It may set the frame up late and take it down early, so between calls rbp can be its caller's.
#pragma once

#include <cstdint>

namespace mgo::abi {

template <typename T>
struct Address32 {
  uint32_t address;
  const T* get() const { return reinterpret_cast<const T*>(uintptr_t{address}); }
};

// Bit numbers in register masks.
enum SavedRegister : uint8_t { kR15, kR14, kR13, kR12, kRbx, kSavedRegisterCount };

// A function as the source has it. It may have been inlined in many places.
struct SourceFunction {
  enum Flags : uint32_t {
    kWrapper = 1,  // Made by the compiler to forward a call. Tracebacks and recover skip it.
    kHasParameters = 2,
  };
  Address32<char> name;  // As Go prints it, such as "main.(*T).f". Both strings end in a zero byte.
  Address32<char> file;
  uint32_t flags;
};

// One frame of a traceback.
struct SourcePosition {
  Address32<SourceFunction> function;
  uint32_t line : 31;
  uint32_t inlined : 1;  // If set, the next SourcePosition is the call that this one was inlined at.
};

// A call during which the goroutine may be stopped, or asked where it is.
struct CallSite {
  uint32_t returnOffset;  // From the start of the function.
  Address32<SourcePosition> position;
  Address32<struct StackMap> roots;
};

// The pointers that are live during a call. Each is nil, points into an object, or points outside the heap.
struct StackMap {
  uint32_t registers : 8;   // A mask of SavedRegisters.
  uint32_t slotCount : 24;  // So many offsets from rbp follow, in bytes.
  const int32_t* slots() const { return reinterpret_cast<const int32_t*>(this + 1); }
};

// Where the code of another line begins, for an address at which a signal stopped it. The library is most of a program,
// and would make it far larger with one for every line. So it has one only for each loop, where goroutines spend time.
struct LineSite {
  static constexpr uint32_t kEnd = UINT32_MAX;  // A list of these ends with this word in place of an offset.
  uint32_t offset;
  Address32<SourcePosition> position;
};

// The section mgo_functions is an array of these, sorted by address.
struct FunctionInfo {
  uint32_t start;
  uint32_t size;
  Address32<SourcePosition> position;  // Of its declaration.
  Address32<CallSite> callSites;       // Sorted by returnOffset. The LineSites follow, sorted likewise.
  uint32_t savedRegisters : 7;         // A mask of SavedRegisters.
  uint32_t assembly : 1;               // It is Go assembly or a thunk for it, and promises nothing about its frame.
  uint32_t callSiteCount : 24;
};

// Instructions that must not be split by preemption: an inline allocation, or a write barrier's
// test and its store. A goroutine stopped in [start, start + size) resumes at start instead. The
// section mgo_restarts is an array of these, sorted by address.
struct Restart {
  uint32_t start;
  uint32_t size;
};

}  // namespace mgo::abi
