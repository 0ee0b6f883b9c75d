// What lowering and the passes agree on about mgo's LLVM IR.
#pragma once

#include "codegen/ir/target.h"
#include "llvm/IR/Module.h"

namespace mgo::codegen {

// Every Go pointer is in this address space. It is non-integral, so LLVM never hides one in an integer.
constexpr unsigned kGoAddressSpace = 1;
constexpr uint64_t kWordSize = 8;
constexpr uint64_t kMaxStackObject = 128 << 10;  // Anything larger goes on the heap, as in Go.

// Tracebacks skip a frame whose call is in this column, as they do a wrapper's.
constexpr unsigned kHiddenColumn = UINT16_MAX;

// On a function: the package whose object file defines it.
constexpr llvm::StringLiteral kPackageAttribute = "mgo-package";
// On a call: the callee keeps nothing that it is given. On mgo_alloc: the closure's code, by name.
constexpr llvm::StringLiteral kNoEscapeAttribute = "mgo-noescape";
constexpr llvm::StringLiteral kClosureAttribute = "mgo-closure";
// On a call of runtime.growSlice: it is for the first append of single elements to some local variable.
constexpr llvm::StringLiteral kFirstAppendAttribute = "mgo-first-append";
// On a parameter: the memory that large results are stored in.
constexpr llvm::StringLiteral kResultAttribute = "mgo-result";
// On a type descriptor: the type has no name, so reflect may need to find it by its parts.
constexpr llvm::StringLiteral kTypeLiteralAttribute = "mgo-type-literal";
constexpr llvm::StringLiteral kTypesSection = "mgo_types";  // Lists those descriptors.
constexpr llvm::StringLiteral kMapsSection = "mgo_maps";    // Lists functions that build package-level maps.
// On an alloca: it holds no pointers.
constexpr llvm::StringLiteral kScalarMetadata = "mgo.scalar";
// On a store: it writes an interface's type word, which never points into the heap.
constexpr llvm::StringLiteral kTypeWordMetadata = "mgo.type_word";
// On a loop: it was typed at a prompt, and is to get a poll.
constexpr llvm::StringLiteral kPolledLoop = "mgo.loop.polled";

// Operations that stay opaque calls during optimisation, and are expanded afterwards.
constexpr llvm::StringLiteral kPushDefer = "mgo_push_defer";    // void (ptr record)
constexpr llvm::StringLiteral kPopDefer = "mgo_pop_defer";      // void (ptr record)
constexpr llvm::StringLiteral kMarkResume = "mgo_mark_resume";  // void (ptr point), to fill in an abi::ResumePoint
constexpr llvm::StringLiteral kHideEscape = "mgo_no_escape";    // ptr (ptr)

// Declares one of those, or a function from runtime/abi/entry_points.def. Null if there is none of that name.
llvm::Function* entryPoint(llvm::Module& module, llvm::StringRef name);
// The abi::EntryFlags of an entry point or of a C function that LLVM knows, and zero for anything else.
unsigned entryFlags(const llvm::CallBase& call);
bool isCallTo(const llvm::Value* value, llvm::StringRef name);
// Whether the goroutine may be stopped, or its stack read, during this instruction.
bool isSafepoint(const llvm::Instruction& instruction);

// The name of the code of the closure that this allocation or variable is, or else empty.
llvm::StringRef closureCode(const llvm::Value* object);
// Whether the block leads straight to a call that never returns.
bool endsInPanic(const llvm::BasicBlock* block);

llvm::PointerType* goPointerType(llvm::LLVMContext& context);
bool isGoPointer(const llvm::Type* type);
bool holdsGoPointers(const llvm::Type* type);  // Looks inside vectors and aggregates.

llvm::Value* offsetBy(llvm::IRBuilderBase& builder, llvm::Value* pointer, uint64_t bytes, const llvm::Twine& name = "");
llvm::Value* currentGoroutine(llvm::IRBuilderBase& builder);
// Inline assembly that LLVM may neither remove nor move.
llvm::CallInst* emitAssembly(llvm::IRBuilderBase& builder, llvm::Type* result, llvm::StringRef text,
                             llvm::StringRef constraints, llvm::ArrayRef<llvm::Value*> operands);
// Emits no instruction, but holds `pointer` in a register until all earlier loads and stores are done.
llvm::Value* keepAlive(llvm::IRBuilderBase& builder, llvm::Value* pointer);
// The same scalar, as far as anyone but the optimiser can tell.
llvm::Value* opaque(llvm::IRBuilderBase& builder, llvm::Value* scalar);
llvm::MDNode* rarelyTrue(llvm::LLVMContext& context);

// Constant data that every package may define, and of which the linker keeps one copy.
llvm::GlobalVariable* sharedConstant(llvm::Module& module, const llvm::Twine& name, llvm::Constant* value);
// Ties a table entry to a function or variable: the linker keeps it if, and only if, it keeps that.
llvm::GlobalVariable* addToTable(llvm::GlobalObject& subject, llvm::StringRef section, llvm::Constant* entry);

// The address and length of a table of words, which the linker gathers from all packages.
std::pair<llvm::Value*, llvm::Value*> wordTable(llvm::IRBuilderBase& builder, llvm::StringRef section);

}  // namespace mgo::codegen
