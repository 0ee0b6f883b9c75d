// The values that the checker's methods pass among themselves.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "frontend/check/info.h"
#include "frontend/types/context.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace mgo::check {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;
using llvm::StringRef;

using Types = llvm::SmallVector<const Type*, 4>;
using TypeParams = llvm::ArrayRef<const TypeParam*>;

inline constexpr Type kInvalidType{.kind = TypeKind::kInvalid, .flawed = true};

inline constexpr int64_t kChannelElementLimit = 1 << 16;  // Bytes.

// What an expression turned out to be.
struct Operand : Typed {
  Operand() : Operand(Mode::kInvalid, &kInvalidType) {}
  Operand(Mode mode, const Type* type, Constant value = {}) : Typed{mode, type, std::move(value)} {}

  explicit operator bool() const { return mode != Mode::kInvalid; }
  bool isConstant() const { return mode == Mode::kConstant; }
  bool isNil() const { return type->kind == TypeKind::kUntypedNil; }

  const ast::Expr* expr = nullptr;
  const Object* object = nullptr;  // A built-in function, or a generic function or type that lacks arguments.
};
using Operands = llvm::SmallVector<Operand, 2>;

// What reporting an error returns, so that `return error(...)` suits any kind of result.
struct Failure {
  operator Operand() const { return {}; }
  operator const Type*() const { return &kInvalidType; }
  template <std::same_as<bool> Bool>
  operator Bool() const {
    return false;
  }
};

// The source that a message points at, or quotes.
struct Where {
  Where(SourceRange range) : range(range) {}
  Where(const ast::Node* node) : range(node->range) {}
  Where(const ast::Expr* expr) : range(expr->range), expr(expr) {}
  Where(const Operand& x) : Where(x.expr) {}
  Where(const Object* object) : range(object->range) {}

  SourceRange range;
  const ast::Expr* expr = nullptr;
};

// Why a value is being assigned: "assignment", or "argument to" and the callee.
struct Purpose {
  Purpose(const char* words, const ast::Expr* subject = nullptr) : words(words), subject(subject) {}
  Purpose(StringRef words) : words(words) {}

  StringRef words;
  const ast::Expr* subject = nullptr;
};

// Whether an untyped value can take a type.
enum class Fit : uint8_t { kFits, kMismatch, kOverflows, kTruncated };

struct Scope {
  Scope* parent = nullptr;
  llvm::DenseMap<StringRef, const Object*> names;
};

struct FileState {
  llvm::DenseMap<StringRef, const Object*> names;  // Its imports, and the names that `import .` brings.
  std::vector<std::pair<const ast::Import*, const PackageName*>> imports;
  int goMinor = 0;
};

struct FunctionState {
  const Heading* heading = nullptr;
  std::vector<const Var*> locals;
};

struct Declaration;
struct PackageState;

// Where in the program the checker is. Saving a copy is all that it takes to come back later.
struct Place {
  PackageState* package = nullptr;
  FileState* file = nullptr;
  Scope* scope = nullptr;              // The innermost below the file's, if any.
  Declaration* declaration = nullptr;  // The package-level one that holds this place.
  FunctionState* function = nullptr;
  Constant iota;
  SourceRange blame;     // Takes the errors in a constant's expression that was repeated from an earlier line.
  unsigned effects = 0;  // Counts the calls and receives so far, any of which keeps len(array) from being constant.
};

// What may lead to instances: a generic function with the Tuple of its arguments, or a type with no function.
using Mention = std::pair<const Func*, const Type*>;

// A package-level object, or a local type. Variables that share an initialiser share one.
struct Declaration {
  enum class State : uint8_t { kUnresolved, kResolving, kResolved };

  Object* object = nullptr;
  const ast::Decl* syntax = nullptr;
  Place place;
  unsigned order = 0;  // In PackageState::declarations.
  unsigned index = 0;  // Of a constant, on its line.
  State state = State::kUnresolved;
  bool bodyChecked = false;  // Or the initialiser.
  bool inCycle = false;
  bool blamed = false;  // For a cycle.
  llvm::SmallVector<Var*, 1> variables;
  ast::List<ast::Expr> values;
  std::vector<Declaration*> references;
  llvm::MapVector<Mention, SourceRange> mentions;
  Types printed;  // The type parameters whose values it gives to print or println.
};

// An instantiation passes the type parameter `from` on to `to`, either as it is or inside a larger type.
struct Flow {
  const TypeParam* from;
  const TypeParam* to;
  const Type* arg;
  SourceRange site;
};

struct PackageState {
  Package* package = nullptr;
  std::deque<FileState> files;
  std::vector<Declaration*> declarations;
  std::vector<std::pair<Place, std::function<void()>>> delayed;
  std::vector<Flow> flows;
  llvm::DenseMap<std::pair<const TypeName*, StringRef>, const Func*> methods;
  llvm::DenseMap<const ast::TypeDecl*, uint32_t> localIndices;
  unsigned instances = 0;
  bool pastInstanceLimits = false;
  bool bodiesChecked = false;
};

// What the inputs at a prompt have left behind.
struct InputHistory {
  std::vector<std::unique_ptr<PackageState>> states;  // Declarations point to them.
  std::deque<std::string> names;                   // Given to variables that the input which declared them has hidden.
  llvm::DenseSet<const Object*> usedGenerically;   // The types whose members generic code may look up again.
  llvm::DenseMap<StringRef, const Object*> scope;  // As it was before the latest input.
  // By the number of each input, the types that it gave methods, with those that they had before.
  std::map<uint32_t, llvm::MapVector<TypeName*, std::vector<const Func*>>> methods;
};

inline bool isFlawed(const Type* type) { return type->flawed || isInvalid(type); }
inline bool isFlawed(const Operand& x) { return !x || isFlawed(x.type); }
template <typename T>
  requires(!std::convertible_to<T, const Type*>)
bool isFlawed(const T&) {
  return false;
}

inline bool isBlank(const ast::Expr* expr) { return isa<ast::Ident>(expr) && cast<ast::Ident>(expr)->name == "_"; }

// The last token of a node that ends in a bracket.
inline SourceRange closingBracket(const ast::Node* node) { return {node->range.end - 1, node->range.end}; }

// The name in `f`, `pkg.f`, `f[T]` or `*f`, or null.
const ast::Ident* nameIn(const ast::Expr* expr);

bool hasNil(const Type* type);
bool isSliceOf(const Type* type, TypeKind element);
const Type* arrayBehind(const Type* type);  // The underlying type, or the array that it points to.

// The type of parameter that receives argument `index` of a call.
const Type* parameterType(const ast::CallExpr* call, const Signature* signature, size_t index);

bool canStandAlone(BuiltinId id);  // Whether a call may be a statement.

}  // namespace mgo::check
