// Lists what the library in the given folder exports, for tools/api/compare.
//
// Each line is an import path, a name such as F or T.F, and its type, separated by tabs. Types are spelled as in Go's
// API list, but without their packages, and with $ for any type parameter.
#include "frontend/check/check.h"
#include "frontend/load/loader.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::types {
namespace {

using llvm::cast;

// In the order of TypeKind.
constexpr llvm::StringRef kBasicNames[] = {
    "invalid",    "bool",        "int",           "int8",         "int16",   "int32",      "int64",
    "uint",       "uint8",       "uint16",        "uint32",       "uint64",  "uintptr",    "float32",
    "float64",    "complex64",   "complex128",    "string",       "Pointer", "ideal-bool", "ideal-int",
    "ideal-char", "ideal-float", "ideal-complex", "ideal-string", "nil"};
static_assert(std::size(kBasicNames) == static_cast<size_t>(TypeKind::kArray));

std::string spell(const Type* type);

std::string spellAll(TypeList types) { return llvm::join(llvm::map_range(types, spell), ", "); }

std::string spellSignature(const Signature& signature) {
  std::string params = spellAll(signature.params);
  if (signature.variadic) params.replace(params.size() - spell(signature.params.back()).size(), 2, "...");
  std::string results = spellAll(signature.results);
  if (signature.results.size() > 1) results = "(" + results + ")";
  return "func(" + params + ")" + (results.empty() ? "" : " " + results);
}

std::string spell(const Type* type) {
  if (type->kind < TypeKind::kArray) return kBasicNames[static_cast<size_t>(type->kind)].str();
  if (const auto* array = llvm::dyn_cast<Array>(type)) {
    return "[" + std::to_string(array->length) + "]" + spell(array->element);
  }
  if (const auto* slice = llvm::dyn_cast<Slice>(type)) return "[]" + spell(slice->element);
  if (const auto* pointer = llvm::dyn_cast<Pointer>(type)) return "*" + spell(pointer->element);
  if (const auto* signature = llvm::dyn_cast<Signature>(type)) return spellSignature(*signature);
  if (const auto* map = llvm::dyn_cast<Map>(type)) return "map[" + spell(map->key) + "]" + spell(map->value);
  if (const auto* channel = llvm::dyn_cast<Chan>(type)) {
    using enum ast::ChanDir;
    return (channel->dir == kBoth ? "chan " : channel->dir == kSend ? "chan<- " : "<-chan ") + spell(channel->element);
  }
  if (const auto* named = llvm::dyn_cast<Named>(type)) {
    return named->name->name.str() + (named->typeArgs.empty() ? "" : "[" + spellAll(named->typeArgs) + "]");
  }
  return llvm::isa<TypeParam>(type) ? "$" : llvm::isa<Struct>(type) ? "struct" : "interface{}";
}

void list(const Package& package, TypeContext& context) {
  auto print = [&](const llvm::Twine& name, const std::string& type) {
    llvm::outs() << package.path << "\t" << name << "\t" << type << "\n";
  };
  for (const auto& [name, object] : package.scope) {
    if (!isExported(name)) continue;
    print(name, llvm::isa<TypeName>(object) ? "type" : spell(object->type));
    if (!llvm::isa<TypeName>(object)) continue;
    const Type* type = object->type;
    for (const Member& method : context.methodSet(isInterface(type) ? type : context.pointerTo(type))) {
      // A generic type has no arguments here to put in its methods, so they are shown as declared.
      const Type* signature = method.type->kind == TypeKind::kInvalid ? method.method->type : method.type;
      if (isExported(method.name)) print(name + "." + method.name, spell(signature));
    }
    if (!llvm::isa<Struct>(type->underlying())) continue;
    for (const Field& field : cast<Struct>(type->underlying())->fields) {
      if (isExported(field.name)) print(name + "." + field.name, spell(field.type));
    }
  }
}

}  // namespace
}  // namespace mgo::types

int main(int argc, const char** argv) {
  using namespace mgo;
  if (argc != 2) {
    llvm::errs() << "usage: list_api STDLIB\n";
    return 2;
  }
  SourceManager sources;
  Diagnostics diagnostics(sources);
  load::Library library(load::absolutePath(argv[1]));
  load::Workspace workspace(library, library.root(), sources, diagnostics);
  load::Loader loader(workspace, {}, sources, diagnostics);
  for (const load::Target& target : load::findTargets({"std"}, library, workspace, diagnostics)) loader.load(target);

  check::Checker checker(sources, diagnostics);
  for (load::Package* package : loader.packages()) {
    if (!diagnostics.hasErrors()) loader.parse(*package, parse::Mode::kDeclarations, checker.unsafePackage());
    if (diagnostics.hasErrors()) break;
    checker.checkDeclarations(package->typed);
    types::list(package->typed, checker.types());
  }
  diagnostics.print(llvm::errs());
  return diagnostics.hasErrors() ? 1 : 0;
}
