// Ending a goroutine from outside; cpu/routines.h declares the routine.
#include "runtime/x86_64/assembly.inc"

// The frame that returns here may have been interrupted with its stack pointer unaligned.
FUNCTION mgo_abandon
  and rsp, -16
  push offset mgo_abandon
  jmp runtime.Goexit
END mgo_abandon
