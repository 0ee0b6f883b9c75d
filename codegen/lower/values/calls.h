// Calls of Go functions, the checks that call the runtime when they fail, and closures.
#pragma once

#include "codegen/lower/values/builder.h"
#include "codegen/lower/values/runtime_calls.h"  // Made by tools/contract from the declarations in stdlib/runtime.

namespace mgo::codegen {

// A call whose operands have been evaluated.
struct Call {
  const Signature* signature = nullptr;
  llvm::Value* code = nullptr;     // Null if it is still to be read from the closure.
  llvm::Value* closure = nullptr;  // Null for a declared function or a method.
  Values arguments;                // With the receiver, if there is one.
  bool keepsFrame = false;         // It is never inlined.
  Values kept = {};  // Pointers among the arguments that were converted to uintptr, and must outlast the call.
};

Values makeCall(Builder& ir, Call call);
// As in callRuntime(ir, runtime::chanClose(channel)). A function on maps is instantiated for the type `map`.
Values callRuntime(Builder& ir, const runtime::Call& call, const Type* map = nullptr);
void panicIf(Builder& ir, llvm::Value* condition, const runtime::Call& panic);
void checkNotNil(Builder& ir, llvm::Value* pointer);
// `kind` chooses the message, and is one of the constants go::kBounds*.
void checkBounds(Builder& ir, llvm::Value* outside, int kind, const Value& index, llvm::Value* limit);

Place dereference(Builder& ir, const Value& pointer);
Place follow(Builder& ir, Place base, ArrayRef<unsigned> path);  // Of field indices, through pointers.
Value receiverFor(Builder& ir, Place base, const Member& member);
Call bindMethod(Builder& ir, Place base, const Member& member);  // With the receiver as its only argument so far.
llvm::Value* loadItabWord(Builder& ir, llvm::Value* itab, StringRef field, uint64_t index, llvm::Type* type);

// A closure is its code's address followed by the values that it captured.
llvm::Value* makeClosure(Builder& ir, llvm::Function* code, const Values& captures);
Values captured(Builder& ir, TypeList list);  // Reads them back, inside that code.
// Makes a closure whose code `body` emits. Returns a call of it, as yet without arguments.
using ClosureBody = function_ref<void(Builder& inner, const Values& captures)>;
Call buildClosure(Builder& ir, const FunctionSpec& spec, const Values& captures, ClosureBody body);

// The bodies that only adapt a call.
void define(Builder& ir, const MethodWrapper& body);
void define(Builder& ir, const ValueAdapter& body);

}  // namespace mgo::codegen
