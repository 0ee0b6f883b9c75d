#include "codegen/assembly/header.h"

#include "llvm/Support/raw_ostream.h"

namespace mgo::codegen {

using namespace types;

namespace {

// Empty for those that assembly has no way to write.
std::string literalOf(const Const& constant) {
  const Constant& value = constant.value;
  if (value.isBool()) return value.asBool() ? "true" : "false";
  if (value.isString()) {
    std::string text;
    llvm::raw_string_ostream(text).write_escaped(value.asString());
    return '"' + text + '"';
  }
  if (!isInteger(constant.type)) return "";
  if (std::optional<int64_t> small = value.toInt64()) return std::to_string(*small);
  return value.representedAs(TypeKind::kUint64) ? std::to_string(value.asBits()) : "";
}

}  // namespace

std::string assemblyHeader(const Package& package, TypeContext& types) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (const Object* object : package.objects) {
    if (object->name == "_") continue;
    if (const auto* constant = llvm::dyn_cast<Const>(object)) {
      if (std::string literal = literalOf(*constant); !literal.empty())
        out << "#define const_" << object->name << " " << literal << "\n";
    }
    const auto* name = llvm::dyn_cast<TypeName>(object);
    const auto* record = name && name->typeParams.empty() ? llvm::dyn_cast<Struct>(name->type->underlying()) : nullptr;
    if (!record) continue;
    out << "#define " << name->name << "__size " << types.sizeOf(record) << "\n";
    for (auto [i, field] : llvm::enumerate(record->fields)) {
      if (field.name != "_")
        out << "#define " << name->name << "_" << field.name << " " << types.offsetOf(record, i) << "\n";
    }
  }
  return text;
}

}  // namespace mgo::codegen
