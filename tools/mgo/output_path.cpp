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

bool namesFolder(llvm::StringRef output) { return output.ends_with("/") || fs::is_directory(output); }

std::string outputPath(const Arguments& arguments, const std::string& name, const load::Target& target) {
  std::string path = arguments.has("o") ? arguments.value("o") : name;
  if (arguments.has("o") && namesFolder(path)) path = load::joinPath(path, name);
  if (fs::is_directory(path)) fail("cannot write " + path + ": it is a folder; choose another name with -o");
  bool source = load::isSourceName(path) || llvm::sys::path::filename(path) == "go.mod" ||
                llvm::any_of(target.files, [&](const std::string& file) { return fs::equivalent(file, path); });
  if (source) fail("will not write " + path + ": it is the name of a source file; choose another with -o");
  llvm::StringRef folder = llvm::sys::path::parent_path(path);
  if (!folder.empty()) failOn(fs::create_directories(folder), "cannot write " + path);
  return path;
}

}  // namespace mgo::tool
