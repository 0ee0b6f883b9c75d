// Declares the module's functions.
//
// Which functions a package must define is known only as its code is lowered: a call may need a generic instance, and
// a descriptor needs wrappers for its methods. So asking for a function declares it, and leaves a promise that says
// what its body is to be. lowerPackage keeps the promises, which is why this layer never has to emit code.
#pragma once

#include <deque>
#include <variant>

#include "codegen/ir/input.h"
#include "codegen/ir/layout.h"
#include "codegen/lower/unit/names.h"
#include "codegen/lower/unit/representation.h"

namespace mgo::codegen {

// What a function takes and gives, and what it is called.
struct FunctionSpec {
  std::string symbol;
  std::string tracebackName = symbol;
  const Signature* signature = nullptr;
  const Type* receiver = nullptr;
  bool closure = false;
  bool wrapper = false;   // It only forwards a call, so tracebacks leave it out.
  bool noEscape = false;  // The function values that it calls keep nothing that they are given.
  SourceLoc location = 0;
};

// The kinds of body. Each has an overload of define() in a later layer.
struct SourceBody {
  const Func* function;
  std::vector<const Type*> typeArgs;
};
struct IntrinsicBody : SourceBody {};
struct MethodWrapper {  // Calls a method of its receiver or, if it is a closure, of the value that it captured.
  const Type* receiver;
  Member member;
};
struct ValueAdapter {  // A closure that calls a declared function.
  llvm::Function* target;
};
struct KeyFunction {  // The field Hash or Equal of abi.MapSlots.
  const Type* key;
  bool hashes;
};
using Body = std::variant<SourceBody, IntrinsicBody, MethodWrapper, ValueAdapter, KeyFunction>;

struct PromisedFunction {
  FunctionSpec spec;
  llvm::Function* function;
  Body body;
};
struct PromisedConstant {
  llvm::GlobalVariable* global;
  std::function<llvm::Constant*()> value;
};
using Promises = std::deque<std::variant<PromisedFunction, PromisedConstant>>;

class Functions {
 public:
  Functions(llvm::Module& module, const Input& input, Representations& representations, Names& names,
            Promises& promises)
      : module_(module), input_(input), representations_(representations), names_(names), promises_(promises) {}

  FunctionSpec specOf(const Func* function, TypeList typeArgs);
  llvm::Function* declare(const FunctionSpec& spec);  // Promises nothing.
  llvm::Function* get(const Func* declared, TypeList typeArgs = {});
  // A function that any package may define, and of which the linker keeps one copy.
  llvm::Function* synthesize(const FunctionSpec& spec, Body body);
  llvm::GlobalValue::LinkageTypes sharedLinkage() const;

  // A function that takes `receiver` first and calls its method, which may be promoted or an interface's.
  llvm::Function* method(const Type* receiver, const Member& member);
  llvm::Function* boundMethod(const Type* receiver, const Member& member);  // The code of a method value.
  llvm::GlobalVariable* asValue(llvm::Function* function, const Signature* signature);
  llvm::GlobalVariable* staticClosure(llvm::Function* code);

 private:
  llvm::Function* bodiless(const Func* declared, const FunctionSpec& spec, TypeList typeArgs);
  llvm::Function* borrow(StringRef symbol, FunctionSpec spec);
  FunctionSpec wrapperSpec(const Type* receiver, const Member& member, const std::string& suffix);

  llvm::Module& module_;
  const Input& input_;
  Representations& representations_;
  Names& names_;
  Promises& promises_;
  llvm::DenseMap<const Func*, llvm::Function*> declared_;  // Those that are not generic.
  llvm::DenseMap<const llvm::Function*, std::string> tracebackNames_;
};

// On a function: it is marked //go:norace.
constexpr llvm::StringLiteral kNoRaceAttribute = "mgo-norace";

bool hasDirective(const Func* function, StringRef directive);

}  // namespace mgo::codegen
