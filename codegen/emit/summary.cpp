#include "codegen/emit/summary.h"

#include "codegen/ir/conventions.h"
#include "codegen/ir/method_symbols.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr unsigned kSmallFunction = 90;       // Instructions, but for panics. The inliner rarely takes a larger one.
constexpr unsigned kSmallClosure = 240;       // It is keener on these.
constexpr uint64_t kSmallConstant = 1 << 10;  // Bytes.

// An importer gets its own copy of anything private, which is right only for a small, plain constant.
bool isShareable(const Value* value) {
  if (const auto* global = dyn_cast<GlobalValue>(value)) {
    if (!global->hasLocalLinkage()) return true;
    const auto* data = dyn_cast<GlobalVariable>(global);
    return data && data->isConstant() &&
           data->getDataLayout().getTypeAllocSize(data->getValueType()) <= kSmallConstant &&
           isShareable(data->getInitializer());
  }
  const auto* constant = dyn_cast<Constant>(value);
  return !constant || all_of(constant->operands(), isShareable);
}

bool mayBeInlined(const Function& function) {
  size_t size = 0;
  for (const BasicBlock& block : function) size += isa<UnreachableInst>(block.getTerminator()) ? 0 : block.size();
  unsigned limit = function.hasFnAttribute("function-inline-threshold") ? kSmallClosure : kSmallFunction;
  return size <= limit || function.hasFnAttribute(Attribute::AlwaysInline);
}

bool isWorthSharing(const GlobalValue* global) {
  if (global->isDeclaration()) return false;
  if (const auto* data = dyn_cast<GlobalVariable>(global)) {
    if (data->hasLocalLinkage()) return isShareable(data);
    return data->isConstant() && !describesType(data->getName()) && isShareable(data->getInitializer());
  }
  const auto* function = cast<Function>(global);
  return mayBeInlined(*function) && !function->hasFnAttribute(Attribute::NoInline) && !function->hasLocalLinkage() &&
         all_of(instructions(function),
                [](const Instruction& instruction) { return all_of(instruction.operands(), isShareable); });
}

// The summaries of one package, and the functions that an importer has declared of it.
struct Import {
  StringRef joined;
  ArrayRef<Function*> wanted;
};

StringMap<SmallVector<Function*>> declarationsByPackage(Module& module) {
  StringMap<SmallVector<Function*>> wanted;
  for (Function& function : module) {
    if (Attribute owner = function.getFnAttribute(kPackageAttribute); owner.isValid())
      wanted[owner.getValueAsString()].push_back(&function);
  }
  return wanted;
}

// Importers come before what they import, since a body that is taken may need others.
void importAll(Module& module, ArrayRef<Import> imports, bool withBodies) {
  std::vector<std::unique_ptr<Module>> summaries;
  for (auto [joined, wanted] : imports) {
    std::vector<BitcodeModule> parts = cantFail(getBitcodeModuleList({joined, "summary"}));
    for (BitcodeModule& part : reverse(parts)) {
      auto summary = cantFail(part.getLazyModule(module.getContext(), /*ShouldLazyLoadMetadata=*/true, false));
      for (Function* function : wanted) {
        const Function* known = summary->getFunction(function->getName());
        if (known && !known->hasFnAttribute(kPackageAttribute)) function->setAttributes(known->getAttributes());
      }
      // These are numbered throughout their package, so an edit to any of its functions would change the importer's IR.
      for (GlobalVariable& data : summary->globals()) {
        if (data.hasPrivateLinkage()) data.setName("");
      }
      if (withBodies) summaries.push_back(std::move(summary));
    }
  }

  Linker linker(module);
  for (std::unique_ptr<Module>& summary : summaries) {
    if (linker.linkInModule(std::move(summary), Linker::LinkOnlyNeeded))
      reportFatalInternalError("a summary does not link");
  }
}

}  // namespace

// An importer takes every compile unit that a summary lists. If it listed them all in turn, a package would have one
// for each path through its imports, and they can be millions.
void listOnlyUsedUnits(Module& module) {
  NamedMDNode* units = module.getOrInsertNamedMetadata("llvm.dbg.cu");
  units->clearOperands();
  DebugInfoFinder used;
  used.processModule(module);
  for (DICompileUnit* unit : used.compile_units()) units->addOperand(unit);
}

void internalize(GlobalValue& global) {
  if (global.hasExternalLinkage() && !global.isDeclaration() && global.getName().starts_with("main."))
    global.setLinkage(GlobalValue::InternalLinkage);
}

std::string writeBitcode(const Module& module) {
  SmallString<0> bitcode;
  BitcodeWriter writer(bitcode);
  writer.writeModule(module);
  writer.writeStrtab();
  return std::string(bitcode);
}

std::string writeSummary(const Module& optimized, const Options& options) {
  SmallVector<GlobalValue*> used;  // For the package's later parts.
  collectUsedGlobalVariables(optimized, used, /*CompilerUsed=*/true);
  SmallPtrSet<const GlobalValue*, 16> kept(from_range, used);
  ValueToValueMapTy map;
  std::unique_ptr<Module> summary = CloneModule(
      optimized, map, [&](const GlobalValue* global) { return options.optimize && isWorthSharing(global); });
  for (GlobalValue& global : make_early_inc_range(summary->global_values())) {
    global.removeDeadConstantUsers();
    // On a declaration, this would still point into the other module. See bypassAdapters.
    if (auto* function = dyn_cast<Function>(&global)) function->setPrefixData(nullptr);
    const GlobalValue* original = optimized.getNamedValue(global.getName());
    bool exported = original && isa<Function>(original) && !original->isDeclaration() &&
                    (original->hasExternalLinkage() || kept.contains(original));
    if (!exported && global.use_empty())
      global.eraseFromParent();
    else if (isa<Function>(global) && !global.isDeclaration())
      global.setLinkage(GlobalValue::AvailableExternallyLinkage);
    else if (global.hasExternalLinkage() && !global.isDeclaration())
      global.setLinkage(GlobalValue::AvailableExternallyLinkage);
  }
  summary->setModuleInlineAsm("");
  listOnlyUsedUnits(*summary);
  return writeBitcode(*summary);
}

// A bitcode file may hold several modules after its magic number.
void appendSummary(std::string& joined, StringRef summary) { joined += summary.drop_front(joined.empty() ? 0 : 4); }

void importSummaries(Module& module, const Input& input, const Options& options) {
  StringMap<SmallVector<Function*>> wanted = declarationsByPackage(module);
  std::vector<Import> imports;
  for (const types::Package* dependency : reverse(input.dependencies)) {
    if (wanted.contains(dependency->path)) imports.emplace_back(input.summaryOf(*dependency), wanted[dependency->path]);
  }
  importAll(module, imports, options.optimize);
}

void importEarlierParts(Module& part, StringRef joined) {
  if (!joined.empty()) importAll(part, Import{joined, declarationsByPackage(part)[part.getName()]}, true);
}

bool promisesTheSame(StringRef summary, StringRef other) {
  LLVMContext context;
  auto read = [&](StringRef bitcode) { return cantFail(getLazyBitcodeModule({bitcode, "summary"}, context, true)); };
  std::unique_ptr<Module> first = read(summary), second = read(other);
  return all_of(*first, [&](const Function& function) {
    const Function* twin = second->getFunction(function.getName());
    return !twin || twin->getAttributes() == function.getAttributes();
  });
}

}  // namespace mgo::codegen
