// The C library's memory functions, which LLVM calls from generated code and from the runtime.
//
// The collector reads words while they are being copied, so given addresses and a size that are
// multiples of 8, no store here covers part of a word. (Fast string instructions move whole words of
// their own size, so pointers go by movsq and stosq.) Nothing is pushed and the pointers stay within their objects
// until the last access, so a goroutine may be preempted in here.
#include "runtime/x86_64/assembly.inc"

// From this size on, the start-up cost of the string instructions pays.
#define STRING_THRESHOLD 2048

// Goes to `narrow` unless AVX may be used. It may not while the collector marks: the write barrier can then lead here,
// and saves only SSE registers.
.macro UNLESS_WIDE narrow
  movzx r9d, byte ptr [rip + mgo_has_avx2]
  cmp r9b, [rip + mgo_marking]
  jbe \narrow
.endm

  .p2align 6
LABEL mgo_memory_functions_start

// Up to 128 bytes, loads everything before storing anything, so overlap does not matter.
FUNCTION memmove
LABEL memcpy
  mov rax, rdi
  cmp rdx, 16
  jb .Lmove_under_16
  movups xmm0, [rsi]
  movups xmm1, [rsi + rdx - 16]
  cmp rdx, 32
  ja .Lmove_over_32
  movups [rdi], xmm0
  movups [rdi + rdx - 16], xmm1
  ret
.Lmove_under_16:
  cmp edx, 8
  jb .Lmove_under_8
  mov rcx, [rsi]
  mov r8, [rsi + rdx - 8]
  mov [rdi], rcx
  mov [rdi + rdx - 8], r8
  ret
.Lmove_under_8:
  cmp edx, 4
  jb .Lmove_under_4
  mov ecx, [rsi]
  mov r8d, [rsi + rdx - 4]
  mov [rdi], ecx
  mov [rdi + rdx - 4], r8d
  ret
.Lmove_under_4:
  test edx, edx
  jz 1f
  mov r9d, edx
  shr r9d
  movzx ecx, byte ptr [rsi]
  movzx r8d, byte ptr [rsi + r9]
  movzx esi, byte ptr [rsi + rdx - 1]
  mov [rdi], cl
  mov [rdi + r9], r8b
  mov [rdi + rdx - 1], sil
1:
  ret
.Lmove_over_32:
  movups xmm2, [rsi + 16]
  movups xmm3, [rsi + rdx - 32]
  cmp rdx, 64
  jbe .Lmove_store_64
  movups xmm4, [rsi + 32]
  movups xmm5, [rsi + 48]
  movups xmm6, [rsi + rdx - 48]
  movups xmm7, [rsi + rdx - 64]
  cmp rdx, 128
  ja .Lmove_middle
.Lmove_store_128:
  movups [rax + 32], xmm4
  movups [rax + 48], xmm5
  movups [rax + rdx - 48], xmm6
  movups [rax + rdx - 64], xmm7
.Lmove_store_64:
  movups [rax], xmm0
  movups [rax + 16], xmm2
  movups [rax + rdx - 32], xmm3
  movups [rax + rdx - 16], xmm1
  ret

// Copies the 64 bytes at offset rcx, where the destination is aligned.
.macro MOVE_64
  movups xmm8, [rsi + rcx]
  movups xmm9, [rsi + rcx + 16]
  movups xmm10, [rsi + rcx + 32]
  movups xmm11, [rsi + rcx + 48]
  movaps [rdi + rcx], xmm8
  movaps [rdi + rcx + 16], xmm9
  movaps [rdi + rcx + 32], xmm10
  movaps [rdi + rcx + 48], xmm11
.endm

// The first and last 64 bytes wait in registers.
.Lmove_middle:
  mov r8, rdi
  sub r8, rsi
  cmp r8, rdx
  jb .Lmove_backwards
  lea rcx, [rdi + 64]
  and rcx, -64
  sub rcx, rdi
  cmp rdx, STRING_THRESHOLD
  jb 1f
  cmp r8, -64  // A source just ahead of the destination makes the string instruction slow.
  jb .Lmove_string
1:
  lea r8, [rdx - 64]
  UNLESS_WIDE 2f
3:
  vmovdqu ymm8, [rsi + rcx]
  vmovdqu ymm9, [rsi + rcx + 32]
  vmovdqa [rdi + rcx], ymm8
  vmovdqa [rdi + rcx + 32], ymm9
  add rcx, 64
  cmp rcx, r8
  jb 3b
  vzeroupper
  jmp .Lmove_store_128
2:
  MOVE_64
  add rcx, 64
  cmp rcx, r8
  jb 2b
  jmp .Lmove_store_128
.Lmove_string:
  add rsi, rcx
  add rdi, rcx
  neg rcx
  lea rcx, [rcx + rdx - 8]
  shr rcx, 3
  rep movsq
  jmp .Lmove_store_128
.Lmove_backwards:
  lea rcx, [rdi + rdx - 1]
  and rcx, -64
  sub rcx, rdi
1:
  sub rcx, 64
  MOVE_64
  cmp rcx, 64
  ja 1b
  jmp .Lmove_store_128
END memmove

FUNCTION memset
  movzx eax, sil
  movabs rcx, 0x0101010101010101
  imul rcx, rax
  mov rax, rdi
  cmp rdx, 16
  jb .Lset_under_16
  movq xmm0, rcx
  punpcklqdq xmm0, xmm0
  movups [rdi], xmm0
  movups [rdi + rdx - 16], xmm0
  cmp rdx, 32
  jbe 2f
  movups [rdi + 16], xmm0
  movups [rdi + rdx - 32], xmm0
  cmp rdx, 64
  jbe 2f
  movups [rdi + 32], xmm0
  movups [rdi + 48], xmm0
  movups [rdi + rdx - 48], xmm0
  movups [rdi + rdx - 64], xmm0
  lea r8, [rdi + rdx - 64]
  add rdi, 64
  and rdi, -64
  cmp rdx, STRING_THRESHOLD
  jae .Lset_string
1:
  cmp rdi, r8
  jae 2f
  movaps [rdi], xmm0
  movaps [rdi + 16], xmm0
  movaps [rdi + 32], xmm0
  movaps [rdi + 48], xmm0
  add rdi, 64
  jmp 1b
2:
  ret
.Lset_string:
  mov rsi, rax
  mov rax, rcx
  lea rcx, [r8 + 8]
  sub rcx, rdi
  shr rcx, 3
  rep stosq
  mov rax, rsi
  ret
.Lset_under_16:
  cmp edx, 8
  jb 1f
  mov [rdi], rcx
  mov [rdi + rdx - 8], rcx
  ret
1:
  cmp edx, 4
  jb 2f
  mov [rdi], ecx
  mov [rdi + rdx - 4], ecx
  ret
2:
  test edx, edx
  jz 3f
  mov [rdi], cl
  mov [rdi + rdx - 1], cl
  shr edx
  mov [rdi + rdx], cl
3:
  ret
END memset

// Leaves in eax one bit for each of the 16 bytes at offset rcx, the lowest set one marking the first difference.
.macro COMPARE_16
  movups xmm0, [rdi + rcx]
  movups xmm1, [rsi + rcx]
  pcmpeqb xmm0, xmm1
  pmovmskb eax, xmm0
  sub eax, 0xffff
  jnz .Lcompare_found
.endm

FUNCTION memcmp
LABEL bcmp
  cmp rdx, 16
  jb .Lcompare_under_16
  xor ecx, ecx
  sub rdx, 16
  cmp rdx, 64
  ja .Lcompare_long
.Lcompare_blocks:
  COMPARE_16
  add rcx, 16
  cmp rcx, rdx
  jb .Lcompare_blocks
  mov rcx, rdx
  COMPARE_16
  ret
// Passes over what is equal, 64 bytes at a time.
.Lcompare_long:
  xor eax, eax
  cmp rdi, rsi
  je 2f
  cmp byte ptr [rip + mgo_has_avx2], 0
  je .Lcompare_blocks
  lea r8, [rdx - 64]
1:
  vmovdqu ymm0, [rdi + rcx]
  vmovdqu ymm1, [rdi + rcx + 32]
  vpcmpeqb ymm0, ymm0, [rsi + rcx]
  vpcmpeqb ymm1, ymm1, [rsi + rcx + 32]
  vpand ymm0, ymm0, ymm1
  vpmovmskb eax, ymm0
  inc eax
  jnz 3f
  add rcx, 64
  cmp rcx, r8
  jbe 1b
3:
  vzeroupper
  jmp .Lcompare_blocks
2:
  ret
.Lcompare_found:
  bsf eax, eax
  add rcx, rax
  movzx eax, byte ptr [rdi + rcx]
  movzx ecx, byte ptr [rsi + rcx]
  sub eax, ecx
  ret
// Short inputs become little-endian numbers in rax and rcx, from pieces that may overlap.
.Lcompare_under_16:
  cmp edx, 8
  jb 1f
  mov rax, [rdi]
  mov rcx, [rsi]
  cmp rax, rcx
  cmove rax, [rdi + rdx - 8]
  cmove rcx, [rsi + rdx - 8]
  jmp .Lcompare_numbers
1:
  cmp edx, 4
  jb 2f
  mov eax, [rdi + rdx - 4]
  mov ecx, [rsi + rdx - 4]
  mov edi, [rdi]
  mov esi, [rsi]
  shl rax, 32
  shl rcx, 32
  or rax, rdi
  or rcx, rsi
  jmp .Lcompare_numbers
2:
  xor eax, eax
  test edx, edx
  jz 3f
  movzx eax, byte ptr [rdi + rdx - 1]
  movzx ecx, byte ptr [rsi + rdx - 1]
  shl eax, 16
  shl ecx, 16
  shr edx
  mov ah, [rdi + rdx]
  mov ch, [rsi + rdx]
  mov al, [rdi]
  mov cl, [rsi]
.Lcompare_numbers:
  bswap rax
  bswap rcx
  cmp rax, rcx
  seta al
  movzx eax, al
  sbb eax, 0
3:
  ret
END memcmp

// Reads aligned blocks, which cannot cross into a page that the input does not touch.
FUNCTION memchr
  test rdx, rdx
  jz .Lnot_found
  movd xmm0, esi
  pxor xmm1, xmm1
  pshufb xmm0, xmm1
  add rdx, rdi
  mov rax, rdi
  and rax, -16
  mov ecx, edi
  and ecx, 15
  movaps xmm1, [rax]
  pcmpeqb xmm1, xmm0
  pmovmskb esi, xmm1
  shr esi, cl
  shl esi, cl
1:
  test esi, esi
  jnz 2f
  add rax, 16
  cmp rax, rdx
  jae .Lnot_found
  movaps xmm1, [rax]
  pcmpeqb xmm1, xmm0
  pmovmskb esi, xmm1
  jmp 1b
2:
  bsf esi, esi
  add rax, rsi
  cmp rax, rdx
  jae .Lnot_found
  ret
.Lnot_found:
  xor eax, eax
  ret
END memchr

FUNCTION strlen
  mov rax, -1
1:
  inc rax
  cmp byte ptr [rdi + rax], 0
  jne 1b
  ret
END strlen

LABEL mgo_memory_functions_end
