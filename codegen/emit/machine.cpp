#include "codegen/emit/machine.h"

#include "codegen/emit/stack_arguments.h"
#include "codegen/emit/tables.h"
#include "codegen/ir/target.h"
#include "codegen/passes/pipeline.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/CodeGen/CodeGenTargetMachineImpl.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// Some of LLVM's choices can be made only through its command line.
void setOption(StringRef name, StringRef value) { cl::getRegisteredOptions().at(name)->addOccurrence(0, name, value); }

}  // namespace

std::unique_ptr<TargetMachine> createMachine(const Options& options) {
  target::initialize(setOption);
  // Live pointers may stay in callee-saved registers. The quick register allocator cannot spill them from there.
  setOption("use-registers-for-deopt-values", options.optimize ? "true" : "false");
  // Otherwise each live pointer that is a constant is recomputed into a register of its own, until there are none left.
  setOption("restrict-statepoint-remat", "true");

  // Otherwise all bitcode that is read goes through the verifier.
  setOption("disable-auto-upgrade-debug-info", "true");

  // Each closure in a chain of iterators becomes known only once the one before it is inlined.
  setOption("max-devirt-iterations", "16");
  // LLVM takes any call behind five ifs, or in a large switch, to be cold. It should still inline what Go would.
  setOption("inline-cold-callsite-threshold", "150");
  // Those who have much to move call copy. A loop that they wrote out is short, and memmove would only slow it.
  setOption("disable-loop-idiom-memcpy", "true");

  TargetOptions settings;
  settings.FunctionSections = settings.DataSections = true;
  settings.UniqueSectionNames = false;
  settings.TrapUnreachable = true;  // So a return address is always inside its function.
  settings.AllowFPOpFusion = FPOpFusion::Strict;
  settings.MCOptions.AsmVerbose = true;
  Triple triple(target::kMachine.triple);
  std::string error;
  return std::unique_ptr<TargetMachine>(
      TargetRegistry::lookupTarget(triple, error)
          ->createTargetMachine(triple, options.cpu.empty() ? target::kMachine.defaultCpu : options.cpu,
                                target::kMachine.features, settings, Reloc::Static, CodeModel::Small,
                                options.optimize ? CodeGenOptLevel::Default : CodeGenOptLevel::None));
}

void configure(Module& module, const TargetMachine& machine) {
  module.setTargetTriple(machine.getTargetTriple());
  // Variables are in Go's address space, which is non-integral, and the object stack aligns them only to 64 bits.
  module.setDataLayout(machine.createDataLayout().getStringRepresentation() + "-A1-ni:1-S64");
}

std::string emitCode(Module& module, TargetMachine& machine, const Options& options) {
  module.setDataLayout(machine.createDataLayout());
  // In a huge function, such as a generated state machine, joining copies takes time as the cube of its size. There
  // the coalescer gives up early on a variable, which leaves a few more moves.
  constexpr size_t kHuge = 2500;  // Blocks.
  bool huge = any_of(module, [](const Function& function) { return function.size() > kHuge; });
  setOption("large-interval-freq-threshold", huge ? "4" : "256");
  SmallString<0> code;
  raw_svector_ostream stream(code);

  // This is TargetMachine::addPassesToEmitFile, with one more pass before the printer.
  auto& backEnd = static_cast<CodeGenTargetMachineImpl&>(machine);
  legacy::PassManager passes;
  passes.add(new TargetLibraryInfoWrapperPass(runtimeLibrary(module.getTargetTriple())));
  passes.add(new RuntimeLibraryInfoWrapper(module.getTargetTriple()));
  auto* machineInfo = new MachineModuleInfoWrapperPass(&machine);
  TargetPassConfig* config = backEnd.createPassConfig(passes);
  config->setDisableVerify(true);
  if (!options.debugInfo) config->disablePass(&LiveDebugValuesID);
  passes.add(config);
  passes.add(machineInfo);
  config->addISelPasses();
  if (!options.optimize) passes.add(storeArgumentsThroughStackPointer());
  config->addMachinePasses();
  config->setInitialized();
  passes.add(prepareTables(module));
  auto type = options.format == Format::kAssembly ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile;
  backEnd.addAsmPrinter(passes, stream, nullptr, type, machineInfo->getMMI().getContext());
  passes.add(createFreeMachineFunctionPass());
  passes.run(module);
  return std::string(code);
}

}  // namespace mgo::codegen
