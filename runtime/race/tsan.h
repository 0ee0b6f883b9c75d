// ThreadSanitizer, as LLVM builds it for Go programs (compiler-rt/lib/tsan/go). Go's tree carries that build.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
namespace __tsan {

struct ThreadState;  // A goroutine: its vector clock, its call stack and a log of what it has done.
struct Processor;    // The allocator's caches for one P.

// The C interface can note an atomic access only by performing it, and a store of a pointer needs our write barrier.
enum : uintptr_t { kAccessRead = 1, kAccessAtomic = 2 };
void MemoryAccess(ThreadState* thread, uintptr_t pc, uintptr_t address, uintptr_t size, uintptr_t kind);

// What it asks of its host, and the record that goes with the second.
enum class Request : uintptr_t { kProcessor, kDescribeCode };
struct CodeDescription {
  uintptr_t pc;  // The answer changes it to that of the caller if the frame is inlined.
  const char* function;
  const char* file;
  uintptr_t line;
  uintptr_t offset;
  uintptr_t found;
};

extern "C" {
void __tsan_init(ThreadState** main, Processor** processor, void (*answer)(Request, void*));
[[noreturn]] void __tsan_fini();  // It calls exit.
void __tsan_proc_create(Processor** processor);
void __tsan_report_count(uint64_t* count);

void __tsan_map_shadow(uintptr_t start, size_t size);  // The first call is for the variables of packages.
void __tsan_malloc(ThreadState* thread, uintptr_t pc, uintptr_t start, size_t size);
void __tsan_free(uintptr_t start, size_t size);

void __tsan_go_start(ThreadState* parent, ThreadState** child, uintptr_t pc);
void __tsan_go_end(ThreadState* thread);
void __tsan_func_enter(ThreadState* thread, uintptr_t returnAddress);
void __tsan_func_exit(ThreadState* thread);

void __tsan_read(ThreadState* thread, uintptr_t address, uintptr_t pc);
void __tsan_write(ThreadState* thread, uintptr_t address, uintptr_t pc);
void __tsan_read_range(ThreadState* thread, uintptr_t start, size_t size, uintptr_t pc);
void __tsan_write_range(ThreadState* thread, uintptr_t start, size_t size, uintptr_t pc);

void __tsan_acquire(ThreadState* thread, const void* address);
void __tsan_release(ThreadState* thread, const void* address);
void __tsan_release_merge(ThreadState* thread, const void* address);
void __tsan_release_acquire(ThreadState* thread, const void* address);
void __tsan_finalizer_goroutine(ThreadState* thread);  // Acquires from every goroutine.
void __tsan_go_ignore_sync_begin(ThreadState* thread);
void __tsan_go_ignore_sync_end(ThreadState* thread);
}

}  // namespace __tsan
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
