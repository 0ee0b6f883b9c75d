// Follows a pointer forwards through a function, to learn where it can end up.
//
// The walk keeps two counts. `loads` is how often the original pointer has been dereferenced: what
// a parameter points to may escape while the parameter does not. `wraps` is how many local objects
// it has been stored into on the way, so a value with one wrap points to memory that holds it. A
// load takes off a wrap if there is one. Objects are not told apart by field, except closures.
#pragma once

#include <optional>

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace mgo::codegen {

struct Reach {
  static constexpr unsigned kMany = 3;  // Both counts stop here. So many wraps never come off.
  unsigned loads = 0;
  unsigned wraps = 0;

  bool operator==(const Reach&) const = default;
  // The more dangerous of two.
  Reach merged(Reach other) const { return {std::min(loads, other.loads), std::max(wraps, other.wraps)}; }
};

// What a function does with a pointer that it is given. It is kept as an attribute of the
// parameter, so it follows the function into other packages.
struct Leaks {
  std::optional<unsigned> heap;  // After so many loads, or more, it may be anywhere.
  std::optional<Reach> result;

  bool operator==(const Leaks&) const = default;
  std::string encode() const;
  static Leaks decode(llvm::StringRef text);
};
constexpr llvm::StringLiteral kLeaksAttribute = "mgo-leaks";
// On a closure's code: for each word of the closure, Leaks::heap as a digit, or '-' for none.
constexpr llvm::StringLiteral kCapturesAttribute = "mgo-captures";

class PointerFlow {
 public:
  // For an object, only its own address is of interest: what is stored in it has a flow of its own.
  explicit PointerFlow(llvm::Value* source, bool isObject);

  // The walk follows the pointer into a new object as into a variable. But the collector never goes from the heap to
  // the object stack, so the pointer leaks after all if such an object, not being `movable`, stays on the heap.
  void leakThroughHeap(llvm::function_ref<bool(const llvm::Value*)> movable = nullptr);

  Leaks leaks;
  const llvm::Instruction* escape = nullptr;  // Where it first leaked, and how.
  llvm::StringRef reason;
  llvm::SmallMapVector<llvm::Value*, Reach, 8> holders;  // Every value that leads to the source.

 private:
  void add(llvm::Value* holder, Reach reach);
  void leak(unsigned loads, const llvm::Instruction* where, llvm::StringRef why);
  void giveBack(Reach reach, const llvm::Instruction* where);
  void follow(llvm::Use& use, Reach reach);
  void followCall(llvm::CallInst& call, llvm::Use& use, Reach reach);
  void storeInto(llvm::Value* address, Reach reach, const llvm::Instruction* where);

  bool isObject_;
  llvm::SmallVector<llvm::Value*> work_;
};

}  // namespace mgo::codegen
