#include "codegen/lower/unit/representation.h"

namespace mgo::codegen {

namespace {

void appendLeaves(Representation& whole, const Representation& part, uint64_t offset) {
  whole.pointers |= part.pointers;
  whole.large |= part.large || whole.leaves.size() + part.leaves.size() > abi::kMaxLeaves;
  if (whole.large) return whole.leaves.clear();
  for (Leaf leaf : part.leaves) {
    leaf.offset += offset;
    whole.leaves.push_back(leaf);
  }
}

}  // namespace

const Type* elementOf(const Type* type) {
  if (const auto* array = as<Array>(type)) return array->element;
  if (const auto* slice = as<Slice>(type)) return slice->element;
  if (const auto* channel = as<Chan>(type)) return channel->element;
  return as<Pointer>(type)->element;
}

const Type* partOf(const Type* type, uint64_t index) {
  return as<Struct>(type) ? as<Struct>(type)->fields[index].type : elementOf(type);
}

unsigned fieldIndex(const Type* record, StringRef name) {
  const auto& fields = as<Struct>(record)->fields;
  auto found = llvm::find_if(fields, [&](const Field& field) { return field.name == name; });
  if (found == fields.end()) llvm::reportFatalInternalError("a struct lacks the field " + name);
  return found - fields.begin();
}

const Representation& Representations::of(const Type* type) {
  type = types_.defaultType(type)->underlying();
  if (auto known = known_.find(type); known != known_.end()) return known->second;

  Representation result;
  result.size = types_.sizeOf(type);
  result.align = llvm::Align(types_.alignOf(type));
  if (const auto* array = as<Array>(type))
    describeArray(array, result);
  else if (const auto* fields = as<Struct>(type))
    describeStruct(fields, result);
  else
    describeBasic(type, result);
  if (!result.pointers) result.memory = llvm::ArrayType::get(llvm::Type::getInt8Ty(context_), result.size);
  return known_[type] = result;
}

void Representations::describeBasic(const Type* type, Representation& result) {
  llvm::Type* pointer = goPointerType(context_);
  llvm::Type* word = llvm::Type::getInt64Ty(context_);
  auto real = [&](uint64_t size) {
    return size == 4 ? llvm::Type::getFloatTy(context_) : llvm::Type::getDoubleTy(context_);
  };
  auto add = [&](llvm::Type* scalar, Leaf::Kind kind, StringRef suffix, uint64_t stride = kWordSize) {
    result.leaves.push_back({result.leaves.size() * stride, scalar, kind, suffix});
    result.pointers |= scalar == pointer;
  };

  if (isBoolean(type)) {
    add(llvm::Type::getInt1Ty(context_), Leaf::Kind::kNumber, "");
  } else if (isInteger(type)) {
    add(llvm::Type::getIntNTy(context_, result.size * CHAR_BIT), Leaf::Kind::kNumber, "");
  } else if (isFloat(type)) {
    add(real(result.size), Leaf::Kind::kNumber, "");
  } else if (isComplex(type)) {
    for (const char* part : {"real", "imag"}) add(real(result.size / 2), Leaf::Kind::kNumber, part, result.size / 2);
  } else if (isInterface(type)) {
    add(pointer, Leaf::Kind::kTypeWord, "type");
    add(pointer, Leaf::Kind::kPointer, "data");
  } else if (isString(type) || as<Slice>(type)) {
    add(pointer, Leaf::Kind::kPointer, "ptr");
    add(word, Leaf::Kind::kLength, "len");
    if (as<Slice>(type)) add(word, Leaf::Kind::kNumber, "cap");
  } else {
    add(pointer, Leaf::Kind::kPointer, "");
  }
  auto scalars = llvm::map_to_vector(result.leaves, [](const Leaf& leaf) { return leaf.type; });
  result.memory = scalars.size() == 1 ? scalars[0] : llvm::StructType::get(context_, scalars);
}

void Representations::describeArray(const Array* type, Representation& result) {
  const Representation& element = of(type->element);
  result.memory = llvm::ArrayType::get(element.memory, type->length);
  for (int64_t i = 0; i < type->length && element.size > 0 && !result.large; ++i)
    appendLeaves(result, element, i * element.size);
}

void Representations::describeStruct(const Struct* type, Representation& result) {
  std::vector<llvm::Type*> parts;
  uint64_t end = 0;
  auto padTo = [&](uint64_t offset) {
    if (offset > end) parts.push_back(llvm::ArrayType::get(llvm::Type::getInt8Ty(context_), offset - end));
  };
  for (auto [i, field] : llvm::enumerate(type->fields)) {
    const Representation& part = of(field.type);
    uint64_t offset = types_.offsetOf(type, i);
    appendLeaves(result, part, offset);
    if (!part.pointers) continue;
    padTo(offset);
    parts.push_back(part.memory);
    end = offset + part.size;
  }
  padTo(result.size);
  result.memory = llvm::StructType::get(context_, parts);
}

const Struct* Representations::record(TypeList fields) {
  return types_.structOf(llvm::map_to_vector(fields, [&](const Type* type) {
    Field field;
    field.type = type;
    return field;
  }));
}

bool Representations::isPlainMemory(const Type* type) {
  if (const auto* array = as<Array>(type)) return isPlainMemory(array->element);
  if (const auto* fields = as<Struct>(type)) {
    uint64_t size = 0;
    for (const Field& field : fields->fields) {
      if (field.name == "_" || !isPlainMemory(field.type)) return false;
      size += of(field.type).size;
    }
    return size == of(type).size;
  }
  return of(type).leaves.size() == 1 && !isFloat(type) && types_.isComparable(type);
}

Representations::Parameters Representations::parameters(const Signature* signature, const Type* receiver) {
  Parameters result{signature->params};
  if (receiver) result.unpacked.insert(result.unpacked.begin(), receiver);
  size_t scalars = 0;
  for (size_t i = 0; i < result.unpacked.size(); ++i) {
    scalars += of(result.unpacked[i]).passedScalars();
    if (scalars <= abi::kMaxArgumentLeaves) continue;
    result.packed = record(TypeList(result.unpacked).drop_front(i));
    result.unpacked.resize(i);
  }
  return result;
}

llvm::FunctionType* Representations::functionType(const Signature* signature, const Type* receiver, bool closure) {
  std::vector<llvm::Type*> params;
  auto add = [&](std::vector<llvm::Type*>& list, const Type* type) {
    if (of(type).large) list.push_back(goPointerType(context_));
    for (const Leaf& leaf : of(type).leaves) list.push_back(leaf.type);
  };
  std::vector<llvm::Type*> results;
  add(hasLargeResults(signature) ? params : results, record(signature->results));
  if (closure) params.push_back(goPointerType(context_));
  auto [unpacked, packed] = parameters(signature, receiver);
  for (const Type* param : unpacked) add(params, param);
  if (packed) params.push_back(goPointerType(context_));

  llvm::Type* result = results.empty()       ? llvm::Type::getVoidTy(context_)
                       : results.size() == 1 ? results[0]
                                             : llvm::StructType::get(context_, results);
  return llvm::FunctionType::get(result, params, false);
}

}  // namespace mgo::codegen
