// Type descriptors and itabs. Their format is the declarations in stdlib/internal/abi.
#include "codegen/ir/method_symbols.h"
#include "codegen/lower/unit/unit.h"
#include "llvm/Support/xxhash.h"

namespace mgo::codegen {

namespace {

// A constant of one of package abi's struct types, or an array of them.
class Record {
 public:
  Record(Unit& unit, StringRef typeName, size_t count = 1)
      : unit_(unit),
        type_(unit.abiObject(typeName)->type),
        image_(unit.data.image(unit.types.arrayOf(type_, static_cast<int64_t>(count)))) {}

  void set(StringRef name, llvm::Constant* value) { image_.set(find(name).first, value); }
  void number(StringRef name, uint64_t value) {
    auto [offset, type] = find(name);
    image_.set(offset, llvm::ConstantInt::get(unit_.of(type).leaves[0].type, value));
  }
  void text(StringRef name, StringRef value) { sequence(name, unit_.data.stringData(value), value.size()); }
  // Sets a string or a slice.
  void sequence(StringRef name, llvm::Constant* data, size_t length) {
    auto [offset, type] = find(name);
    if (length > 0) image_.setSequence(offset, unit_.of(type), data, length);
  }
  void pointers(StringRef name, ArrayRef<llvm::Constant*> list) {
    if (list.empty()) return;
    auto* array = llvm::ConstantArray::get(llvm::ArrayType::get(unit_.pointerType, list.size()), list);
    sequence(name, unit_.data.newGlobal(array, true, "list"), list.size());
  }
  void nextElement() { base_ += unit_.of(type_).size; }
  llvm::Constant* value() const { return image_.finish(); }
  llvm::Constant* address() const { return unit_.data.newGlobal(value(), true, "record"); }

 private:
  // Only first fields are embedded, so a promoted field's offset needs no adjustment.
  std::pair<uint64_t, const Type*> find(StringRef name) const {
    for (const Struct* record = as<Struct>(type_); record; record = as<Struct>(record->fields[0].type)) {
      for (auto [i, field] : llvm::enumerate(record->fields)) {
        if (field.name == name) return {base_ + unit_.types.offsetOf(record, i), field.type};
      }
    }
    llvm::reportFatalInternalError("package abi lacks the field " + name);
  }

  Unit& unit_;
  const Type* type_;
  Image image_;
  uint64_t base_ = 0;
};

struct KindNames {
  std::string kind;    // A constant of package abi.
  const char* record;  // The struct that describes it.
};

KindNames kindNames(const Type* type, Names& names) {
  if (as<Array>(type)) return {"Array", "ArrayType"};
  if (as<Chan>(type)) return {"Chan", "ChanType"};
  if (as<Signature>(type)) return {"Func", "FuncType"};
  if (as<Interface>(type)) return {"Interface", "InterfaceType"};
  if (as<Map>(type)) return {"Map", "MapType"};
  if (as<Pointer>(type)) return {"Pointer", "ElemType"};
  if (as<Slice>(type)) return {"Slice", "ElemType"};
  if (as<Struct>(type)) return {"Struct", "StructType"};
  if (type->underlying()->kind == TypeKind::kUnsafePointer) return {"UnsafePointer", "Type"};
  std::string name = names.reflected(type->underlying());
  return {StringRef(name).take_front().upper() + name.substr(1), "Type"};
}

StringRef pathOf(const Package* package) { return package ? StringRef(package->path) : ""; }

}  // namespace

// Descriptors refer to each other, so each is declared at once and filled in later.
static llvm::Constant* lazyConstant(Unit& unit, const std::string& name, const Package* definer,
                                    std::function<llvm::Constant*()> value) {
  if (llvm::GlobalVariable* known = unit.module.getNamedGlobal(name)) return known;
  llvm::GlobalVariable* global = sharedConstant(unit.module, name, llvm::ConstantPointerNull::get(unit.pointerType));
  if (definer) global->setLinkage(llvm::GlobalValue::ExternalLinkage);
  if (definer && definer != &unit.package)
    global->setInitializer(nullptr);
  else
    unit.promises.emplace_back(PromisedConstant{global, std::move(value)});
  return global;
}

const Package* describerOf(const Type* type) {
  if (const auto* pointer = dyn_cast<Pointer>(type)) type = pointer->element;
  const auto* named = dyn_cast<Named>(type);
  if (!named || !named->name->packageLevel || !named->name->package || !named->typeArgs.empty()) return nullptr;
  const Package* definer = named->name->package;
  if (definer->path == "main" || definer->path == "internal/abi") return nullptr;
  if (named->generic || !named->name->typeParams.empty() || named->name->name == "_") return nullptr;
  if (as<Interface>(named) && as<Interface>(named)->isConstraintOnly()) return nullptr;
  return definer;
}

static uint64_t abiConstant(Unit& unit, StringRef name) { return cast<Const>(unit.abiObject(name))->value.asBits(); }

uint64_t kindOf(Unit& unit, const Type* type) { return abiConstant(unit, kindNames(type, unit.names).kind); }

static uint32_t hashOf(Unit& unit, const Type* type) { return llvm::xxh3_64bits(unit.names.symbol(type)); }

// The offset just past a value's last pointer.
static uint64_t pointerBytes(Unit& unit, const Type* type) {
  if (!unit.of(type).pointers) return 0;
  if (const auto* array = as<Array>(type))
    return unit.of(type).size - unit.of(array->element).size + pointerBytes(unit, array->element);
  const auto* record = as<Struct>(type);
  if (!record) return isInterface(type) ? unit.of(type).size : kWordSize;
  size_t last = record->fields.size() - 1;
  while (!unit.of(record->fields[last].type).pointers) --last;
  return unit.types.offsetOf(record, last) + pointerBytes(unit, record->fields[last].type);
}

static llvm::Constant* methodKey(Unit& unit, StringRef name, const Package* definer, const Type* signature) {
  std::string symbol = (kMethodKeyPrefix + pathOf(definer) + "." + name + " " + unit.names.symbol(signature)).str();
  return lazyConstant(unit, symbol, nullptr, [=, &unit] {
    Record key(unit, "MethodKey");
    key.text("Name", name);
    key.text("PkgPath", pathOf(definer));
    key.set("Type", descriptor(unit, signature));
    return key.value();
  });
}

// The method's code as an interface calls it, with the data word for a receiver.
static llvm::Function* interfaceMethod(Unit& unit, const Type* dynamic, const Member& member) {
  return unit.functions.method(unit.of(dynamic).direct() ? dynamic : unit.types.pointerTo(dynamic), member);
}

// A function value for the field Hash or Equal of abi.MapSlots.
static llvm::Constant* keyFunction(Unit& unit, StringRef field, const Type* key) {
  const Member member = unit.types.lookup(unit.abiObject("MapSlots")->type, field, nullptr).value();
  FunctionSpec spec{.symbol = field.lower() + ":" + unit.names.symbol(key),
                    .signature = cast<Signature>(member.type),
                    .closure = true,
                    .wrapper = true};
  llvm::Function* code = unit.functions.synthesize(spec, KeyFunction{key, field == "Hash"});
  code->addFnAttr(llvm::Attribute::AlwaysInline);  // A call would force the key into memory.
  return unit.functions.staticClosure(code);
}

static void describeFields(Unit& unit, Record& record, const Struct* type) {
  Record fields(unit, "StructField", type->fields.size());
  for (auto [i, field] : llvm::enumerate(type->fields)) {
    if (field.package) record.text("PkgPath", field.package->path);
    fields.text("Name", field.name);
    fields.text("Tag", field.tag);
    fields.set("Type", descriptor(unit, field.type));
    fields.number("Offset", unit.types.offsetOf(type, i));
    fields.number("Embedded", field.embedded);
    fields.number("Exported", field.package == nullptr);
    fields.nextElement();
  }
  record.sequence("Fields", fields.address(), type->fields.size());
}

static llvm::Constant* describeExtra(Unit& unit, const Type* type) {
  auto methodsOf = [&](const Type* of) { return isInterface(of) ? std::vector<Member>() : unit.types.methodSet(of); };
  std::vector<Member> members = methodsOf(type);
  bool pointerHasMethods = !as<Pointer>(type) && !methodsOf(unit.types.pointerTo(type)).empty();
  const auto* named = dyn_cast<Named>(type);
  bool predeclared = type->kind <= TypeKind::kUnsafePointer;
  if (!named && !predeclared && members.empty() && !pointerHasMethods)
    return llvm::ConstantPointerNull::get(unit.pointerType);

  Record extra(unit, "Extra");
  if (named) {
    extra.text("Name", unit.names.reflectedName(named));
    extra.text("PkgPath", pathOf(named->name->package));
  } else if (type->kind == TypeKind::kUnsafePointer) {
    extra.text("Name", "Pointer");
    extra.text("PkgPath", "unsafe");
  } else if (predeclared) {
    extra.text("Name", unit.names.reflected(type));
  }
  bool mayGetMethods = named && named->name->package && named->name->package->input;  // From a later input.
  if (pointerHasMethods || mayGetMethods) extra.set("PointerTo", descriptor(unit, unit.types.pointerTo(type)));

  Record methods(unit, "Method", members.size());
  for (const Member& member : members) {
    methods.set("Key", methodKey(unit, member.name, member.package, member.type));
    methods.set("Code", interfaceMethod(unit, type, member));
    if (!unit.of(type).direct() && member.path.empty() && !member.package)
      methods.set("Entry", unit.functions.method(type, member));
    methods.nextElement();
  }
  extra.sequence("Methods", methods.address(), members.size());
  return extra.address();
}

static llvm::Constant* describe(Unit& unit, const Type* type) {
  if (unit.package.input) unit.package.described.insert(type);
  Record record(unit, kindNames(type, unit.names).record);
  record.number("Size", unit.of(type).size);
  record.set("Layout", unit.layout(type));
  record.number("Hash", hashOf(unit, type));
  record.number("PointerBytes", pointerBytes(unit, type));
  record.number("Kind", kindOf(unit, type));
  for (const char* field : {"Align", "FieldAlign"}) record.number(field, unit.of(type).align.value());
  bool named = type != type->underlying() || type->kind <= TypeKind::kUnsafePointer;
  record.number("Flags", named * abiConstant(unit, "Named") | unit.of(type).direct() * abiConstant(unit, "Direct") |
                             unit.types.isComparable(type) * abiConstant(unit, "Comparable") |
                             unit.representations.isPlainMemory(type) * abiConstant(unit, "PlainMemory"));
  Record spelling(unit, "Spelling");
  spelling.text("String", unit.names.reflected(type));
  record.set("Spelling", spelling.address());
  record.set("Extra", describeExtra(unit, type));

  auto descriptors = [&](TypeList list) {
    return llvm::map_to_vector(list, [&](const Type* t) { return descriptor(unit, t); });
  };
  if (as<Array>(type) || as<Slice>(type) || as<Pointer>(type) || as<Chan>(type))
    record.set("Elem", descriptor(unit, elementOf(type)));
  if (const auto* array = as<Array>(type)) record.number("Len", array->length);
  if (const auto* channel = as<Chan>(type)) record.number("Dir", static_cast<uint64_t>(channel->dir));
  if (const auto* fields = as<Struct>(type)) describeFields(unit, record, fields);
  if (const auto* signature = as<Signature>(type)) {
    record.pointers("In", descriptors(signature->params));
    record.pointers("Out", descriptors(signature->results));
    record.number("Variadic", signature->variadic);
  }
  if (const auto* interface = as<Interface>(type)) {
    record.pointers("Methods", llvm::map_to_vector(interface->methods(), [&](const InterfaceMethod& method) {
                      return methodKey(unit, method.name, method.package, method.signature);
                    }));
  }
  if (const auto* map = as<Map>(type)) {
    record.set("Key", descriptor(unit, map->key));
    record.set("Elem", descriptor(unit, map->value));
    record.set("Slots", mapSlots(unit, map));
    record.set("Hasher", keyFunction(unit, "Hash", map->key));
    if (named) record.set("Underlying", descriptor(unit, map));
  }
  if (!named)
    unit.module.getNamedGlobal(kDescriptorPrefix.str() + unit.names.symbol(type))->addAttribute(kTypeLiteralAttribute);
  return record.value();
}

llvm::Constant* descriptor(Unit& unit, const Type* type) {
  return lazyConstant(unit, kDescriptorPrefix.str() + unit.names.symbol(type), describerOf(type),
                      [=, &unit] { return describe(unit, type); });
}

void reviseDescriptors(Unit& unit) {
  auto isNew = [&](const Member& member) { return member.method && member.method->input == unit.package.input; };
  auto isMethod = [](const Object* object) { return isa<Func>(object) && cast<Func>(object)->heading.receiver; };
  if (llvm::none_of(unit.package.objects, isMethod)) return;
  for (const Type* type : unit.package.described) {
    if (llvm::any_of(unit.types.members(type), isNew))
      cast<llvm::GlobalValue>(descriptor(unit, type))->setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
}

llvm::Constant* typeWord(Unit& unit, const Type* interface, const Type* dynamic) {
  unit.sourceMap.addType(dynamic);
  if (!hasMethods(interface)) return descriptor(unit, dynamic);
  std::string name = kMethodTablePrefix.str() + unit.names.symbol(dynamic) + "," + unit.names.symbol(interface);
  name += Names::suffixOf(unit.package.input);  // At a prompt, a method may have been declared again.
  return lazyConstant(unit, name, nullptr, [=, &unit] {
    llvm::Constant* hash = llvm::ConstantInt::get(llvm::Type::getInt32Ty(unit.context), hashOf(unit, dynamic));
    std::vector<llvm::Constant*> words{descriptor(unit, interface), descriptor(unit, dynamic), hash};
    for (const InterfaceMethod& wanted : as<Interface>(interface)->methods())
      words.push_back(interfaceMethod(unit, dynamic, unit.types.lookup(dynamic, wanted.name, wanted.package).value()));
    return llvm::ConstantStruct::getAnon(words);
  });
}

llvm::Constant* mapSlots(Unit& unit, const Map* type) {
  return lazyConstant(unit, "slots:" + unit.names.symbol(type), nullptr, [=, &unit] {
    Record record(unit, "MapSlots");
    // Describes the key or the element, and returns the type that a slot holds for it.
    auto part = [&](const std::string& name, const Type* value) {
      bool indirect = unit.of(value).size > abiConstant(unit, "MaxInSlot");
      record.number(name + "Size", unit.of(value).size);
      record.set(name + "Layout", unit.layout(value));
      record.number("Indirect" + name, indirect);
      return indirect ? unit.types.basic(TypeKind::kUnsafePointer) : value;
    };
    const Type* key = part("Key", type->key);
    const Struct* slot = unit.representations.record({key, part("Elem", type->value)});
    // An element of size zero needs no padding after it, since its address is never handed out.
    bool set = unit.of(type->value).size == 0;
    record.number("Size", unit.of(set ? key : slot).size);
    record.number("ElemOffset", set ? 0 : unit.types.offsetOf(slot, 1));
    record.set("Layout", unit.layout(set ? key : slot));
    record.number("StringKey", isString(type->key));
    for (const char* field : {"Hash", "Equal"}) record.set(field, keyFunction(unit, field, type->key));
    return record.value();
  });
}

}  // namespace mgo::codegen
