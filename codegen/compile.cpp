#include "codegen/compile.h"

#include "codegen/emit/line_tables.h"
#include "codegen/emit/machine.h"
#include "codegen/emit/summary.h"
#include "codegen/emit/tables.h"
#include "codegen/explain/remarks.h"
#include "codegen/lower/package.h"
#include "codegen/passes/fuzzing.h"
#include "codegen/passes/pipeline.h"
#include "codegen/passes/secrets.h"
#include "llvm/Bitcode/BitcodeWriter.h"

namespace mgo::codegen {

namespace {

Output print(const llvm::Module& module, Format format) {
  Output output;
  llvm::raw_string_ostream stream(output.code);
  if (format == Format::kLlvm)
    stream << module;
  else
    llvm::WriteBitcodeToFile(module, stream);
  return output;
}

// Nothing imports a command, so the optimiser may change or delete all but what the runtime calls.
void internalize(llvm::Module& module, const Options& options) {
  for (llvm::GlobalValue& global : module.global_values()) {
    if (options.debugInfo && llvm::isa<llvm::GlobalVariable>(global)) continue;  // A debugger may read it.
    if (global.hasExternalLinkage() && !global.isDeclaration() && global.getName().starts_with("main."))
      global.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

}  // namespace

Output compile(const Input& input, const Options& options, AlreadyCompiled alreadyCompiled) {
  bool machineCode = options.format == Format::kAssembly || options.format == Format::kObject;
  auto stopsAt = [&](Stage stage) { return !machineCode && options.stage == stage; };
  std::unique_ptr<llvm::TargetMachine> machine = createMachine(options);
  llvm::LLVMContext context;
  llvm::Module module(input.package.path, context);
  configure(module, *machine);

  lowerPackage(input, options, module);
  if (stopsAt(Stage::kLowered)) return print(module, options.format);

  if (mayHandleSecrets(input.package)) hideMasks(module);
  if (options.fuzz) countBlocks(module);
  bool command = input.package.path == "main";
  if (command && input.package.lookup("main")) internalize(module, options);
  importSummaries(module, input, options);
  if (alreadyCompiled && alreadyCompiled(print(module, Format::kBitcode).code)) return {};
  if (options.explain) keepRemarks(module);
  optimize(module, *machine, options);
  if (stopsAt(Stage::kOptimized)) return print(module, options.format);

  std::string summary = command || options.format != Format::kObject ? "" : writeSummary(module);
  if (options.fuzz) countMatchingBytes(module);
  finalize(module, options);
  if (stopsAt(Stage::kFinal)) return print(module, options.format);
  // The library is compiled once, for builds with -g and without. The linker drops what is not wanted.
  if (options.debugInfo || input.package.standard) addLineTables(module);
  if (!input.package.standard) requestDetailedLines(module);
  return {emitCode(module, *machine, options), std::move(summary)};
}

}  // namespace mgo::codegen
