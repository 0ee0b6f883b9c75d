#include "codegen/lower/unit/names.h"

#include "codegen/lower/unit/representation.h"
#include "frontend/types/printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"

namespace mgo::codegen {

namespace {

constexpr size_t kLongestSymbol = 160;

std::string quote(StringRef text) {
  std::string result = "\"";
  for (unsigned char c : text) {
    if (c == '"' || c == '\\')
      result += {'\\', static_cast<char>(c)};
    else if (c == '\n')
      result += "\\n";
    else if (c == '\t')
      result += "\\t";
    else if (c < ' ')
      result += "\\x" + llvm::utohexstr(c, true, 2);
    else
      result += static_cast<char>(c);
  }
  return result + '"';
}

// In ELF, an @ in a symbol starts its version.
std::string withoutVersion(StringRef symbol) { return llvm::join(llvm::split(symbol, '@'), "\\x40"); }

std::string qualifyReceiver(const Package* package, const std::string& name, bool pointer) {
  return (package ? Names::prefixOf(package) : "") + (pointer ? "(*" + name + ")" : name);
}

}  // namespace

// As in Go, dots in a path's last element are escaped: the first dot after the last slash ends the path.
std::string Names::prefixOf(const Package* package) {
  size_t last = package->path.rfind('/') + 1;
  return package->path.substr(0, last) + llvm::join(llvm::split(StringRef(package->path).substr(last), '.'), "%2e") +
         ".";
}

// LLVM keeps names that start with "llvm." for its intrinsics. A bare identifier, which only //go:linkname can give,
// might be one of the C++ runtime's.
std::string Names::linkable(StringRef symbol) {
  if (llvm::all_of(symbol, [](char c) { return llvm::isAlnum(c) || c == '_'; })) return "linkname:" + symbol.str();
  std::string start = symbol.consume_front("llvm.") ? "llvm%2e" : "";
  return start + withoutVersion(symbol);
}

std::string Names::symbol(const Type* type) {
  if (auto known = symbols_.find(type); known != symbols_.end()) return known->second;
  std::string name = withoutVersion(spell(type, Style::kSymbol));
  if (name.size() > kLongestSymbol) {
    auto digest = llvm::MD5::hash(llvm::arrayRefFromStringRef(name)).digest();
    name = name.substr(0, kLongestSymbol / 2) + "~" + digest.str().str();
  }
  return symbols_[type] = name;
}

std::string Names::symbol(const Func* function, TypeList typeArgs) {
  std::string name = traceback(function);
  if (size_t at = name.find("[...]"); at != std::string::npos)
    name.replace(at + 1, 3, spellList(typeArgs, Style::kSymbol, ","));
  return name + suffixOf(function->input);
}

std::string Names::receiverSymbol(const Type* receiver) {
  const auto* pointer = dyn_cast<Pointer>(receiver);
  const auto* named = dyn_cast<Named>(pointer ? pointer->element : receiver);
  if (!named) return symbol(receiver);
  return qualifyReceiver(named->name->package, spellName(named, Style::kSymbol), pointer != nullptr);
}

std::string Names::traceback(const Func* function) {
  std::string arguments = function->typeParams.empty() ? "" : "[...]";
  const Var* receiver = function->heading.receiver;
  if (!receiver) return prefixOf(function->package) + function->name.str() + arguments;
  const auto* pointer = dyn_cast<Pointer>(receiver->type);
  const auto* named = cast<Named>(pointer ? pointer->element : receiver->type);
  return qualifyReceiver(function->package, named->name->name.str() + arguments, pointer != nullptr) + "." +
         function->name.str();
}

std::string Names::reflectedName(const Named* type) { return spellName(type, Style::kReflect); }

std::string Names::spellPart(const Type* type, Style style) {
  return style == Style::kSymbol ? symbol(type) : spell(type, style);
}

std::string Names::spellList(TypeList list, Style style, StringRef separator) {
  return llvm::join(llvm::map_range(list, [&](const Type* type) { return spellPart(type, style); }), separator);
}

std::string Names::spellName(const Named* type, Style style) {
  Style inner = style == Style::kSymbol ? style : Style::kReflectArgument;
  std::string name = type->name->name.str();
  std::string arguments = spellList(type->outerArgs, inner, ",");
  if (!type->outerArgs.empty() && !type->typeArgs.empty()) arguments += ";";
  arguments += spellList(type->typeArgs, inner, ",");
  if (!arguments.empty()) name += "[" + arguments + "]";
  if (type->name->localIndex && style != Style::kReflect) name += "·" + std::to_string(type->name->localIndex);
  return style == Style::kSymbol ? name + suffixOf(type->name->input) : name;
}

std::string Names::spellSignature(const Signature* signature, Style style) {
  TypeList params = signature->params;
  std::string text = "(" + spellList(params.drop_back(signature->variadic), style, ", ");
  if (signature->variadic)
    text += (params.size() > 1 ? ", ..." : "...") + spellPart(cast<Slice>(params.back())->element, style);
  std::string results = spellList(signature->results, style, ", ");
  return text + (signature->results.size() > 1 ? ") (" + results + ")" : results.empty() ? ")" : ") " + results);
}

std::string Names::spellStruct(const Struct* type, Style style) {
  std::vector<std::string> fields;
  for (const Field& field : type->fields) {
    std::string name = (field.package && style != Style::kReflect ? field.package->path + "." : "") + field.name.str();
    std::string text = spellPart(field.type, style);
    if (!field.embedded)
      text.insert(0, name + " ");
    else if (style == Style::kSymbol)
      text.insert(0, name + " = ");
    fields.push_back(field.tag.empty() ? text : text + " " + quote(field.tag));
  }
  return fields.empty() ? "struct {}" : "struct { " + llvm::join(fields, "; ") + " }";
}

std::string Names::spellInterface(const Interface* type, Style style) {
  std::vector<std::string> methods;
  for (const InterfaceMethod& method : type->methods()) {
    std::string package =
        !method.package ? "" : (style == Style::kReflect ? method.package->name : method.package->path) + ".";
    methods.push_back(package + method.name.str() + spellSignature(method.signature, style));
  }
  return methods.empty() ? "interface {}" : "interface { " + llvm::join(methods, "; ") + " }";
}

std::string Names::spell(const Type* type, Style style) {
  if (const auto* named = dyn_cast<Named>(type)) {
    const Package* package = named->name->package;
    if (!package) return spellName(named, style);
    return (style == Style::kReflect ? package->name + "." : prefixOf(package)) + spellName(named, style);
  }
  if (const auto* array = dyn_cast<Array>(type))
    return "[" + std::to_string(array->length) + "]" + spellPart(array->element, style);
  if (const auto* slice = dyn_cast<Slice>(type)) return "[]" + spellPart(slice->element, style);
  if (const auto* pointer = dyn_cast<Pointer>(type)) return "*" + spellPart(pointer->element, style);
  if (const auto* map = dyn_cast<Map>(type))
    return "map[" + spellPart(map->key, style) + "]" + spellPart(map->value, style);
  if (const auto* signature = dyn_cast<Signature>(type)) return "func" + spellSignature(signature, style);
  if (const auto* record = dyn_cast<Struct>(type)) return spellStruct(record, style);
  if (const auto* interface = dyn_cast<Interface>(type)) return spellInterface(interface, style);
  if (const auto* channel = dyn_cast<Chan>(type)) {
    std::string element = spellPart(channel->element, style);
    if (channel->dir != ast::ChanDir::kBoth)
      return (channel->dir == ast::ChanDir::kSend ? "chan<- " : "<-chan ") + element;
    return element.starts_with("<-") ? "chan (" + element + ")" : "chan " + element;
  }
  return basicName(type->kind).str();
}

}  // namespace mgo::codegen
