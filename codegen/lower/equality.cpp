// == on every type, and the hash that agrees with it.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;

llvm::Value* FunctionLowering::both(llvm::Value* first, llvm::function_ref<llvm::Value*()> second) {
  if (first == builder.getTrue()) return second();
  return choose(first, [&] { return boolean(second()); }, boolean(builder.getFalse())).scalar();
}

llvm::Value* FunctionLowering::equalBytes(llvm::Value* left, llvm::Value* right, llvm::Value* size) {
  return builder.CreateIsNull(callEntry("bcmp", {left, right, size}));
}

llvm::Value* FunctionLowering::equal(Value left, Value right) {
  if (left.type->kind == TypeKind::kUntypedNil || (isInterface(right.type) && !isInterface(left.type)))
    std::swap(left, right);
  if (right.type->kind == TypeKind::kUntypedNil) return builder.CreateIsNull(left.scalar());

  if (isInterface(left.type)) {
    if (!isInterface(right.type)) {
      return both(testType(dynamicType(left), right.type).first, [&] { return equal(unbox(left, right.type), right); });
    }
    llvm::Value* type = dynamicType(left);
    return both(builder.CreateICmpEQ(type, dynamicType(right)), [&] {
      auto boxes = [&] {
        return callRuntime("equalBoxed", {pointer(type), pointer(left.dataWord()), pointer(right.dataWord())})[0];
      };
      return choose(builder.CreateIsNotNull(type), boxes, boolean(builder.getTrue())).scalar();
    });
  }
  if (isString(left.type)) {
    if (llvm::isa<llvm::Constant>(right.length())) std::swap(left, right);
    llvm::Value* sameLength = builder.CreateICmpEQ(left.length(), right.length());
    if (left.length() == builder.getInt64(0)) return sameLength;
    return both(sameLength, [&] { return equalBytes(left.data(), right.data(), left.length()); });
  }
  if (as<Struct>(left.type) || as<Array>(left.type)) return equalMemory(spill(left), spill(right));

  llvm::Value* result = nullptr;
  for (auto [x, y] : llvm::zip(left.leaves, right.leaves)) {
    llvm::Value* same = x->getType()->isFloatingPointTy() ? builder.CreateFCmpOEQ(x, y) : builder.CreateICmpEQ(x, y);
    result = result ? builder.CreateAnd(result, same) : same;
  }
  return result;
}

// Stops at the first difference, since comparing a later interface might panic.
llvm::Value* FunctionLowering::equalMemory(const Place& left, const Place& right) {
  const Type* type = left.type;
  if (of(type).large && package_.representations.isPlainMemory(type))
    return equalBytes(left.address, right.address, builder.getInt64(of(type).size));

  llvm::Value* result = builder.getTrue();
  if (const auto* record = as<Struct>(type)) {
    // As in Go, the bytes of strings are read last, or before a field whose comparison might panic.
    std::vector<unsigned> strings;
    auto compareField = [&](unsigned i) {
      result = both(result, [&] { return equalMemory(field(left, i), field(right, i)); });
    };
    for (auto [i, part] : llvm::enumerate(record->fields)) {
      if (part.name == "_") continue;
      if (isString(part.type)) {
        strings.push_back(i);
        result = both(result, [&] {
          return builder.CreateICmpEQ(load(field(left, strings.back())).length(),
                                      load(field(right, strings.back())).length());
        });
        continue;
      }
      if (!isNumeric(part.type) && !package_.representations.isPlainMemory(part.type))
        llvm::for_each(std::exchange(strings, {}), compareField);
      compareField(i);
    }
    llvm::for_each(strings, compareField);
    return result;
  }
  const auto* array = as<Array>(type);
  if (!array) return equal(load(left), load(right));

  auto elements = [&](llvm::Value* i) {
    return equalMemory(element(left.address, array->element, i), element(right.address, array->element, i));
  };
  if (!of(type).large) {
    for (int64_t i = 0; i < array->length && of(type).size > 0; ++i)
      result = both(result, [&] { return elements(builder.getInt64(i)); });
    return result;
  }
  Place same = spill(boolean(result));
  Block* done = newBlock("compared");
  countUpTo(builder.getInt64(array->length), [&](llvm::Value* i) {
    ifThen(builder.CreateNot(elements(i)), "differs", [&] {
      store(same, boolean(builder.getFalse()));
      builder.CreateBr(done);
    });
  });
  enter(done);
  return load(same).scalar();
}

// Only takes the key apart: runtime.hashPart says how each part is hashed.
llvm::Value* FunctionLowering::hash(const Place& key, llvm::Value* seed) {
  const Type* type = key.type;
  const Representation& value = of(type);
  auto whole = [&](const Place& part) {
    Value kind{package_.abiObject("Kind")->type, {builder.getInt8(package_.kindOf(type))}};
    return callRuntime("hashPart", {kind, integer(value.size), pointer(part.address), integer(seed)})[0].scalar();
  };
  if (value.size == 0) return seed;
  if (isInterface(type)) return whole(spill(convert(load(key), types_.any())));
  // A few fields are better hashed one by one, since they can then stay in registers.
  bool oneWord = value.size <= kWordSize && llvm::isPowerOf2_64(value.size) && !value.pointers;
  if (package_.representations.isPlainMemory(type) && (oneWord || value.large || value.leaves.size() > 4))
    return whole(key);
  if (const auto* record = as<Struct>(type)) {
    for (unsigned i = 0; i < record->fields.size(); ++i) {
      if (record->fields[i].name != "_") seed = hash(field(key, i), seed);
    }
    return seed;
  }
  if (const auto* array = as<Array>(type)) {
    Place running = spill(integer(seed));
    countUpTo(builder.getInt64(array->length), [&](llvm::Value* i) {
      store(running, integer(hash(element(key.address, array->element, i), load(running).scalar())));
    });
    return load(running).scalar();
  }
  return whole(key);
}

// The bodies of abi.MapSlots.Hash and Equal.
void FunctionLowering::lowerKeyHash(const Type* key) {
  finish({integer(hash({arguments[0].scalar(), key}, arguments[1].scalar()))});
}

void FunctionLowering::lowerKeyEquality(const Type* key) {
  Place left{arguments[0].scalar(), key};
  Place right{arguments[1].scalar(), key};
  auto text = [&](Place place) { return convert(load(place), package_.basic(TypeKind::kString)); };
  finish({isString(key) ? callRuntime("equalKeys", {text(left), text(right)})[0] : boolean(equalMemory(left, right))});
}

}  // namespace mgo::codegen
