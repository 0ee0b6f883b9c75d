// The write barrier, which generated code calls in place of storing a pointer while the collector marks.
//
// r11 has the slot's address, and the new pointer has been pushed. This appends the old pointer and the new one to the
// P's ring (gc/shade_buffer.h), and makes the store. It changes no register but r11 and the flags, so a store that may
// need the barrier costs its function no spills.
#include "runtime/cpu/thread_block.h"
#include "runtime/x86_64/assembly.inc"

#if MGO_SHADE_CAPACITY != 256
#error "APPEND takes the low byte of the head for an index"
#endif

// Writes rsi to the ring in rax, at the head in rcx. Advances the head, without a branch, unless rsi is nil.
.macro APPEND
  movzx edx, cl
  mov [rax + MGO_SHADE_WORDS + 8 * rdx], rsi
  cmp rsi, 1
  sbb rcx, -1
.endm

FUNCTION mgo_write_barrier
  push rax
  push rcx
  push rdx
  push rsi
.Lfind_room:
  mov rax, gs:[MGO_THREAD_SHADE_BUFFER]
  mov rcx, [rax + MGO_SHADE_HEAD]
  mov rdx, rcx
  sub rdx, [rax + MGO_SHADE_TAIL]
  cmp rdx, MGO_SHADE_CAPACITY - 2
  ja .Lfull

  mov rsi, [r11]
  APPEND
  mov rsi, [rsp + 40]  // The new pointer lies above the four registers and the return address.
  APPEND
  mov [rax + MGO_SHADE_HEAD], rcx
  mov [r11], rsi

  pop rsi
  pop rdx
  pop rcx
  pop rax
  ret 8

.Lfull:
  mov rsi, r11  // The callee preserves every register but r11.
  mov rcx, rsp
  and rsp, -16
  call mgo_empty_shade_buffer
  mov rsp, rcx
  mov r11, rsi
  jmp .Lfind_room
END mgo_write_barrier
