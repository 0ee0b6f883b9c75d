// The type checker. One class holds its state; each section of methods below lives in the file it names.
//
// Order. A package-level object is resolved when it is first needed, so declarations may come in any
// order, and needing one that is still being resolved is a cycle. Merely naming a defined type needs
// nothing of it, which is why recursive types are no special case. A check that must look inside types,
// such as whether a map's key is comparable, waits in a queue until they are complete.
//
// Errors. Checking an expression yields an Operand. After an error it is invalid, and whatever meets an
// invalid operand or type says nothing more: one mistake, one error.
#pragma once

#include <deque>

#include "frontend/check/check.h"
#include "frontend/check/state.h"
#include "frontend/diag/diagnostics.h"
#include "frontend/types/printer.h"
#include "frontend/types/type_set.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mgo::check {

class Analyzer final : types::Resolver {
 public:
  Analyzer(const SourceManager& sources, Diagnostics& diagnostics, LibraryIndex library);

 private:
  friend class Checker;
  friend class Inference;
  friend class InstanceWalk;
  using Exprs = ast::List<ast::Expr>;

  // universe.cpp
  void declareUniverse();

  // packages.cpp
  void checkDeclarations(Package& package);
  void checkBodies(Package& package);
  void collectImports(const ast::File& file);
  void collect(const ast::Decl* decl);
  void collectVars(const ast::VarDecl* decl);
  void collectFunc(const ast::FuncDecl* decl);
  void attachMethod(Func* method);
  Declaration& addDeclaration(Object* object, const ast::Decl* syntax);
  void declareInPackage(Object* object);
  void checkFileScopes();
  void checkImportsUsed();

  // inputs.cpp
  void checkInput(Package& package);
  void undoInput(Package& package);
  void undoMethodsAfter(uint32_t input);
  void adoptImports();
  void addMethod(TypeName* base, const Func* method);
  void outermostStatements(ast::List<ast::Stmt> list);
  void checkChangedMethods();
  void noteGenericUses(const Package& package);

  // directives.cpp
  void checkDirectives(const ast::File& file);
  // linking.cpp
  void collectLinknames(const ast::File& file);
  void checkReplacements();
  void checkEmbedded();
  void later(std::function<void()> check);
  void runDelayed(size_t first);

  // scopes.cpp
  template <typename T>
  T* newObject(const ast::Ident* name);
  [[nodiscard]] llvm::SaveAndRestore<Scope*> openScope();
  void declare(const Object* object);
  void declareVariable(const Var* variable);
  const Object* find(StringRef name) const;
  const Object* use(const ast::Ident* name);
  void noteReference(const Object* object);
  Operand identifier(const ast::Ident* name);
  Operand qualified(const ast::SelectorExpr* expr, const PackageName* prefix);
  Operand operandFor(const ast::Ident* name, const Object* object);

  // declarations.cpp
  bool resolve(const Object* object);
  void resolveDeclaration(Declaration& declaration);
  void reportCycle(llvm::ArrayRef<Declaration*> cycle, bool atRunTime);
  void resolveConst(Const* constant, const ast::ConstDecl* decl, size_t index);
  void resolveVars(Declaration& declaration);
  const Type* evidentType(const ast::Expr* value);
  void checkInitializer(Declaration& declaration);
  void declareType(TypeName* name, const ast::TypeDecl* decl);
  void resolveType(TypeName* name, const ast::TypeDecl* decl);
  void localDeclaration(const ast::Decl* decl);
  uint32_t localIndexOf(const ast::TypeDecl* decl);
  const Type* resolveUnderlying(const Named* declared) override;

  // functions.cpp
  void resolveFunc(Func* function);
  void resolveSignature(const Func* method) override { resolve(method); }
  void resolveBound(const TypeParam* param) override;
  const TypeParam* newTypeParam(const ast::Ident* name);
  std::vector<const TypeParam*> declareTypeParams(ast::List<ast::Field> fields);
  const Type* boundOf(const ast::Expr* constraint);
  const Type* receiverType(Func* method);
  const Type* genericReceiver(Func* method, const ast::IndexExpr* base);
  void checkReceiver(const Func* method, const Type* base);
  const Signature* signature(const ast::FuncType* syntax, Heading* heading);
  Types parameters(ast::List<ast::Field> fields, std::vector<const Var*>* variables, bool* variadic);
  void checkBody(const Func* function);
  void functionBody(const Heading& heading, const ast::BlockStmt* body);
  Operand functionLiteral(const ast::FuncLit* literal);

  // type_expressions.cpp
  const Type* typeOf(const ast::Expr* expr);
  const Type* valueType(const ast::Expr* expr);
  const Type* typeLiteral(const ast::Expr* expr);
  const Type* arrayType(const ast::ArrayType* syntax);
  const Type* mapType(const ast::MapType* syntax);
  const Type* chanType(const ast::ChanType* syntax);
  const Type* structType(const ast::StructType* syntax);
  void checkEmbedded(const ast::Expr* syntax, const Type* type);
  void checkNotConstraint(const ast::Expr* syntax, const Type* type);
  void checkSize(const ast::Expr* syntax, const Type* type);

  // interfaces.cpp
  const Type* interfaceType(const ast::InterfaceType* syntax);
  const Type* unionType(const ast::Expr* expr);
  std::optional<Term> unionTerm(const ast::Expr* expr, bool alone);
  std::string whyNotImplemented(const Type* type, const Interface* interface);
  std::optional<std::string> whyNotSatisfied(const Type* type, const Type* bound);
  void noteMethod(const Type* type, const Interface* interface);
  bool canHold(const Type* interface, const Type* type);

  // instances.cpp
  Types typeArguments(const ast::IndexExpr* expr, const Object* generic);
  Operand instantiateType(const ast::IndexExpr* expr, const TypeName* generic);
  Operand instantiateFunc(const ast::IndexExpr* expr, Operand function);
  void finishInstance(Operand& function, TypeList args);
  void checkTypeArguments(const ast::Expr* site, TypeParams params, TypeList args);

  // instance_limits.cpp
  void addFlow(SourceRange site, const TypeParam* param, const Type* arg);
  void checkInstantiationEnds();
  bool checkComplexity(Where where, const Type* type);
  void noteMention(const ast::Expr* site, Mention mention);
  bool admitInstance(const Named* instance) override;
  bool admit(const Object* generic, const Type* measured);
  void countInstances();

  // inference.cpp
  void inferFromTarget(Operand& function, const Type* target);
  const Signature* inferCall(const ast::CallExpr* call, Operand& callee, Operands& args);
  TypeParams standIns(const Func* function, unsigned copy);

  // expressions.cpp
  Operand evaluate(const ast::Expr* expr, const Type* elided = nullptr);
  Operand dispatch(const ast::Expr* expr, const Type* elided);
  Operand value(const ast::Expr* expr, const Type* target = nullptr);
  Operand single(Operand x);
  Operand complete(Operand x, const Type* target = nullptr);
  Operands spread(Operand x);
  void evaluateAll(Exprs exprs);
  Operand literal(const ast::BasicLit* literal);
  Operand star(const ast::StarExpr* expr);
  Operand typeAssertion(const ast::TypeAssertExpr* expr);
  bool requireInterface(const Operand& x, StringRef construct);
  void record(const Operand& x);

  // selectors.cpp
  Operand selector(const ast::SelectorExpr* expr);
  Operand methodExpression(const ast::SelectorExpr* expr, const Type* receiver, const Selection& selection);
  Failure missingMember(const ast::SelectorExpr* expr, const Type* type);

  // indexing.cpp
  Operand indexing(const ast::IndexExpr* expr);
  Operand element(const ast::IndexExpr* expr, const Operand& x);
  Operand slicing(const ast::SliceExpr* expr);
  Operand integerArgument(Operand x, StringRef role);
  Operand index(const ast::Expr* expr, std::optional<int64_t> limit);

  // composites.cpp
  Operand compositeLiteral(const ast::CompositeLit* literal, const Type* elided);
  void keyedFields(const ast::CompositeLit* literal, const Type* type, const Struct* record);
  void orderedFields(const ast::CompositeLit* literal, const Type* type, const Struct* record);
  int64_t indexedElements(const ast::CompositeLit* literal, const Type* element, std::optional<int64_t> length);
  void mapElements(const ast::CompositeLit* literal, const Map* map);
  Operand literalElement(const ast::Expr* expr, const Type* type, StringRef where);
  void skipElements(Exprs elements);

  // operators.cpp
  Operand unary(const ast::UnaryExpr* expr);
  Operand addressOf(const Operand& x);
  Operand receive(const Operand& x);
  const Type* channelElement(const Operand& x, ast::ChanDir dir, Where where);
  Operand binary(Where where, ast::Op op, Operand x, Operand y);
  Operand shift(Where where, ast::Op op, Operand x, Operand y);
  Operand comparison(Where where, ast::Op op, Operand x, Operand y);
  std::optional<std::string> whyIncomparable(ast::Op op, const Operand& x, const Operand& y);
  bool matchTypes(Where blame, Where where, Operand& x, Operand& y);
  Operand folded(Where where, const Type* type, Constant value);

  // assignability.cpp
  Fit fit(const Operand& x, const Type* target);
  Fit adopt(Operand& x, const Type* target);
  bool adoptOrReport(Operand& x, const Type* target);
  void settle(const ast::Expr* expr, const Type* type);
  bool isAssignable(const Type* from, const Type* to);
  bool assign(Operand& x, const Type* target, const Purpose& purpose);
  Failure reportUnassignable(const Operand& x, const Type* target, const Purpose& purpose);

  // conversions.cpp
  Operand conversion(const ast::CallExpr* call, const Type* target);
  Operand constantConversion(Operand x, const Type* target);
  bool isConvertible(const Type* from, const Type* to);
  Failure reportUnconvertible(const Operand& x, const Type* target);

  // calls.cpp
  Operand call(const ast::CallExpr* call);
  Operands arguments(Exprs exprs);
  bool checkArgumentCount(const ast::CallExpr* call, const Signature* signature, const Operands& args);
  const Func* calledFunction(const ast::Expr* callee);

  // builtins.cpp
  Operand builtin(const ast::CallExpr* call, const Builtin* builtin);
  Operand applyBuiltin(const ast::CallExpr* call, const Builtin* builtin, Operands& args);
  bool checkBuiltinCount(const ast::CallExpr* call, const Builtin* builtin, size_t count);
  Operand builtinAppend(const ast::CallExpr* call, Operands& args);
  Operand builtinCopy(Operands& args);
  Operand builtinDelete(Operands& args);
  Operand builtinLength(const Builtin* builtin, Operand x, bool hasEffects);
  Operand builtinMake(const ast::CallExpr* call);
  Operand builtinNew(const ast::CallExpr* call);
  Operand builtinPrint(const ast::CallExpr* call, Operands& args);

  // numeric_builtins.cpp
  Operand builtinComplex(const ast::CallExpr* call, Operand real, Operand imag);
  Operand builtinPart(const Builtin* builtin, Operand x);
  Operand builtinMinMax(const Builtin* builtin, Operands& args);

  // unsafe.cpp
  Operand unsafeBuiltin(const ast::CallExpr* call, const Builtin* builtin, Operands& args);
  Operand unsafeOffsetof(const ast::Expr* arg);
  Operand measured(const Type* type, int64_t bytes);

  // assignments.cpp
  void assignment(const ast::AssignStmt* stmt);
  void shortDeclaration(const ast::AssignStmt* stmt);
  void operateInPlace(const ast::Stmt* stmt, const ast::Expr* target, ast::Op op, const ast::Expr* operand);
  void returnStatement(const ast::ReturnStmt* stmt);
  const Type* targetType(const ast::Expr* target);
  bool requireAssignable(const Operand& x);
  Operands valuesFor(TypeList targets, Exprs values, bool commaOk);
  bool checkValueCount(size_t targets, Exprs exprs, const Operands& values);
  void initialize(llvm::ArrayRef<Var*> variables, Exprs values, StringRef purpose);

  // statements.cpp
  void statement(const ast::Stmt* stmt);
  void statements(ast::List<ast::Stmt> list);
  void block(const ast::BlockStmt* stmt);
  void ifStatement(const ast::IfStmt* stmt);
  void condition(const ast::Expr* expr, StringRef keyword);
  void expressionStatement(const ast::Expr* expr);
  void postponedCall(const ast::Expr* expr, StringRef keyword);
  void send(const ast::SendStmt* stmt);
  void selectStatement(const ast::SelectStmt* stmt);
  void rangeStatement(const ast::RangeStmt* stmt);
  std::optional<Types> rangeTypes(const Operand& subject);
  void rangeVariables(const ast::RangeStmt* stmt, Operand subject, std::optional<Types> produced);

  // switches.cpp
  void expressionSwitch(const ast::SwitchStmt* stmt);
  Operand switchTag(const ast::SwitchStmt* stmt);
  Operand caseValue(const ast::Expr* expr, const Operand& tag);
  void typeSwitch(const ast::TypeSwitchStmt* stmt);
  const Type* caseType(const ast::Expr* expr, const Operand& subject);
  void checkOneDefault(const ast::Node* clause, const ast::Node*& first, StringRef keyword);

  // init_order.cpp
  void orderInitializers();

  // messages.cpp. An error that would have to show an invalid type is dropped, along with its notes.
  template <typename... Params, typename... Args>
  Failure error(Where where, diag::Message<Params...> message, const Args&... args) {
    lastError_ = nullptr;
    if (!(isFlawed(args) || ...)) report(where, text(message, args...));
    return {};
  }
  template <typename... Params, typename... Args>
  void note(Where where, diag::Message<Params...> message, const Args&... args) {
    if (lastError_ && where.range.begin != 0) lastError_->notes.push_back({where.range, text(message, args...)});
  }
  template <typename... Params, typename... Args>
  std::string text(diag::Message<Params...> message, const Args&... args) {
    return diag::format(message, show(args)...);
  }
  void report(Where where, std::string text);
  std::string show(const Type* type) const;
  std::string show(const Operand& x) const;
  std::string show(const Operands& values) const;
  std::string show(const Purpose& purpose) const;
  std::string show(Where where) const;
  static StringRef show(StringRef words) { return words; }
  static StringRef show(const std::string& words) { return words; }
  static StringRef show(const char* words) { return words; }
  static auto show(std::integral auto number) { return number; }
  std::string describeType(const Type* type) const;
  bool requireVersion(Where where, int minor, StringRef feature);
  Failure redeclared(const Object* again, const Object* first);
  Failure undefined(const ast::Ident* name, bool beforeDot = false);
  Failure missingExport(const ast::SelectorExpr* expr, const Package* package);
  void suggestMember(const ast::Ident* name, const Type* type, bool fieldsOnly);

  const Type* basic(TypeKind kind) { return types_.basic(kind); }
  const Package* package() const { return here_.package->package; }
  const Package* ownerOf(StringRef name) const { return isExported(name) ? nullptr : package(); }

  const SourceManager& sources_;
  Diagnostics& diagnostics_;
  LibraryIndex library_;
  TypeContext types_;
  Info info_;

  Place here_;
  std::vector<Declaration*> resolving_;  // Each is waiting for the next.
  Diagnostic* lastError_ = nullptr;
  PrintStyle style_;

  Package unsafe_;
  Scope universe_;
  const Object* iota_ = nullptr;
  const Type* comparable_ = nullptr;

  std::tuple<std::deque<Const>, std::deque<Var>, std::deque<TypeName>, std::deque<Func>, std::deque<Builtin>,
             std::deque<PackageName>>
      objects_;
  Object nil_;
  std::deque<Scope> scopes_;
  std::deque<Declaration> declarationStorage_;
  llvm::DenseMap<const Package*, std::unique_ptr<PackageState>> packages_;
  llvm::DenseMap<const Object*, Declaration*> declarations_;
  llvm::DenseMap<const TypeParam*, std::function<void()>> pendingBounds_;
  llvm::DenseMap<std::pair<const Func*, unsigned>, std::vector<const TypeParam*>> standIns_;
  InputHistory inputs_;
  llvm::DenseSet<const Object*> used_;  // Of local variables and imports.
};

template <typename T>
T* Analyzer::newObject(const ast::Ident* name) {
  T* object = &std::get<std::deque<T>>(objects_).emplace_back();
  object->package = here_.package ? package() : nullptr;
  object->input = here_.package ? package()->input : 0;
  if (name) {
    object->name = name->name;
    object->range = name->range;
    if (name->name != "_" || !here_.function || !std::is_same_v<T, Var>) info_.definitions[name] = object;
  }
  return object;
}

}  // namespace mgo::check
