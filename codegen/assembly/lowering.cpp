#include "codegen/assembly/lowering.h"

#include "codegen/assembly/link_errors.h"
#include "codegen/lower/function.h"
#include "codegen/x86_64/go_assembly.h"
#include "llvm/IR/InlineAsm.h"

namespace mgo::codegen {

using namespace types;
using llvm::dyn_cast;
using llvm::GlobalValue;
using x86_64::FramePart;

namespace {

// The arguments or the results of a call under ABI0, which lays each out as a struct that starts on a word boundary.
struct Record {
  const Struct* type;
  FramePart part;
};

class AssemblyLowering {
 public:
  AssemblyLowering(PackageLowering& package, const Input& input)
      : package_(package), module_(package.module), input_(input), symbols_(*input.assembly) {}

  void run() {
    for (auto& [name, symbol] : symbols_) {
      if (symbol.kind != AssemblySymbol::Kind::kCode) continue;
      x86_64::removeStackCheck(symbol);
      // In the library, a function of the overlay takes the place of assembly.
      const auto* declared = llvm::dyn_cast_or_null<Func>(goObject(name));
      if (declared && declared->decl->body) continue;
      code_[name] = nakedFunction(name + ".abi0", symbol.location, name);
      code_[name]->setAlignment(llvm::Align(std::max(symbol.alignment, x86_64::kLargestAlignment)));
    }
    defineData();
    for (auto [name, function] : code_) {
      const AssemblySymbol& symbol = symbols_[name];
      auto targets = llvm::map_to_vector(symbol.relocations, [&](const Relocation& r) { return targetOf(r); });
      setBody(function, x86_64::functionText(symbol), targets);
    }
    for (const Object* object : package_.package.objects) {
      const auto* declared = dyn_cast<Func>(object);
      if (declared && !declared->decl->body && declared->name != "_") defineBodiless(declared);
    }
  }

 private:
  // Tracebacks leave it out unless it is `shownAs` something.
  llvm::Function* nakedFunction(const std::string& symbol, SourceLoc location, llvm::StringRef shownAs = "") {
    auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(package_.context), false);
    auto* function = llvm::Function::Create(type, GlobalValue::InternalLinkage, symbol, module_);
    for (auto kind : {llvm::Attribute::Naked, llvm::Attribute::NoInline, llvm::Attribute::NoUnwind})
      function->addFnAttr(kind);
    package_.sourceMap.addFunction(*function, shownAs.empty() ? llvm::StringRef(symbol).ltrim('\1') : shownAs, location,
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

  void setBody(llvm::Function* function, const std::string& text, llvm::ArrayRef<llvm::Value*> symbols) {
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(package_.context, "", function));
    auto types = llvm::map_to_vector(symbols, [](llvm::Value* symbol) { return symbol->getType(); });
    std::string constraints = llvm::join(std::vector<llvm::StringRef>(symbols.size(), "s"), ",");
    auto* type = llvm::FunctionType::get(builder.getVoidTy(), types, false);
    builder.CreateCall(llvm::InlineAsm::get(type, text, constraints, /*hasSideEffects=*/true), symbols);
    builder.CreateUnreachable();
  }

  const Object* goObject(llvm::StringRef symbol) const {
    auto [path, name] = splitSymbol(symbol);
    if (path == package_.package.path) return package_.package.lookup(name);
    const auto* found = llvm::find_if(input_.dependencies, [&](const Package* other) { return other->path == path; });
    return found == input_.dependencies.end() ? nullptr : (*found)->lookup(name);
  }

  llvm::Constant* external(const std::string& symbol) {
    return module_.getOrInsertGlobal(symbol, llvm::Type::getInt8Ty(package_.context));
  }

  llvm::Constant* linkError(SourceLoc location, const std::string& message) {
    return external(linkErrorSymbol(package_.checker.sources().position(location), message));
  }

  llvm::Value* targetOf(const Relocation& relocation) {
    const std::string& name = relocation.target;
    if (relocation.kind == Relocation::Kind::kThreadLocal)
      return linkError(relocation.location, diag::format(diag::kAssemblyUsesTls));
    if (relocation.kind == Relocation::Kind::kOther)
      return linkError(relocation.location, diag::format(diag::kAssemblyRelocation, name));
    if (code_.contains(name)) return code_[name];
    if (data_.contains(name)) return data_[name];
    if (name == "runtime.entersyscall") return external("mgo_assembly_enter_syscall");
    if (name == "runtime.exitsyscall") return external("mgo_assembly_exit_syscall");
    const Object* object = goObject(name);
    if (const auto* variable = llvm::dyn_cast_or_null<Var>(object)) {
      llvm::GlobalVariable* global = package_.variable(variable);
      if (!global->isDeclaration()) alignAsGoDoes(*global);
      return global;
    }
    const auto* function = llvm::dyn_cast_or_null<Func>(object);
    if (function && function->typeParams.empty()) return callback(function);
    return linkError(relocation.location, diag::format(diag::kAssemblyUndefined, name));
  }

  // Assembly counts on this for its vector instructions.
  static void alignAsGoDoes(llvm::GlobalVariable& global) {
    uint64_t size = global.getDataLayout().getTypeAllocSize(global.getValueType());
    global.setAlignment(llvm::Align(std::clamp(llvm::bit_floor(size), kWordSize, x86_64::kLargestAlignment)));
  }

  // Data may refer to any other, so all is declared before any is filled in.
  void defineData() {
    llvm::Type* byte = llvm::Type::getInt8Ty(package_.context);
    for (auto& [name, symbol] : symbols_) {
      if (symbol.kind == AssemblySymbol::Kind::kCode) continue;
      const auto* declared = llvm::dyn_cast_or_null<Var>(goObject(name));
      data_[name] =
          declared ? package_.variable(declared) : package_.newGlobal(llvm::Constant::getNullValue(byte), false, name);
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
        auto* addend = llvm::ConstantInt::getSigned(llvm::Type::getInt64Ty(package_.context), relocation.addend);
        image.set(relocation.offset,
                  llvm::ConstantExpr::getGetElementPtr(byte, llvm::cast<llvm::Constant>(targetOf(relocation)), addend));
      }
      global->replaceInitializer(image.finish());
      global->setConstant(symbol.kind == AssemblySymbol::Kind::kConstant);
      alignAsGoDoes(*global);
    }
  }

  Record recordOf(TypeList list, uint64_t offset, bool (*fitsRegisters)(const FramePart&)) {
    const Struct* type = package_.representations.record(list);
    FramePart part{.offset = llvm::alignTo(offset, kWordSize)};
    // Unlike a struct, it has no padding after a last field of size zero.
    if (!list.empty()) part.size = package_.types.offsetOf(type, list.size() - 1) + package_.of(list.back()).size;
    for (const Leaf& leaf : package_.of(type).leaves) {
      part.scalars.push_back({part.offset + leaf.offset, module_.getDataLayout().getTypeStoreSize(leaf.type),
                              leaf.type->isFloatingPointTy()});
    }
    part.byAddress = package_.of(type).large || !fitsRegisters(part);
    return {type, part};
  }

  std::pair<Record, Record> frameOf(const FunctionSpec& spec) {
    std::vector<const Type*> params = spec.signature->params;
    if (spec.receiver) params.insert(params.begin(), spec.receiver);
    Record arguments = recordOf(params, 0, x86_64::argumentsFitRegisters);
    return {arguments, recordOf(spec.signature->results, arguments.part.size, x86_64::resultsFitRegisters)};
  }

  std::vector<Place> placesIn(FunctionLowering& f, const Record& record, llvm::Value* address) {
    std::vector<Place> places;
    for (auto [i, field] : llvm::enumerate(record.type->fields))
      places.push_back({offsetBy(f.builder, address, package_.types.offsetOf(record.type, i)), field.type});
    return places;
  }

  Values load(FunctionLowering& f, const Record& record, llvm::Value* address) {
    return llvm::map_to_vector<2>(placesIn(f, record, address), [&](const Place& place) { return f.load(place); });
  }

  void store(FunctionLowering& f, const Record& record, llvm::Value* address, const Values& values) {
    for (auto [place, value] : llvm::zip(placesIn(f, record, address), values)) f.store(place, value);
  }

  void defineBodiless(const Func* declared) {
    FunctionSpec spec = package_.specOf(declared, {});
    llvm::StringRef other = package_.package.linknames.lookup(declared);
    if (!other.empty()) spec.symbol = other;
    if (code_.contains(spec.symbol)) return defineCall(spec, hasDirective(declared, "go:noescape"));
    if (!other.empty() || package_.package.standard) return;
    // It is weak, since another package may yet supply it by //go:linkname.
    setBody(hiddenDefinition(spec.symbol, spec.location, GlobalValue::WeakAnyLinkage), x86_64::jumpText(),
            linkError(spec.location, diag::format(diag::kNotInAssembly, declared->name)));
  }

  // Pointers need no care: the runtime stops assembly only where it calls Go, and then scans its frames conservatively.
  void defineCall(const FunctionSpec& spec, bool noEscape) {
    auto [arguments, results] = frameOf(spec);
    std::string thunk = spec.symbol + ".thunk";
    setBody(hiddenDefinition(thunk, spec.location, GlobalValue::ExternalLinkage),
            x86_64::thunkText(arguments.part, results.part, symbols_[spec.symbol].takesRegisters, stackToMap_),
            code_[spec.symbol]);

    Instance instance{package_.package, {}, {}};
    FunctionLowering f(package_, instance, spec, package_.declare(spec));
    auto widened = [&](llvm::Type* type) { return type->isIntegerTy() ? f.builder.getInt64Ty() : type; };
    llvm::SmallVector<llvm::Value*> operands;
    for (const Record* record : {&results, &arguments}) {
      if (record->part.byAddress) operands.push_back(f.builder.CreateAlloca(package_.of(record->type).memory));
      if (record->part.byAddress) llvm::cast<llvm::AllocaInst>(operands.back())->setAlignment(llvm::Align(kWordSize));
    }
    if (arguments.part.byAddress) store(f, arguments, operands.back(), f.arguments);
    for (const Value& argument : arguments.part.byAddress ? Values() : f.arguments) {
      for (llvm::Value* leaf : argument.leaves)
        operands.push_back(f.builder.CreateZExt(leaf, widened(leaf->getType())));
    }
    llvm::SmallVector<llvm::Type*> returned;
    for (const Leaf& leaf : package_.of(results.type).leaves) returned.push_back(widened(leaf.type));
    auto* type = llvm::FunctionType::get(
        returned.empty() || results.part.byAddress ? f.builder.getVoidTy()
                                                   : llvm::StructType::get(package_.context, returned),
        llvm::map_to_vector(operands, [](llvm::Value* operand) { return operand->getType(); }), false);
    auto* callee = llvm::Function::Create(type, GlobalValue::ExternalLinkage, thunk, module_);
    callee->setCallingConv(x86_64::kThunkConvention);
    callee->setDSOLocal(true);
    llvm::CallInst* call = f.emitCall(callee, operands);
    if (noEscape) call->addFnAttr(llvm::Attribute::get(package_.context, kNoEscapeAttribute));
    if (results.part.byAddress) return f.finish(load(f, results, operands.front()));

    Values values;
    unsigned next = 0;
    for (const Type* result : spec.signature->results) {
      Value& value = values.emplace_back(result);
      for (const Leaf& leaf : package_.of(result).leaves)
        value.leaves.push_back(f.builder.CreateTrunc(f.builder.CreateExtractValue(call, next++), leaf.type));
    }
    f.finish(values);
  }

  // What assembly calls in place of a Go function.
  llvm::Function* callback(const Func* declared) {
    FunctionSpec spec = package_.specOf(declared, {});
    if (llvm::Function* known = module_.getFunction(spec.symbol + ".callback")) return known;
    const Signature* takesFrame = package_.types.signatureOf({package_.basic(TypeKind::kUnsafePointer)}, {}, false);
    FunctionSpec unpackSpec{.symbol = spec.symbol + ".unpack", .signature = takesFrame, .wrapper = true};
    llvm::Function* unpack = package_.declare(unpackSpec);
    unpack->setLinkage(GlobalValue::InternalLinkage);
    llvm::Function* stub = nakedFunction(spec.symbol + ".callback", 0);
    setBody(stub, x86_64::callbackText(), unpack);

    Instance instance{package_.package, {}, {}};
    FunctionLowering f(package_, instance, unpackSpec, unpack);
    auto [arguments, results] = frameOf(spec);
    llvm::Value* frame = f.arguments[0].scalar();
    Values values = f.emit({spec.signature, package_.function(declared), nullptr, load(f, arguments, frame)});
    llvm::Value* address = offsetBy(f.builder, frame, results.part.offset);
    // A write barrier must not find garbage there.
    if (package_.of(results.type).pointers)
      f.builder.CreateMemSet(address, f.builder.getInt8(0), results.part.size, llvm::Align(1), /*isVolatile=*/true);
    store(f, results, address, values);
    f.finish({});
    return stub;
  }

  PackageLowering& package_;
  llvm::Module& module_;
  const Input& input_;
  AssemblySymbols symbols_;
  uint64_t stackToMap_ = x86_64::stackToMap(symbols_);
  std::map<std::string, llvm::Function*> code_;
  std::map<std::string, llvm::GlobalVariable*> data_;
};

}  // namespace

void lowerAssembly(PackageLowering& package, const Input& input) {
  if (input.assembly) AssemblyLowering(package, input).run();
}

}  // namespace mgo::codegen
