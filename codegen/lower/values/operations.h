// What Go's operators, conversions and built-in functions do to values of each type. None of these has any state. Each
// group is defined in the file that its comment names.
#pragma once

#include "codegen/lower/values/calls.h"

namespace mgo::codegen {

// conversions.cpp
Value convert(Builder& ir, Value value, const Type* to);
bool isBytes(const Type* type);

// operators.cpp and equality.cpp. The count of a shift must have been widened to 64 bits.
Value arithmetic(Builder& ir, ast::Op op, const Value& left, const Value& right);
llvm::Value* compare(Builder& ir, ast::Op op, const Value& left, const Value& right);
llvm::Value* isEqual(Builder& ir, Value left, Value right);

// interfaces.cpp
Value toInterface(Builder& ir, const Value& value, const Type* interface);
llvm::Value* dynamicType(Builder& ir, const Value& interface);
std::pair<llvm::Value*, llvm::Value*> testType(Builder& ir, llvm::Value* dynamicType, const Type* type);
Value narrow(Builder& ir, const Value& interface, const Type* type, llvm::Value* typeWord);
Values assertType(Builder& ir, const Value& interface, const Type* type, bool twoValues);

// containers.cpp
Value makeSlice(Builder& ir, const Type* type, ArrayRef<Value> elements);
llvm::Value* lengthOf(Builder& ir, const Value& value, bool capacity);
// If the result goes back to `home`, where the slice came from, then only its length is stored unless it grows.
struct Append {
  bool spread = false;  // As in append(x, y...).
  bool first = false;   // See kFirstAppendAttribute.
  const Place* home = nullptr;
};
Value appendTo(Builder& ir, const Type* type, const Values& operands, Append how);
Values lookUpKey(Builder& ir, const Value& map, const Value& key);  // The element, and whether it was found.
Place insertKey(Builder& ir, const Value& map, const Value& key);
Values receive(Builder& ir, const Value& channel, bool wantValue = true);  // The value, and whether it was sent.
Values commaOk(Builder& ir, llvm::Value* ok, const Type* type, function_ref<Value()> value);

// builtins.cpp. The built-in functions that need only their operands. The caller gives the result its type.
Values applyBuiltin(Builder& ir, BuiltinId id, const Values& operands);

// The bodies that have no source: equality.cpp and intrinsics.cpp.
void define(Builder& ir, const KeyFunction& body);
void define(Builder& ir, const IntrinsicBody& body);

}  // namespace mgo::codegen
