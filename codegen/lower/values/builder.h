// One LLVM function under construction: LLVM's IRBuilder, taught about Go's values and memory.
#pragma once

#include "codegen/lower/unit/unit.h"

namespace mgo::codegen {

using Block = llvm::BasicBlock;
using Emitter = function_ref<void()>;

// Memory that holds a value.
struct Place {
  llvm::Value* address = nullptr;
  const Type* type = nullptr;
  bool headerData = false;  // See isHeaderData.
  bool unchecked = false;   // By the race detector: it never changes, or is part of a map, which is checked as a whole.
};
inline Place uncheckedPlace(llvm::Value* address, const Type* type) { return {address, type, false, true}; }

// A Value whose C++ type tells its Go type, so that it cannot be passed where the runtime expects one of another kind.
template <TypeKind Kind>
struct Scalar : Value {
  Scalar(Value value) : Value(std::move(value)) {}  // NOLINT(google-explicit-constructor)
  template <TypeKind Other>
  Scalar(const Scalar<Other>&) = delete;
};
using IntegerValue = Scalar<TypeKind::kInt>;
using BooleanValue = Scalar<TypeKind::kBool>;
using PointerValue = Scalar<TypeKind::kUnsafePointer>;

class Builder : public llvm::IRBuilder<> {
 public:
  // Starts the body of `function`, or else of the function that `spec` declares. The destructor ends it.
  Builder(Unit& unit, const FunctionSpec& spec, llvm::Function* function = nullptr);
  ~Builder();

  Unit& unit;
  const FunctionSpec spec;
  llvm::Function* const function;
  Values arguments;                // With the receiver, if there is one.
  llvm::Value* closure = nullptr;  // Its own, if it is the code of one.
  llvm::DIScope* scope = nullptr;  // Of new instructions, for a debugger.

  const Representation& of(const Type* type) { return unit.of(type); }
  const Type* basic(TypeKind kind) { return unit.types.basic(kind); }
  IntegerValue integer(llvm::Value* value) { return Value{basic(TypeKind::kInt), {value}}; }
  IntegerValue integer(uint64_t value) { return integer(getInt64(value)); }
  BooleanValue boolean(llvm::Value* value) { return Value{basic(TypeKind::kBool), {value}}; }
  BooleanValue boolean(bool value) { return boolean(getInt1(value)); }
  PointerValue pointer(llvm::Value* value) { return Value{basic(TypeKind::kUnsafePointer), {value}}; }
  llvm::Constant* nil() const { return llvm::ConstantPointerNull::get(unit.pointerType); }
  Value string(StringRef text);
  Value asSlice(const Place& array, const Type* type = nullptr);  // array[:], which may be given a named type.

  // Control flow, in builder.cpp.
  Block* newBlock(const llvm::Twine& name) { return Block::Create(unit.context, name, function); }
  void enter(Block* block);
  void ifThen(llvm::Value* condition, const llvm::Twine& name, Emitter then);
  Value choose(llvm::Value* condition, function_ref<Value()> then, const Value& otherwise, bool rare = false);
  void countUpTo(llvm::Value* count, function_ref<void(llvm::Value*)> body);
  llvm::CallInst* emitCall(llvm::FunctionCallee callee, ArrayRef<llvm::Value*> operands);
  llvm::CallInst* callEntry(StringRef name, ArrayRef<llvm::Value*> operands);  // Of the C++ runtime.
  void finish(const Values& results);                                          // Returns from the function.
  void hideFrame();  // Tracebacks skip this function while it makes the calls that follow.

  // Memory, in memory.cpp.
  Place temporary(const Type* type, const llvm::Twine& name = "tmp");  // Starts as garbage.
  Place allocate(const Type* type, const llvm::Twine& name = "new");   // Starts as zero.
  llvm::Value* allocateArray(const Type* element, llvm::Value* count);
  Place field(const Place& record, unsigned index);
  Place field(const Place& record, StringRef name);
  Place element(llvm::Value* data, const Type* type, llvm::Value* index);
  Place element(const Value& sequence, llvm::Value* index);  // Of a string or a slice.
  Value load(const Place& place);
  Value take(const Place& place);  // Loads from a temporary that is not written again.
  void store(const Place& place, const Value& value);
  void storeLeaf(const Place& place, const Leaf& leaf, llvm::Value* scalar);
  Place spill(const Value& value);
  Value zero(const Type* type);
  Value stable(Value value);
  void clear(llvm::Value* address, const Type* element, llvm::Value* size, bool fresh);
  void move(llvm::Value* to, llvm::Value* from, const Type* element, llvm::Value* size);

  // For the race detector, in race_checks.cpp. Loads, stores and copies check themselves.
  enum class Access : uint8_t { kRead, kWrite };
  void checkValue(Access access, const Place& place);
  void checkRange(Access access, llvm::Value* address, llvm::Value* size);

 private:
  bool wantsRaceChecks() const;
  void checkCall(const llvm::Function& callee, ArrayRef<llvm::Value*> operands);

  llvm::Value* resultAddress_ = nullptr;
  llvm::Instruction* allocasEnd_ = nullptr;
};

// Sets the source position of new instructions until the end of a scope.
class At {
 public:
  At(Builder& ir, SourceLoc location) : ir_(ir), outer_(ir.getCurrentDebugLocation()) {
    ir.SetCurrentDebugLocation(ir.unit.sourceMap.location(ir.scope, location));
  }
  ~At() { ir_.SetCurrentDebugLocation(outer_); }

 private:
  Builder& ir_;
  llvm::DebugLoc outer_;
};

}  // namespace mgo::codegen
