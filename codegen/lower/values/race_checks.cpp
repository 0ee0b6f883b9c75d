// With -race, a check stands before each access that the source makes; passes/races.cpp has the rest of its story.
#include "codegen/lower/values/builder.h"
#include "llvm/Analysis/ValueTracking.h"

namespace mgo::codegen {

// These packages synchronise in ways that the detector does not see, and tell it themselves what it is to know.
bool Builder::wantsRaceChecks() const {
  constexpr llvm::StringLiteral kExempt[] = {"runtime.", "sync.", "sync/atomic.", "internal/bytealg."};
  return unit.modes.race && !function->hasFnAttribute(kNoRaceAttribute) &&
         llvm::none_of(kExempt, [&](StringRef prefix) { return StringRef(spec.symbol).starts_with(prefix); });
}

void Builder::checkRange(Access access, llvm::Value* address, llvm::Value* size) {
  if (wantsRaceChecks())
    callEntry(access == Access::kRead ? "mgo_race_read_range" : "mgo_race_write_range", {address, size});
}

// As in Go, a string, a slice or an interface is known by its first word.
void Builder::checkValue(Access access, const Place& place) {
  constexpr size_t kMostChecks = 4;
  if (!wantsRaceChecks() || place.unchecked) return;
  const llvm::Value* object = llvm::getUnderlyingObject(place.address);
  if (isa<llvm::AllocaInst>(object) || object == closure || !closureCode(object).empty()) return;

  llvm::SmallVector<Leaf> parts;
  bool isDataWord = false;
  for (const Leaf& leaf : of(place.type).leaves) {
    if (!isDataWord && leaf.kind != Leaf::Kind::kLength) parts.push_back(leaf);
    isDataWord = leaf.kind == Leaf::Kind::kTypeWord;
  }
  if (parts.size() > kMostChecks) return checkRange(access, place.address, getInt64(of(place.type).size));
  for (const Leaf& part : parts) {
    callEntry(access == Access::kRead ? "mgo_race_read" : "mgo_race_write",
              {offsetBy(*this, place.address, part.offset),
               getInt64(unit.module.getDataLayout().getTypeStoreSize(part.type))});
  }
}

// Package reflect calls these two as well.
void Builder::checkCall(const llvm::Function& callee, ArrayRef<llvm::Value*> operands) {
  if (callee.getName() == "mgo_clear") checkRange(Access::kWrite, operands[0], operands[1]);
  if (callee.getName() != "mgo_move") return;
  checkRange(Access::kRead, operands[1], operands[2]);
  checkRange(Access::kWrite, operands[0], operands[2]);
}

}  // namespace mgo::codegen
