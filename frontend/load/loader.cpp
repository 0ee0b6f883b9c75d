#include "frontend/load/loader.h"

#include "frontend/load/embed.h"
#include "frontend/load/overlay.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mgo::load {
namespace {

constexpr int kOldestFileVersion = 21;  // A file's constraint cannot choose an older language than this.

llvm::StringRef nameOf(const File& file) { return file.header->packageName->name; }

bool isAssemblyName(llvm::StringRef name) { return name.ends_with(".s"); }

std::vector<llvm::StringRef> importPathsOf(const Package& package) {
  std::vector<llvm::StringRef> paths;
  for (const File& file : package.files) {
    for (const ast::Import* import : file.header->imports) paths.push_back(import->path->bytes);
  }
  return paths;
}

// Go without cgo passes over these.
bool isLeftOut(const File& file) {
  auto isC = [](const ast::Import* import) { return import->path->bytes == "C"; };
  return !file.assembly && (llvm::any_of(file.header->imports, isC) || nameOf(file) == "documentation");
}

// If nothing else would remain of a package that was asked for, they stay, and so an import of "C" is the error.
void leaveOut(const Target& target, std::vector<File>& files) {
  auto remains = [](const File& file) { return !file.assembly && !isLeftOut(file) && !isTestName(file.source->path); };
  if (!target.place.standard && !target.fromPattern && llvm::none_of(files, remains)) return;
  // Go never allows cgo in a test, and to leave one out would make it seem to pass.
  std::erase_if(files, [&](const File& file) {
    return isLeftOut(file) && (target.place.standard || !isTestName(file.source->path));
  });
}

bool needsRuntime(const Place& place) {
  return !place.standard || (place.importPath != "runtime" && place.importPath != "internal/abi");
}

}  // namespace

Loader::Loader(Modules& modules, const Options& options, SourceManager& sources, Diagnostics& diagnostics)
    : modules_(modules),
      absolutePaths_(options.absolutePaths),
      trimPaths_(options.trimPaths),
      tags_(llvm::to_vector(llvm::concat<const std::string>(options.tags, options.modeTags))),
      libraryTags_(options.modeTags),
      sources_(sources),
      diagnostics_(diagnostics) {}

std::string Loader::shownPath(const Place& place, llvm::StringRef name) const {
  if (place.standard) return joinPath(place.importPath, name);
  std::string path = joinPath(place.folder, name);
  return absolutePaths_ ? path : shortPath(path);
}

// As in Go, a trimmed path is the module's with its version, and then the file's within the module.
const SourceFile* Loader::read(const Place& place, const std::string& path, const std::string& shown) {
  if (!trimPaths_ || place.standard) return readSource(path, shown, sources_, diagnostics_);
  const Module& module = place.module;
  std::string package = place.importPath;
  if (!module.version.empty()) package.insert(module.path.size(), "@" + module.version);
  std::string trimmed = joinPath(module.path.empty() ? "." : package, llvm::sys::path::filename(path));
  untrimmed_[trimmed] = shown;
  return readSource(path, trimmed, sources_, diagnostics_);
}

void Loader::restorePaths() const {
  for (const Package& package : storage_) {
    for (const SourceFile* source : llvm::map_range(package.files, std::mem_fn(&File::source))) {
      if (auto found = untrimmed_.find(source->path); found != untrimmed_.end())
        source->lineDirectives.emplace(source->base, ShownPosition{found->second, 1, 1});
    }
  }
}

// Named files are always built. Of a folder's, those are that their names and constraints allow.
std::vector<File> Loader::readFiles(const Target& target, Tests tests, SourceRange where) {
  std::vector<File> files;
  for (const std::string& path : target.files) {
    const SourceFile* source = read(target.place, path, absolutePaths_ ? absolutePath(path) : path);
    if (source) files.push_back({source, nullptr, tags_.judge(*source, diagnostics_).goMinor});
  }
  if (!target.files.empty()) return files;

  const Place& place = target.place;
  auto whyEmpty = diag::kNoSourceFiles;
  std::vector<std::string> names = listFolder(place.folder).files;
  const BuildTags& tags = place.standard ? libraryTags_ : tags_;
  for (const std::string& name : names) {
    bool assembly = isAssemblyName(name);
    if (!isSourceName(name) && !assembly) continue;
    whyEmpty = isTestName(name) ? diag::kOnlyTestFiles : diag::kAllFilesExcluded;
    if (!tags.allowsName(name) || (isTestName(name) && tests == Tests::kWithout)) continue;
    const SourceFile* source = read(place, joinPath(place.folder, name), shownPath(place, name));
    Verdict verdict = source ? tags.judge(*source, diagnostics_) : Verdict{false};
    if (verdict.included) files.push_back({.source = source, .goMinor = verdict.goMinor, .assembly = assembly});
  }
  if (llvm::all_of(files, std::mem_fn(&File::assembly))) files.clear();
  if (place.standard && !files.empty()) readOverlay(place, files);
  if (!files.empty() || target.fromPattern) return files;
  if (std::error_code error = llvm::sys::fs::access(place.folder, llvm::sys::fs::AccessMode::Exist)) {
    diagnostics_.error(where, diag::kCannotRead, shortPath(place.folder), error.message());
  } else {
    diagnostics_.error(where, whyEmpty, shortPath(place.folder));
  }
  return files;
}

void Loader::readOverlay(const Place& place, std::vector<File>& files) {
  std::string folder = modules_.library().overlayOf(place.importPath);
  for (const std::string& name : listFolder(folder).files) {
    if (!isSourceName(name)) continue;
    std::string shown = "overlay/" + shownPath(place, name);
    const SourceFile* source = readSource(joinPath(folder, name), shown, sources_, diagnostics_);
    if (source && libraryTags_.judge(*source, diagnostics_).included)
      files.push_back({.source = source, .overlay = true});
  }
}

// The package that an import path means in this package's source.
std::string Loader::resolve(const Package& importer, llvm::StringRef path) const {
  return modules_.library().pathOf(importer.place.folder) ? Library::vendored(path) : path.str();
}

std::vector<const SourceFile*> Loader::readOnly(const Target& target, Tests tests) {
  std::vector<const SourceFile*> sources;
  for (const File& file : readFiles(target, tests, {})) {
    if (!file.assembly) sources.push_back(file.source);
  }
  return sources;
}

void Loader::parseHeaders(std::vector<File>& files) {
  for (File& file : files) {
    if (file.assembly || file.header) continue;
    file.header = parse::parseFile(*file.source, arena_, diagnostics_, parse::Mode::kImportsOnly);
  }
  std::erase_if(files, [](const File& file) { return !file.assembly && !file.header; });
}

std::vector<File> Loader::prepare(const Target& target, std::vector<File> files) {
  parseHeaders(files);
  leaveOut(target, files);
  if (!rewrite) return files;
  rewrite(target, files);
  parseHeaders(files);
  return files;
}

Package* Loader::create(const Place& place, std::vector<File> files) {
  std::vector<const SourceFile*> assembly;
  for (const File& file : llvm::make_filter_range(files, std::mem_fn(&File::assembly))) assembly.push_back(file.source);
  std::erase_if(files, std::mem_fn(&File::assembly));
  if (files.empty()) return nullptr;
  const File& first = files.front();
  auto other = llvm::find_if(files, [&](const File& file) { return nameOf(file) != nameOf(first); });
  if (other != files.end()) {
    diagnostics_.error(other->header->packageName->range, diag::kMixedPackages, nameOf(first), nameOf(*other))
        .note(first.header->packageName->range, diag::kFirstPackageClause, nameOf(first));
  }
  Package& package = storage_.emplace_back();
  package.place = place;
  package.typed.name = nameOf(first);
  package.typed.path = package.typed.name == "main" ? "main" : place.importPath;
  package.typed.standard = place.standard;
  package.typed.goMinor = place.goMinor;
  package.typed.assembly = std::move(assembly);
  package.files = std::move(files);
  for (const File& file : package.files)
    findEmbedded(*file.source, place.folder, modules_.go(), package.typed, diagnostics_);
  return &package;
}

Package* Loader::load(const Target& target) {
  const std::string& importPath = target.place.importPath;
  bool named = !target.files.empty();
  if (!named && byImportPath_.contains(importPath)) return byImportPath_[importPath];
  std::vector<File> files = readFiles(target, Tests::kWithout, steps_.empty() ? SourceRange{} : steps_.back().where);
  Package* package = create(target.place, prepare(target, std::move(files)));
  if (!named && (package || !target.fromPattern)) byImportPath_[importPath] = package;
  if (!package) return nullptr;
  if (named) package->typed.path = package->typed.name;  // Nothing can import named files.
  loadImports(*package);
  return package;
}

std::optional<TestPackages> Loader::loadTests(const Target& target) {
  std::vector<File> files = readFiles(target, Tests::kWith, {});
  if (llvm::none_of(files, [](const File& file) { return isTestName(file.source->path); })) return std::nullopt;
  files = prepare(target, std::move(files));
  forget(target.place.importPath);
  std::vector<File> internal, external;
  for (const File& file : files) {
    (isTestName(file.source->path) && nameOf(file).ends_with("_test") ? external : internal).push_back(file);
  }
  Place outside = target.place;
  outside.standard = false;
  TestPackages tests{create(target.place, internal), create(outside, external)};
  for (auto [package, suffix] : {std::pair(tests.internal, ""), std::pair(tests.external, "_test")}) {
    if (!package) continue;
    package->typed.path = target.place.importPath + suffix;
    byImportPath_[package->typed.path] = package;
    loadImports(*package);
  }
  return tests;
}

void Loader::loadTestImports(const Target& target) {
  Package importer;
  importer.place = target.place;
  importer.files = readFiles(target, Tests::kWith, {});
  std::erase_if(importer.files, std::mem_fn(&File::assembly));
  parseHeaders(importer.files);
  std::erase_if(importer.files, isLeftOut);
  for (llvm::StringRef path : importPathsOf(importer)) {
    if (path != "unsafe" && path != target.place.importPath) follow(importer, resolve(importer, path), {});
  }
}

// Drops a package, and all that depend on it.
void Loader::forget(const std::string& importPath) {
  llvm::DenseSet<const Package*> dropped = {byImportPath_.lookup(importPath)};
  auto isDropped = [&](const Package* package) { return dropped.contains(package); };
  for (const Package* package : order_) {
    if (!isDropped(package) && llvm::none_of(package->imports, isDropped)) continue;
    dropped.insert(package);
    byImportPath_.erase(package->place.importPath);
  }
  std::erase_if(order_, isDropped);
}

Package* Loader::loadGenerated(const Place& place, std::string name, std::string text) {
  std::vector<File> files = {{&sources_.add(std::move(name), std::move(text))}};
  parseHeaders(files);
  Package* package = create(place, std::move(files));
  if (!package) return nullptr;
  package->generated = true;
  loadImports(*package);
  return package;
}

void Loader::loadImports(Package& package) {
  auto depend = [&](llvm::StringRef path, SourceRange where) {
    Package* imported = follow(package, path, where);
    if (imported && !llvm::is_contained(package.imports, imported)) package.imports.push_back(imported);
    return imported;
  };
  if (needsRuntime(package.place)) depend("runtime", {});
  for (const File& file : package.files) {
    for (const ast::Import* import : file.header->imports) {
      llvm::StringRef path = import->path->bytes;
      SourceRange where = import->path->range;
      if (path == "unsafe") continue;
      const Package* imported = depend(resolve(package, path), where);
      if (!imported || package.generated) continue;
      if (!modules_.mayImport(package.place, imported->place)) diagnostics_.error(where, diag::kInternalImport, path);
      if (imported->typed.path == "main") diagnostics_.error(where, diag::kImportOfProgram, path);
    }
  }
  order_.push_back(&package);
}

Package* Loader::follow(Package& importer, llvm::StringRef path, SourceRange where) {
  Package* imported = byImportPath_.lookup(path);
  steps_.push_back({&importer, where});
  if (imported) {
    if (llvm::any_of(steps_, [&](const Step& step) { return step.importer == imported; })) reportCycle(*imported);
  } else if (path == "C") {
    diagnostics_.error(where, diag::kCgo);
  } else if (path.starts_with("./") || path.starts_with("../")) {
    diagnostics_.error(where, diag::kRelativeImport, path);
  } else if (!isValidImportPath(path)) {
    diagnostics_.error(where, diag::kInvalidImportPath, path);
  } else if (std::optional<Place> place = modules_.findImport(path, where, importPathsOf(importer))) {
    imported = load({*place, {}});
  }
  steps_.pop_back();
  return imported;
}

void Loader::reportCycle(const Package& first) {
  auto cycle = llvm::ArrayRef(steps_).drop_until([&](const Step& step) { return step.importer == &first; });
  std::string chain;
  for (const Step& step : cycle) chain += step.importer->place.importPath + " -> ";
  Diagnostic& error = diagnostics_.error(cycle.back().where, diag::kImportCycle, chain + first.place.importPath);
  for (auto [step, next] : llvm::zip(cycle, cycle.drop_front())) {
    error.note(step.where, diag::kImportCycleStep, step.importer->place.importPath, next.importer->place.importPath);
  }
}

void Loader::parse(Package& package, parse::Mode mode, const types::Package* unsafe) {
  types::Package& typed = package.typed;
  std::vector<const ast::File*> overlay;
  for (const File& file : package.files) {
    const ast::File* tree = parse::parseFile(*file.source, arena_, diagnostics_, mode);
    if (!tree) continue;
    typed.files.push_back(tree);
    if (file.overlay) overlay.push_back(tree);
    if (file.goMinor) typed.fileGoMinor[tree] = std::max(file.goMinor, kOldestFileVersion);
    for (const ast::Import* import : tree->imports) {
      llvm::StringRef path = import->path->bytes;
      const types::Package* imported = path == "unsafe" ? unsafe : &byImportPath_.lookup(resolve(package, path))->typed;
      typed.resolvedImports[import] = imported;
      if (!llvm::is_contained(typed.imports, imported)) typed.imports.push_back(imported);
    }
  }
  applyOverlay(typed, overlay, arena_);
}

}  // namespace mgo::load
