#include "runtime/x86_64/interrupted.h"

#include <sys/syscall.h>

#include <cerrno>

#include "runtime/x86_64/context.h"
#include "runtime/x86_64/instructions.h"

namespace mgo::cpu {
namespace {

constexpr int kSyscallLength = 2;

uintptr_t addressOf(void (*function)()) { return reinterpret_cast<uintptr_t>(function); }

bool isMemoryFunction(uintptr_t pc) {
  return pc >= addressOf(mgo_memory_functions_start) && pc < addressOf(mgo_memory_functions_end);
}

}  // namespace

uintptr_t Interrupted::reliableFramePointer() const {
  if (auto frame = readThreadState<uintptr_t, offsetof(ThreadBlock, race.frame)>()) return frame;
  // Our own code lies in the first 4 GB.
  return pc() > UINT32_MAX ? readThreadState<uintptr_t, offsetof(ThreadBlock, clockFrame)>() : framePointer();
}

bool Interrupted::isLinkingFrame() const {
  constexpr uint8_t kMovRbpRsp[] = {0x48, 0x89, 0xe5};
  const auto* code = reinterpret_cast<const uint8_t*>(pc());
  return code[0] == kMovRbpRsp[0] && code[1] == kMovRbpRsp[1] && code[2] == kMovRbpRsp[2];
}

bool Interrupted::isSwitching() const {
  return pc() >= addressOf(mgo_switch_functions_start) && pc() < addressOf(mgo_switch_functions_end);
}

uintptr_t* Interrupted::memoryFunctionReturn() const {
  return isMemoryFunction(pc()) ? reinterpret_cast<uintptr_t*>(stackPointer()) : nullptr;
}

bool Interrupted::isMemoryCallFrom(bool (*isGenerated)(uintptr_t)) const {
  const uintptr_t* caller = memoryFunctionReturn();
  // A runtime function may have come here by a tail call, so look at what the generated code called.
  return caller != nullptr && isGenerated(*caller) && isMemoryFunction(directCallee(*caller));
}

void Interrupted::injectCall(void (*function)(), uintptr_t resumeAt) {
  registers_[REG_RSP] -= sizeof resumeAt;
  *reinterpret_cast<uintptr_t*>(stackPointer()) = resumeAt;
  registers_[REG_RIP] = static_cast<greg_t>(addressOf(function));
}

void Interrupted::restartSyscall() {
  if (pc() != addressOf(mgo_restartable_syscall_return) || registers_[REG_RAX] != -EINTR) return;
  if (registers_[REG_RBX] == SYS_close) return;  // The descriptor is gone all the same.
  registers_[REG_RAX] = registers_[REG_RBX];     // The routine keeps the number of the call there.
  registers_[REG_RIP] -= kSyscallLength;
}

void Interrupted::skipSyscall() {
  if (pc() + kSyscallLength != addressOf(mgo_restartable_syscall_return)) return;
  registers_[REG_RAX] = -EINTR;
  registers_[REG_RIP] += kSyscallLength;
}

}  // namespace mgo::cpu
