// The names of types and functions: in the object file, in tracebacks and for package reflect.
#pragma once

#include <string>

#include "frontend/types/context.h"
#include "llvm/ADT/DenseMap.h"

namespace mgo::codegen {

class Names {
 public:
  // Unique to the type in the whole program, and short even if the type is huge.
  std::string symbol(const types::Type* type);
  std::string symbol(const types::Func* function, types::TypeList typeArgs);
  // Starts the name of a method, as in "main.(*T)".
  std::string receiverSymbol(const types::Type* receiver);

  std::string reflected(const types::Type* type) { return spell(type, Style::kReflect); }
  std::string reflectedName(const types::Named* type);  // Without its package.
  static std::string traceback(const types::Func* function);
  static std::string prefixOf(const types::Package* package);  // Starts the name of all that it declares.
  // Ends the symbol of what an input at a prompt declares, since a later one may declare the same name.
  static std::string suffixOf(uint32_t input) { return input ? "#" + std::to_string(input) : ""; }
  // Rewrites what LLVM or the linker would give a meaning of their own. Doing so twice changes nothing.
  static std::string linkable(llvm::StringRef symbol);

 private:
  // Go names a package by its path inside type arguments, and by its name elsewhere.
  enum class Style : uint8_t { kSymbol, kReflect, kReflectArgument };

  std::string spell(const types::Type* type, Style style);
  std::string spellPart(const types::Type* type, Style style);
  std::string spellList(types::TypeList list, Style style, llvm::StringRef separator);
  std::string spellName(const types::Named* type, Style style);
  std::string spellSignature(const types::Signature* signature, Style style);
  std::string spellStruct(const types::Struct* type, Style style);
  std::string spellInterface(const types::Interface* type, Style style);

  llvm::DenseMap<const types::Type*, std::string> symbols_;
};

}  // namespace mgo::codegen
