#include "frontend/load/overlay.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/StringSaver.h"

namespace mgo::load {
namespace {

// F for a function, and T.F for a method.
std::string fullName(const ast::FuncDecl& function) {
  const ast::Expr* receiver = function.receiver ? function.receiver->type : nullptr;
  if (const auto* pointer = llvm::dyn_cast_or_null<ast::StarExpr>(receiver)) receiver = pointer->operand;
  const auto* base = llvm::dyn_cast_or_null<ast::Ident>(receiver);
  return (receiver ? (base ? base->name.str() : "") + "." : "") + function.name->name.str();
}

bool isAddition(const ast::FuncDecl& function) {
  llvm::StringRef name = function.name->name;
  return name.starts_with("mgo") || name == "init" || llvm::is_contained(function.directives, "mgo:addition");
}

const ast::FuncDecl* renamed(const ast::FuncDecl& function, llvm::BumpPtrAllocator& arena) {
  auto* name = new (arena) ast::Ident(*function.name);
  name->name = llvm::StringSaver(arena).save("replaced_" + name->name);
  auto* copy = new (arena) ast::FuncDecl(function);
  copy->name = name;
  return copy;
}

}  // namespace

void applyOverlay(types::Package& package, llvm::ArrayRef<const ast::File*> overlay, llvm::BumpPtrAllocator& arena) {
  llvm::StringMap<const ast::FuncDecl*> ours;
  for (const ast::File* file : overlay) {
    for (const ast::Decl* decl : file->decls) {
      const auto* function = llvm::dyn_cast<ast::FuncDecl>(decl);
      if (!function || isAddition(*function)) continue;
      ours[fullName(*function)] = function;
      package.replacements[function] = nullptr;
    }
  }
  if (ours.empty()) return;
  for (const ast::File*& file : package.files) {
    if (llvm::is_contained(overlay, file)) continue;
    llvm::MutableArrayRef<const ast::Decl*> decls = llvm::ArrayRef(file->decls).copy(arena);
    for (const ast::Decl*& decl : decls) {
      const auto* function = llvm::dyn_cast<ast::FuncDecl>(decl);
      if (const ast::FuncDecl* replacement = function ? ours.lookup(fullName(*function)) : nullptr)
        decl = package.replacements[replacement] = renamed(*function, arena);
    }
    auto* copy = new (arena) ast::File(*file);
    copy->decls = decls;
    if (int own = package.fileGoMinor.lookup(file)) package.fileGoMinor[copy] = own;
    package.fileGoMinor.erase(std::exchange(file, copy));
  }
}

}  // namespace mgo::load
