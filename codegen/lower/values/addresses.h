// Pointers that spend a moment as a uintptr, in the ways that `go doc unsafe.Pointer` allows.
//
// The collector cannot see an integer, and LLVM may move a conversion to or from one across any
// call. So wherever Go promises that the object stays alive, the IR goes on using its pointer.
//
// These functions look at the IR of an integer and not at its syntax. Lowering keeps every variable
// in memory, so a ptrtoint that an integer was computed from is always in the same expression.
#pragma once

#include "codegen/ir/conventions.h"
#include "frontend/types/object.h"

namespace mgo::codegen {

// unsafe.Pointer(address). For uintptr(p) + n this is p stepped by n, which LLVM understands and which need not escape.
llvm::Value* pointerAt(llvm::IRBuilderBase& builder, llvm::Value* address);

// The p of uintptr(p), or null for any other integer.
llvm::Value* pointerBehind(llvm::Value* address);

// uintptr(pointer) for a callee that may read and write through it but keeps no copy, as a system call does. The object
// need not escape, since the object stack never moves. The caller must keep it alive.
llvm::Value* lendAddress(llvm::IRBuilderBase& builder, llvm::Value* pointer);

// Whether the field is Data of reflect.SliceHeader or reflect.StringHeader: a uintptr that lies over a pointer.
bool isHeaderData(const types::Type* record, unsigned field);
llvm::Value* loadHeaderData(llvm::IRBuilderBase& builder, llvm::Value* field);
void storeHeaderData(llvm::IRBuilderBase& builder, llvm::Value* field, llvm::Value* address);

// The capacity of a slice that was read through a cast. If the memory was a string's, the word is anything or poison.
llvm::Value* soundCapacity(llvm::IRBuilderBase& builder, llvm::Value* length, llvm::Value* capacity);

}  // namespace mgo::codegen
