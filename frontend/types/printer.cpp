#include "frontend/types/printer.h"

namespace mgo::types {

using llvm::cast;

namespace {

class Printer {
 public:
  explicit Printer(const PrintStyle& style) : style_(style) {}
  std::string take() { return std::move(text_); }

  Printer& operator<<(llvm::StringRef text) {
    text_ += text;
    return *this;
  }

  Printer& operator<<(const Type* type) {
    // A few aliases can make a type whose text is exponentially long.
    constexpr size_t kLongest = 1000;
    if (text_.size() > kLongest) return text_.ends_with("…") ? *this : *this << "…";
    switch (type->kind) {
      case TypeKind::kArray:
        return *this << "[" << std::to_string(cast<Array>(type)->length) << "]" << cast<Array>(type)->element;
      case TypeKind::kSlice:
        return *this << "[]" << cast<Slice>(type)->element;
      case TypeKind::kPointer:
        return *this << "*" << cast<Pointer>(type)->element;
      case TypeKind::kMap:
        return *this << "map[" << cast<Map>(type)->key << "]" << cast<Map>(type)->value;
      case TypeKind::kChan:
        return channel(cast<Chan>(type));
      case TypeKind::kStruct:
        return record(cast<Struct>(type));
      case TypeKind::kSignature:
        return function("func", cast<Signature>(type));
      case TypeKind::kInterface:
        return interface(cast<Interface>(type));
      case TypeKind::kTuple:
        return list("(", cast<Tuple>(type)->elements, ")");
      case TypeKind::kTypeParam:
        return *this << cast<TypeParam>(type)->name->name;
      case TypeKind::kNamed:
        return named(cast<Named>(type));
      case TypeKind::kUint8:
        return *this << (style_.byte ? "byte" : "uint8");
      case TypeKind::kInt32:
        return *this << (style_.rune ? "rune" : "int32");
      default:
        return *this << basicName(type->kind);
    }
  }

  Printer& function(llvm::StringRef name, const Signature* signature) {
    TypeList params = signature->params;
    *this << name;
    if (signature->variadic) {
      list("(", params.drop_back(), params.size() > 1 ? ", ..." : "...") << cast<Slice>(params.back())->element << ")";
    } else {
      list("(", params, ")");
    }
    if (signature->results.size() == 1) return *this << " " << signature->results.front();
    return signature->results.empty() ? *this : list(" (", signature->results, ")");
  }

  Printer& terms(const TypeSet& set) {
    if (set.terms.empty()) return *this << "∅";
    for (const Term& term : set.terms) {
      *this << (&term == set.terms.data() ? "" : " | ") << (term.tilde ? "~" : "") << term.type;
    }
    return *this;
  }

 private:
  Printer& list(llvm::StringRef open, TypeList types, llvm::StringRef close) {
    *this << open;
    for (size_t i = 0; i < types.size(); ++i) *this << (i == 0 ? "" : ", ") << types[i];
    return *this << close;
  }

  Printer& named(const Named* type) {
    const Package* package = type->name->package;
    if (package && package != style_.from) *this << package->name << ".";
    *this << type->name->name;
    return type->typeArgs.empty() ? *this : list("[", type->typeArgs, "]");
  }

  Printer& channel(const Chan* type) {
    if (type->dir == ast::ChanDir::kReceive) return *this << "<-chan " << type->element;
    if (type->dir == ast::ChanDir::kSend) return *this << "chan<- " << type->element;
    const auto* inner = llvm::dyn_cast<Chan>(type->element);
    if (inner && inner->dir == ast::ChanDir::kReceive) return *this << "chan (" << inner << ")";
    return *this << "chan " << type->element;
  }

  Printer& record(const Struct* type) {
    *this << "struct{";
    for (const Field& field : type->fields) {
      if (&field != type->fields.data()) *this << "; ";
      if (!field.embedded) *this << field.name << " ";
      *this << field.type;
      if (!field.tag.empty()) *this << " " << Constant::ofString(field.tag.str()).toString();
    }
    return *this << "}";
  }

  Printer& interface(const Interface* type) {
    const TypeSet& set = type->typeSet;
    if (type->methods().empty() && !set.comparable) return set.restricted ? terms(set) : *this << "any";
    llvm::StringRef separator;
    auto element = [&]() -> Printer& { return *this << std::exchange(separator, "; "); };
    *this << "interface{";
    if (set.comparable) element() << "comparable";
    for (const InterfaceMethod& method : type->methods()) element().function(method.name, method.signature);
    if (set.restricted) element().terms(set);
    return *this << "}";
  }

  const PrintStyle& style_;
  std::string text_;
};

}  // namespace

std::string toString(const Type* type, const PrintStyle& style) { return (Printer(style) << type).take(); }

std::string toString(const TypeSet& set, const PrintStyle& style) { return Printer(style).terms(set).take(); }

std::string methodToString(llvm::StringRef name, const Type* signature, const PrintStyle& style) {
  return Printer(style).function(name, cast<Signature>(signature)).take();
}

llvm::StringRef basicName(TypeKind kind) {
  // clang-format off
  static constexpr std::array kNames = {
      "invalid type", "bool", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64",
      "uintptr", "float32", "float64", "complex64", "complex128", "string", "unsafe.Pointer", "untyped bool",
      "untyped int", "untyped rune", "untyped float", "untyped complex", "untyped string", "untyped nil",
  };
  // clang-format on
  static_assert(kNames.size() == static_cast<size_t>(TypeKind::kUntypedNil) + 1);
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace mgo::types
