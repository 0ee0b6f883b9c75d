// Puts a package's assembly in its LLVM module, and joins it to the Go code on both sides.
//
// Each function of assembly becomes a naked function whose bytes are inline assembly, and each symbol that it names is
// an operand. So LLVM sees which variables and functions are used, and the runtime's tables cover assembly too.
//
//   func sum(a, b int) int        define swiftcc i64 @m.sum(i64 %a, i64 %b) {               ; Is inlined.
//                                   %r = call preserve_nonecc i64 @m.sum.thunk(i64 %a, i64 %b)
//                                 define void @m.sum.thunk() naked                          ; Builds the ABI0 frame.
//   TEXT ·sum(SB), $16-24         define void @m.sum.abi0() naked
//       CALL ·log(SB)             define void @m.log.callback() naked                       ; Links the frames, and
//       calls:
//                                 define swiftcc void @m.log.unpack(ptr %frame)             ; Calls m.log.
#pragma once

#include "codegen/lower/unit/unit.h"

namespace mgo::codegen {

void lowerAssembly(Unit& unit);

}  // namespace mgo::codegen
