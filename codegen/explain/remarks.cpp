#include "codegen/explain/remarks.h"

#include "codegen/explain/sites.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;
using enum Remark::Kind;

namespace {

constexpr StringLiteral kRemarksMetadata = "mgo.remarks";

std::string argumentOf(const DiagnosticInfoIROptimization& remark, StringRef key) {
  const auto* found = find_if(remark.getArgs(), [&](const auto& argument) { return argument.Key == key; });
  return found == remark.getArgs().end() ? "" : found->Val;
}

std::string whyNotInlined(const DiagnosticInfoIROptimization& remark) {
  if (remark.getRemarkName() == "TooCostly") {
    return "it is too large: its cost is " + argumentOf(remark, "Cost") + ", and the limit here is " +
           argumentOf(remark, "Threshold");
  }
  std::string reason = argumentOf(remark, "Reason");
  return reason == "noinline function attribute"    ? "it is marked go:noinline, or needs a frame of its own"
         : reason == "recursive"                    ? "it is recursive"
         : reason == "noinline call site attribute" ? "it is large, or this call needs a frame of its own"
                                                    : "LLVM says \"" + reason + "\"";
}

// A remark on a load or a store has only its position. But it is made while the instruction is still in place.
std::string variableAt(const DiagnosticInfoIROptimization& remark) {
  DiagnosticLocation wanted = remark.getLocation();
  for (const Instruction& instruction : instructions(remark.getFunction())) {
    const Value* address = getLoadStorePointerOperand(&instruction);
    const DebugLoc& at = instruction.getDebugLoc();
    if (!address || !at || at.getLine() != wanted.getLine() || at.getCol() != wanted.getColumn()) continue;
    if (isa<GlobalVariable>(address)) return address->getName().str();
    if (const auto* allocation = dyn_cast<CallInst>(address)) return annotationOf(*allocation).str();
  }
  return "";
}

class Keeper : public DiagnosticHandler {
 public:
  explicit Keeper(Module& module) : module_(module) {}

  bool isAnyRemarkEnabled() const override { return true; }
  bool isMissedOptRemarkEnabled(StringRef pass) const override { return pass == "inline"; }
  bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return pass == "inline" || pass == "licm" || pass == "loop-vectorize";
  }

  bool handleDiagnostics(const DiagnosticInfo& diagnostic) override {
    const auto* remark = dyn_cast<DiagnosticInfoIROptimization>(&diagnostic);
    if (!remark) return false;
    StringRef name = remark->getRemarkName();
    if (name == "Inlined" || name == "AlwaysInline")
      keep(*remark, kInlined, argumentOf(*remark, "Callee"), "");
    else if (name == "TooCostly" || name == "NeverInline")
      keep(*remark, kNotInlined, argumentOf(*remark, "Callee"), whyNotInlined(*remark));
    else if (name == "Vectorized")
      keep(*remark, kVectorised, "", argumentOf(*remark, "VectorizationFactor"));
    else if (name == "Hoisted" && argumentOf(*remark, "Inst") == "load")
      keep(*remark, kLoadHoisted, variableAt(*remark), "");
    else if (name == "PromoteLoopAccessesToScalar")
      keep(*remark, kStoreSunk, variableAt(*remark), "");
    return true;
  }

 private:
  void keep(const DiagnosticInfoIROptimization& remark, Remark::Kind kind, StringRef subject, StringRef detail) {
    DiagnosticLocation at = remark.getLocation();
    if (!at.isValid()) return;
    LLVMContext& context = module_.getContext();
    auto text = [&](StringRef words) { return MDString::get(context, words); };
    auto number = [&](unsigned n) { return ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), n)); };
    module_.getOrInsertNamedMetadata(kRemarksMetadata)
        ->addOperand(MDNode::get(context, {number(static_cast<unsigned>(kind)), text(at.getRelativePath()),
                                           number(at.getLine()), number(at.getColumn()), text(subject), text(detail)}));
  }

  Module& module_;
};

}  // namespace

void keepRemarks(Module& module) {
  module.getContext().setDiagnosticHandler(std::make_unique<Keeper>(module), /*RespectFilters=*/true);
}

std::vector<Remark> remarksIn(const Module& module) {
  const NamedMDNode* kept = module.getNamedMetadata(kRemarksMetadata);
  if (!kept) return {};
  std::vector<Remark> remarks;
  for (const MDNode* node : kept->operands()) {
    auto text = [&](unsigned i) { return cast<MDString>(node->getOperand(i))->getString().str(); };
    auto number = [&](unsigned i) -> unsigned {
      return mdconst::extract<ConstantInt>(node->getOperand(i))->getZExtValue();
    };
    remarks.push_back({static_cast<Remark::Kind>(number(0)), text(1), number(2), number(3), text(4), text(5)});
  }
  return remarks;
}

}  // namespace mgo::codegen
