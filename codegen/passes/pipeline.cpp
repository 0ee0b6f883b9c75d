#include "codegen/passes/pipeline.h"

#include "codegen/passes/passes.h"
#include "codegen/passes/races.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/GlobalsModRef.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/ElimAvailExtern.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/CorrelatedValuePropagation.h"
#include "llvm/Transforms/Scalar/DeadStoreElimination.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// Wraps a function that leaves the control flow alone, and says whether it changed anything else.
template <bool (*Run)(Function&)>
struct FunctionStep : PassInfoMixin<FunctionStep<Run>> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
    return Run(function) ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
  }
};

// Every package that compiles an instance of a generic function must find the same escapes in it at first, since the
// linker keeps one copy. So until then, an importer's optimiser may not know what LLVM inferred about imported
// functions.
class ModuleEscapes : public PassInfoMixin<ModuleEscapes> {
 public:
  ModuleEscapes() = default;  // For code that is not optimised, which has copies of its own.
  explicit ModuleEscapes(Module& module) {
    LLVMContext& context = module.getContext();
    for (Function& function : module) {
      if (!function.isDeclarationForLinker() || function.getCallingConv() != CallingConv::Swift) continue;
      hidden_.emplace_back(&function, function.getAttributes());
      function.setAttributes(AttributeList().addFnAttribute(context, Attribute::NoUnwind));
    }
  }

  PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    for (auto [function, attributes] : hidden_) function->setAttributes(attributes);
    analyzeEscapes(module);
    for (Function& function : module) dropUnsharedChecks(function);
    return PreservedAnalyses::none();
  }

 private:
  std::vector<std::pair<Function*, AttributeList>> hidden_;
};

// Tidies up after a pass of ours that has copied code.
FunctionPassManager tidying() {
  FunctionPassManager passes;
  passes.addPass(SimplifyCFGPass());
  passes.addPass(InstCombinePass());
  passes.addPass(GVNPass());
  passes.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()), /*UseMemorySSA=*/true));
  passes.addPass(InstCombinePass());
  passes.addPass(SimplifyCFGPass());
  return passes;
}

struct Recursion : PassInfoMixin<Recursion> {
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
    auto& functions = analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
    for (Function* function : to_vector(make_pointer_range(module))) {
      if (function->isDeclaration() || !inlineRecursion(*function)) continue;
      functions.invalidate(*function, PreservedAnalyses::none());
      FunctionPassManager passes;
      passes.addPass(JumpThreadingPass());
      passes.addPass(CorrelatedValuePropagationPass());
      passes.addPass(tidying());
      passes.addPass(JumpThreadingPass());
      passes.addPass(DSEPass());
      passes.run(*function, functions);
    }
    return PreservedAnalyses::none();
  }
};

struct BoundsChecks : PassInfoMixin<BoundsChecks> {
  static PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    if (!hoistBoundsChecks(function, analyses.getResult<DominatorTreeAnalysis>(function),
                           analyses.getResult<LoopAnalysis>(function),
                           analyses.getResult<ScalarEvolutionAnalysis>(function)))
      return PreservedAnalyses::all();
    analyses.invalidate(function, PreservedAnalyses::none());
    tidying().run(function, analyses);
    return PreservedAnalyses::none();
  }
};

// LLVM inlines a function of any size into its only caller, and so makes one function of a whole program. That is slow
// to compile, leaves inner loops short of registers, and gives a profiler no names to show.
// It is worth that only where the function is given an object of the caller's, which may then go into registers.
bool keepLargeFunctionApart(Function& function) {
  constexpr unsigned kLarge = 200;  // Instructions.
  if (function.getInstructionCount() <= kLarge || function.hasFnAttribute(Attribute::AlwaysInline) ||
      function.hasFnAttribute("function-inline-threshold"))
    return false;
  for (User* user : function.users()) {
    auto* call = dyn_cast<CallInst>(user);
    if (call && call->getCalledFunction() == &function && none_of(call->args(), IsaPred<AllocaInst>))
      call->setIsNoInline();
  }
  return false;
}

// A variable that has moved to the stack needs no check for races, and could not go into registers with one.
bool findEscapes(Function& function) {
  bool moved = analyzeEscapes(function);
  return dropUnsharedChecks(function) || moved;
}

using Escapes = FunctionStep<findEscapes>;
using NilChecks = FunctionStep<foldNilChecks>;

// LLVM's -O2, with our passes at its extension points. They are listed in the order in which they first run.
ModulePassManager fullPipeline(Module& module, PassBuilder& builder) {
  // Needs variables in registers. Leaves each function with a summary of what it lets escape.
  builder.registerPipelineEarlySimplificationEPCallback(
      [&](ModulePassManager& passes, auto, auto) { passes.addPass(ModuleEscapes(module)); });
  // After each round of peephole optimisation. Leaves direct calls where a closure is known, for the inliner.
  builder.registerPeepholeEPCallback([](FunctionPassManager& passes, auto) {
    passes.addPass(FunctionStep<forwardCaptures>());
    passes.addPass(NilChecks());
  });
  // Once just after inlining, so that what moves to the stack is split into registers before the
  // loop passes run, and once when the function is as simple as it will get.
  builder.registerCGSCCOptimizerLateEPCallback(
      [](CGSCCPassManager& passes, auto) { passes.addPass(createCGSCCToFunctionPassAdaptor(Escapes())); });
  builder.registerScalarOptimizerLateEPCallback([](FunctionPassManager& passes, auto) {
    passes.addPass(Escapes());
    passes.addPass(FunctionStep<splitCopies>());
    passes.addPass(SROAPass(SROAOptions::ModifyCFG));
    passes.addPass(FunctionStep<keepLargeFunctionApart>());
  });
  // Needs the inliner to be done, so that it knows each function's final size.
  builder.registerOptimizerEarlyEPCallback([](ModulePassManager& passes, auto, auto) {
    passes.addPass(
        InvalidateAnalysisPass<GlobalsAA>());  // It remembers which functions are pure, and would merge their calls.
    passes.addPass(Recursion());
    passes.addPass(RequireAnalysisPass<GlobalsAA, Module>());
  });
  // Needs loops in their simplest form. Leaves inner loops with one exit, which the vectoriser needs.
  builder.registerVectorizerStartEPCallback([](FunctionPassManager& passes, auto) {
    passes.addPass(LoopSimplifyPass());
    passes.addPass(BoundsChecks());
  });
  return builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2);
}

// Of LLVM's -O2, these find nothing to do in Go's code, or nothing that makes it faster.
bool isWorthRunning(StringRef pass, Any unit) {
  static const StringSet<> useless = {"AlignmentFromAssumptionsPass",
                                      "CalledValuePropagationPass",
                                      "CoroElidePass",
                                      "CoroAnnotationElidePass",
                                      "InjectTLIMappings",
                                      "LibCallsShrinkWrapPass",
                                      "LoopDistributePass",
                                      "LoopSinkPass",
                                      "MoveAutoInitPass",
                                      "OpenMPOptCGSCCPass",
                                      "OpenMPOptPass",
                                      "SpeculativeExecutionPass",
                                      "WarnMissedTransformationsPass"};
  if (useless.contains(pass)) return false;
  // A body from a summary has been through all this already.
  const Function* function = nullptr;
  if (const auto* const* whole = any_cast<const Function*>(&unit)) function = *whole;
  if (const auto* const* loop = any_cast<const Loop*>(&unit)) function = (*loop)->getHeader()->getParent();
  return !function || !function->hasAvailableExternallyLinkage();
}

// For a debugger, variables stay in memory.
ModulePassManager quickPipeline(bool debugInfo) {
  ModulePassManager passes;
  passes.addPass(AlwaysInlinerPass());
  if (!debugInfo) passes.addPass(createModuleToFunctionPassAdaptor(SROAPass(SROAOptions::PreserveCFG)));
  if (!debugInfo) passes.addPass(ModuleEscapes());
  passes.addPass(EliminateAvailableExternallyPass());
  passes.addPass(GlobalDCEPass());
  return passes;
}

// The linker must not give this copy of a shared function to an optimised package. Escape analysis has told the callers
// there that it keeps their variables out of the heap, which may be untrue of a copy that is not optimised.
void keepOwnCopy(Function& function) {
  if (function.hasLinkOnceLinkage()) function.setLinkage(GlobalValue::InternalLinkage);
}

// A function that LLVM found to touch little memory is about to write to its goroutine, its thread and the heap.
void forgetMemoryEffects(Module& module) {
  for (Function& function : module) {
    if (!function.isIntrinsic()) function.removeFnAttr(Attribute::Memory);
  }
}

void verify(const Module& module, const Options& options) {
  if (options.verify && verifyModule(module, &errs()))
    reportFatalInternalError("the IR of package " + module.getName() + " is invalid");
}

}  // namespace

TargetLibraryInfoImpl runtimeLibrary(const Triple& triple) {
  TargetLibraryInfoImpl library(triple);
  library.disableAllFunctions();
  for (LibFunc function : {LibFunc_memcpy, LibFunc_memmove, LibFunc_memset, LibFunc_bcmp})
    library.setAvailable(function);
  return library;
}

void optimize(Module& module, TargetMachine& machine, const Options& options) {
  verify(module, options);
  for (Function& function : module) {
    // LLVM takes a square root to be cheap, and would compute one ahead of the test that avoids it.
    if (function.getIntrinsicID() == Intrinsic::sqrt) function.removeFnAttr(Attribute::Speculatable);
    if (function.isDeclaration()) continue;
    function.addFnAttr("frame-pointer", "all");
    function.addFnAttr("no-realign-stack");
    target::addAttributes(function, machine.getTargetCPU());
    function.addFnAttr(Attribute::NoRedZone);
    // Calls in place of fast paths: a debugger takes the first branch for the end of the prologue.
    if (options.debugInfo && !options.optimize) function.addFnAttr(Attribute::OptimizeForSize);
    // A tail call would hide a frame from tracebacks, and turn a stack overflow into a loop.
    function.addFnAttr("disable-tail-calls", "true");
  }

  PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  tuning.CallGraphProfile = false;
  PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback(isWorthRunning);
  PassBuilder builder(&machine, tuning, std::nullopt, &callbacks);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager groups;
  ModuleAnalysisManager modules;
  functions.registerPass([&] { return TargetLibraryAnalysis(runtimeLibrary(module.getTargetTriple())); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(groups);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, groups, modules);
  (options.optimize ? fullPipeline(module, builder) : quickPipeline(options.debugInfo)).run(module, modules);
}

void finalize(Module& module, const Options& options) {
  auto forEachFunction = [&](function_ref<void(Function&)> pass) {
    for (Function& function : module) {
      if (!function.isDeclaration()) pass(function);
    }
  };

  // 1. The last changes to what the code does.
  //    Needs:  that LLVM's optimiser is done, since it would undo them.
  //    Leaves: the set of variables, calls and pointers fixed. Every pointer is defined, and each is stored by a plain
  //            store or by mgo_move.
  bypassAdapters(module);
  forEachFunction(removeDeadCode);
  if (options.modes.race) forEachFunction(dropUnsharedChecks);
  if (options.modes.race) forEachFunction(dropRepeatedChecks);
  forEachFunction(splitMaskedStores);
  if (options.optimize) {
    forEachFunction(bufferSmallAllocations);
    forEachFunction(keepBasesAlive);
    forEachFunction(threadDispatch);
  } else {
    forEachFunction(keepOwnCopy);
  }
  forEachFunction(keepWordsWhole);
  forEachFunction(tidyPointers);
  forEachFunction(spillLongLivedPointers);

  // 2. The liveness of variables in memory.
  //    Needs:  plain stores, copies and results, through which it follows pointers.
  //    Leaves: a mark where the frame is to be pushed, and on each call the variables that are live across it.
  forEachFunction(planFrame);

  // 3. What the runtime asks of globals, results, stores and allocations.
  //    Leaves: a barrier, or the reason for none, on each store of a pointer. There will be no more calls that may
  //            collect, and each has kept its live variables.
  forgetMemoryEffects(module);
  listRoots(module);
  spillExtraResults(module);
  forEachFunction(insertBarriers);
  forEachFunction(inlineAllocations);

  // 4. Stack maps.
  //    Needs:  every call that may collect, and variables that are still allocas, which stack maps leave out.
  //    Leaves: on each such call the pointers that are live across it.
  forEachFunction(recordLivePointers);
  if (options.verify) forEachFunction(verifyForCollector);

  // 5. The object stack.
  //    Needs:  the plan from stage 2.
  //    Leaves: no address of the machine stack in the code, and the right frame map in place during each call.
  forEachFunction(moveToObjectStack);
  if (options.verify) forEachFunction(verifyFrameMaps);
  forEachFunction(expandPlaceholders);
  if (options.modes.race) forEachFunction(expandChecks);

  // 6. Debug information.
  //    Needs:  the final address of each variable.
  if (options.debugInfo) forEachFunction([&](Function& function) { prepareForDebugger(function, options.optimize); });
  verify(module, options);
}

}  // namespace mgo::codegen
