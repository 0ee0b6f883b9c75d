#include "codegen/compile.h"

#include "codegen/emit/line_tables.h"
#include "codegen/emit/machine.h"
#include "codegen/emit/parts.h"
#include "codegen/emit/summary.h"
#include "codegen/emit/tables.h"
#include "codegen/explain/remarks.h"
#include "codegen/ir/relative_lines.h"
#include "codegen/lower/package.h"
#include "codegen/passes/fuzzing.h"
#include "codegen/passes/instances.h"
#include "codegen/passes/pipeline.h"
#include "codegen/passes/polls.h"
#include "codegen/passes/secrets.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"

namespace mgo::codegen {

namespace {

// A module, with all that it needs on its way through LLVM.
struct Compilation {
  Compilation(llvm::StringRef name, const Options& options) : machine(createMachine(options)) {
    context.setDiscardValueNames(options.format == Format::kObject);
    module = newModule(name);
  }

  std::unique_ptr<llvm::Module> newModule(llvm::StringRef name) {
    auto fresh = std::make_unique<llvm::Module>(name, context);
    configure(*fresh, *machine);
    return fresh;
  }

  void finish(const Options& options) const {
    if (options.fuzz) countMatchingBytes(*module);
    finalize(*module, options);
  }

  std::string emit(const Input& input, const Options& options) const {
    // The library is compiled once, for builds with -g and without. The linker drops what is not wanted.
    if (options.debugInfo || input.package.standard) addLineTables(*module);
    if (!input.package.standard) requestDetailedLines(*module);
    return emitCode(*module, *machine, options);
  }

  std::unique_ptr<llvm::TargetMachine> machine;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

Output print(const llvm::Module& module, Format format) {
  Output output;
  llvm::raw_string_ostream stream(output.code);
  if (format == Format::kLlvm)
    stream << module;
  else
    llvm::WriteBitcodeToFile(module, stream);
  return output;
}

bool isCommand(const Input& input) {
  return input.package.path == "main" && !input.package.input && input.package.lookup("main");
}

void prepare(llvm::Module& module, const Input& input, const Options& options) {
  if (mayHandleSecrets(input.package)) hideMasks(module);
  if (options.fuzz) countBlocks(module);
  if (!options.debugInfo) shareInstances(module);
}

void prepareWhole(llvm::Module& module, const Input& input, const Options& options) {
  for (llvm::GlobalValue& global : module.global_values()) {
    bool debugged = options.debugInfo && llvm::isa<llvm::GlobalVariable>(global);
    if (isCommand(input) && !debugged) internalize(global);
  }
  importSummaries(module, input, options);
}

std::string compileParts(llvm::Module& module, const Input& input, const Options& options,
                         llvm::function_ref<std::string(llvm::StringRef)> summaryOf) {
  // The parts of a command share closures and instances, as packages do.
  for (llvm::GlobalValue& global : module.global_values()) {
    if (global.hasInternalLinkage()) global.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
  }
  importSummaries(module, input, options);
  Parts parts(module, isCommand(input));
  std::vector<std::string> summaries;
  std::string all;
  for (size_t i = 0; i < parts.size(); ++i) {
    std::unique_ptr<llvm::Module> part = parts.extract(i);
    std::string earlier;
    for (size_t import : parts.importsOf(i)) appendSummary(earlier, summaries[import]);
    importEarlierParts(*part, earlier);
    appendSummary(all, summaries.emplace_back(summaryOf(writeBitcode(*part))));
  }
  return all;
}

}  // namespace

Output compile(const Input& input, const Options& options) {
  bool machineCode = options.format == Format::kAssembly || options.format == Format::kObject;
  auto stopsAt = [&](Stage stage) { return !machineCode && options.stage == stage; };
  Compilation compilation(input.package.path, options);
  llvm::Module& module = *compilation.module;
  lowerPackage(input, options, module);
  if (stopsAt(Stage::kLowered)) return print(module, options.format);

  prepare(module, input, options);
  prepareWhole(module, input, options);
  if (options.explain) keepRemarks(module);
  optimize(module, *compilation.machine, options);
  if (stopsAt(Stage::kOptimized)) return print(module, options.format);

  bool imported = input.package.path != "main" && options.format == Format::kObject;
  std::string summary = imported ? writeSummary(module, options) : "";
  if (input.package.input && !options.explain) addPolls(module);
  compilation.finish(options);
  if (stopsAt(Stage::kFinal)) return print(module, options.format);
  return {compilation.emit(input, options), std::move(summary)};
}

Output compileInParts(const Input& input, const Options& options,
                      llvm::function_ref<std::string(llvm::StringRef)> summaryOf) {
  Compilation compilation(input.package.path, options);
  llvm::Module& module = *compilation.module;
  lowerPackage(input, options, module);
  std::unique_ptr<llvm::Module> lines = compilation.newModule("lines");
  lines->setModuleInlineAsm(module.getModuleInlineAsm());
  module.setModuleInlineAsm("");

  prepare(module, input, options);
  Output output;
  if (isIncremental(input, options) && !input.assembly && isWorthCutting(module, isCommand(input))) {
    output.summary = compileParts(module, input, options, summaryOf);
  } else {
    prepareWhole(module, input, options);
    output.summary = summaryOf(writeBitcode(module));
  }
  output.code = emitCode(*lines, *compilation.machine, options);
  return output;
}

OptimizedPart optimizePart(llvm::StringRef bitcode, const Input& input, const Options& options) {
  auto part = std::make_shared<Compilation>("", options);
  part->module = llvm::cantFail(llvm::parseBitcodeFile({bitcode, ""}, part->context));
  part->module->setModuleIdentifier(part->module->getSourceFileName());
  optimize(*part->module, *part->machine, options);
  auto emit = [part, &input, options] {
    part->finish(options);
    return part->emit(input, options);
  };
  return {writeSummary(*part->module, options), emit};
}

}  // namespace mgo::codegen
