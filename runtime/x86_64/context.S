// Leaving and resuming goroutines; cpu/routines.h declares these routines.
//
// The scheduler is an ordinary function. A goroutine pushes its registers, moves rsp to the thread's
// scheduler stack and calls it. It returns the stack pointer of the goroutine to run next.
#include "runtime/x86_64/assembly.inc"
#include "runtime/cpu/routines.h"
#include "runtime/cpu/thread_block.h"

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

// Seems to have been called from an instruction of generated code that faulted, and panics. The registers that it saves
// may hold pointers of older frames. The runtime's own tests have no compiled code, hence the weak reference.
FUNCTION mgo_fault
  SAVE
  and rsp, -16
  .weak runtime.sigpanic
  call runtime.sigpanic
LABEL mgo_fault_return
  ud2
END mgo_fault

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

// Go assembly calls the generated function in rax, which takes the address of the arguments. The assembly's frames are
// left out of the chain, and so become part of its thunk's frame, which is scanned conservatively.
FUNCTION mgo_call_from_assembly
  push qword ptr gs:[MGO_THREAD_ASSEMBLY_FRAME]
  push rbp
  lea rbp, [rsp + 8]
  push rdx  // Go's memmove seldom changes it, and the assembly of pierrec/lz4 has come to rely on that.
  and rsp, -16
  mov rbx, rax
  call mgo_note_assembly
  lea rdi, [rbp + 16]
  call rbx
  lea rsp, [rbp - 16]
  pop rdx
  pop rbp
  pop qword ptr gs:[MGO_THREAD_ASSEMBLY_FRAME]  // This may be another thread.
  ret
END mgo_call_from_assembly

// runtime·entersyscall and runtime·exitsyscall, which one function of Go assembly calls around a system call. The
// SwitchFrame must outlast the first, so it lies beyond the 800 bytes of stack that Go allows between the two.
#define SYSCALL_GAP 1024

.macro LEAVE_ASSEMBLY gap
  mov rbx, rbp
  mov r12, rsp
  mov r13, gs:[MGO_THREAD_ASSEMBLY_FRAME]
  mov rbp, r13
  sub rsp, \gap
  and rsp, -16
.endm

FUNCTION mgo_assembly_enter_syscall
  LEAVE_ASSEMBLY SYSCALL_GAP
  push offset .Lback_to_assembly  // A goroutine that has to wait for a P resumes there, and returns from exitsyscall.
  SAVE
  mov rdi, rsp
  push rax  // For alignment.
  call mgo_enter_syscall
.Lback_to_assembly:
  mov gs:[MGO_THREAD_ASSEMBLY_FRAME], r13
  mov rbp, rbx
  mov rsp, r12
  ret
END mgo_assembly_enter_syscall

FUNCTION mgo_assembly_exit_syscall
  LEAVE_ASSEMBLY SYSCALL_GAP+128
  call mgo_exit_syscall
  jmp .Lback_to_assembly
END mgo_assembly_exit_syscall

// x87, SSE, AVX and the three parts of AVX-512, and the room that XSAVE needs for them.
#define VECTOR_FEATURES 0xe7
#define VECTOR_BYTES 2688

// A thunk jumps here in place of its return.
FUNCTION mgo_preempt_after_assembly
  mov byte ptr gs:[MGO_THREAD_PREEMPT_AFTER_ASSEMBLY], 0
  jmp mgo_preempt
END mgo_preempt_after_assembly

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
