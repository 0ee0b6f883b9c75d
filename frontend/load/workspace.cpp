#include "frontend/load/workspace.h"

#include <deque>

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace mgo::load {
namespace {

namespace fs = llvm::sys::fs;

constexpr int kListsAllRequirements = 17;  // From this release on, go.mod names every module that a build needs.

std::string environment(llvm::StringRef name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

std::string moduleCache() {
  if (std::string cache = environment("GOMODCACHE"); !cache.empty()) return cache;
  std::string goPath = llvm::StringRef(environment("GOPATH")).split(':').first.str();
  return (goPath.empty() ? environment("HOME") + "/go" : goPath) + "/pkg/mod";
}

// The module cache spells a capital letter as ! and the small one, for file systems that ignore case.
std::string escapeCapitals(llvm::StringRef text) {
  std::string escaped;
  for (char c : text) {
    if (llvm::isUpper(c)) escaped += '!';
    escaped += llvm::toLower(c);
  }
  return escaped;
}

// Import paths whose first element has no dot are reserved for the library.
bool looksStandard(llvm::StringRef importPath) { return !importPath.split('/').first.contains('.'); }

}  // namespace

Workspace::Workspace(const Library& library, const std::string& folder, SourceManager& sources,
                     Diagnostics& diagnostics)
    : library_(library), sources_(sources), diagnostics_(diagnostics), root_(folder) {
  if (library.pathOf(folder)) return;
  for (llvm::StringRef parent = folder; !parent.empty(); parent = llvm::sys::path::parent_path(parent)) {
    if (!fs::is_regular_file(joinPath(parent, "go.mod"))) continue;
    root_ = parent;
    main_ = readGoMod(joinPath(root_, "go.mod"));
    vendored_ = fs::is_directory(root_ + "/vendor");
    break;
  }
}

GoMod Workspace::readGoMod(const std::string& path) {
  const SourceFile* source = readSource(path, shortPath(path), sources_, diagnostics_);
  return source ? parseGoMod(*source, diagnostics_) : GoMod{};
}

std::optional<std::string> Workspace::mainModuleFolder(llvm::StringRef importPath) const {
  std::optional<llvm::StringRef> below = main_ ? pathBelow(importPath, main_->path) : std::nullopt;
  if (!below) return std::nullopt;
  return joinPath(root_, *below);
}

bool Workspace::ignores(llvm::StringRef folder) const {
  std::optional<llvm::StringRef> below = pathBelow(folder, root_);
  if (!main_ || !below) return false;
  std::string path = "/" + below->str() + "/";
  return llvm::any_of(main_->ignored, [&](llvm::StringRef entry) {
    bool rooted = entry.consume_front("./");
    size_t at = path.find("/" + entry.trim('/').str() + "/");
    return rooted ? at == 0 : at != std::string::npos;
  });
}

std::optional<Place> Workspace::findFolder(const std::string& folder) {
  llvm::SmallString<256> real;  // The library may be reached through a link.
  if (auto below = fs::real_path(folder, real) ? std::nullopt : library_.pathOf(real)) {
    return Place{below->str(), std::string(real), /*standard=*/true};
  }
  std::optional<llvm::StringRef> below = pathBelow(folder, root_);
  if (main_ && !below) {
    diagnostics_.error({}, diag::kOutsideMainModule, shortPath(folder), main_->path);
    return std::nullopt;
  }
  llvm::StringRef top = main_ ? llvm::StringRef(main_->path) : llvm::sys::path::filename(below ? root_ : folder);
  std::string path = joinPath(top, below.value_or(""));
  // A folder or a module may well be called "time", and must not then take that package's place.
  bool taken = path == "main" || path == "unsafe" || (looksStandard(path) && library_.has(path));
  return Place{taken ? "_/" + path : path, folder, false, goMinor()};
}

std::optional<Place> Workspace::findImport(llvm::StringRef importPath, SourceRange where) {
  if (auto folder = looksStandard(importPath) ? library_.folderOf(importPath) : std::nullopt) {
    return Place{importPath.str(), *folder, /*standard=*/true};
  }
  if (auto folder = mainModuleFolder(importPath); folder && holdsSources(*folder)) {
    // A folder with a go.mod of its own is another module, which go.mod may well require and replace.
    bool nested = *folder != root_ && fs::exists(*folder + "/go.mod");
    if (!nested) return Place{importPath.str(), *folder, false, goMinor()};
  }
  std::optional<Place> place = vendored_ ? findVendored(importPath) : findRequired(importPath);
  if (!place) reportMissing(importPath, where);
  return place;
}

// vendor/modules.txt has a line "# path version" for each module, and under it "## explicit; go 1.N".
std::optional<Place> Workspace::findVendored(llvm::StringRef importPath) const {
  Place place{importPath.str(), joinPath(root_ + "/vendor", importPath), false, GoMod{}.goMinor};
  if (!holdsSources(place.folder)) return std::nullopt;
  auto manifest = llvm::MemoryBuffer::getFile(root_ + "/vendor/modules.txt");
  if (!manifest) return Place{place.importPath, place.folder, false, goMinor()};
  bool inModule = false;
  for (llvm::StringRef line : llvm::split((*manifest)->getBuffer(), '\n')) {
    if (line.consume_front("# ")) inModule = pathBelow(importPath, line.split(' ').first).has_value();
    if (inModule && line.starts_with("## ")) {
      place.goMinor = parseGoMinor(line.split(" go ").second.trim()).value_or(GoMod{}.goMinor);
    }
  }
  return place;
}

std::optional<Place> Workspace::findRequired(llvm::StringRef importPath) {
  if (dependencies_.empty()) selectVersions();
  for (const auto& [path, module] : dependencies_) {
    std::optional<llvm::StringRef> below = pathBelow(importPath, path);
    if (below && holdsSources(joinPath(module.folder, *below))) {
      return Place{importPath.str(), joinPath(module.folder, *below), false, module.goMinor};
    }
  }
  return std::nullopt;
}

ModuleVersion Workspace::replaced(const ModuleVersion& module) const {
  ModuleVersion result = module;
  if (!main_) return result;
  for (const auto& [from, to] : main_->replacements) {
    if (from.path != module.path) continue;
    if (from.version == module.version) return to;
    if (from.version.empty()) result = to;
  }
  return result;
}

// Minimal version selection: of each module, the newest version that anything requires.
void Workspace::selectVersions() {
  if (!main_) return;
  std::deque<ModuleVersion> wanted(main_->requirements.begin(), main_->requirements.end());
  for (; !wanted.empty(); wanted.pop_front()) {
    const ModuleVersion& module = wanted.front();
    auto [entry, added] = dependencies_.try_emplace(module.path);
    Dependency& chosen = entry->second;
    if (!added && (goMinor() >= kListsAllRequirements || !isOlderVersion(chosen.version, module.version))) continue;

    chosen.version = module.version;
    chosen.source = replaced(module);
    auto [path, version] = chosen.source;
    chosen.folder = version.empty() ? absolutePath(path, root_)
                                    : moduleCache() + "/" + escapeCapitals(path) + "@" + escapeCapitals(version);
    // Of a version that it did not select, Go fetches go.mod alone.
    std::string file = chosen.folder + "/go.mod";
    if (!version.empty() && !fs::exists(file)) {
      file = moduleCache() + "/cache/download/" + escapeCapitals(path) + "/@v/" + escapeCapitals(version) + ".mod";
    }
    GoMod goMod = fs::exists(file) ? readGoMod(file) : GoMod{};
    chosen.goMinor = goMod.goMinor;
    wanted.insert(wanted.end(), goMod.requirements.begin(), goMod.requirements.end());
  }
}

void Workspace::reportMissing(llvm::StringRef importPath, SourceRange where) {
  auto provider = llvm::find_if(dependencies_, [&](const auto& entry) { return pathBelow(importPath, entry.first); });
  if (provider != dependencies_.end()) {
    const auto& [path, module] = *provider;
    if (fs::is_directory(module.folder)) {
      diagnostics_.error(where, diag::kNotInModule, path, importPath);
    } else if (module.source.version.empty()) {
      diagnostics_.error(where, diag::kReplacementMissing, path, module.source.path);
    } else {
      diagnostics_.error(where, diag::kNotDownloaded, path, module.version);
    }
  } else if (main_ && mainModuleFolder(importPath)) {
    diagnostics_.error(where, diag::kNotInModule, main_->path, importPath);
  } else if (looksStandard(importPath)) {
    Diagnostic& error = diagnostics_.error(where, diag::kNotInLibrary, importPath);
    if (std::string meant = library_.nearest(importPath); !meant.empty()) error.note(where, diag::kMeantPackage, meant);
  } else {
    diagnostics_.error(where,
                       !main_      ? diag::kNoGoMod
                       : vendored_ ? diag::kNotVendored
                                   : diag::kNotRequired,
                       importPath);
  }
}

bool Workspace::mayImport(const Place& importer, const Place& imported) const {
  std::string padded = "/" + imported.importPath + "/";
  size_t internal = padded.rfind("/internal/");
  if (internal == std::string::npos) return true;
  llvm::StringRef parent = llvm::StringRef(imported.importPath).take_front(std::max<size_t>(internal, 1) - 1);
  if (imported.standard) {
    std::optional<llvm::StringRef> path = library_.pathOf(importer.folder);
    return path && (parent.empty() || pathBelow(*path, parent));
  }
  return parent.empty() || pathBelow(importer.importPath, parent);
}

}  // namespace mgo::load
