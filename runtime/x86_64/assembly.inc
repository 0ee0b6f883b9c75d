// Shared by the assembly files. The names give profilers and debuggers each function's extent.
  .intel_syntax noprefix
  .section .note.GNU-stack, "", @progbits
  .text

.macro LABEL name
  .globl \name
\name:
.endm

.macro FUNCTION name
  .p2align 4
  .type \name, @function
  LABEL \name
.endm

.macro END name
  .size \name, . - \name
.endm
