// Where code goes that joins a running program: the *host* of `mgo repl`.
//
// The runtime's tables are arrays that must be sorted, or indexed from their start. So the host is linked with each at
// an address of its own, with room after it, and the entries of new code are simply appended. All this memory is shared
// with the compiler, which writes code and entries first, and then has the host move the tables' ends. Nothing is ever
// removed, so those who read a table need no lock.
#pragma once

#include <cstdint>

namespace mgo::abi {

struct Area {
  const char* section;
  uint32_t start;
  uint32_t end;
};

constexpr Area kFunctionsArea{"mgo_functions", 0x0400'0000, 0x0600'0000};
constexpr Area kRestartsArea{"mgo_restarts", 0x0600'0000, 0x0700'0000};
constexpr Area kGlobalsArea{"mgo_globals", 0x0700'0000, 0x0780'0000};
constexpr Area kTypesArea{"mgo_types", 0x0780'0000, 0x07c0'0000};
// Each P has a run for each shape from the start, so the host is told that this table fills its area.
constexpr Area kShapesArea{"mgo_shapes", 0x07c0'0000, 0x07c2'0000};
constexpr Area kTableAreas[] = {kFunctionsArea, kRestartsArea, kGlobalsArea, kTypesArea, kShapesArea};

// A variable of the prompt that no code names but the outermost statements of inputs. While an input waits, nothing
// else can use it without a pointer to it. The compiler lists them before each input, in order of address.
struct PrivateVariable {
  uint32_t start;
  uint32_t end;
  bool reached;  // The search for a deadlock has met such a pointer.
};
constexpr Area kPrivateArea{"private", 0x07c2'0000, 0x0800'0000};

constexpr Area kCodeArea{"code", 0x0800'0000, 0x1000'0000};
constexpr Area kDataArea{"data", 0x1000'0000, 0x7f00'0000};

// An address is also an offset in the file that the two processes share.
constexpr Area kSharedArea{"all", kFunctionsArea.start, kDataArea.end};

}  // namespace mgo::abi
