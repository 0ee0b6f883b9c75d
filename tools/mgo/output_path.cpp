#include "tools/mgo/output_path.h"

#include "frontend/load/source_files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "tools/mgo/failure.h"

namespace mgo::tool {

namespace fs = llvm::sys::fs;

std::string programName(const load::Target& target) {
  if (!target.files.empty()) return llvm::sys::path::stem(target.files.front()).str();
  auto [parent, last] = llvm::StringRef(target.place.importPath).rsplit('/');
  unsigned major = 0;
  bool versionSuffix = last.starts_with("v") && !last.drop_front().getAsInteger(10, major) && major > 1;
  return llvm::sys::path::filename(last.empty() || versionSuffix ? parent : last).str();
}

std::string installFolder() {
  std::string folder = load::goSetting("GOBIN");
  std::string first = llvm::StringRef(load::goSetting("GOPATH")).split(':').first.str();
  if (folder.empty()) folder = (first.empty() ? load::goSetting("HOME") + "/go" : first) + "/bin";
  if (!folder.starts_with("/")) fail("cannot install: GOBIN must be an absolute path");
  return folder;
}

bool namesFolder(llvm::StringRef output) { return output.ends_with("/") || fs::is_directory(output); }

bool namesSource(llvm::StringRef output) {
  return load::isSourceName(output) || llvm::sys::path::filename(output) == "go.mod";
}

void makeFolderFor(const std::string& output) {
  llvm::StringRef folder = llvm::sys::path::parent_path(output);
  if (!folder.empty()) failOn(fs::create_directories(folder), "cannot write " + output);
}

std::string outputPath(const Arguments& arguments, const std::string& name, const load::Target& target) {
  std::string path = arguments.has("o") ? arguments.value("o") : name;
  if (arguments.has("o") && namesFolder(path)) path = load::joinPath(path, name);
  if (fs::is_directory(path)) fail("cannot write " + path + ": it is a folder; choose another name with -o");
  bool source = namesSource(path) ||
                llvm::any_of(target.files, [&](const std::string& file) { return fs::equivalent(file, path); });
  if (source) fail("will not write " + path + ": it is the name of a source file; choose another with -o");
  makeFolderFor(path);
  return path;
}

}  // namespace mgo::tool
