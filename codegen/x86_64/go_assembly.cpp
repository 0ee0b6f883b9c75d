#include "codegen/assembly/target.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen::target {

using llvm::ArrayRef;
using llvm::raw_ostream;

namespace {

using Registers = ArrayRef<const char*>;

// Where preserve_none has integers, and how many floats it has in xmm0 and up.
constexpr const char* kArguments[] = {"r12", "r13", "r14", "r15", "rdi", "rsi", "rdx", "rcx", "r8", "r9", "r11", "rax"};
constexpr const char* kResults[] = {"rax", "rdx", "rcx"};
constexpr size_t kFloatArguments = 8;
constexpr size_t kFloatResults = 2;
// Where ABIInternal has both.
constexpr const char* kInternal[] = {"rax", "rbx", "rcx", "rdi", "rsi", "r8", "r9", "r10", "r11"};

constexpr uint64_t kWord = 8;

bool fits(const FramePart& part, size_t integers, size_t floats) {
  size_t floating = llvm::count_if(part.scalars, [](const FramePart::Scalar& scalar) { return scalar.floating; });
  return floating <= floats && part.scalars.size() - floating <= integers;
}

// Every store is of a whole word. The next one overwrites the excess, or else the frame has room for it.
void store(raw_ostream& out, const FramePart& part, Registers integers) {
  unsigned floats = 0;
  for (const FramePart::Scalar& scalar : part.scalars) {
    scalar.floating ? out << "movq %xmm" << floats++ : out << "movq %" << integers.consume_front();
    out << ", " << scalar.offset << "(%rsp)\n";
  }
}

// A load is no wider than the store before it, which could otherwise not be forwarded.
void load(raw_ostream& out, const FramePart& part, Registers integers) {
  unsigned floats = 0;
  for (const FramePart::Scalar& scalar : part.scalars) {
    constexpr const char* kLoads[] = {"movzbq", "movzwq", "movslq", "movq"};
    out << (!scalar.floating ? kLoads[llvm::Log2_64(scalar.size)] : scalar.size == kWord ? "movq" : "movd");
    out << " " << scalar.offset << "(%rsp), %";
    scalar.floating ? out << "xmm" << floats++ << "\n" : out << integers.consume_front() << "\n";
  }
}

void copyBytes(raw_ostream& out, uint64_t size) { out << "movl $$" << size << ", %ecx\nrep movsb\n"; }

void writeBytes(raw_ostream& out, llvm::StringRef bytes) {
  out << ".ascii \"";
  for (uint8_t byte : bytes) out << llvm::format("\\%03o", byte);
  out << "\"\n";
}

}  // namespace

// One register is kept for the address of the results.
bool argumentsFitRegisters(const FramePart& arguments) {
  return fits(arguments, std::size(kArguments) - 1, kFloatArguments);
}

bool resultsFitRegisters(const FramePart& results) { return fits(results, std::size(kResults), kFloatResults); }

uint64_t stackToMap(const AssemblySymbols& symbols) {
  uint64_t bytes = 0;
  bool callsKernel = false;
  for (const AssemblySymbol& symbol : llvm::make_second_range(symbols)) {
    bytes += symbol.frameSize + kWord;
    callsKernel |=
        llvm::any_of(symbol.instructions, [](auto& instruction) { return instruction.mnemonic == "SYSCALL"; });
  }
  return callsKernel ? bytes : 0;
}

// The assembly may change rbp, so the thread is told where the frame is, and the thunk finds its way by rsp.
std::string thunkText(const FramePart& arguments, const FramePart& results, bool takesRegisters, uint64_t stackToMap) {
  uint64_t spare = llvm::alignTo(results.offset + results.size, kWord) + kWord;
  uint64_t size = spare + kWord;
  Registers integers = kArguments;
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "pushq %rbp\nmovq %rsp, %rbp\n";
  out << "movq %rbp, %gs:" << offsetof(abi::ThreadState, assemblyFrame) << "\n";
  out << "subq $$" << size << ", %rsp\n";
  if (stackToMap != 0) out << "cmpb $$0, -" << stackToMap << "(%rsp)\n";
  if (results.byAddress) out << "movq %" << integers.consume_front() << ", " << spare << "(%rsp)\n";
  if (arguments.byAddress) {
    out << "movq %" << integers.front() << ", %rsi\nmovq %rsp, %rdi\n";
    copyBytes(out, arguments.size);
  } else {
    store(out, arguments, integers);
  }

  if (takesRegisters) load(out, arguments, kInternal);
  out << "xorps %xmm15, %xmm15\n";  // Only ABIInternal promises this, but other assembly counts on it too.
  out << "callq ${0:c}\n";
  if (takesRegisters) store(out, results, kInternal);

  if (results.byAddress) {
    out << "movq " << spare << "(%rsp), %rdi\nleaq " << results.offset << "(%rsp), %rsi\n";
    copyBytes(out, results.size);
  } else {
    load(out, results, kResults);
  }
  out << "addq $$" << size << ", %rsp\npopq %rbp\n";
  out << "cmpb $$0, %gs:" << offsetof(abi::ThreadState, preemptAfterAssembly) << "\n";
  out << "jne mgo_preempt_after_assembly\nretq";
  return text;
}

std::string callbackText() { return "movl $$${0:c}, %eax\njmp mgo_call_from_assembly"; }

std::string jumpText() { return "jmp ${0:c}"; }

// The test ends with the function's first JLS, and a short jump now leaps over it.
void removeStackCheck(AssemblySymbol& function) {
  auto growsStack = [](const Relocation& relocation) { return relocation.target.starts_with("runtime.morestack"); };
  auto branch = llvm::find_if(function.instructions, [](auto& instruction) { return instruction.mnemonic == "JLS"; });
  if (llvm::none_of(function.relocations, growsStack) || function.instructions.end() - branch < 2) return;
  constexpr char kShortJump = '\xeb';
  uint64_t end = branch[1].offset;
  function.bytes.replace(0, 2, {kShortJump, static_cast<char>(end - 2)});
  std::erase_if(function.relocations, [&](const Relocation& r) { return r.offset < end || growsStack(r); });
}

// In Go 1.26 the id is 152 bytes into a G.
bool returnsGoroutineId(const AssemblySymbol& function) {
  std::string text;
  for (const auto& each : function.instructions) {
    if (each.mnemonic != "TEXT" && each.mnemonic != "FUNCDATA") text += each.mnemonic + " " + each.operands + ";";
  }
  return llvm::Regex(R"(^MOVQ \(TLS\), ([A-Z0-9]+);MOVQ 152\(\1\), ([A-Z0-9]+);MOVQ \2, [^;]+\+8\(FP\);RET ;$)")
      .match(text);
}

std::string functionText(const AssemblySymbol& function) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::StringRef bytes = function.bytes;
  uint64_t done = 0;
  for (auto [i, relocation] : llvm::enumerate(function.relocations)) {
    writeBytes(out, bytes.slice(done, relocation.offset));
    out << "." << relocation.size << "byte ${" << i << ":c} + " << relocation.addend;
    if (relocation.kind == Relocation::Kind::kRelative) out << " - . - " << relocation.size;
    out << "\n";
    done = relocation.offset + relocation.size;
  }
  writeBytes(out, bytes.substr(done));
  return text;
}

}  // namespace mgo::codegen::target
