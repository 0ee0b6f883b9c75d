#include "codegen/emit/summary.h"

#include "codegen/ir/conventions.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr unsigned kSmallFunction = 90;       // Instructions. The inliner rarely takes a larger one.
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

bool isWorthSharing(const GlobalValue* global) {
  if (global->isDeclaration()) return false;
  if (const auto* data = dyn_cast<GlobalVariable>(global)) {
    if (data->hasLocalLinkage()) return isShareable(data);
    return data->isConstant() && !data->getName().starts_with("type:") && !data->getName().starts_with("method:") &&
           isShareable(data->getInitializer());
  }
  const auto* function = cast<Function>(global);
  bool small = function->getInstructionCount() <= kSmallFunction || function->hasFnAttribute(Attribute::AlwaysInline);
  return small && !function->hasFnAttribute(Attribute::NoInline) && !function->hasLocalLinkage() &&
         all_of(instructions(function),
                [](const Instruction& instruction) { return all_of(instruction.operands(), isShareable); });
}

// An importer takes every compile unit that a summary lists. If it listed them all in turn, a package would have one
// for each path through its imports, and they can be millions.
void listOnlyUsedUnits(Module& summary) {
  NamedMDNode* units = summary.getOrInsertNamedMetadata("llvm.dbg.cu");
  units->clearOperands();
  DebugInfoFinder used;
  used.processModule(summary);
  for (DICompileUnit* unit : used.compile_units()) units->addOperand(unit);
}

}  // namespace

std::string writeSummary(const Module& optimized) {
  ValueToValueMapTy map;
  std::unique_ptr<Module> summary = CloneModule(optimized, map, isWorthSharing);
  for (GlobalValue& global : make_early_inc_range(summary->global_values())) {
    global.removeDeadConstantUsers();
    // On a declaration, this would still point into the other module. See bypassAdapters.
    if (auto* function = dyn_cast<Function>(&global)) function->setPrefixData(nullptr);
    const GlobalValue* original = optimized.getNamedValue(global.getName());
    bool exported = original && isa<Function>(original) && original->hasExternalLinkage() && !original->isDeclaration();
    if (!exported && global.use_empty())
      global.eraseFromParent();
    else if (isa<Function>(global) && !global.isDeclaration())
      global.setLinkage(GlobalValue::AvailableExternallyLinkage);
    else if (global.hasExternalLinkage() && !global.isDeclaration())
      global.setLinkage(GlobalValue::AvailableExternallyLinkage);
  }
  listOnlyUsedUnits(*summary);
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(*summary, stream);
  return bitcode;
}

void importSummaries(Module& module, const Input& input, const Options& options) {
  StringMap<SmallVector<Function*>> wanted;
  for (Function& function : module) {
    if (Attribute owner = function.getFnAttribute(kPackageAttribute); owner.isValid())
      wanted[owner.getValueAsString()].push_back(&function);
  }
  std::vector<std::unique_ptr<Module>> summaries;
  for (const types::Package* dependency : reverse(input.dependencies)) {
    if (!wanted.contains(dependency->path)) continue;
    auto summary = cantFail(getLazyBitcodeModule({input.summaryOf(*dependency), dependency->path}, module.getContext(),
                                                 /*ShouldLazyLoadMetadata=*/true));
    for (Function* function : wanted[dependency->path]) {
      if (const Function* known = summary->getFunction(function->getName()))
        function->setAttributes(known->getAttributes());
    }
    // These are numbered throughout their package, so an edit to any of its functions would change the importer's IR.
    for (GlobalVariable& data : summary->globals()) {
      if (data.hasPrivateLinkage()) data.setName("");
    }
    if (options.optimize) summaries.push_back(std::move(summary));
  }

  Linker linker(module);
  for (std::unique_ptr<Module>& summary : summaries) {
    if (linker.linkInModule(std::move(summary), Linker::LinkOnlyNeeded))
      reportFatalInternalError("a summary does not link");
  }
}

}  // namespace mgo::codegen
