// Lowers one function from the checked syntax tree to LLVM IR. Each group of members below is
// defined in the file that its comment names.
//
// The IR is as plain as it can be. A variable is an alloca, or a call to mgo_alloc if its address
// is taken; a check is a branch to a call that panics. All that the collector needs comes later.
#pragma once

#include "codegen/lower/order.h"
#include "codegen/lower/package.h"
#include "llvm/ADT/SetVector.h"

namespace mgo::codegen {

// Memory that holds a value.
struct Place {
  llvm::Value* address = nullptr;
  const types::Type* type = nullptr;
  bool headerData = false;  // See isHeaderData.
};

// A call whose operands have been evaluated.
struct Call {
  const types::Signature* signature = nullptr;
  llvm::Value* code = nullptr;     // Null if it is still to be read from the closure.
  llvm::Value* closure = nullptr;  // Null for a declared function or a method.
  Values arguments;                // With the receiver, if there is one.
  bool keepsFrame = false;         // It is never inlined.
  Values kept = {};  // Pointers among the arguments that were converted to uintptr, and must outlast the call.
};

class FunctionLowering : private TypedSyntax {
 public:
  FunctionLowering(PackageLowering& package, Instance& instance, const FunctionSpec& spec, llvm::Function* function);
  FunctionLowering(const FunctionLowering&) = delete;
  ~FunctionLowering();

  llvm::IRBuilder<> builder;
  Values arguments;  // With the receiver, if there is one.

  // function.cpp
  void lowerDeclaration(const types::Func* function);
  void finish(const Values& results);  // Returns from the LLVM function.
  void panicIf(llvm::Value* condition, llvm::StringRef function, llvm::ArrayRef<Value> operands = {});
  Value string(llvm::StringRef text);
  void countUpTo(llvm::Value* count, llvm::function_ref<void(llvm::Value*)> body);

  void lowerInitializer();                                              // initializers.cpp
  void lowerIntrinsic(llvm::StringRef name, types::TypeList typeArgs);  // intrinsics.cpp
  void lowerKeyHash(const types::Type* key);                            // equality.cpp
  void lowerKeyEquality(const types::Type* key);
  Values captured(types::TypeList list);  // closures.cpp

  // memory.cpp
  Value load(const Place& place);
  void store(const Place& place, const Value& value);
  Place spill(const Value& value);

  // calls.cpp
  Call bindMethod(Place base, const types::Member& member);
  Values emit(Call call);
  llvm::CallInst* emitCall(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value*> operands);

 private:
  using Block = llvm::BasicBlock;
  using Emitter = llvm::function_ref<void()>;

  struct Binding {
    llvm::Value* address = nullptr;
    bool boxed = false;  // It came from mgo_alloc, so a closure can share it.
  };
  struct JumpTarget {
    llvm::StringRef label;
    Block* breakTo = nullptr;
    Block* continueTo = nullptr;  // Null unless it is a loop.
  };
  struct StaticDefer {
    Place record;
    Place pending;  // A bool: the defer statement has run.
    llvm::Function* code = nullptr;
    Place closure = {};
  };
  // Set in the function that the body of a range over a function becomes.
  struct RangeBody {
    const types::Var* state = nullptr;
    std::vector<const ast::Stmt*> exits;  // Jumps and returns that the enclosing function must carry out.
  };
  // Sets the source position of new instructions until the end of a scope.
  class At {
   public:
    At(FunctionLowering& function, SourceLoc location);
    ~At() { builder_.SetCurrentDebugLocation(outer_); }

   private:
    llvm::IRBuilderBase& builder_;
    llvm::DebugLoc outer_;
  };

  const Representation& of(const types::Type* type) { return package_.of(type); }
  Value integer(llvm::Value* value) { return {package_.basic(types::TypeKind::kInt), {value}}; }
  Value integer(uint64_t value) { return integer(builder.getInt64(value)); }
  Value boolean(llvm::Value* value) { return {package_.basic(types::TypeKind::kBool), {value}}; }
  Value pointer(llvm::Value* value) { return {package_.basic(types::TypeKind::kUnsafePointer), {value}}; }
  llvm::Constant* nil() const { return llvm::ConstantPointerNull::get(package_.pointerType); }

  // function.cpp
  void lowerFunction(const types::Heading& heading, const ast::BlockStmt* body);
  void hideFrame();  // Tracebacks skip this function while it makes the calls that follow.
  void lowerBody(const ast::BlockStmt* body);
  Values readResults();
  Block* newBlock(const llvm::Twine& name);
  void enter(Block* block);
  void jump(Block* target);  // What follows is unreachable.
  void ifThen(llvm::Value* condition, const llvm::Twine& name, Emitter then);
  Value choose(llvm::Value* condition, llvm::function_ref<Value()> then, const Value& otherwise, bool rare = false);
  void checkNotNil(llvm::Value* pointer);
  void walkOwn(const ast::Stmt* root, llvm::function_ref<bool(const ast::Stmt*)> visit);

  // memory.cpp
  Place declare(const types::Var* variable, bool forceBox = false);
  void describeVariable(const types::Var* variable);
  Place placeOf(const types::Var* variable);
  void nameAfter(const types::Var* variable, const Value& value);
  const types::Var* hiddenVariable(llvm::StringRef name, const types::Type* type);
  Place temporary(const types::Type* type, const llvm::Twine& name = "tmp");
  Place allocate(const types::Type* type, const llvm::Twine& name = "new");
  llvm::Value* allocateArray(const types::Type* element, llvm::Value* count);
  Place field(const Place& record, unsigned index);
  Place field(const Place& record, llvm::StringRef name);
  Place element(llvm::Value* data, const types::Type* type, llvm::Value* index);
  Place dereference(const Value& pointer);
  Value zero(const types::Type* type);
  Value stable(Value value);
  void clear(llvm::Value* address, const types::Type* element, llvm::Value* size, bool fresh);
  void move(llvm::Value* to, llvm::Value* from, const types::Type* element, llvm::Value* size);
  void storeLeaf(const Place& place, const Leaf& leaf, llvm::Value* scalar);

  // expressions.cpp
  Value evaluate(const ast::Expr* expr);
  Value evaluate(const ast::Expr* expr, const types::Type* as) { return convert(evaluate(expr), as); }
  Values evaluateEarly(const ast::Expr* expr);
  Value evaluateWhole(const ast::Expr* expr);
  Values evaluateAll(ast::List<ast::Expr> list, size_t count);
  Values evaluateTuple(const ast::Expr* expr);
  Value compute(const ast::Expr* expr);
  Value named(const ast::Expr* expr);
  Value select(const ast::SelectorExpr* selector);
  Place placeOf(const ast::Expr* expr);
  Place follow(Place base, llvm::ArrayRef<unsigned> path);
  Values receive(const Value& channel, bool wantValue = true);
  llvm::Function* functionOf(const ast::Expr* expr);

  // indexing.cpp
  Value evaluateIndex(const ast::Expr* expr);
  Value sequenceOf(const ast::Expr* expr);
  Place indexPlace(const ast::IndexExpr* index);
  Value slice(const ast::SliceExpr* expr);
  llvm::Value* advance(llvm::Value* data, const types::Type* element, llvm::Value* count, llvm::Value* remaining);
  void checkBounds(llvm::Value* outside, int kind, const Value& index, llvm::Value* limit);
  Values callMap(llvm::StringRef function, const Value& map, llvm::ArrayRef<Value> operands);
  Value evaluateKey(const ast::IndexExpr* index);
  Values lookUp(const Value& map, const Value& key);
  Place insert(const Value& map, const Value& key);

  // literals.cpp
  Value literal(const ast::CompositeLit* literal);
  void initialize(const Place& zeroed, const ast::Expr* value);
  void fill(const Place& zeroed, const ast::CompositeLit* literal);
  const types::Type* storageOf(const types::Type* type, const ast::CompositeLit* literal);
  Value mapLiteral(const types::Type* type, const ast::CompositeLit* literal);

  // initializers.cpp
  bool initializeIfLinked(const types::Var* variable, const ast::Expr* value);
  bool isStatic(const ast::Expr* expr, const types::Type* type, bool once);
  void paint(Image& image, uint64_t offset, const ast::Expr* expr, const types::Type* type);
  void paintElements(Image& image, uint64_t offset, const ast::CompositeLit* literal, const types::Type* storage);
  llvm::Constant* staticValue(const ast::Expr* expr, const types::Type* type);

  // operators.cpp
  Value unary(const ast::UnaryExpr* expr);
  Value binary(const ast::BinaryExpr* expr);
  Value arithmetic(ast::Op op, const Value& left, const Value& right);
  llvm::Value* divide(ast::Op op, const Value& left, const Value& right);
  llvm::Value* shift(ast::Op op, const Value& left, const Value& count);
  Value complexArithmetic(ast::Op op, const Value& left, const Value& right);
  Value concatenate(const ast::BinaryExpr* expr);
  Value logical(const ast::BinaryExpr* expr);
  void branchOn(const ast::Expr* condition, Block* whenTrue, Block* whenFalse);
  llvm::Value* compare(ast::Op op, const Value& left, const Value& right);

  // equality.cpp
  llvm::Value* equal(Value left, Value right);
  llvm::Value* equalMemory(const Place& left, const Place& right);
  llvm::Value* equalBytes(llvm::Value* left, llvm::Value* right, llvm::Value* size);
  llvm::Value* both(llvm::Value* first, llvm::function_ref<llvm::Value*()> second);
  llvm::Value* hash(const Place& key, llvm::Value* seed);

  // conversions.cpp
  Value convert(Value value, const types::Type* to);
  llvm::Value* convertNumber(llvm::Value* value, const types::Type* from, const types::Type* to);
  llvm::Value* floatToInteger(llvm::Value* value, const types::Type* to);
  Value convertSequence(const Value& value, const types::Type* to);
  Value evaluateBriefly(const ast::Expr* expr);

  // interfaces.cpp
  Value toInterface(const Value& value, const types::Type* interface);
  llvm::Value* box(const Value& value);
  Value unbox(const Value& interface, const types::Type* type);
  llvm::Value* dynamicType(const Value& interface);
  llvm::Value* loadItabWord(llvm::Value* itab, uint64_t offset, llvm::Type* type);
  llvm::Value* typeWordFor(const types::Type* interface, llvm::Value* dynamicType);
  std::pair<llvm::Value*, llvm::Value*> testType(llvm::Value* dynamicType, const types::Type* type);
  Value narrow(const Value& interface, const types::Type* type, llvm::Value* typeWord);
  Values assertType(const ast::TypeAssertExpr* expr, bool commaOk);

  // calls.cpp
  Values call(const ast::CallExpr* call);
  Call prepare(const ast::CallExpr* call);
  Call prepareCallee(const ast::Expr* callee);
  Value receiverFor(Place base, const types::Member& member);
  Value sliceOf(const types::Type* type, llvm::ArrayRef<Value> elements);
  Values callRuntime(llvm::StringRef name, llvm::ArrayRef<Value> operands, types::TypeList typeArgs = {});
  llvm::CallInst* callEntry(llvm::StringRef name, llvm::ArrayRef<llvm::Value*> operands);

  // builtins.cpp
  Values builtin(types::BuiltinId id, const ast::CallExpr* call);
  Values builtinOperands(types::BuiltinId id, const ast::CallExpr* call);
  Values applyBuiltin(types::BuiltinId id, const ast::CallExpr* call, const Values& operands);
  llvm::Value* lengthOf(const Value& value, bool capacity);
  Value make(const ast::CallExpr* call);
  Value append(const ast::CallExpr* call, const Values& operands, const Place* home = nullptr);
  Value extreme(bool maximum, const Value& left, const Value& right);
  Value unsafeSequence(const types::Type* type, const Value& data, const Value& length);
  void print(const Values& operands, bool line);

  // closures.cpp
  void numberLiterals(const ast::Stmt* root);
  FunctionSpec nestedSpec(llvm::StringRef kind, const types::Signature* signature, SourceLoc location,
                          unsigned number = 0);
  std::vector<const types::Var*> freeVariables(const ast::Stmt* stmt);
  Values capture(llvm::ArrayRef<const types::Var*> variables);
  void adopt(const FunctionLowering& outer, llvm::ArrayRef<const types::Var*> variables, const Values& values);
  llvm::Value* makeClosure(llvm::Function* code, const Values& captures);
  Call closure(const FunctionSpec& spec, const Values& captures,
               llvm::function_ref<void(FunctionLowering&, const Values&)> body);
  Call functionLiteral(const ast::FuncLit* literal);
  Call thunk(const ast::Expr* call, llvm::StringRef kind);

  // defer.cpp
  bool mayRecover(const ast::DeferStmt* stmt);
  void lowerDeferringBody(const ast::BlockStmt* body);
  void lowerRecoverableBody(const ast::BlockStmt* body);
  Place pushFrameRecord();
  void lowerDefer(const ast::DeferStmt* stmt);
  void runDefers();

  // statements.cpp
  void lower(const ast::Stmt* stmt, llvm::StringRef label = {});
  void lowerBlock(ast::List<ast::Stmt> body);
  void lowerIf(const ast::IfStmt* stmt);
  void lowerReturn(const ast::ReturnStmt* stmt);
  void lowerJump(const ast::Stmt* stmt);
  void findLabels(const ast::Stmt* body);

  // assignments.cpp
  void lowerVariables(const ast::VarDecl* decl);
  Place declareZeroed(const types::Var* variable, bool forceBox = false);
  void lowerAssign(const ast::AssignStmt* stmt);
  void assignAll(ast::List<ast::Expr> targets, ast::List<ast::Expr> values);
  void assignValues(ast::List<ast::Expr> targets, Values values);
  bool appendInPlace(const ast::Expr* target, const ast::Expr* value);
  bool isSamePlace(const ast::Expr* a, const ast::Expr* b);
  void pinOperands(const ast::Expr* target);
  void assign(const ast::Expr* target, const Value& value);
  void update(const ast::Expr* target, ast::Op op, const ast::Expr* operand);

  // loops.cpp
  void lowerFor(const ast::ForStmt* stmt, llvm::StringRef label);
  bool isBenchmarkLoop(const ast::ForStmt* stmt);
  void lowerRange(const ast::RangeStmt* stmt, llvm::StringRef label);
  void rangeLoop(const ast::RangeStmt* stmt, llvm::StringRef label, llvm::function_ref<llvm::Value*()> more,
                 llvm::function_ref<Values()> fetch, Emitter step);
  void rangeOverIndices(const ast::RangeStmt* stmt, llvm::StringRef label);
  void rangeOverString(const ast::RangeStmt* stmt, llvm::StringRef label);
  void assignRangeVariables(const ast::RangeStmt* stmt, const Values& values);

  // range_function.cpp
  void rangeOverFunction(const ast::RangeStmt* stmt, llvm::StringRef label);
  void lowerRangeBody(const ast::RangeStmt* stmt, llvm::StringRef label);
  void leaveRangeBody(const ast::Stmt* exit);

  // switches.cpp
  void lowerSwitch(const ast::SwitchStmt* stmt, llvm::StringRef label);
  void dispatch(const ast::SwitchStmt* stmt, llvm::ArrayRef<Block*> bodies, Block* otherwise);
  void dispatchOnText(const ast::SwitchStmt* stmt, const Value& tag, llvm::ArrayRef<Block*> bodies, Block* otherwise);
  void lowerTypeSwitch(const ast::TypeSwitchStmt* stmt, llvm::StringRef label);
  void lowerSelect(const ast::SelectStmt* stmt, llvm::StringRef label);
  void lowerClause(ast::List<ast::Stmt> body, llvm::StringRef label, Block* done, Block* next = nullptr);

  // intrinsics.cpp
  struct RawConvention {
    llvm::FunctionType* type = nullptr;
    std::vector<Place> arguments;
    std::vector<Place> results;
  };
  RawConvention rawConvention(llvm::Value* registers);
  void lowerAtomic(llvm::StringRef operation);
  void lowerRawCall();
  void lowerRawEntry();

  PackageLowering& package_;
  EvaluationOrder order_;
  FunctionSpec spec_;
  llvm::Function* function_;
  llvm::Value* resultAddress_ = nullptr;
  llvm::Value* closure_ = nullptr;
  llvm::Instruction* allocasEnd_ = nullptr;
  llvm::DIScope* scope_ = nullptr;

  llvm::DenseMap<const types::Var*, Binding> variables_;
  std::deque<types::Var> hiddenVariables_;
  // For a promoted field that is about to be assigned: the last embedded pointer on its path, and the steps up to that.
  llvm::DenseMap<const ast::Expr*, std::pair<Value, size_t>> pinnedPointers_;
  FunctionLowering* namesake_ = this;  // The function of the source that this is, or is a part of.
  llvm::DenseMap<const ast::FuncLit*, unsigned> literalNumbers_;
  llvm::StringMap<unsigned> nestedCounts_;
  llvm::DenseSet<const types::Object*> appendedTo_;
  bool runsOnce_ = false;      // It initialises package-level variables.
  bool benchmarking_ = false;  // In the body of `for b.Loop()`, whose calls must really be made.
  llvm::DenseSet<const types::Object*> staticVariables_;  // Those that still have the value they were laid out with.

  std::vector<const types::Var*> params_;  // With the receiver, if there is one.
  std::vector<const types::Var*> results_;
  Block* exit_ = nullptr;  // Where a return goes if it has to leave its results in results_.
  std::vector<JumpTarget> jumpTargets_;
  llvm::StringMap<Block*> labels_;
  Block* fallthrough_ = nullptr;
  RangeBody* rangeBody_ = nullptr;

  std::vector<StaticDefer> staticDefers_;
  const types::Var* frameRecord_ = nullptr;  // Points to a runtime.frameRecord.
  bool dynamicDefers_ = false;
};

}  // namespace mgo::codegen
