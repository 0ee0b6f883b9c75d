// Where the process and its threads begin, and where signal handlers end.
#include <sys/syscall.h>

#include "runtime/x86_64/assembly.inc"

FUNCTION _start
  xor ebp, ebp
  mov rdi, rsp
  and rsp, -16
  call mgo_start_program
  // To step past a breakpoint gdb runs the instruction here, at the entry point, while other threads go on.
  .fill 64, 1, 0xcc
END _start

// int64_t mgo_clone(flags, stack, threadId, function, argument). The child calls function(argument) on
// the new stack, and never returns.
FUNCTION mgo_clone
  mov r9, rcx
  mov r10, rdx
  mov eax, SYS_clone
  syscall
  test rax, rax
  jz 1f
  ret
1:
  xor ebp, ebp
  mov rdi, r8
  call r9
  ud2
END mgo_clone

// The handler of SIGURG. If a signal comes while gdb is single-stepping through inlined code, gdb steps into the handler
// and stops there, unless that is marked as a signal frame, which it steps through. So while the trap flag says that
// this thread is being stepped, the signal is dropped within such a frame. Its sender will try again.
#define TRAP_FLAG 0x100
#define SIGNALS_TO_SKIP 32  // Several times as many as can be sent while gdb steps through here.
FUNCTION mgo_preemption_signal
  .cfi_startproc
  .cfi_signal_frame
  pushfq
  .cfi_adjust_cfa_offset 8
  pop rax
  .cfi_adjust_cfa_offset -8
  test eax, TRAP_FLAG
  jz mgo_handle_signal
  mov dword ptr [rip + mgo_signals_to_skip], SIGNALS_TO_SKIP
  ret 0  // gdb takes any frame for an ordinary one at a plain `ret`.
  .cfi_endproc
END mgo_preemption_signal

// Debuggers know a signal frame by exactly this name and these instructions.
FUNCTION __restore_rt
LABEL mgo_signal_return
  mov rax, SYS_rt_sigreturn
  syscall
END __restore_rt

// gdb runs the script in this section, which the linker keeps only for -g.
  .section .debug_gdb_scripts, "MS", @progbits, 1
  .byte 4  // Python text, whose first line is its name.
  .ascii "mgo-support\n"
  .incbin "tools/gdb/values.py"
  .incbin "tools/gdb/goroutines.py"
  .incbin "tools/gdb/session.py"
  .byte 0
