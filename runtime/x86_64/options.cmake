# Preemption pushes below the stack pointer, so there is no red zone. Switching stacks would break a shadow stack.
set(target_options -march=x86-64-v2 -mno-red-zone -fcf-protection=none)
