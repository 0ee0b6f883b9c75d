// == on every type, and the hash that agrees with it.
#include "codegen/lower/values/operations.h"

namespace mgo::codegen {

static llvm::Value* both(Builder& ir, llvm::Value* first, function_ref<llvm::Value*()> second) {
  if (first == ir.getTrue()) return second();
  return ir.choose(first, [&] { return ir.boolean(second()); }, ir.boolean(false)).scalar();
}

static llvm::Value* equalBytes(Builder& ir, llvm::Value* left, llvm::Value* right, llvm::Value* size) {
  return ir.CreateIsNull(ir.callEntry("bcmp", {left, right, size}));
}

// Stops at the first difference, since comparing a later interface might panic.
static llvm::Value* equalMemory(Builder& ir, const Place& left, const Place& right) {
  const Type* type = left.type;
  if (ir.of(type).large && ir.unit.representations.isPlainMemory(type))
    return equalBytes(ir, left.address, right.address, ir.getInt64(ir.of(type).size));

  llvm::Value* result = ir.getTrue();
  if (const auto* record = as<Struct>(type)) {
    // As in Go, the bytes of strings are read last, or before a field whose comparison might panic.
    std::vector<unsigned> strings;
    auto compareField = [&](unsigned i) {
      result = both(ir, result, [&] { return equalMemory(ir, ir.field(left, i), ir.field(right, i)); });
    };
    for (auto [i, part] : llvm::enumerate(record->fields)) {
      if (part.name == "_") continue;
      if (isString(part.type)) {
        strings.push_back(i);
        auto lengthIn = [&](const Place& side) { return ir.load(ir.field(side, strings.back())).length(); };
        result = both(ir, result, [&] { return ir.CreateICmpEQ(lengthIn(left), lengthIn(right)); });
        continue;
      }
      if (!isNumeric(part.type) && !ir.unit.representations.isPlainMemory(part.type))
        llvm::for_each(std::exchange(strings, {}), compareField);
      compareField(i);
    }
    llvm::for_each(strings, compareField);
    return result;
  }
  const auto* array = as<Array>(type);
  if (!array) return isEqual(ir, ir.load(left), ir.load(right));

  auto elements = [&](llvm::Value* i) {
    return equalMemory(ir, ir.element(left.address, array->element, i), ir.element(right.address, array->element, i));
  };
  if (!ir.of(type).large) {
    for (int64_t i = 0; i < array->length && ir.of(type).size > 0; ++i)
      result = both(ir, result, [&] { return elements(ir.getInt64(i)); });
    return result;
  }
  Place same = ir.spill(ir.boolean(result));
  Block* done = ir.newBlock("compared");
  ir.countUpTo(ir.getInt64(array->length), [&](llvm::Value* i) {
    ir.ifThen(ir.CreateNot(elements(i)), "differs", [&] {
      ir.store(same, ir.boolean(false));
      ir.CreateBr(done);
    });
  });
  ir.enter(done);
  return ir.load(same).scalar();
}

llvm::Value* isEqual(Builder& ir, Value left, Value right) {
  if (left.type->kind == TypeKind::kUntypedNil || (isInterface(right.type) && !isInterface(left.type)))
    std::swap(left, right);
  if (right.type->kind == TypeKind::kUntypedNil) return ir.CreateIsNull(left.scalar());

  if (isInterface(left.type)) {
    if (!isInterface(right.type)) {
      return both(ir, testType(ir, dynamicType(ir, left), right.type).first,
                  [&] { return isEqual(ir, narrow(ir, left, right.type, nullptr), right); });
    }
    llvm::Value* type = dynamicType(ir, left);
    return both(ir, ir.CreateICmpEQ(type, dynamicType(ir, right)), [&] {
      auto boxes = runtime::equalBoxed(ir.pointer(type), ir.pointer(left.dataWord()), ir.pointer(right.dataWord()));
      return ir.choose(ir.CreateIsNotNull(type), [&] { return callRuntime(ir, boxes)[0]; }, ir.boolean(true)).scalar();
    });
  }
  if (isString(left.type)) {
    if (isa<llvm::Constant>(right.length())) std::swap(left, right);
    llvm::Value* sameLength = ir.CreateICmpEQ(left.length(), right.length());
    if (left.length() == ir.getInt64(0)) return sameLength;
    return both(ir, sameLength, [&] { return equalBytes(ir, left.data(), right.data(), left.length()); });
  }
  if (as<Struct>(left.type) || as<Array>(left.type)) return equalMemory(ir, ir.spill(left), ir.spill(right));

  llvm::Value* result = nullptr;
  for (auto [x, y] : llvm::zip(left.leaves, right.leaves)) {
    llvm::Value* same = x->getType()->isFloatingPointTy() ? ir.CreateFCmpOEQ(x, y) : ir.CreateICmpEQ(x, y);
    result = result ? ir.CreateAnd(result, same) : same;
  }
  return result;
}

// Only takes the key apart: runtime.hashPart says how each part is hashed.
static llvm::Value* hashKey(Builder& ir, const Place& key, llvm::Value* seed) {
  const Type* type = key.type;
  const Representation& value = ir.of(type);
  auto whole = [&](const Place& part) {
    Value kind{ir.unit.abiObject("Kind")->type, {ir.getInt8(kindOf(ir.unit, type))}};
    runtime::Call call = runtime::hashPart(kind, ir.integer(value.size), ir.pointer(part.address), ir.integer(seed));
    return callRuntime(ir, call)[0].scalar();
  };
  if (value.size == 0) return seed;
  if (isInterface(type)) return whole(ir.spill(convert(ir, ir.load(key), ir.unit.types.any())));
  // A few fields are better hashed one by one, since they can then stay in registers.
  bool oneWord = value.size <= kWordSize && llvm::isPowerOf2_64(value.size) && !value.pointers;
  if (ir.unit.representations.isPlainMemory(type) && (oneWord || value.large || value.leaves.size() > 4))
    return whole(key);
  if (const auto* record = as<Struct>(type)) {
    for (unsigned i = 0; i < record->fields.size(); ++i) {
      if (record->fields[i].name != "_") seed = hashKey(ir, ir.field(key, i), seed);
    }
    return seed;
  }
  if (const auto* array = as<Array>(type)) {
    Place running = ir.spill(ir.integer(seed));
    ir.countUpTo(ir.getInt64(array->length), [&](llvm::Value* i) {
      ir.store(running, ir.integer(hashKey(ir, ir.element(key.address, array->element, i), ir.load(running).scalar())));
    });
    return ir.load(running).scalar();
  }
  return whole(key);
}

void define(Builder& ir, const KeyFunction& body) {
  Place key{ir.arguments[0].scalar(), body.key};
  if (body.hashes) return ir.finish({ir.integer(hashKey(ir, key, ir.arguments[1].scalar()))});
  Place other{ir.arguments[1].scalar(), body.key};
  ir.finish({isString(body.key) ? callRuntime(ir, runtime::equalKeys(ir.load(key), ir.load(other)))[0]
                                : ir.boolean(equalMemory(ir, key, other))});
}

}  // namespace mgo::codegen
