#include "frontend/load/modules.h"

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace mgo::load {
namespace {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
using Freshness = GoCommand::Freshness;
using llvm::sys::path::parent_path;

constexpr int kUnstatedGoMinor = 16;  // What Go assumes of a module that has no `go` line.
constexpr Freshness kCachedThenFresh[] = {Freshness::kCached, Freshness::kFresh};

// Import paths whose first element has no dot are reserved for the library.
bool looksStandard(llvm::StringRef importPath) { return !importPath.split('/').first.contains('.'); }

// The nearest file of that name in `folder` or above it, or "".
std::string findUpward(llvm::StringRef folder, llvm::StringRef name) {
  std::string holder = folderHolding(name, folder);
  if (holder.empty()) return "";
  std::string path = joinPath(holder, name);
  return fs::is_regular_file(path) ? path : findUpward(parent_path(holder), name);
}

// A folder with a go.mod of its own is another module.
bool belongsTo(llvm::StringRef folder, llvm::StringRef moduleFolder) {
  if (!pathBelow(folder, moduleFolder)) return false;
  for (; folder.size() > moduleFolder.size(); folder = parent_path(folder)) {
    if (fs::is_regular_file(folder + "/go.mod")) return false;
  }
  return true;
}

std::string digest(llvm::StringRef text) { return llvm::utohexstr(llvm::xxh3_64bits(text)) + " "; }

// What decides which packages a pattern finds below a folder: the files' names and their build constraints.
std::string describeTree(const std::string& root) {
  std::string description;
  for (const std::string& folder : packageFoldersBelow(root)) {
    for (const std::string& name : listFolder(folder).files) {
      if (!isSourceName(name)) continue;
      std::string path = joinPath(folder, name);
      description += path + digest(llvm::StringRef("\n" + contentsOf(path)).split("\npackage ").first);
    }
  }
  return description;
}

Place placeIn(const json::Value& module, llvm::StringRef importPath, llvm::StringRef folder) {
  const json::Value& replacement = memberOf(module, "Replace");
  return {importPath.str(),
          folder.str(),
          /*standard=*/false,
          parseGoMinor(textOf(module, "GoVersion")).value_or(kUnstatedGoMinor),
          {textOf(module, "Path").str(), textOf(module, "Version").str(),
           textOf(replacement.getAsObject() ? replacement : module, "Sum").str(), textOf(replacement, "Path").str(),
           textOf(replacement, "Version").str()}};
}

// The go command's complaints about a manifest are lines of the form "FILE:LINE: text" or "FILE:LINE:COLUMN: text".
void reportInManifest(llvm::StringRef complaints, const SourceFile& source, Diagnostics& diagnostics) {
  llvm::SmallVector<llvm::StringRef> pieces;
  complaints.split(pieces, "/dev/stdin:");
  if (pieces.size() == 1) diagnostics.error({}, diag::kFromGoCommand, complaints);
  for (llvm::StringRef text : llvm::drop_begin(pieces)) {
    size_t line = 1, column = 1;
    if (!text.consumeInteger(10, line) && text.consume_front(":")) text.consumeInteger(10, column);
    size_t start = source.lineStarts[std::clamp<size_t>(line, 1, source.lineStarts.size()) - 1];
    llvm::StringRef rest = llvm::StringRef(source.text).substr(start + column - 1);
    diagnostics.error(rangeOf(rest.split('\n').first.trim(), source), diag::kFromGoCommand, text.ltrim(": ").rtrim());
  }
}

}  // namespace

bool isValidImportPath(llvm::StringRef path) {
  auto allowed = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("-._~+").contains(c); };
  return llvm::all_of(llvm::split(path, '/'), [&](llvm::StringRef element) {
    return !element.empty() && !element.ends_with(".") && !element.contains("...") && llvm::all_of(element, allowed);
  });
}

Modules::Modules(const Library& library, const GoCommand& go, const std::string& folder, Options options,
                 SourceManager& sources, Diagnostics& diagnostics)
    : library_(library),
      go_(go),
      options_(std::move(options)),
      sources_(sources),
      diagnostics_(diagnostics),
      root_(folder) {
  if (library.pathOf(realPath(folder))) return;
  std::string work = goSetting("GOWORK");
  if (work.empty() || work == "auto") work = findUpward(folder, "go.work");
  std::string goMod = findUpward(folder, "go.mod");
  if (!work.empty() && work != "off") {
    root_ = parent_path(absolutePath(work));
    json::Value manifest = parseManifest(absolutePath(work), "work");
    manifests_ += digest(contentsOf(work + ".sum"));
    for (const json::Value& use : listOf(manifest, "Use")) addMainModule(absolutePath(textOf(use, "DiskPath"), root_));
    addReplacements(manifest, root_);
  } else if (!goMod.empty()) {
    root_ = parent_path(goMod);
    addMainModule(root_);
  }
  if (locals_.empty() || !fs::is_directory(root_ + "/vendor")) return;
  vendor_ = root_ + "/vendor";
  manifests_ += digest(contentsOf(vendor_ + "/modules.txt"));
}

const SourceFile* Modules::readManifest(const std::string& path) {
  const SourceFile* source = readSource(path, shortPath(path), sources_, diagnostics_);
  if (!source) return nullptr;
  manifests_ += path + digest(source->text);
  if (uint64_t bytes = 0; !fs::file_size(path, bytes) && bytes != source->text.size()) mended_[path] = source->text;
  if (!llvm::StringRef(source->text).contains('\0')) return source;
  diagnostics_.error({source->base, source->base}, diag::kManifestEncoding, llvm::sys::path::filename(path));
  return nullptr;
}

json::Value Modules::parseManifest(const std::string& path, const char* kind) {
  const SourceFile* source = readManifest(path);
  if (!source) return nullptr;
  auto answer = go_.ask({.arguments = {kind, "edit", "-json", "/dev/stdin"}, .input = source->text});
  if (!answer) {
    reportInManifest(llvm::toString(answer.takeError()), *source, diagnostics_);
    return nullptr;
  }
  auto rangeOfFirst = [&](llvm::StringRef word) {
    return rangeOf(llvm::StringRef(source->text).substr(source->text.find(word), word.size()), *source);
  };
  const json::Value& manifest = answer->front();
  llvm::StringRef version = textOf(manifest, "Go"), module = textOf(memberOf(manifest, "Module"), "Path");
  if (parseGoMinor(version) > kGoMinor)
    diagnostics_.error(rangeOfFirst(version), diag::kManifestTooNew, kind, version, kGoMinor);
  if (llvm::StringRef(kind) == "mod" && !isValidImportPath(module))
    diagnostics_.error(rangeOfFirst(module), diag::kBadModuleLine);
  return manifest;
}

void Modules::addMainModule(const std::string& folder) {
  json::Value manifest = parseManifest(joinPath(folder, "go.mod"), "mod");
  locals_.push_back({textOf(memberOf(manifest, "Module"), "Path").str(), folder, /*main=*/true,
                     parseGoMinor(textOf(manifest, "Go")).value_or(kUnstatedGoMinor)});
  manifests_ += digest(contentsOf(folder + "/go.sum"));
  addReplacements(manifest, folder);
}

void Modules::addReplacements(const json::Value& manifest, const std::string& folder) {
  for (const json::Value& line : listOf(manifest, "Replace")) {
    if (!textOf(memberOf(line, "New"), "Version").empty()) continue;
    std::string target = absolutePath(textOf(memberOf(line, "New"), "Path"), folder);
    locals_.push_back({textOf(memberOf(line, "Old"), "Path").str(), target});
    if (fs::exists(target + "/go.mod")) readManifest(joinPath(target, "go.mod"));
  }
}

const Modules::LocalModule* Modules::moduleOf(llvm::StringRef folder) const {
  const LocalModule* found = nullptr;
  for (const LocalModule& module : locals_) {
    if ((!found || module.main) && belongsTo(folder, module.folder)) found = &module;
  }
  return found;
}

std::vector<std::string> Modules::providersOf(llvm::StringRef importPath) const {
  std::vector<std::string> folders;
  if (std::string folder = joinPath(vendor_, importPath); !vendor_.empty() && holdsSources(folder))
    folders.push_back(folder);
  for (const LocalModule& module : locals_) {
    std::optional<llvm::StringRef> below = pathBelow(importPath, module.path);
    std::string folder = joinPath(module.folder, below.value_or(""));
    if (below && !llvm::is_contained(folders, folder) && belongsTo(folder, module.folder) && holdsSources(folder))
      folders.push_back(folder);
  }
  return folders;
}

GoRequest Modules::request(std::vector<std::string> arguments) const {
  if (locals_.empty()) return {std::move(arguments)};
  GoRequest request{std::move(arguments), root_, /*modules=*/true, "", mended_, {}, manifests_};
  request.flags = options_.goFlags + " -buildvcs=false";
  request.echo = options_.echo;
  for (const LocalModule& module : locals_) request.moduleFolders.push_back(module.folder);
  if (!vendor_.empty()) request.moduleFolders.push_back(vendor_);
  return request;
}

std::optional<json::Array> Modules::ask(const GoRequest& request, Freshness freshness) {
  if (failed_) return std::nullopt;
  llvm::Expected<json::Array> answer = go_.ask(request, freshness);
  if (answer) return std::move(*answer);
  failed_ = true;
  diagnostics_.error({}, diag::kFromGoCommand, llvm::toString(answer.takeError()));
  return std::nullopt;
}

GoRequest Modules::listing(llvm::ArrayRef<std::string> operands) const {
  std::vector<std::string> tags = options_.tags;
  llvm::append_range(tags, options_.modeTags);
  tags.emplace_back("mgo");
  GoRequest list = request({"list", "-e", "-deps", "-json=ImportPath,Dir,Standard,Module,Match,Error",
                            "-tags=" + llvm::join(tags, ","), "--"});
  llvm::append_range(list.arguments, operands);
  return list;
}

// If a package has a folder, its error is about its source, which the loader will see for itself.
void Modules::learn(const json::Array& packages, Freshness freshness) {
  for (const json::Value& package : packages) {
    llvm::StringRef path = textOf(package, "ImportPath"), folder = textOf(package, "Dir");
    bool standard = memberOf(package, "Standard") == true;
    Answer answer{{}, errorOf(package).str(), !listOf(package, "Match").empty(), freshness == Freshness::kFresh};
    if (!standard && !folder.empty()) answer.place = placeIn(memberOf(package, "Module"), path, folder);
    if (answer.exact || answer.fresh || !answers_.contains(path)) answers_[path] = std::move(answer);
  }
}

// An answer that came with another package's may be out of date, unless no other local folder can provide it.
std::optional<Place> Modules::known(llvm::StringRef importPath) const {
  Answer answer = answers_.lookup(importPath);
  if (!answer.place || !holdsSources(answer.place->folder)) return std::nullopt;
  if (answer.exact || answer.fresh) return answer.place;
  const Module& module = answer.place->module;
  bool local = module.version.empty() || (!module.replacement.empty() && module.replacementVersion.empty()) ||
               (!vendor_.empty() && pathBelow(answer.place->folder, vendor_));
  bool unrivalled = providersOf(importPath) == std::vector<std::string>(local ? 1 : 0, answer.place->folder);
  return unrivalled ? answer.place : std::nullopt;
}

// The go command takes no overlay in the module cache, and so sees no package where there are only .mg files.
std::optional<Place> Modules::findWithoutGoFiles(llvm::StringRef importPath, Freshness freshness) {
  GoRequest list = request({"list", "-m", "-e", "-json", "--"});
  for (llvm::StringRef prefix = importPath; !prefix.empty(); prefix = parent_path(prefix))
    list.arguments.emplace_back(prefix);
  // This needs more of the module graph than a build does, so its failure is not the one to report.
  for (const json::Value& module : llvm::expectedToOptional(go_.ask(list, freshness)).value_or(json::Array())) {
    llvm::StringRef root = textOf(module, "Dir");
    std::string folder = joinPath(root, pathBelow(importPath, textOf(module, "Path")).value_or(""));
    if (root.empty() || !belongsTo(folder, root) || !holdsSources(folder)) continue;
    Place place = placeIn(module, importPath, folder);
    auto isGoFile = [](llvm::StringRef name) { return name.ends_with(".go"); };
    bool checked = !place.module.sum.empty() || moduleOf(folder);
    if (checked && llvm::none_of(listFolder(folder).files, isGoFile)) return place;
  }
  return std::nullopt;
}

std::optional<Place> Modules::findImport(llvm::StringRef importPath, SourceRange where,
                                         llvm::ArrayRef<llvm::StringRef> otherImports) {
  auto inLibrary = [&](llvm::StringRef path) { return looksStandard(path) ? library_.folderOf(path) : std::nullopt; };
  if (std::optional<std::string> folder = inLibrary(importPath)) return Place{importPath.str(), *folder, true};
  if (std::optional<Place> place = known(importPath)) return place;

  std::vector<std::string> paths = {importPath.str()};
  for (llvm::StringRef path : otherImports) {
    bool special = path == "C" || path == "unsafe" || !isValidImportPath(path);
    if (!special && !llvm::is_contained(paths, path) && !inLibrary(path) && !known(path)) paths.emplace_back(path);
  }
  GoRequest list = listing(paths);
  for (const std::string& path : paths) list.dependsOn += digest(llvm::join(providersOf(path), "\n"));
  // A cached failure is never believed: a download may succeed this time.
  for (Freshness freshness : kCachedThenFresh) {
    if (locals_.empty() || failed_) break;
    if (!answers_.lookup(importPath).fresh) learn(ask(list, freshness).value_or(json::Array()), freshness);
    if (std::optional<Place> place = known(importPath)) return place;
    if (std::optional<Place> place = findWithoutGoFiles(importPath, freshness)) return place;
  }
  if (!failed_) reportMissing(importPath, where);
  return std::nullopt;
}

void Modules::reportMissing(llvm::StringRef importPath, SourceRange where) {
  llvm::StringRef error = answers_[importPath].error;
  bool unclaimed = error.empty() || error.starts_with("no required module") || error.contains("is not in std");
  auto owner = llvm::find_if(locals_, [&](const LocalModule& m) { return m.main && pathBelow(importPath, m.path); });
  if (unclaimed && owner != locals_.end()) {
    diagnostics_.error(where, diag::kNotInModule, owner->path, importPath);
  } else if (unclaimed && looksStandard(importPath)) {
    Diagnostic& missing = diagnostics_.error(where, diag::kNotInLibrary, importPath);
    if (std::string meant = library_.nearest(importPath); !meant.empty())
      missing.note(where, diag::kMeantPackage, meant);
  } else if (locals_.empty()) {
    diagnostics_.error(where, diag::kNoGoMod, importPath);
  } else {
    diagnostics_.error(where, diag::kFromGoCommand, llvm::join(llvm::split(error, "\n\t"), " "));
  }
}

Place Modules::placeOfFiles(const std::string& folder) const {
  std::string real = realPath(folder);  // The library may be reached through a link.
  if (std::optional<llvm::StringRef> below = library_.pathOf(real)) return {below->str(), real, /*standard=*/true};
  const LocalModule* module = moduleOf(folder);
  std::string top = module ? module->folder : pathBelow(folder, root_) ? root_ : folder;
  std::string path = joinPath(module ? module->path : llvm::sys::path::filename(top), *pathBelow(folder, top));
  // A folder or a module may well be called "time", and must not then take that package's place.
  bool taken = path == "main" || path == "unsafe" || (looksStandard(path) && library_.has(path));
  return {taken ? "_/" + path : path, folder, false, module ? module->goMinor : kGoMinor, {module ? module->path : ""}};
}

std::optional<Place> Modules::findFolder(const std::string& folder) {
  Place place = placeOfFiles(folder);
  const LocalModule* module = moduleOf(folder);
  if (place.standard || locals_.empty() || (module && module->main)) return place;
  if (module) return findImport(place.importPath, {});
  diagnostics_.error({}, diag::kOutsideMainModule, shortPath(folder), locals_.front().path);
  return std::nullopt;
}

std::vector<Place> Modules::match(const std::string& pattern) {
  std::vector<Place> places;
  llvm::StringRef root = llvm::StringRef(pattern).split("...").first.rsplit('/').first;
  if (root.starts_with("/") && (locals_.empty() || library_.pathOf(realPath(root)) || !fs::exists(root))) {
    for (const std::string& folder : packageFoldersBelow(root.str())) places.push_back(placeOfFiles(folder));
  }
  if (!places.empty() || locals_.empty() || (root.starts_with("/") && !fs::exists(root))) return places;

  GoRequest list = listing({pattern});
  if (options_.tests) list.arguments.insert(list.arguments.begin() + 1, "-test");
  for (const std::string& folder : root.starts_with("/") ? std::vector{root.str()} : list.moduleFolders)
    list.dependsOn += describeTree(folder);
  for (Freshness freshness : kCachedThenFresh) {
    json::Array packages = ask(list, freshness).value_or(json::Array());
    learn(packages, freshness);
    bool complete = true;
    places.clear();
    for (const json::Value& package : packages) {
      llvm::StringRef path = textOf(package, "ImportPath");
      // A package that is compiled again for a test is listed again, as "p [p.test]".
      if (listOf(package, "Match").empty() || path.ends_with(".test]") || memberOf(package, "Standard") == true)
        continue;
      if (std::optional<Place> place = known(path)) {
        places.push_back(*place);
      } else if (complete = false; freshness == Freshness::kFresh) {
        diagnostics_.error({}, diag::kFromGoCommand, errorOf(package));
      }
    }
    if (complete) break;
  }
  llvm::sort(places, [](const Place& a, const Place& b) { return a.importPath < b.importPath; });
  return places;
}

bool Modules::mayImport(const Place& importer, const Place& imported) const {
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
