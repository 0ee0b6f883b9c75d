#include "tools/mgo/coverage.h"

#include "frontend/load/embed.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/programs.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

namespace json = llvm::json;

constexpr const char* kDescription = "/covmeta.0";  // The covdata tool looks for such names.
constexpr const char* kErrors = "/errors";

// Its file comes first, so the package has its number before any other variable's initial value calls a function.
constexpr llvm::StringRef kRegistration = R"(import _ "unsafe"

//go:linkname _mgoCoverAdd internal/coverage/rtcov.mgoAddPackage
func _mgoCoverAdd(string, []byte, string, uint8, [][]uint32) uint32

var _mgoCoverP = _mgoCoverAdd({0}, _mgoCoverM[:], {1}, {2}, [][]uint32{{3}})
)";

constexpr llvm::StringRef kProgramHook = R"(package main

import (_ "runtime/coverage"; _ "unsafe")

//go:linkname _mgoCoverStart runtime/coverage.initHook
func _mgoCoverStart(test bool)

func init() { _mgoCoverStart(false) }
)";

// Leaves in `folder` each file's new text under its number, counted from 1, and under 0 the counters' declarations.
void runCover(const std::string& folder, const std::string& mode, json::Object package,
              llvm::ArrayRef<std::string> paths) {
  package["Granularity"] = "perblock";
  package["OutConfig"] = folder + "/facts";
  package["EmitMetaFile"] = folder + kDescription;
  writeFile(folder + "/package", llvm::formatv("{0}", json::Value(std::move(package))).str());
  std::string outputs;
  for (size_t i = 0; i <= paths.size(); ++i) outputs += folder + "/" + std::to_string(i) + "\n";
  writeFile(folder + "/outputs", outputs);
  std::vector<std::string> words = {requireTool("cover"), "-mode=" + mode, "-var=_mgoCover",
                                    "-pkgcfg=" + folder + "/package", "-outfilelist=" + folder + "/outputs"};
  llvm::append_range(words, paths);
  Captured run = capture(words);
  // Only a mistake in the source may be remembered.
  if (!run.succeeded && !llvm::StringRef(run.errors).contains("cover: /"))
    fail("Go's cover tool failed: " + run.errors);
  if (!run.succeeded) writeFile(folder + kErrors, run.errors.substr(run.errors.find("cover: /")));
}

std::string declarations(const std::string& folder, const std::string& importPath, llvm::StringRef mode) {
  std::string text = load::contentsOf(folder + "/0");
  auto [clause, rest] = llvm::StringRef(text).split("var _mgoCoverP uint32\n");
  std::string counters;
  for (size_t i = 0; i < rest.count("var _mgoCover_"); ++i) counters += "_mgoCover_" + std::to_string(i) + "[:], ";
  json::Value facts = llvm::cantFail(json::parse(load::contentsOf(folder + "/facts")));
  std::string hash = load::stringLiteral(llvm::fromHex(load::textOf(facts, "MetaHash")));
  size_t number = 1 + choose(mode, {"set", "count", "atomic"}, "mode");  // As internal/coverage counts them.
  return clause.str() +
         diag::substitute(kRegistration, {load::stringLiteral(importPath), hash, std::to_string(number), counters}) +
         rest.str();
}

}  // namespace

bool matchesPattern(const load::Place& place, llvm::StringRef pattern) {
  if (pattern == "all") return true;
  bool byFolder = pattern.starts_with(".") || pattern.starts_with("/");
  bool orBelow = pattern.consume_back("/...");
  std::string escaped = llvm::Regex::escape(byFolder ? load::absolutePath(pattern) : pattern);
  llvm::Regex form("^" + llvm::join(llvm::split(escaped, R"(\.\.\.)"), ".*") + (orBelow ? "(/.*)?$" : "$"));
  bool vendored = place.folder.ends_with("/vendor/" + place.importPath);
  return byFolder ? form.match(place.folder) && (!vendored || pattern.contains("vendor"))
                  : form.match(place.importPath);
}

// Tests count in the packages that are tested, and a program in those of its own modules.
bool Coverage::selects(const load::Target& target) const {
  const load::Place& place = target.place;
  const std::vector<std::string>& patterns = options_.cover->patterns;
  if (place.standard) return false;
  if (!patterns.empty()) return llvm::any_of(patterns, std::bind_front(matchesPattern, place));
  bool named = llvm::any_of(targets_, [&](const load::Target& other) { return other.place.folder == place.folder; });
  return named || (!options_.load.tests && place.module.version.empty());
}

load::File Coverage::newFile(const load::File& beside, llvm::StringRef name, std::string text) {
  return {&sources_.add(load::joinPath(llvm::sys::path::parent_path(beside.source->path), name), std::move(text))};
}

void Coverage::instrument(const load::Target& target, std::vector<load::File>& files) {
  std::vector<load::File*> own;
  for (load::File& file : files) {
    if (!file.assembly && !load::isTestName(file.source->path)) own.push_back(&file);
  }
  if (own.empty()) return;
  load::File first = *own.front();
  if (selects(target)) rewrite(target, own, files);
  if (first.header->packageName->name == "main" && !options_.load.tests)
    files.push_back(newFile(first, "_covermain.mg", kProgramHook.str()));
}

void Coverage::rewrite(const load::Target& target, llvm::ArrayRef<load::File*> files, std::vector<load::File>& all) {
  const load::Place& place = target.place;
  const std::string& mode = options_.cover->mode;
  // A profile names a file by its package's import path, or by its own path if that leads nowhere.
  bool local = !target.files.empty() || place.module.path.empty();
  KeyBuilder key;
  key.add("cover").add(toolchain().goVersion).add(mode).add(place.importPath).add(place.module.path).add(local);
  std::vector<std::string> paths;
  for (const load::File* file : files) {
    paths.push_back(load::joinPath(place.folder, llvm::sys::path::filename(file->source->path)));
    key.add(paths.back()).add(file->source->text);
  }
  json::Object package{{"PkgPath", place.importPath},
                       {"PkgName", files[0]->header->packageName->name},
                       {"ModulePath", place.module.path},
                       {"Local", local}};
  if (!cache_.find(key.key()))
    cache_.ensure(key.key(), [&](const std::string& folder) { runCover(folder, mode, package, paths); });
  std::optional<std::string> folder = cache_.find(key.key());
  if (!folder) fail("package " + place.importPath + " was removed from the build cache during the build");
  if (std::string errors = load::contentsOf(*folder + kErrors); !errors.empty()) {
    diagnostics_.error({}, diag::kFromGoCommand, llvm::StringRef(errors).rtrim());
    return;
  }
  descriptions_[place.importPath] = *folder + kDescription;
  for (auto [index, file] : llvm::enumerate(files)) {
    // The tool moves no line, except by the //line that it puts first.
    std::string text = load::contentsOf(*folder + "/" + std::to_string(index + 1));
    file->source = &sources_.add(file->source->path, text.substr(text.find('\n') + 1));
    file->header = nullptr;
  }
  all.insert(all.begin(), newFile(*files[0], "_cover.mg", declarations(*folder, place.importPath, mode)));
}

}  // namespace mgo::tool
