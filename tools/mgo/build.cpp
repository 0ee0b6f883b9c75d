#include "tools/mgo/build.h"

#include "codegen/emit/summary.h"
#include "frontend/load/godebug.h"
#include "frontend/load/init_order.h"
#include "llvm/ADT/SetOperations.h"
#include "tools/mgo/assembler.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/jobs.h"
#include "tools/mgo/link.h"
#include "tools/mgo/parts.h"
#include "tools/mgo/program_strings.h"
#include "tools/mgo/source_digests.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

// The files of a package's entry in the cache.
constexpr const char* kObject = "package.o";  // One object file, or an archive of several.
constexpr const char* kSummary = "summary.bc";
constexpr const char* kInterface = "interface";  // Not in the library, which nobody edits.

check::LibraryIndex indexOf(const load::Library& library) {
  return {[&library](llvm::StringRef name) { return library.importPathOf(name); }};
}

// Nobody edits the library. And LLVM needs several times an array's size to write it as bitcode, which for large
// embedded files costs more than compiling them.
bool deservesParts(const load::Package& package) {
  constexpr size_t kMostEmbeddedBytes = 16 << 20;
  size_t bytes = 0;
  for (const types::EmbeddedFiles& files : llvm::make_second_range(package.typed.embedded)) {
    for (const auto& contents : llvm::make_second_range(files)) bytes += contents->getBufferSize();
  }
  return !package.place.standard && bytes <= kMostEmbeddedBytes;
}

void addOtherInputsToKey(const load::Package& package, const BuildOptions& options, KeyBuilder& builder) {
  for (const types::EmbeddedFiles& files : llvm::make_second_range(package.typed.embedded)) {
    builder.add(static_cast<int>(files.size()));
    for (const auto& [path, contents] : files) builder.add(path).add(contents->getBuffer());
  }
  for (const auto& [name, value] : presetsOf(package.typed, options)) builder.add(name).add(value);
  addAssemblyToKey(package, builder);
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
  ProgramStrings strings = runtimeStrings(main, path, godebug, options_);
  programs_[&main] = {
      loader_.loadGenerated({"_strings", "", /*standard=*/true}, "_strings.mg", writeStringsPackage(strings)),
      encodeBuildInfo(strings)};
}

void Build::addPrograms(Packages targets) {
  for (auto [package, target] : llvm::zip_equal(targets, targets_)) {
    if (package->typed.name != "main") continue;
    addProgram(*package, target.files.empty() ? target.place.importPath : "command-line-arguments", package);
  }
}

void Build::keepLibraryBeside(const load::Package& tested) {
  Build plain({"runtime"}, options_);
  const load::Package* untested = plain.loader_.load({.place = tested.place, .files = {}, .fromPattern = true});
  if (!untested) return;  // It has only tests, so nothing imports it.
  std::vector<std::pair<const load::Package*, const load::Package*>> twins;
  for (const load::Package* package : loader_.packages()) {
    if (package != &tested && package->place.standard && !package->generated)
      twins.emplace_back(package, plain.loader_.load({package->place, {}}));
  }
  if (!plain.compile()) exitNow(kExitFailure);
  if (!compileOnly({&tested})) return;
  if (!codegen::promisesTheSame(readFile(plain.cachedFile(*untested, kSummary))->getBuffer(),
                                readFile(cachedFile(tested, kSummary))->getBuffer()))
    return;
  for (auto [package, twin] : twins) keys_[package] = plain.keyOf(*twin);
}

codegen::Options Build::optionsFor(const load::Package& package) const {
  if (!package.place.standard) return options_.codegen;
  return {.verify = options_.codegen.verify, .modes = options_.codegen.modes};
}

// What each of a package's keys begins with.
KeyBuilder Build::settingsOf(const load::Package& package) const {
  codegen::Options options = optionsFor(package);
  KeyBuilder builder;
  builder.add(toolchain().id).add(package.typed.path).add(package.typed.standard).add(package.typed.goMinor);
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
  addOtherInputsToKey(package, options_, builder);
  for (const load::Package* imported : package.imports) builder.add(keyOf(*imported));
  return key = builder.key();
}

// The part of the second key that does not depend on imports. An empty entry under it says that this code has been
// compiled.
const std::string& Build::ownKeyOf(const load::Package& package) {
  std::string& key = ownKeys_[&package];
  if (!key.empty()) return key;
  KeyBuilder builder = settingsOf(package).add("own");
  for (const load::File& file : package.files) builder.add(file.source->path).add(withoutComments(file, sources_));
  addOtherInputsToKey(package, options_, builder);
  return key = builder.key();
}

KeyBuilder Build::withImports(KeyBuilder builder, const load::Package& package) {
  for (const load::Package* imported : package.imports) {
    if (imported->place.standard)
      builder.add(keyOf(*imported));
    else
      builder.add(readFile(cachedFile(*imported, kInterface))->getBuffer());
  }
  return builder;
}

// The package's imports must be in the cache.
bool Build::adopt(const load::Package& package) {
  return !package.place.standard &&
         cache_.adopt(keyOf(package), withImports(KeyBuilder().add(ownKeyOf(package)), package).key(),
                      {kObject, kSummary, kInterface});
}

std::string Build::cachedFile(const load::Package& package, llvm::StringRef name) {
  std::optional<std::string> folder = cache_.find(keyOf(package));
  if (!folder) fail("package " + package.typed.path + " was removed from the build cache during the build");
  return *folder + "/" + name.str();
}

Build::PackageSet Build::uncached() {
  PackageSet packages;
  for (const load::Package* package : loader_.packages()) {
    if (cache_.find(keyOf(*package))) continue;
    bool waits = llvm::any_of(package->imports, [&](const load::Package* p) { return packages.contains(p); });
    if (waits || !adopt(*package)) packages.insert(package);
  }
  return packages;
}

// Those packages, and all that they depend on.
Build::PackageSet Build::neededFor(const PackageSet& packages) const {
  PackageSet needed = packages;
  for (const load::Package* package : llvm::reverse(loader_.packages())) {
    if (needed.contains(package)) needed.insert_range(package->imports);
  }
  return needed;
}

bool Build::analyze(const PackageSet& inFull) { return analyze(inFull, {llvm::from_range, loader_.packages()}); }

// A package with a mistake hides those that import it, whose errors might only follow from it.
bool Build::analyze(const PackageSet& inFull, const PackageSet& needed) {
  for (load::Package* package : loader_.packages()) {
    if (!needed.contains(package) || !analyzed_.insert(package).second) continue;
    size_t errorsBefore = diagnostics_.errorCount();
    // The functions of internal/abi are compiled into each package that calls them.
    bool full = inFull.contains(package) || package->typed.path == "internal/abi";
    loader_.parse(*package, full ? parse::Mode::kFull : parse::Mode::kDeclarations, checker_.unsafePackage());
    bool sound = diagnostics_.errorCount() == errorsBefore &&
                 llvm::none_of(package->imports, [&](const load::Package* p) { return broken_.contains(p); });
    if (sound) checker_.checkDeclarations(package->typed);
    if (sound && full) checker_.checkBodies(package->typed);
    if (sound && full) applyPresets(package->typed, options_, checker_.info(), diagnostics_);
    if (sound && full && !package->typed.assembly.empty() && diagnostics_.errorCount() == errorsBefore)
      assembly_[package] = assemble(*package, checker_.types(), diagnostics_);
    if (!sound || diagnostics_.errorCount() != errorsBefore) broken_.insert(package);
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

// And whatever they depend on that the cache lacks. After a mistake, the others are checked for theirs too.
bool Build::compileOnly(PackageSet packages) {
  PackageSet missing = uncached();
  llvm::set_intersect(packages, missing);
  PackageSet needed = neededFor(packages);
  packages = llvm::set_intersection(needed, missing);
  if (!analyze(packages, needed)) return analyze(missing);
  compileAll(packages);
  return true;
}

bool Build::compile(llvm::raw_ostream& errors) {
  if (!diagnostics_.hasErrors()) {
    PackageSet edited = uncached();
    for (const load::Package* package : loader_.packages()) {
      if (edited.contains(package) && !package->place.standard && cache_.find(ownKeyOf(*package)))
        edited.erase(package);
    }
    if (compileOnly(edited)) compileOnly({llvm::from_range, loader_.packages()});
  }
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
  if (adopt(package)) return;
  if (options_.listPackages && !package.generated) llvm::errs() << package.place.importPath + "\n";
  bool edited = !package.place.standard;
  cache_.ensure(keyOf(package), [&](const std::string& folder) {
    codegen::Options options = optionsFor(package);
    codegen::Output output = withInput(package, [&](const codegen::Input& input) {
      if (!options.optimize || !deservesParts(package)) return codegen::compile(input, options);
      return compileThroughCache(input, options, cache_, settingsOf(package));
    });
    writeFile(folder + "/" + kObject, output.code);
    writeFile(folder + "/" + kSummary, output.summary);
    if (!edited) return;
    KeyBuilder interface = settingsOf(package).add(output.summary);
    addDeclarationsToKey(package, sources_, interface);
    writeFile(folder + "/" + kInterface, withImports(interface, package).key());
  });
  if (!edited) return;
  cache_.offer(keyOf(package), withImports(KeyBuilder().add(ownKeyOf(package)), package).key());
  cache_.ensure(ownKeyOf(package), [](const std::string&) {});
}

codegen::Output Build::emit(const load::Package& package, const codegen::Options& options) {
  return withInput(package, [&](const codegen::Input& input) { return codegen::compile(input, options); });
}

codegen::Output Build::withInput(const load::Package& package,
                                 llvm::function_ref<codegen::Output(const codegen::Input&)> use) {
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
  return use({checker_.sources(), checker_.info(), checker_.types(), package.typed, order, summaryOf, assembly});
}

std::string Build::codeOf(const load::Package& package) { return cachedFile(package, kObject); }

std::string Build::link(const load::Package& main, const std::string& name, llvm::StringRef script) {
  const Program& program = programs_.at(&main);
  const load::Package& strings = *program.strings;
  std::vector<std::string> runtime = runtimeFiles(options_.codegen.modes);
  if (options_.codegen.debugInfo) llvm::replace(runtime, toolchain().runtimeArchive, toolchain().debugRuntimeArchive);
  KeyBuilder settings;
  settings.add(toolchain().id).add(name).add(script).add(static_cast<int>(options_.strip));
  for (const std::string& file : runtime) settings.add(readFile(file)->getBuffer());
  std::string key = KeyBuilder(settings).add(keyOf(main)).add(keyOf(strings)).key();
  if (!cache_.find(key)) {
    std::vector<const load::Package*> packages = load::dependenciesInOrder(main);
    packages.insert(packages.end(), {&main, &strings});
    std::vector<std::string> inputs;
    for (const load::Package* package : packages) {
      inputs.push_back(cachedFile(*package, kObject));
      if (package->place.standard)
        settings.add(keyOf(*package));
      else
        settings.add(readFile(inputs.back())->getBuffer());
    }
    auto fill = [&](const std::string& folder) {
      linkExecutable(inputs, runtime, folder + "/" + name, options_.strip, script, program.buildInfo);
    };
    if (!cache_.adopt(key, settings.key(), name)) {
      runJobs(Job{"linking " + name, {}, [&] { cache_.ensure(key, fill); }});
      cache_.offer(key, settings.key());
    }
  }
  std::optional<std::string> folder = cache_.find(key);
  if (!folder) fail(name + " was removed from the build cache during the build");
  return *folder + "/" + name;
}

}  // namespace mgo::tool
