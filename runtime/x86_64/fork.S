#include "runtime/x86_64/assembly.inc"

// int64_t mgo_fork(number, a, b, c)
//
// A child that shares our memory, as after vfork, would overwrite the frame that its parent is about to return to. So
// it goes on in a copy of that frame, lower on the same stack. Nothing points into a frame but rsp and rbp.
#define STACK_ARGUMENT_BYTES 256
FUNCTION mgo_fork
  .cfi_startproc
  mov rax, rdi
  mov rdi, rsi
  mov rsi, rdx
  mov rdx, rcx
  xor r10d, r10d
  xor r8d, r8d
  syscall
  test rax, rax
  jnz 1f
  lea rcx, [rbp + STACK_ARGUMENT_BYTES + 63]
  sub rcx, rsp
  and rcx, -64
  mov rsi, rsp
  sub rsp, rcx
  sub rbp, rcx
  mov rdi, rsp
  rep movsb
1:
  ret
  .cfi_endproc
END mgo_fork
