// Objects: the things that names stand for.
#pragma once

#include <map>

#include "frontend/types/constant.h"
#include "frontend/types/type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mgo::types {

enum class ObjectKind : uint8_t { kConst, kVar, kTypeName, kFunc, kBuiltin, kPackageName, kNil };

// clang-format off
enum class BuiltinId : uint8_t {
  kAppend, kCap, kClear, kClose, kComplex, kCopy, kDelete, kImag, kLen, kMake, kMax, kMin, kNew, kPanic, kPrint,
  kPrintln, kReal, kRecover,
  kAdd, kAlignof, kOffsetof, kSizeof, kSlice, kSliceData, kString, kStringData,  // Package unsafe.
};
// clang-format on

struct Object {
  ObjectKind kind;
  llvm::StringRef name;
  const Package* package = nullptr;  // Null in the universe.
  SourceRange range;
  const Type* type = nullptr;
  bool packageLevel = false;
  uint32_t input = 0;  // Package::input when it was declared.
};

template <ObjectKind Kind>
struct ObjectOfKind : Object {
  ObjectOfKind() { kind = Kind; }
  static bool classof(const Object* object) { return object->kind == Kind; }
};

struct Const : ObjectOfKind<ObjectKind::kConst> {
  Constant value;
};
struct Var : ObjectOfKind<ObjectKind::kVar> {};
struct TypeName : ObjectOfKind<ObjectKind::kTypeName> {
  uint32_t localIndex = 0;  // Tells apart the types that a package declares in functions, from 1 in source order.
  bool alias = false;
  std::vector<const TypeParam*> typeParams;
  std::vector<const Func*> methods;  // In source order.
};
struct PackageName : ObjectOfKind<ObjectKind::kPackageName> {
  const Package* imported = nullptr;  // Null if it failed to load.
};
struct Builtin : ObjectOfKind<ObjectKind::kBuiltin> {
  BuiltinId id{};
};

// The variables of a function's heading. Each has a Var, even if it is unnamed or blank.
struct Heading {
  const Var* receiver = nullptr;
  std::vector<const Var*> params;
  std::vector<const Var*> results;
};

// A declared function or method. `type` is its Signature, which leaves out the receiver.
struct Func : ObjectOfKind<ObjectKind::kFunc> {
  const ast::FuncDecl* decl = nullptr;
  Heading heading;
  std::vector<const TypeParam*> typeParams;  // Its own, or those that its receiver declares.
  bool pointerReceiver = false;
};

// One step in initialising a package: `targets = value`. Blank targets have a Var too.
struct Initializer {
  std::vector<const Var*> targets;
  const ast::Expr* value = nullptr;
};

using EmbeddedFiles = std::map<std::string, std::shared_ptr<llvm::MemoryBuffer>>;  // By path.

struct Package {
  std::string path;  // "main" for a command.
  std::string name;
  bool standard = false;  // Part of mgo's library.
  int goMinor = 26;       // The language version: N in go.mod's `go 1.N`.
  std::vector<const ast::File*> files;
  std::vector<const SourceFile*> assembly;  // Its .s files.
  std::vector<const Package*> imports;      // Direct ones, unsafe included.
  // What each import declaration names. One that is missing here failed to load, which has been reported.
  llvm::DenseMap<const ast::Import*, const Package*> resolvedImports;
  llvm::DenseMap<const ast::File*, int> fileGoMinor;  // Of the files whose `//go:build go1.N` line sets their own.
  std::map<SourceLoc, EmbeddedFiles> embedded;        // By the position of each //go:embed variable's name.

  // The functions of the library's overlay, and those of Go's that they replace. That is null if there is none.
  llvm::DenseMap<const ast::FuncDecl*, const ast::FuncDecl*> replacements;

  // A package that is typed at a prompt grows by one input at a time; see check/inputs.cpp. Its scope lasts, but its
  // files, objects and initializers are only those of the latest input.
  uint32_t input = 0;         // The number of that input, from 1. Zero in any other package.
  bool isStatements = false;  // The input is one function, whose outermost variables are the package's.
  mutable llvm::SetVector<const Type*> described;  // The types that code generation has made descriptors for.

  int goMinorAt(SourceLoc loc) const;  // The language version of the file that holds `loc`.

  // The checker fills in the rest.
  std::vector<const Object*> objects;     // Package-level objects and methods, blank and init too, in source order.
  std::vector<Initializer> initializers;  // In the order that they run. Set only with the bodies.
  llvm::DenseMap<llvm::StringRef, const Object*> scope;
  bool reflectsOnMethods = false;  // It can ask reflect for a type's methods. Set only with the bodies.
  llvm::DenseMap<const Object*, llvm::StringRef> linknames;  // From //go:linkname. Empty if it gave no other name.
  const Object* lookup(llvm::StringRef name) const { return scope.lookup(name); }
};

}  // namespace mgo::types
