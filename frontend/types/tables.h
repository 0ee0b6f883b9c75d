// The private state of a TypeContext: the types themselves, and the answers that it remembers.
#pragma once

#include <deque>
#include <tuple>

#include "frontend/types/context.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

namespace mgo::types {

struct TypeContext::Layout {
  int64_t size = 0;
  int64_t align = 1;
  std::vector<int64_t> offsets;
  bool comparable = true;
  bool holdsInterface = false;
  llvm::SmallVector<const TypeParam*, 1> heldParams;
};

struct TypeContext::Tables {
  // A deque never moves its elements, so pointers into these stay good.
  std::tuple<std::deque<Array>, std::deque<Slice>, std::deque<Struct>, std::deque<Pointer>, std::deque<Signature>,
             std::deque<Interface>, std::deque<Map>, std::deque<Chan>, std::deque<Tuple>, std::deque<Named>,
             std::deque<TypeParam>, std::deque<Layout>, std::deque<Selection>, std::deque<std::vector<Member>>>
      storage;

  template <typename T>
  T* make() {
    return &std::get<std::deque<T>>(storage).emplace_back();
  }

  // A type's key is its kind, followed by whatever decides its identity.
  llvm::DenseMap<llvm::ArrayRef<uintptr_t>, const Type*> interned;
  llvm::BumpPtrAllocator keys;
  llvm::DenseSet<llvm::StringRef> strings;

  llvm::DenseMap<std::pair<const Type*, const Tuple*>, const Type*> substituted;  // By parameters, then arguments.
  using Selector = std::tuple<const Type*, llvm::StringRef, const Package*>;
  llvm::DenseMap<Selector, const Selection*> selections;
  llvm::DenseMap<Selector, std::pair<Member::Kind, unsigned>> ownMembers;
  llvm::DenseSet<const Type*> indexed;  // The types whose own members are in that table.
  llvm::DenseMap<const Type*, const std::vector<Member>*> methodSets;
  llvm::DenseMap<const Type*, const Layout*> layouts;
  llvm::DenseSet<const TypeParam*> comparing;  // Those that the outermost isComparable() has come to.
};

}  // namespace mgo::types
