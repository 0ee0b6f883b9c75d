// The checks of the race detector (race/detector.cpp), which generated code calls.
//
// r11 has the address, and r10 the size of a range. They change those two, the flags and the vector registers, so a
// check costs its function few spills.
#include "runtime/cpu/thread_block.h"
#include "runtime/x86_64/assembly.inc"

// Where generated code finds the mark that race/call_stack.h describes.
  .globl mgo_race_mark
  .set mgo_race_mark, MGO_THREAD_RACE_MARK

.macro CALL_DETECTOR function
  push rbp
  mov rbp, rsp
  .irp register, rax, rcx, rdx, rsi, rdi, r8, r9
  push \register
  .endr
  and rsp, -16
  mov rdi, r11
  mov rsi, r10
  mov rdx, rbp
  call \function
  lea rsp, [rbp - 8 * 7]
  .irp register, r9, r8, rdi, rsi, rdx, rcx, rax, rbp
  pop \register
  .endr
  ret
.endm

// An entry of the filter is the tag, plus twice the address, plus one for a write. The index leaves out the low bits
// that values of this size have in common.
.macro CHECK_VALUE kind, shift
FUNCTION mgo_race_\kind\()_\shift
  mov r10, r11
  .if \shift != 3
  shl r10, 3 - \shift
  .endif
  and r10d, 8 * (MGO_RACE_FILTER_SIZE - 1)
  add r10, gs:[MGO_THREAD_RACE_FILTER]
  mov r10, [r10]
  sub r10, gs:[MGO_THREAD_RACE_TAG]
  shr r10, 1
  .ifc \kind, write
  jnc 1f
  .endif
  cmp r10, r11
  jne 1f
  ret
1:
  mov r10d, \shift
  CALL_DETECTOR mgo_race_\kind\()_slow
END mgo_race_\kind\()_\shift
.endm

.irp shift, 0, 1, 2, 3
CHECK_VALUE read, \shift
CHECK_VALUE write, \shift
.endr

.irp kind, read_range, write_range, atomic_read, atomic_write
FUNCTION mgo_race_\kind
  CALL_DETECTOR mgo_race_\kind\()_slow
END mgo_race_\kind
.endr
