#include "tools/mgo/build.h"

#include "frontend/load/godebug.h"
#include "frontend/load/init_order.h"
#include "llvm/Support/Process.h"
#include "tools/mgo/assembler.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/jobs.h"
#include "tools/mgo/link.h"
#include "tools/mgo/program_strings.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

// The files of a package's entry in the cache.
constexpr const char* kObject = "package.o";
constexpr const char* kSummary = "summary.bc";

check::LibraryIndex indexOf(const load::Library& library) {
  return {[&library](llvm::StringRef name) { return library.importPathOf(name); }};
}

// MGO_LIBRARY_ID keeps the compiled library over a rebuild of the compiler.
std::optional<std::string> pinnedLibrary() { return llvm::sys::Process::GetEnv("MGO_LIBRARY_ID"); }

// Nobody edits the library. And LLVM needs several times an array's size to write it as bitcode, which for large
// embedded files costs more than compiling them.
bool deservesSecondKey(const load::Package& package) {
  constexpr size_t kMostEmbeddedBytes = 16 << 20;
  size_t bytes = 0;
  for (const types::EmbeddedFiles& files : llvm::make_second_range(package.typed.embedded)) {
    for (const auto& contents : llvm::make_second_range(files)) bytes += contents->getBufferSize();
  }
  return (!package.place.standard || pinnedLibrary()) && bytes <= kMostEmbeddedBytes;
}

}  // namespace

Build::Build(llvm::ArrayRef<std::string> operands, BuildOptions options)
    : options_(std::move(options)),
      library_(toolchain().librarySources, toolchain().goRoot),
      cache_(toolchain().compiledLibrary),
      go_(toolchain().goRoot, cache_.answers()),
      modules_(library_, go_, load::startingFolder(operands), options_.load, sources_, diagnostics_),
      loader_(modules_, options_.load, sources_, diagnostics_),
      checker_(sources_, diagnostics_, indexOf(library_)) {
  if (!diagnostics_.hasErrors()) targets_ = load::findTargets(operands, modules_, diagnostics_);
  if (reportErrors()) exitNow(kExitFailure);
  if (options_.cover) loader_.rewrite = std::bind_front(&Coverage::instrument, &coverage_);
}

bool Build::reportErrors(llvm::raw_ostream& out) {
  if (!diagnostics_.hasErrors()) return false;
  loader_.restorePaths();
  diagnostics_.print(out, options_.allErrors);
  return true;
}

std::vector<load::Package*> Build::loadTargets() {
  std::vector<load::Package*> packages;
  for (load::Target& target : std::exchange(targets_, {})) {
    load::Package* package = loader_.load(target);
    if (!package) continue;
    packages.push_back(package);
    targets_.push_back(std::move(target));
  }
  if (reportErrors()) exitNow(kExitFailure);
  return packages;
}

load::Package& Build::loadOneTarget() {
  std::vector<load::Package*> packages = loadTargets();
  if (packages.size() != 1) fail("this needs exactly one package, and " + llvm::Twine(packages.size()) + " were named");
  return *packages.front();
}

void Build::addProgram(const load::Package& main, llvm::StringRef path, llvm::ArrayRef<const load::Package*> speakers) {
  std::string godebug = load::defaultGodebug(speakers, modules_, diagnostics_);
  std::string text = writeStringsPackage(runtimeStrings(main, path, godebug, options_));
  stringsOf_[&main] = loader_.loadGenerated({"_strings", "", /*standard=*/true}, "_strings.mg", std::move(text));
}

void Build::addPrograms(Packages targets) {
  for (auto [package, target] : llvm::zip_equal(targets, targets_)) {
    if (package->typed.name != "main") continue;
    addProgram(*package, target.files.empty() ? target.place.importPath : "command-line-arguments", package);
  }
}

void Build::keepLibraryBeside(const load::Package& tested) {
  Build plain({"runtime"}, options_);
  std::vector<std::pair<const load::Package*, const load::Package*>> twins;
  for (const load::Package* package : loader_.packages()) {
    if (package != &tested && package->place.standard && !package->generated)
      twins.emplace_back(package, plain.loader_.load({package->place, {}}));
  }
  if (!plain.compile()) exitNow(kExitFailure);
  for (auto [package, twin] : twins) keys_[package] = plain.keyOf(*twin);
}

codegen::Options Build::optionsFor(const load::Package& package) const {
  if (!package.place.standard) return options_.codegen;
  return {.verify = options_.codegen.verify, .modes = options_.codegen.modes};
}

// What both of a package's keys begin with.
KeyBuilder Build::settingsOf(const load::Package& package) const {
  codegen::Options options = optionsFor(package);
  KeyBuilder builder;
  builder.add(package.place.standard ? pinnedLibrary().value_or(toolchain().id) : toolchain().id);
  builder.add(package.typed.path).add(package.typed.standard).add(package.typed.goMinor);
  builder.add(options.optimize).add(options.debugInfo).add(options.cpu).add(options.librarySources);
  for (const std::string& mode : options_.load.modeTags) builder.add(mode);
  if (!package.place.standard) builder.add(options.fuzz).add(options_.salt);
  // Verifying changes no output. The library is verified when it is installed, and need not be built again for it.
  builder.add(options.verify && !package.place.standard);
  return builder;
}

const std::string& Build::keyOf(const load::Package& package) {
  std::string& key = keys_[&package];
  if (!key.empty()) return key;
  KeyBuilder builder = settingsOf(package);
  for (const load::File& file : package.files) builder.add(file.source->path).add(file.source->text);
  for (const types::EmbeddedFiles& files : llvm::make_second_range(package.typed.embedded)) {
    builder.add(static_cast<int>(files.size()));
    for (const auto& [path, contents] : files) builder.add(path).add(contents->getBuffer());
  }
  for (const auto& [name, value] : presetsOf(package.typed, options_)) builder.add(name).add(value);
  addAssemblyToKey(package, builder);
  for (const load::Package* imported : package.imports) builder.add(keyOf(*imported));
  return key = builder.key();
}

std::string Build::cachedFile(const load::Package& package, llvm::StringRef name) {
  std::optional<std::string> folder = cache_.find(keyOf(package));
  if (!folder) fail("package " + package.typed.path + " was removed from the build cache during the build");
  return *folder + "/" + name.str();
}

Build::PackageSet Build::uncached() {
  PackageSet packages;
  for (const load::Package* package : loader_.packages()) {
    if (!cache_.find(keyOf(*package))) packages.insert(package);
  }
  return packages;
}

// A package with a mistake hides those that import it, whose errors might only follow from it.
bool Build::analyze(const PackageSet& inFull) {
  PackageSet broken;
  for (load::Package* package : loader_.packages()) {
    if (!analyzed_.insert(package).second) continue;
    size_t errorsBefore = diagnostics_.errorCount();
    // The functions of internal/abi are compiled into each package that calls them.
    bool full = inFull.contains(package) || package->typed.path == "internal/abi";
    loader_.parse(*package, full ? parse::Mode::kFull : parse::Mode::kDeclarations, checker_.unsafePackage());
    bool sound = diagnostics_.errorCount() == errorsBefore &&
                 llvm::none_of(package->imports, [&](const load::Package* p) { return broken.contains(p); });
    if (sound) checker_.checkDeclarations(package->typed);
    if (sound && full) checker_.checkBodies(package->typed);
    if (sound && full) applyPresets(package->typed, options_, checker_.info(), diagnostics_);
    if (sound && full && !package->typed.assembly.empty() && diagnostics_.errorCount() == errorsBefore)
      assembly_[package] = assemble(*package, checker_.types(), diagnostics_);
    if (!sound || diagnostics_.errorCount() != errorsBefore) broken.insert(package);
  }
  return !diagnostics_.hasErrors();
}

bool Build::check(Packages named) {
  PackageSet inFull(named.begin(), named.end());
  for (const load::Package* package : loader_.packages()) {
    if (!package->place.standard) inFull.insert(package);
  }
  analyze(inFull);
  return !reportErrors();
}

bool Build::compileQuietly() {
  if (diagnostics_.hasErrors()) return false;
  PackageSet packages = uncached();
  if (!analyze(packages)) return false;
  compileAll(packages);
  return true;
}

bool Build::compile(llvm::raw_ostream& errors) {
  if (!diagnostics_.hasErrors() && !uncached().empty()) compileQuietly();
  return !reportErrors(errors);
}

bool Build::prepareToEmit(load::Package& package) {
  PackageSet packages = uncached();
  packages.insert(&package);
  analyze(packages);
  if (reportErrors()) return false;
  packages.erase(&package);
  compileAll(packages);
  return true;
}

void Build::compileAll(const PackageSet& packages) {
  for (const load::Package* package : loader_.packages()) checker_.checkGenericBodies(package->typed);
  std::vector<Job> jobs;
  llvm::DenseMap<const load::Package*, size_t> jobOf;
  for (const load::Package* package : loader_.packages()) {
    if (!packages.contains(package)) continue;
    jobOf[package] = jobs.size();
    Job& job = jobs.emplace_back();
    job.title = "compiling " + package->typed.path;
    for (const load::Package* dependency : load::dependenciesInOrder(*package)) {
      if (packages.contains(dependency)) job.after.push_back(jobOf[dependency]);
    }
    job.run = [this, package] { compileOne(*package); };
  }
  runJobs(jobs);
}

void Build::compileOne(const load::Package& package) {
  if (options_.listPackages && !package.generated) llvm::errs() << package.place.importPath + "\n";
  cache_.ensure(keyOf(package), {kObject, kSummary}, [&](const std::string& folder, Cache::Reuse reuse) {
    bool reused = false;
    auto alreadyCompiled = [&](llvm::StringRef ir) { return reused = reuse(settingsOf(package).add(ir).key()); };
    codegen::Output output = emit(package, optionsFor(package),
                                  deservesSecondKey(package) ? codegen::AlreadyCompiled(alreadyCompiled) : nullptr);
    if (reused) return;
    writeFile(folder + "/" + kObject, output.code);
    writeFile(folder + "/" + kSummary, output.summary);
  });
}

codegen::Output Build::emit(const load::Package& package, const codegen::Options& options,
                            codegen::AlreadyCompiled alreadyCompiled) {
  struct Dependency {
    const load::Package* package = nullptr;
    std::unique_ptr<llvm::MemoryBuffer> summary;
  };
  std::vector<const types::Package*> order;
  llvm::DenseMap<const types::Package*, Dependency> dependencies;
  for (const load::Package* dependency : load::dependenciesInOrder(package)) {
    order.push_back(&dependency->typed);
    dependencies[&dependency->typed].package = dependency;
  }
  auto summaryOf = [&](const types::Package& wanted) {
    Dependency& dependency = dependencies.at(&wanted);
    if (!dependency.summary) dependency.summary = readFile(cachedFile(*dependency.package, kSummary));
    return dependency.summary->getBuffer();
  };
  const codegen::AssemblySymbols* assembly = assembly_.contains(&package) ? &assembly_[&package] : nullptr;
  return codegen::compile(
      {checker_.sources(), checker_.info(), checker_.types(), package.typed, order, summaryOf, assembly}, options,
      alreadyCompiled);
}

std::string Build::link(const load::Package& main, const std::string& name) {
  const load::Package& strings = *stringsOf_.at(&main);
  std::vector<std::string> runtime = runtimeFiles(options_.codegen.modes);
  if (options_.codegen.debugInfo) llvm::replace(runtime, toolchain().runtimeArchive, toolchain().debugRuntimeArchive);
  KeyBuilder settings;
  settings.add(toolchain().id).add(name).add(static_cast<int>(options_.strip));
  for (const std::string& file : runtime) settings.add(readFile(file)->getBuffer());
  std::string key = KeyBuilder(settings).add(keyOf(main)).add(keyOf(strings)).key();
  if (!cache_.find(key)) {
    std::vector<std::string> inputs;
    for (const load::Package* package : load::dependenciesInOrder(main))
      inputs.push_back(cachedFile(*package, kObject));
    inputs.push_back(cachedFile(main, kObject));
    inputs.push_back(cachedFile(strings, kObject));
    auto fill = [&](const std::string& folder, Cache::Reuse reuse) {
      for (const std::string& input : inputs) settings.add(readFile(input)->getBuffer());
      if (!reuse(settings.key())) linkExecutable(inputs, runtime, folder + "/" + name, options_.strip);
    };
    runJobs(Job{"linking " + name, {}, [&] { cache_.ensure(key, name, fill); }});
  }
  std::optional<std::string> folder = cache_.find(key);
  if (!folder) fail(name + " was removed from the build cache during the build");
  return *folder + "/" + name;
}

}  // namespace mgo::tool
