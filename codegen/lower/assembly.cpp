#include "codegen/lower/assembly.h"

#include "codegen/assembly/link_errors.h"
#include "codegen/assembly/target.h"
#include "codegen/lower/values/calls.h"
#include "llvm/ADT/StringExtras.h"

namespace mgo::codegen {

using llvm::GlobalValue;
using target::FramePart;

namespace {

// The arguments or the results of a call under ABI0, which lays each out as a struct that starts on a word boundary.
struct Record {
  const Struct* type;
  FramePart part;
};

Values load(Builder& ir, const Record& record, llvm::Value* address) {
  auto field = [&](unsigned i) { return ir.load(ir.field({address, record.type}, i)); };
  return llvm::map_to_vector<2>(llvm::seq(record.type->fields.size()), field);
}

void store(Builder& ir, const Record& record, llvm::Value* address, const Values& values) {
  for (auto [i, value] : llvm::enumerate(values)) ir.store(ir.field({address, record.type}, i), value);
}

class AssemblyLowering {
 public:
  explicit AssemblyLowering(Unit& unit) : unit_(unit), module_(unit.module), symbols_(*unit.input.assembly) {}

  void run() {
    for (auto& [name, symbol] : symbols_) {
      if (symbol.kind != AssemblySymbol::Kind::kCode) continue;
      target::removeStackCheck(symbol);
      // In the library, a function of the overlay takes the place of assembly.
      const auto* declared = dyn_cast_or_null<Func>(goObject(name));
      if (declared && declared->decl->body) continue;
      code_[name] = nakedFunction(name + ".abi0", symbol.location, name);
      code_[name]->setAlignment(llvm::Align(std::max(symbol.alignment, target::kLargestAlignment)));
    }
    defineData();
    for (const auto& [name, function] : code_) {
      const AssemblySymbol& symbol = symbols_[name];
      auto targets = llvm::map_to_vector(symbol.relocations, [&](const Relocation& r) { return targetOf(r); });
      setBody(function, target::functionText(symbol), targets);
    }
    for (const Object* object : unit_.package.objects) {
      const auto* declared = dyn_cast<Func>(object);
      if (declared && !declared->decl->body && declared->name != "_") defineBodiless(declared);
    }
  }

 private:
  // Tracebacks leave it out unless it is `shownAs` something.
  llvm::Function* nakedFunction(const std::string& symbol, SourceLoc location, StringRef shownAs = "") {
    auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(unit_.context), false);
    auto* function = llvm::Function::Create(type, GlobalValue::InternalLinkage, symbol, module_);
    for (auto kind : {llvm::Attribute::Naked, llvm::Attribute::NoInline, llvm::Attribute::NoUnwind})
      function->addFnAttr(kind);
    unit_.sourceMap.addFunction(*function, shownAs.empty() ? StringRef(symbol).ltrim('\1') : shownAs, location,
                                shownAs.empty());
    return function;
  }

  // Defines a symbol that generated code calls by a declaration of its own. With this prefix LLVM takes the two for
  // different functions, and draws no conclusions from a body that seems to ignore its arguments.
  llvm::Function* hiddenDefinition(const std::string& symbol, SourceLoc location, GlobalValue::LinkageTypes linkage) {
    llvm::Function* function = nakedFunction("\1" + symbol, location);
    function->setLinkage(linkage);
    return function;
  }

  void setBody(llvm::Function* function, const std::string& text, ArrayRef<llvm::Value*> symbols) {
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(unit_.context, "", function));
    emitAssembly(builder, builder.getVoidTy(), text, llvm::join(std::vector<StringRef>(symbols.size(), "s"), ","),
                 symbols);
    builder.CreateUnreachable();
  }

  const Object* goObject(StringRef symbol) const {
    auto [path, name] = splitSymbol(symbol);
    return unit_.input.lookup(path, name);
  }

  llvm::Constant* external(const std::string& symbol) {
    return module_.getOrInsertGlobal(symbol, llvm::Type::getInt8Ty(unit_.context));
  }

  llvm::Constant* linkError(SourceLoc location, const std::string& message) {
    return external(linkErrorSymbol(unit_.input.sources.position(location), message));
  }

  llvm::Value* targetOf(const Relocation& relocation) {
    const std::string& name = relocation.target;
    if (relocation.kind == Relocation::Kind::kThreadLocal)
      return linkError(relocation.location, diag::format(diag::kAssemblyUsesTls));
    if (code_.contains(name)) return code_[name];
    if (data_.contains(name)) return data_[name];
    if (name == "runtime.entersyscall") return external("mgo_assembly_enter_syscall");
    if (name == "runtime.exitsyscall") return external("mgo_assembly_exit_syscall");
    const Object* object = goObject(name);
    if (const auto* variable = dyn_cast_or_null<Var>(object)) {
      llvm::GlobalVariable* global = unit_.data.variable(variable);
      if (!global->isDeclaration()) alignAsGoDoes(*global);
      return global;
    }
    const auto* function = dyn_cast_or_null<Func>(object);
    if (function && function->typeParams.empty()) return callback(function);
    return linkError(relocation.location, diag::format(diag::kAssemblyUndefined, name));
  }

  // Assembly counts on this for its vector instructions.
  static void alignAsGoDoes(llvm::GlobalVariable& global) {
    uint64_t size = global.getDataLayout().getTypeAllocSize(global.getValueType());
    global.setAlignment(llvm::Align(std::clamp(llvm::bit_floor(size), kWordSize, target::kLargestAlignment)));
  }

  // Data may refer to any other, so all is declared before any is filled in.
  void defineData() {
    llvm::Type* byte = llvm::Type::getInt8Ty(unit_.context);
    for (auto& [name, symbol] : symbols_) {
      if (symbol.kind == AssemblySymbol::Kind::kCode) continue;
      const auto* declared = dyn_cast_or_null<Var>(goObject(name));
      data_[name] = declared ? unit_.data.variable(declared)
                             : unit_.data.newGlobal(llvm::Constant::getNullValue(byte), false, name);
    }
    for (auto [name, global] : data_) {
      const AssemblySymbol& symbol = symbols_[name];
      // A declaration in Go says where the pointers are.
      llvm::Type* declared = global->getValueType();
      uint64_t excess =
          symbol.size - std::min<uint64_t>(symbol.size, module_.getDataLayout().getTypeAllocSize(declared));
      Image image(module_.getDataLayout(), llvm::StructType::get(declared, llvm::ArrayType::get(byte, excess)));
      for (auto [i, value] : llvm::enumerate(symbol.bytes))
        image.set(i, llvm::ConstantInt::get(byte, static_cast<uint8_t>(value)));
      for (const Relocation& relocation : symbol.relocations) {
        auto* addend = llvm::ConstantInt::getSigned(llvm::Type::getInt64Ty(unit_.context), relocation.addend);
        image.set(relocation.offset,
                  llvm::ConstantExpr::getGetElementPtr(byte, cast<llvm::Constant>(targetOf(relocation)), addend));
      }
      global->replaceInitializer(image.finish());
      global->setConstant(symbol.kind == AssemblySymbol::Kind::kConstant);
      alignAsGoDoes(*global);
    }
  }

  Record recordOf(TypeList list, uint64_t offset, bool (*fitsRegisters)(const FramePart&)) {
    const Struct* type = unit_.representations.record(list);
    FramePart part{.offset = llvm::alignTo(offset, kWordSize)};
    // Unlike a struct, it has no padding after a last field of size zero.
    if (!list.empty()) part.size = unit_.types.offsetOf(type, list.size() - 1) + unit_.of(list.back()).size;
    for (const Leaf& leaf : unit_.of(type).leaves) {
      part.scalars.push_back({part.offset + leaf.offset, module_.getDataLayout().getTypeStoreSize(leaf.type),
                              leaf.type->isFloatingPointTy()});
    }
    part.byAddress = unit_.of(type).large || !fitsRegisters(part);
    return {type, part};
  }

  std::pair<Record, Record> frameOf(const FunctionSpec& spec) {
    std::vector<const Type*> params = spec.signature->params;
    if (spec.receiver) params.insert(params.begin(), spec.receiver);
    Record arguments = recordOf(params, 0, target::argumentsFitRegisters);
    return {arguments, recordOf(spec.signature->results, arguments.part.size, target::resultsFitRegisters)};
  }

  void defineBodiless(const Func* declared) {
    FunctionSpec spec = unit_.functions.specOf(declared, {});
    StringRef other = unit_.package.linknames.lookup(declared);
    if (!other.empty()) spec.symbol = other;
    if (code_.contains(spec.symbol) && defineGoroutineId(spec)) return;
    if (code_.contains(spec.symbol)) return defineCall(spec, hasDirective(declared, "go:noescape"));
    if (!other.empty() || unit_.package.standard) return;
    // It is weak, since another package may yet supply it by //go:linkname.
    setBody(hiddenDefinition(spec.symbol, spec.location, GlobalValue::WeakAnyLinkage), target::jumpText(),
            linkError(spec.location, diag::format(diag::kNotInAssembly, declared->name)));
  }

  // The one use of Go's G that has a meaning here.
  bool defineGoroutineId(const FunctionSpec& spec) {
    TypeList results = spec.signature->results;
    if (spec.receiver || !spec.signature->params.empty() || results.size() != 1 || !isInteger(results[0]) ||
        unit_.of(results[0]).size != kWordSize || !target::returnsGoroutineId(symbols_[spec.symbol]))
      return false;
    Builder ir(unit_, spec);
    ir.finish({Value{results[0], {ir.callEntry("mgo_goroutine_id", {})}}});
    return true;
  }

  // Pointers need no care: the runtime stops assembly only where it calls Go, and then scans its frames conservatively.
  void defineCall(const FunctionSpec& spec, bool noEscape) {
    auto [arguments, results] = frameOf(spec);
    std::string thunk = spec.symbol + ".thunk";
    setBody(hiddenDefinition(thunk, spec.location, GlobalValue::ExternalLinkage),
            target::thunkText(arguments.part, results.part, symbols_[spec.symbol].takesRegisters, stackToMap_),
            code_[spec.symbol]);

    Builder ir(unit_, spec);
    auto widened = [&](llvm::Type* type) { return type->isIntegerTy() ? ir.getInt64Ty() : type; };
    llvm::SmallVector<llvm::Value*> operands;
    for (const Record* record : {&results, &arguments}) {
      if (record->part.byAddress) operands.push_back(ir.CreateAlloca(unit_.of(record->type).memory));
      if (record->part.byAddress) cast<llvm::AllocaInst>(operands.back())->setAlignment(llvm::Align(kWordSize));
    }
    if (arguments.part.byAddress) store(ir, arguments, operands.back(), ir.arguments);
    for (const Value& argument : arguments.part.byAddress ? Values() : ir.arguments) {
      for (llvm::Value* leaf : argument.leaves) operands.push_back(ir.CreateZExt(leaf, widened(leaf->getType())));
    }
    llvm::SmallVector<llvm::Type*> returned;
    for (const Leaf& leaf : unit_.of(results.type).leaves) returned.push_back(widened(leaf.type));
    auto* type = llvm::FunctionType::get(
        returned.empty() || results.part.byAddress ? ir.getVoidTy() : llvm::StructType::get(unit_.context, returned),
        llvm::map_to_vector(operands, [](llvm::Value* operand) { return operand->getType(); }), false);
    auto* callee = llvm::Function::Create(type, GlobalValue::ExternalLinkage, thunk, module_);
    callee->setCallingConv(target::kThunkConvention);
    callee->setDSOLocal(true);
    llvm::CallInst* call = ir.emitCall(callee, operands);
    if (noEscape) call->addFnAttr(llvm::Attribute::get(unit_.context, kNoEscapeAttribute));
    if (results.part.byAddress) return ir.finish(load(ir, results, operands.front()));

    Values values;
    unsigned next = 0;
    for (const Type* result : spec.signature->results) {
      Value& value = values.emplace_back(result);
      for (const Leaf& leaf : unit_.of(result).leaves)
        value.leaves.push_back(ir.CreateTrunc(ir.CreateExtractValue(call, next++), leaf.type));
    }
    ir.finish(values);
  }

  // What assembly calls in place of a Go function.
  llvm::Function* callback(const Func* declared) {
    FunctionSpec spec = unit_.functions.specOf(declared, {});
    if (llvm::Function* known = module_.getFunction(spec.symbol + ".callback")) return known;
    const Signature* takesFrame = unit_.types.signatureOf({unit_.types.basic(TypeKind::kUnsafePointer)}, {}, false);
    FunctionSpec unpackSpec{.symbol = spec.symbol + ".unpack", .signature = takesFrame, .wrapper = true};
    llvm::Function* unpack = unit_.functions.declare(unpackSpec);
    unpack->setLinkage(GlobalValue::InternalLinkage);
    llvm::Function* stub = nakedFunction(spec.symbol + ".callback", 0);
    setBody(stub, target::callbackText(), unpack);

    Builder ir(unit_, unpackSpec, unpack);
    auto [arguments, results] = frameOf(spec);
    llvm::Value* frame = ir.arguments[0].scalar();
    Values values = makeCall(ir, {spec.signature, unit_.functions.get(declared), nullptr, load(ir, arguments, frame)});
    llvm::Value* address = offsetBy(ir, frame, results.part.offset);
    // A write barrier must not find garbage there.
    if (unit_.of(results.type).pointers)
      ir.CreateMemSet(address, ir.getInt8(0), results.part.size, llvm::Align(1), /*isVolatile=*/true);
    store(ir, results, address, values);
    ir.finish({});
    return stub;
  }

  Unit& unit_;
  llvm::Module& module_;
  AssemblySymbols symbols_;
  uint64_t stackToMap_ = target::stackToMap(symbols_);
  std::map<std::string, llvm::Function*> code_;
  std::map<std::string, llvm::GlobalVariable*> data_;
};

}  // namespace

void lowerAssembly(Unit& unit) {
  if (unit.input.assembly) AssemblyLowering(unit).run();
}

}  // namespace mgo::codegen
