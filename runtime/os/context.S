// Leaving and resuming goroutines; see context.h.
//
// The scheduler is an ordinary function. A goroutine pushes its registers, moves rsp to the thread's
// scheduler stack and calls it. It returns the stack pointer of the goroutine to run next.
#include "runtime/os/assembly.inc"
#include "runtime/os/context.h"

// Completes a SwitchFrame below the return address.
.macro SAVE
  push rbp
  mov rbp, rsp
  push r15
  push r14
  push r13
  push r12
  push rbx
.endm

LABEL mgo_switch_functions_start
FUNCTION mgo_yield
  mov edi, MGO_SWITCH_YIELD
  jmp mgo_switch
END mgo_yield

FUNCTION mgo_park
LABEL mgo_park_for_result
  mov edi, MGO_SWITCH_PARK
LABEL mgo_switch
  SAVE
  mov rsi, rsp
LABEL mgo_enter_scheduler
  mov rsp, gs:[MGO_THREAD_SCHEDULER_STACK]
  xor ebp, ebp
  call mgo_reschedule
.Lresume:
  mov rsp, rax
  mov rax, rdx
  pop rbx
  pop r12
  pop r13
  pop r14
  pop r15
  pop rbp
  // The processor would predict a `ret` to go back to the goroutine that has just left.
  pop rcx
  jmp rcx
END mgo_park

FUNCTION mgo_goroutine_start
  .cfi_sections .debug_frame
  .cfi_startproc
  .cfi_undefined rip  // A debugger's backtrace ends here.
  mov r10, rbx
  xor ebx, ebx
  call [r10]
LABEL mgo_goroutine_return
LABEL mgo_goexit
  mov edi, MGO_SWITCH_EXIT
  mov rsi, rsp
  jmp mgo_enter_scheduler
  .cfi_endproc
END mgo_goroutine_start

FUNCTION mgo_resume
  SAVE
  mov rsi, rsp
  push rax  // For alignment.
  call mgo_unwind
  jmp .Lresume
END mgo_resume

// The SwitchFrame lets the collector scan the goroutine while the call lasts.
FUNCTION mgo_syscall
  SAVE
  mov rax, rsp
  push [rbp + 16]
  .irp register, r9, r8, rcx, rdx, rsi, rdi
  push \register
  .endr
  mov rdi, rsp
  mov rsi, rax
  call mgo_blocking_syscall
  leave
  ret
END mgo_syscall

FUNCTION mgo_restartable_syscall
  push rbx
  mov rbx, [rdi]
  mov rsi, [rdi + 16]
  mov rdx, [rdi + 24]
  mov r10, [rdi + 32]
  mov r8, [rdi + 40]
  mov r9, [rdi + 48]
  mov rdi, [rdi + 8]
  mov rax, rbx
  syscall
LABEL mgo_restartable_syscall_return
  pop rbx
  ret
END mgo_restartable_syscall

// x87, SSE, AVX and the three parts of AVX-512, and the room that XSAVE needs for them.
#define VECTOR_FEATURES 0xe7
#define VECTOR_BYTES 2688

FUNCTION mgo_preempt_on_return
  push qword ptr gs:[MGO_THREAD_DIVERTED_RETURN]
  jmp mgo_preempt
END mgo_preempt_on_return

// Seems to have been called from between two instructions of generated code, and changes nothing.
FUNCTION mgo_preempt
  push rbp
  mov rbp, rsp
  pushfq
  .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
  push \register
  .endr
  .set word, 0
  .rept MGO_EXTRA_RESULT_COUNT
  push qword ptr gs:[MGO_THREAD_EXTRA_RESULTS + 8 * word]
  .set word, word + 1
  .endr

  // XRSTOR wants a clean header, and the collector should not find old pointers in the gaps.
  sub rsp, VECTOR_BYTES
  and rsp, -64
  mov rdi, rsp
  lea rcx, [rbp - 8 * (10 + MGO_EXTRA_RESULT_COUNT)]
  sub rcx, rdi
  xor eax, eax
  rep stosb
  mov eax, VECTOR_FEATURES
  xor edx, edx
  cmp byte ptr [rip + mgo_has_xsave], 0
  je 1f
  xsave64 [rsp]
  jmp 2f
1:
  fxsave64 [rsp]
2:
  mov edi, MGO_SWITCH_PREEMPT
  call mgo_switch
LABEL mgo_preempt_return
  mov eax, VECTOR_FEATURES
  xor edx, edx
  cmp byte ptr [rip + mgo_has_xsave], 0
  je 3f
  xrstor64 [rsp]
  jmp 4f
3:
  fxrstor64 [rsp]
4:
  lea rsp, [rbp - 8 * (10 + MGO_EXTRA_RESULT_COUNT)]
  .rept MGO_EXTRA_RESULT_COUNT
  .set word, word - 1
  pop qword ptr gs:[MGO_THREAD_EXTRA_RESULTS + 8 * word]
  .endr
  .irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
  pop \register
  .endr
  popfq
  pop rbp
  ret
END mgo_preempt

LABEL mgo_switch_functions_end
