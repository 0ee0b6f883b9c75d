// Lowers one package to an LLVM module: its functions, variables and types, and whatever generic
// instances, wrappers and descriptors they turn out to need.
#pragma once

#include <deque>

#include "codegen/compile.h"
#include "codegen/lower/image.h"
#include "codegen/lower/names.h"
#include "codegen/lower/representation.h"
#include "codegen/lower/source_map.h"
#include "llvm/ADT/StringMap.h"

namespace mgo::codegen {

class FunctionLowering;

// A value of a Go type: its leaves, or the address of a large one.
struct Value {
  const types::Type* type = nullptr;
  llvm::SmallVector<llvm::Value*, 3> leaves;
  bool borrowed = false;  // It is large, and the memory is a variable's, which may yet change.

  llvm::Value* scalar() const { return leaves[0]; }
  llvm::Value* data() const { return leaves[0]; }  // Of a string or a slice.
  llvm::Value* length() const { return leaves[1]; }
  llvm::Value* capacity() const { return leaves.back(); }
  llvm::Value* typeWord() const { return leaves[0]; }  // Of an interface: a descriptor or an itab.
  llvm::Value* dataWord() const { return leaves[1]; }
};
using Values = llvm::SmallVector<Value, 2>;

// What a function takes and gives, and what it is called.
struct FunctionSpec {
  std::string symbol;
  std::string tracebackName = symbol;
  const types::Signature* signature = nullptr;
  const types::Type* receiver = nullptr;
  bool closure = false;
  bool wrapper = false;  // It only forwards a call, so tracebacks leave it out.
  SourceLoc location = 0;
};

bool hasDirective(const types::Func* function, llvm::StringRef directive);

class PackageLowering {
 public:
  PackageLowering(const Input& input, const Options& options, llvm::Module& module);
  void run();

  llvm::Module& module;
  llvm::LLVMContext& context;
  check::Checker& checker;
  types::TypeContext& types;
  const types::Package& package;
  Representations representations;
  Names names;
  SourceMap sourceMap;
  llvm::PointerType* const pointerType;

  const Representation& of(const types::Type* type) { return representations.of(type); }
  const types::Type* basic(types::TypeKind kind) { return types.basic(kind); }
  const types::Object* runtimeObject(llvm::StringRef name) const;
  const types::Object* abiObject(llvm::StringRef name) const;
  uint64_t fieldOffset(const types::Type* type, llvm::StringRef name);

  // functions.cpp
  FunctionSpec specOf(const types::Func* function, types::TypeList typeArgs);
  llvm::Function* function(const types::Func* function, types::TypeList typeArgs = {});
  llvm::Function* declare(const FunctionSpec& spec);
  // Declares a function that any package may define. Unless that is done already, `body` will define it.
  llvm::Function* synthesize(const FunctionSpec& spec, std::function<void(FunctionLowering&)> body);
  llvm::GlobalValue::LinkageTypes sharedLinkage() const;

  // wrappers.cpp
  // A function that takes `receiver` first and calls its method, which may be promoted or an interface's.
  llvm::Function* method(const types::Type* receiver, const types::Member& member);
  llvm::Function* boundMethod(const types::Type* receiver, const types::Member& member);  // A closure's code.
  llvm::Constant* functionValue(llvm::Function* function, const types::Signature* signature);
  llvm::Constant* staticClosure(llvm::Function* code);

  // descriptors.cpp
  llvm::Constant* descriptor(const types::Type* type);
  llvm::Constant* typeWord(const types::Type* interface, const types::Type* dynamic);
  llvm::Constant* mapSlots(const types::Map* type);
  llvm::Constant* layout(const types::Type* type);
  uint64_t kindOf(const types::Type* type);  // As an abi.Kind.
  uint64_t abiConstant(llvm::StringRef name) const;

  // static_data.cpp
  llvm::GlobalVariable* variable(const types::Var* variable);
  llvm::GlobalVariable* newGlobal(llvm::Constant* value, bool constant, const llvm::Twine& name);
  Value constant(const types::Constant& value, const types::Type* type);
  llvm::Constant* stringData(llvm::StringRef text);
  llvm::Constant* embeddedValue(const types::Type* type, const types::EmbeddedFiles& files);
  llvm::Constant* zeros(uint64_t size);              // Read-only.
  llvm::Constant* constantData(const Value& value);  // Read-only; null unless all its leaves are constants.
  Image image(const types::Type* type) { return {module.getDataLayout(), of(type).memory}; }

 private:
  class Record;

  void lowerInitializer();
  void lowerProgramEntry();
  llvm::Function* bodiless(const types::Func* function, const FunctionSpec& spec, types::TypeList typeArgs);
  llvm::Function* borrow(llvm::StringRef symbol, FunctionSpec spec);
  const types::Package& dependency(llvm::StringRef path) const;

  const types::Package* owner(const types::Type* type) const;
  llvm::Constant* describe(const types::Type* type);
  uint32_t hashOf(const types::Type* type);
  uint64_t pointerBytes(const types::Type* type);
  llvm::Constant* keyFunction(llvm::StringRef field, const types::Type* key);
  llvm::Constant* describeExtra(const types::Type* type);
  void describeFields(Record& record, const types::Struct* type);
  llvm::Constant* methodKey(llvm::StringRef name, const types::Package* package, const types::Type* signature);
  llvm::Function* interfaceMethod(const types::Type* dynamic, const types::Member& member);
  llvm::Constant* lazyConstant(const std::string& name, const types::Package* owner,
                               std::function<llvm::Constant*()> value);

  const Input& input_;
  std::deque<std::function<void()>> pending_;                        // Definitions that have been promised.
  llvm::DenseMap<const types::Object*, llvm::Function*> functions_;  // Those that are not generic.
  llvm::DenseMap<const llvm::Function*, std::string> tracebackNames_;
  llvm::StringMap<llvm::Constant*> strings_;
  llvm::DenseMap<llvm::Constant*, llvm::Constant*> constants_;  // Globals, by their contents.
};

}  // namespace mgo::codegen
