// Variables, allocation, and loading and storing values.
#include "codegen/lower/addresses.h"
#include "codegen/lower/function.h"
#include "llvm/IR/MDBuilder.h"

namespace mgo::codegen {

using namespace types;

namespace {

// Go lets a program cast any address to a pointer to numbers, and LLVM would take the low bits of that for zero.
llvm::Align accessAlign(const Representation& value, uint64_t offset = 0) {
  return value.pointers ? llvm::commonAlignment(value.align, offset) : llvm::Align(1);
}

}  // namespace

// A boxed variable starts as zero. Any other starts as garbage.
Place FunctionLowering::declare(const Var* variable, bool forceBox) {
  const Type* type = concrete(variable->type);
  const VariableUses& uses = instance_.uses;
  bool shared = uses.captured.contains(variable) && (uses.reassigned.contains(variable) || of(type).large);
  bool boxed = forceBox || shared || uses.addressed.contains(variable);
  Place place = boxed ? allocate(type, variable->name) : temporary(type, variable->name + ".var");
  variables_[variable] = {place.address, boxed};
  describeVariable(variable);
  return placeOf(variable);
}

void FunctionLowering::describeVariable(const Var* variable) {
  unsigned number = llvm::is_contained(params_, variable) ? llvm::find(params_, variable) - params_.begin() + 1 : 0;
  scope_ = package_.sourceMap.addVariable(builder, scope_, variable, concrete(variable->type),
                                          variables_.at(variable).address, number);
}

Place FunctionLowering::placeOf(const Var* variable) {
  // As in Go, a package's variables of size zero have the same address as new ones.
  if (variable->packageLevel && of(variable->type).size == 0) return allocate(variable->type);
  if (variable->packageLevel) return {package_.variable(variable), variable->type};
  return {variables_.at(variable).address, concrete(variable->type)};
}

// For those who read the IR, where the value will outlast its variable.
void FunctionLowering::nameAfter(const Var* variable, const Value& value) {
  for (auto [leaf, scalar] : llvm::zip(of(value.type).leaves, value.leaves)) {
    if (llvm::isa<llvm::Constant, llvm::AllocaInst>(scalar)) continue;
    scalar->setName(variable->name + (leaf.suffix.empty() ? "" : ".") + leaf.suffix);
  }
}

const Var* FunctionLowering::hiddenVariable(llvm::StringRef name, const Type* type) {
  Var& variable = hiddenVariables_.emplace_back();
  variable.name = name;
  variable.type = type;
  return &variable;
}

Place FunctionLowering::temporary(const Type* type, const llvm::Twine& name) {
  const Representation& value = of(type);
  if (value.size > kMaxStackObject) return allocate(type, name);
  llvm::Type* memory =
      value.leaves.size() == 1 && !isBoolean(type) && value.align == value.size ? value.leaves[0].type : value.memory;
  auto* slot = new llvm::AllocaInst(memory, kGoAddressSpace, nullptr, value.align, name, allocasEnd_->getIterator());
  if (!value.pointers) slot->setMetadata(kScalarMetadata, llvm::MDNode::get(package_.context, {}));
  if (value.pointers) builder.CreateLifetimeStart(slot);
  return {slot, type};
}

Place FunctionLowering::allocate(const Type* type, const llvm::Twine& name) {
  if (of(type).size == 0) return {package_.zeros(0), type};
  llvm::CallInst* call = callEntry("mgo_alloc", {builder.getInt64(of(type).size), package_.layout(type)});
  call->setName(name);
  return {call, type};
}

llvm::Value* FunctionLowering::allocateArray(const Type* element, llvm::Value* count) {
  llvm::Value* size = builder.CreateNUWMul(count, builder.getInt64(of(element).size));
  llvm::Value* array = callEntry("mgo_alloc", {size, package_.layout(element)});
  // Whoever writes `_ = make([]byte, 1<<20)` wants to give the collector work, and LLVM would drop it.
  if (const auto* bytes = llvm::dyn_cast<llvm::ConstantInt>(size); bytes && bytes->getZExtValue() > kMaxStackObject)
    keepAlive(builder, array);
  return array;
}

Place FunctionLowering::field(const Place& record, unsigned index) {
  const auto* type = as<Struct>(record.type);
  const Field& field = type->fields[index];
  return {offsetBy(builder, record.address, types_.offsetOf(type, index), field.name), field.type};
}

Place FunctionLowering::field(const Place& record, llvm::StringRef name) {
  const auto& fields = as<Struct>(record.type)->fields;
  auto found = llvm::find_if(fields, [&](const Field& field) { return field.name == name; });
  if (found == fields.end()) llvm::reportFatalInternalError("the library lacks the field " + name);
  return field(record, found - fields.begin());
}

Place FunctionLowering::element(llvm::Value* data, const Type* type, llvm::Value* index) {
  llvm::Type* stride = llvm::ArrayType::get(builder.getInt8Ty(), of(type).size);
  auto flags = llvm::GEPNoWrapFlags::inBounds() | llvm::GEPNoWrapFlags::noUnsignedWrap();
  return {builder.CreateGEP(stride, data, index, "element", flags), type};
}

Place FunctionLowering::dereference(const Value& pointer) {
  checkNotNil(pointer.scalar());
  return {pointer.scalar(), elementOf(pointer.type)};
}

Value FunctionLowering::load(const Place& place) {
  if (place.headerData) return {place.type, {loadHeaderData(builder, place.address)}};
  const Representation& value = of(place.type);
  if (value.large) return {place.type, {place.address}, /*borrowed=*/true};
  Value result{place.type, {}};
  for (const Leaf& leaf : value.leaves) {
    bool isBool = leaf.type->isIntegerTy(1);
    llvm::LoadInst* scalar = builder.CreateAlignedLoad(isBool ? builder.getInt8Ty() : leaf.type,
                                                       offsetBy(builder, place.address, leaf.offset),
                                                       accessAlign(value, leaf.offset), leaf.suffix);
    if (leaf.kind == Leaf::Kind::kLength && !llvm::isa<llvm::AllocaInst>(place.address)) {
      auto range =
          llvm::MDBuilder(package_.context).createRange(llvm::APInt(64, 0), llvm::APInt::getSignedMinValue(64));
      scalar->setMetadata(llvm::LLVMContext::MD_range, range);
    }
    result.leaves.push_back(isBool ? builder.CreateTrunc(scalar, leaf.type, "", /*IsNUW=*/true) : scalar);
  }
  return result;
}

void FunctionLowering::store(const Place& place, const Value& value) {
  if (place.headerData) return storeHeaderData(builder, place.address, value.scalar());
  const Representation& stored = of(place.type);
  if (stored.large) {
    llvm::Value* size = builder.getInt64(stored.size);
    if (!value.scalar())
      clear(place.address, place.type, size, /*fresh=*/llvm::isa<llvm::AllocaInst>(place.address));
    else if (value.scalar() != place.address)
      move(place.address, value.scalar(), place.type, size);
    return;
  }
  for (auto [leaf, scalar] : llvm::zip_equal(stored.leaves, value.leaves)) storeLeaf(place, leaf, scalar);
}

void FunctionLowering::storeLeaf(const Place& place, const Leaf& leaf, llvm::Value* scalar) {
  llvm::Value* widened = leaf.type->isIntegerTy(1) ? builder.CreateZExt(scalar, builder.getInt8Ty()) : scalar;
  llvm::StoreInst* store = builder.CreateAlignedStore(widened, offsetBy(builder, place.address, leaf.offset),
                                                      accessAlign(of(place.type), leaf.offset));
  if (llvm::isa<llvm::AllocaInst>(place.address)) return;
  // A package-level variable keeps its object alive even if the program never reads it.
  store->setVolatile(leaf.kind == Leaf::Kind::kPointer &&
                     llvm::isa<llvm::GlobalValue>(place.address->stripInBoundsOffsets()));
  if (leaf.kind == Leaf::Kind::kTypeWord)
    store->setMetadata(kTypeWordMetadata, llvm::MDNode::get(package_.context, {}));
}

Place FunctionLowering::spill(const Value& value) {
  if (of(value.type).large && value.scalar()) return {value.scalar(), value.type};
  Place place = temporary(value.type);
  store(place, value);
  return place;
}

// The zero of a large type has no address, so it can only be stored, spilled or made stable.
Value FunctionLowering::zero(const Type* type) {
  if (of(type).large) return {type, {nullptr}, /*borrowed=*/true};
  Value result{type, {}};
  for (const Leaf& leaf : of(type).leaves) result.leaves.push_back(llvm::Constant::getNullValue(leaf.type));
  return result;
}

// A value that later assignments cannot change, and that a callee may.
Value FunctionLowering::stable(Value value) {
  if (!value.borrowed) return value;
  Place copy = temporary(value.type);
  store(copy, value);
  return {value.type, {copy.address}};
}

// Fresh memory holds nothing that the collector has to hear about.
void FunctionLowering::clear(llvm::Value* address, const Type* element, llvm::Value* size, bool fresh) {
  if (of(element).pointers && !fresh)
    callEntry("mgo_clear", {address, size, package_.layout(element)});
  else
    builder.CreateMemSet(address, builder.getInt8(0), size, accessAlign(of(element)));
}

void FunctionLowering::move(llvm::Value* to, llvm::Value* from, const Type* element, llvm::Value* size) {
  if (of(element).pointers)
    callEntry("mgo_move", {to, from, size, package_.layout(element)});
  else
    builder.CreateMemMove(to, accessAlign(of(element)), from, accessAlign(of(element)), size);
}

}  // namespace mgo::codegen
