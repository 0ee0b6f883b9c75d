// Chooses the target: the one folder that knows the processor. No other file of the runtime names a register or an
// instruction. A target provides
//
//   - in assembly, the routines of cpu/routines.h, the write barrier, and the C library's memory functions;
//   - in namespace cpu, all that the three headers below declare;
//   - options.cmake, with the compiler's flags for it.
#pragma once

#ifdef __x86_64__
#include "runtime/x86_64/context.h"
#include "runtime/x86_64/instructions.h"
#include "runtime/x86_64/interrupted.h"
#else
#error "the runtime has no target folder for this processor"
#endif
