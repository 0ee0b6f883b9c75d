// The predeclared names, and package unsafe.
#include "frontend/check/analyzer.h"

namespace mgo::check {

namespace {

// In the order of BuiltinId.
// clang-format off
constexpr std::array kBuiltinNames = {
    "append", "cap", "clear", "close", "complex", "copy", "delete", "imag", "len", "make", "max", "min", "new", "panic",
    "print", "println", "real", "recover",
    "Add", "Alignof", "Offsetof", "Sizeof", "Slice", "SliceData", "String", "StringData",
};
// clang-format on
static_assert(kBuiltinNames.size() == static_cast<size_t>(BuiltinId::kStringData) + 1);

}  // namespace

void Analyzer::declareUniverse() {
  unsafe_.path = unsafe_.name = "unsafe";
  unsafe_.standard = true;
  auto add = [&]<typename T>(T* object, StringRef name, const Type* type) {
    object->name = name;
    object->type = type;
    if (isExported(name)) object->package = &unsafe_;
    (object->package ? unsafe_.scope : universe_.names)[name] = object;
    return object;
  };
  auto addType = [&](StringRef name, const Type* type) { return add(newObject<TypeName>(nullptr), name, type); };
  auto addInterface = [&](StringRef name, const Interface* interface) {
    TypeName* object = addType(name, nullptr);
    object->type = types_.declareNamed(object, {});
    cast<Named>(object->type)->resolvedUnderlying = interface;
    return object->type;
  };

  for (auto i = static_cast<int>(TypeKind::kBool); i <= static_cast<int>(TypeKind::kString); ++i) {
    addType(basicName(static_cast<TypeKind>(i)), basic(static_cast<TypeKind>(i)));
  }
  addType("byte", basic(TypeKind::kUint8));
  addType("rune", basic(TypeKind::kInt32));
  addType("any", types_.any());
  addType("Pointer", basic(TypeKind::kUnsafePointer));
  const Signature* returnsString = types_.signatureOf({}, {basic(TypeKind::kString)}, false);
  addInterface("error", types_.interfaceOf({{"Error", nullptr, returnsString}}));
  comparable_ = addInterface("comparable", types_.interfaceOf({}, {.comparable = true, .terms = {}}));

  add(newObject<Const>(nullptr), "true", basic(TypeKind::kUntypedBool))->value = Constant::ofBool(true);
  add(newObject<Const>(nullptr), "false", basic(TypeKind::kUntypedBool))->value = Constant::ofBool(false);
  iota_ = add(newObject<Const>(nullptr), "iota", basic(TypeKind::kUntypedInt));
  add(&nil_, "nil", basic(TypeKind::kUntypedNil))->kind = ObjectKind::kNil;

  for (size_t i = 0; i < kBuiltinNames.size(); ++i) {
    add(newObject<Builtin>(nullptr), kBuiltinNames[i], types_.tupleOf({}))->id = static_cast<BuiltinId>(i);
  }
}

}  // namespace mgo::check
