// Type descriptors and itabs. Their format is the declarations in stdlib/internal/abi.
#include "codegen/ir/layout.h"
#include "codegen/ir/method_symbols.h"
#include "codegen/lower/function.h"
#include "llvm/Support/xxhash.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

// A constant of one of package abi's struct types, or an array of them.
class PackageLowering::Record {
 public:
  Record(PackageLowering& package, llvm::StringRef typeName, size_t count = 1)
      : package_(package),
        type_(package.abiObject(typeName)->type),
        image_(package.image(package.types.arrayOf(type_, static_cast<int64_t>(count)))) {}

  void set(llvm::StringRef name, llvm::Constant* value) { image_.set(find(name).first, value); }
  void number(llvm::StringRef name, uint64_t value) {
    auto [offset, type] = find(name);
    image_.set(offset, llvm::ConstantInt::get(package_.of(type).leaves[0].type, value));
  }
  void text(llvm::StringRef name, llvm::StringRef value) { sequence(name, package_.stringData(value), value.size()); }
  // Sets a string or a slice.
  void sequence(llvm::StringRef name, llvm::Constant* data, size_t length) {
    auto [offset, type] = find(name);
    if (length == 0) return;
    for (const Leaf& leaf : package_.of(type).leaves)
      image_.set(offset + leaf.offset, leaf.offset ? llvm::ConstantInt::get(leaf.type, length) : data);
  }
  void pointers(llvm::StringRef name, llvm::ArrayRef<llvm::Constant*> list) {
    if (list.empty()) return;
    auto* array = llvm::ConstantArray::get(llvm::ArrayType::get(package_.pointerType, list.size()), list);
    sequence(name, package_.newGlobal(array, true, "list"), list.size());
  }
  void nextElement() { base_ += package_.of(type_).size; }
  llvm::Constant* value() const { return image_.finish(); }
  llvm::Constant* address() const { return package_.newGlobal(value(), true, "record"); }

 private:
  // Only first fields are embedded, so a promoted field's offset needs no adjustment.
  std::pair<uint64_t, const Type*> find(llvm::StringRef name) const {
    for (const Struct* record = as<Struct>(type_); record; record = as<Struct>(record->fields[0].type)) {
      for (auto [i, field] : llvm::enumerate(record->fields)) {
        if (field.name == name) return {base_ + package_.types.offsetOf(record, i), field.type};
      }
    }
    llvm::reportFatalInternalError("package abi lacks the field " + name);
  }

  PackageLowering& package_;
  const Type* type_;
  Image image_;
  uint64_t base_ = 0;
};

namespace {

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
  return {llvm::StringRef(name).take_front().upper() + name.substr(1), "Type"};
}

llvm::StringRef pathOf(const Package* package) { return package ? llvm::StringRef(package->path) : ""; }

}  // namespace

// Descriptors refer to each other, so each is declared at once and filled in later.
llvm::Constant* PackageLowering::lazyConstant(const std::string& name, const Package* definer,
                                              std::function<llvm::Constant*()> value) {
  if (llvm::GlobalVariable* known = module.getNamedGlobal(name)) return known;
  llvm::GlobalVariable* global = sharedConstant(module, name, llvm::ConstantPointerNull::get(pointerType));
  if (definer) global->setLinkage(llvm::GlobalValue::ExternalLinkage);
  if (definer && definer != &package)
    global->setInitializer(nullptr);
  else
    pending_.emplace_back([global, value = std::move(value)] { global->replaceInitializer(value()); });
  return global;
}

// The package that describes T and *T for everyone. Other types are described wherever they are needed.
const Package* PackageLowering::owner(const Type* type) const {
  if (const auto* pointer = dyn_cast<Pointer>(type)) type = pointer->element;
  const auto* named = dyn_cast<Named>(type);
  if (!named || !named->name->packageLevel || !named->name->package || !named->typeArgs.empty()) return nullptr;
  const Package* definer = named->name->package;
  if (definer->path == "main" || definer->path == "internal/abi") return nullptr;
  if (named->generic || !named->name->typeParams.empty() || named->name->name == "_") return nullptr;
  if (as<Interface>(named) && as<Interface>(named)->isConstraintOnly()) return nullptr;
  return definer;
}

llvm::Constant* PackageLowering::descriptor(const Type* type) {
  return lazyConstant("type:" + names.symbol(type), owner(type), [=, this] { return describe(type); });
}

llvm::Constant* PackageLowering::layout(const Type* type) { return layoutOf(module, of(type).memory); }

uint64_t PackageLowering::abiConstant(llvm::StringRef name) const {
  return cast<Const>(abiObject(name))->value.asBits();
}

uint64_t PackageLowering::kindOf(const Type* type) { return abiConstant(kindNames(type, names).kind); }

uint32_t PackageLowering::hashOf(const Type* type) { return llvm::xxh3_64bits(names.symbol(type)); }

// The offset just past a value's last pointer.
uint64_t PackageLowering::pointerBytes(const Type* type) {
  if (!of(type).pointers) return 0;
  if (const auto* array = as<Array>(type))
    return of(type).size - of(array->element).size + pointerBytes(array->element);
  const auto* record = as<Struct>(type);
  if (!record) return isInterface(type) ? of(type).size : kWordSize;
  size_t last = record->fields.size() - 1;
  while (!of(record->fields[last].type).pointers) --last;
  return types.offsetOf(record, last) + pointerBytes(record->fields[last].type);
}

llvm::Constant* PackageLowering::describe(const Type* type) {
  Record record(*this, kindNames(type, names).record);
  record.number("Size", of(type).size);
  record.set("Layout", layout(type));
  record.number("Hash", hashOf(type));
  record.number("PointerBytes", pointerBytes(type));
  record.number("Kind", kindOf(type));
  for (const char* field : {"Align", "FieldAlign"}) record.number(field, of(type).align.value());
  bool named = type != type->underlying() || type->kind <= TypeKind::kUnsafePointer;
  record.number("Flags", named * abiConstant("Named") | of(type).direct() * abiConstant("Direct") |
                             types.isComparable(type) * abiConstant("Comparable") |
                             representations.isPlainMemory(type) * abiConstant("PlainMemory"));
  Record spelling(*this, "Spelling");
  spelling.text("String", names.reflected(type));
  record.set("Spelling", spelling.address());
  record.set("Extra", describeExtra(type));

  auto descriptors = [&](TypeList list) {
    return llvm::map_to_vector(list, [&](const Type* t) { return descriptor(t); });
  };
  if (as<Array>(type) || as<Slice>(type) || as<Pointer>(type) || as<Chan>(type))
    record.set("Elem", descriptor(elementOf(type)));
  if (const auto* array = as<Array>(type)) record.number("Len", array->length);
  if (const auto* channel = as<Chan>(type)) record.number("Dir", static_cast<uint64_t>(channel->dir));
  if (const auto* fields = as<Struct>(type)) describeFields(record, fields);
  if (const auto* signature = as<Signature>(type)) {
    record.pointers("In", descriptors(signature->params));
    record.pointers("Out", descriptors(signature->results));
    record.number("Variadic", signature->variadic);
  }
  if (const auto* interface = as<Interface>(type)) {
    record.pointers("Methods", llvm::map_to_vector(interface->methods(), [&](const InterfaceMethod& method) {
                      return methodKey(method.name, method.package, method.signature);
                    }));
  }
  if (const auto* map = as<Map>(type)) {
    record.set("Key", descriptor(map->key));
    record.set("Elem", descriptor(map->value));
    record.set("Slots", mapSlots(map));
    record.set("Hasher", keyFunction("Hash", map->key));
    if (named) record.set("Underlying", descriptor(map));
  }
  if (named) return record.value();
  module.getNamedGlobal("type:" + names.symbol(type))->addAttribute(kTypeLiteralAttribute);
  return record.value();
}

void PackageLowering::describeFields(Record& record, const Struct* type) {
  Record fields(*this, "StructField", type->fields.size());
  for (auto [i, field] : llvm::enumerate(type->fields)) {
    if (field.package) record.text("PkgPath", field.package->path);
    fields.text("Name", field.name);
    fields.text("Tag", field.tag);
    fields.set("Type", descriptor(field.type));
    fields.number("Offset", types.offsetOf(type, i));
    fields.number("Embedded", field.embedded);
    fields.number("Exported", field.package == nullptr);
    fields.nextElement();
  }
  record.sequence("Fields", fields.address(), type->fields.size());
}

llvm::Constant* PackageLowering::describeExtra(const Type* type) {
  auto methodsOf = [&](const Type* of) { return isInterface(of) ? std::vector<Member>() : types.methodSet(of); };
  std::vector<Member> members = methodsOf(type);
  bool pointerHasMethods = !as<Pointer>(type) && !methodsOf(types.pointerTo(type)).empty();
  const auto* named = dyn_cast<Named>(type);
  bool predeclared = type->kind <= TypeKind::kUnsafePointer;
  if (!named && !predeclared && members.empty() && !pointerHasMethods)
    return llvm::ConstantPointerNull::get(pointerType);

  Record extra(*this, "Extra");
  if (named) {
    extra.text("Name", names.reflectedName(named));
    extra.text("PkgPath", pathOf(named->name->package));
  } else if (type->kind == TypeKind::kUnsafePointer) {
    extra.text("Name", "Pointer");
    extra.text("PkgPath", "unsafe");
  } else if (predeclared) {
    extra.text("Name", names.reflected(type));
  }
  if (pointerHasMethods) extra.set("PointerTo", descriptor(types.pointerTo(type)));

  Record methods(*this, "Method", members.size());
  for (const Member& member : members) {
    methods.set("Key", methodKey(member.name, member.package, member.type));
    methods.set("Code", interfaceMethod(type, member));
    if (!of(type).direct() && member.path.empty() && !member.package) methods.set("Entry", method(type, member));
    methods.nextElement();
  }
  extra.sequence("Methods", methods.address(), members.size());
  return extra.address();
}

llvm::Constant* PackageLowering::methodKey(llvm::StringRef name, const Package* definer, const Type* signature) {
  std::string symbol = (kMethodKeyPrefix + pathOf(definer) + "." + name + " " + names.symbol(signature)).str();
  return lazyConstant(symbol, nullptr, [=, this] {
    Record key(*this, "MethodKey");
    key.text("Name", name);
    key.text("PkgPath", pathOf(definer));
    key.set("Type", descriptor(signature));
    return key.value();
  });
}

// The method's code as an interface calls it, with the data word for a receiver.
llvm::Function* PackageLowering::interfaceMethod(const Type* dynamic, const Member& member) {
  return method(of(dynamic).direct() ? dynamic : types.pointerTo(dynamic), member);
}

llvm::Constant* PackageLowering::typeWord(const Type* interface, const Type* dynamic) {
  sourceMap.addType(dynamic);
  if (!hasMethods(interface)) return descriptor(dynamic);
  return lazyConstant("itab:" + names.symbol(dynamic) + "," + names.symbol(interface), nullptr, [=, this] {
    std::vector<llvm::Constant*> words{descriptor(interface), descriptor(dynamic),
                                       llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), hashOf(dynamic))};
    for (const InterfaceMethod& wanted : as<Interface>(interface)->methods())
      words.push_back(interfaceMethod(dynamic, types.lookup(dynamic, wanted.name, wanted.package).value()));
    return llvm::ConstantStruct::getAnon(words);
  });
}

// A function value for the field Hash or Equal of abi.MapSlots.
llvm::Constant* PackageLowering::keyFunction(llvm::StringRef field, const Type* key) {
  const Member member = types.lookup(abiObject("MapSlots")->type, field, nullptr).value();
  FunctionSpec spec{.symbol = field.lower() + ":" + names.symbol(key),
                    .signature = cast<Signature>(member.type),
                    .closure = true,
                    .wrapper = true};
  auto body = field == "Hash" ? &FunctionLowering::lowerKeyHash : &FunctionLowering::lowerKeyEquality;
  llvm::Function* code = synthesize(spec, [=](FunctionLowering& f) { (f.*body)(key); });
  code->addFnAttr(llvm::Attribute::AlwaysInline);  // A call would force the key into memory.
  return staticClosure(code);
}

llvm::Constant* PackageLowering::mapSlots(const Map* type) {
  return lazyConstant("slots:" + names.symbol(type), nullptr, [=, this] {
    Record record(*this, "MapSlots");
    // Describes the key or the element, and returns the type that a slot holds for it.
    auto part = [&](const std::string& name, const Type* value) {
      bool indirect = of(value).size > abiConstant("MaxInSlot");
      record.number(name + "Size", of(value).size);
      record.set(name + "Layout", layout(value));
      record.number("Indirect" + name, indirect);
      return indirect ? basic(TypeKind::kUnsafePointer) : value;
    };
    const Type* key = part("Key", type->key);
    const Struct* slot = representations.record({key, part("Elem", type->value)});
    // An element of size zero needs no padding after it, since its address is never handed out.
    bool set = of(type->value).size == 0;
    record.number("Size", of(set ? key : slot).size);
    record.number("ElemOffset", set ? 0 : types.offsetOf(slot, 1));
    record.set("Layout", layout(set ? key : slot));
    record.number("StringKey", isString(type->key));
    for (const char* field : {"Hash", "Equal"}) record.set(field, keyFunction(field, type->key));
    return record.value();
  });
}

}  // namespace mgo::codegen
