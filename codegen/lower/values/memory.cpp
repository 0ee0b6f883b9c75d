// Allocation, and loading and storing values.
#include "codegen/lower/values/addresses.h"
#include "codegen/lower/values/builder.h"
#include "llvm/IR/MDBuilder.h"

namespace mgo::codegen {

// Memory without pointers is accessed as unaligned. A Go program may cast any address to a pointer to numbers, and if
// LLVM were told that it is aligned, it would assume that the low bits are zero.
static llvm::Align accessAlign(const Representation& value, uint64_t offset = 0) {
  return value.pointers ? llvm::commonAlignment(value.align, offset) : llvm::Align(1);
}

Place Builder::temporary(const Type* type, const llvm::Twine& name) {
  const Representation& value = of(type);
  if (value.size > kMaxStackObject) return allocate(type, name);
  llvm::Type* memory =
      value.leaves.size() == 1 && !isBoolean(type) && value.align == value.size ? value.leaves[0].type : value.memory;
  auto* slot = new llvm::AllocaInst(memory, kGoAddressSpace, nullptr, value.align, name, allocasEnd_->getIterator());
  if (!value.pointers) slot->setMetadata(kScalarMetadata, llvm::MDNode::get(unit.context, {}));
  if (value.pointers) CreateLifetimeStart(slot);
  return {slot, type};
}

Place Builder::allocate(const Type* type, const llvm::Twine& name) {
  if (of(type).size == 0) return {unit.data.zeroSized(), type};
  llvm::CallInst* call = callEntry("mgo_alloc", {getInt64(of(type).size), unit.layout(type)});
  call->setName(name);
  return {call, type};
}

llvm::Value* Builder::allocateArray(const Type* element, llvm::Value* count) {
  llvm::Value* size = CreateNUWMul(count, getInt64(of(element).size));
  llvm::Value* array = callEntry("mgo_alloc", {size, unit.layout(element)});
  // Whoever writes `_ = make([]byte, 1<<20)` wants to give the collector work, and LLVM would drop it.
  if (const auto* bytes = llvm::dyn_cast<llvm::ConstantInt>(size); bytes && bytes->getZExtValue() > kMaxStackObject)
    keepAlive(*this, array);
  return array;
}

Place Builder::field(const Place& record, unsigned index) {
  const auto* type = as<Struct>(record.type);
  const Field& field = type->fields[index];
  return {offsetBy(*this, record.address, unit.types.offsetOf(type, index), field.name), field.type};
}

Place Builder::field(const Place& record, StringRef name) { return field(record, fieldIndex(record.type, name)); }

Place Builder::element(llvm::Value* data, const Type* type, llvm::Value* index) {
  llvm::Type* stride = llvm::ArrayType::get(getInt8Ty(), of(type).size);
  auto flags = llvm::GEPNoWrapFlags::inBounds() | llvm::GEPNoWrapFlags::noUnsignedWrap();
  return {CreateGEP(stride, data, index, "element", flags), type};
}

Place Builder::element(const Value& sequence, llvm::Value* index) {
  bool text = isString(sequence.type);
  Place place = element(sequence.data(), text ? basic(TypeKind::kUint8) : elementOf(sequence.type), index);
  place.unchecked = text;
  return place;
}

Value Builder::load(const Place& place) {
  if (place.headerData) return {place.type, {loadHeaderData(*this, place.address)}};
  const Representation& value = of(place.type);
  if (value.large) return {place.type, {place.address}, /*borrowed=*/true};
  checkValue(Access::kRead, place);
  Value result{place.type, {}};
  for (const Leaf& leaf : value.leaves) {
    bool isBool = leaf.type->isIntegerTy(1);
    llvm::LoadInst* scalar =
        CreateAlignedLoad(isBool ? getInt8Ty() : leaf.type, offsetBy(*this, place.address, leaf.offset),
                          accessAlign(value, leaf.offset), leaf.suffix);
    if (leaf.kind == Leaf::Kind::kLength && !isa<llvm::AllocaInst>(place.address)) {
      auto range = llvm::MDBuilder(unit.context).createRange(llvm::APInt(64, 0), llvm::APInt::getSignedMinValue(64));
      scalar->setMetadata(llvm::LLVMContext::MD_range, range);
    }
    result.leaves.push_back(isBool ? CreateTrunc(scalar, leaf.type, "", /*IsNUW=*/true) : scalar);
  }
  return result;
}

Value Builder::take(const Place& place) { return {place.type, load(place).leaves}; }

void Builder::store(const Place& place, const Value& value) {
  if (place.headerData) return storeHeaderData(*this, place.address, value.scalar());
  const Representation& stored = of(place.type);
  if (stored.large) {
    llvm::Value* size = getInt64(stored.size);
    if (!value.scalar())
      clear(place.address, place.type, size, /*fresh=*/isa<llvm::AllocaInst>(place.address));
    else if (value.scalar() != place.address)
      move(place.address, value.scalar(), place.type, size);
    return;
  }
  checkValue(Access::kWrite, place);
  for (auto [leaf, scalar] : llvm::zip_equal(stored.leaves, value.leaves)) storeLeaf(place, leaf, scalar);
}

void Builder::storeLeaf(const Place& place, const Leaf& leaf, llvm::Value* scalar) {
  llvm::Value* widened = leaf.type->isIntegerTy(1) ? CreateZExt(scalar, getInt8Ty()) : scalar;
  llvm::StoreInst* store = CreateAlignedStore(widened, offsetBy(*this, place.address, leaf.offset),
                                              accessAlign(of(place.type), leaf.offset));
  if (isa<llvm::AllocaInst>(place.address)) return;
  // A package-level variable keeps its object alive even if the program never reads it.
  store->setVolatile(leaf.kind == Leaf::Kind::kPointer &&
                     isa<llvm::GlobalValue>(place.address->stripInBoundsOffsets()));
  if (leaf.kind == Leaf::Kind::kTypeWord) store->setMetadata(kTypeWordMetadata, llvm::MDNode::get(unit.context, {}));
}

Place Builder::spill(const Value& value) {
  if (of(value.type).large && value.scalar()) return {value.scalar(), value.type};
  Place place = temporary(value.type);
  store(place, value);
  return place;
}

// The zero of a large type has no address, so it can only be stored, spilled or made stable.
Value Builder::zero(const Type* type) {
  if (of(type).large) return {type, {nullptr}, /*borrowed=*/true};
  Value result{type, {}};
  for (const Leaf& leaf : of(type).leaves) result.leaves.push_back(llvm::Constant::getNullValue(leaf.type));
  return result;
}

// Copies a borrowed value, so that later assignments cannot change it, and a callee may.
Value Builder::stable(Value value) {
  if (!value.borrowed) return value;
  Place copy = temporary(value.type);
  store(copy, value);
  return {value.type, {copy.address}};
}

// Overwriting a pointer takes a write barrier, unless the memory is `fresh` and so holds none yet.
void Builder::clear(llvm::Value* address, const Type* element, llvm::Value* size, bool fresh) {
  if (of(element).pointers && !fresh) {
    callEntry("mgo_clear", {address, size, unit.layout(element)});
  } else {
    checkRange(Access::kWrite, address, size);
    CreateMemSet(address, getInt8(0), size, accessAlign(of(element)));
  }
}

void Builder::move(llvm::Value* to, llvm::Value* from, const Type* element, llvm::Value* size) {
  if (of(element).pointers) {
    callEntry("mgo_move", {to, from, size, unit.layout(element)});
  } else {
    checkRange(Access::kRead, from, size);
    checkRange(Access::kWrite, to, size);
    CreateMemMove(to, accessAlign(of(element)), from, accessAlign(of(element)), size);
  }
}

}  // namespace mgo::codegen
