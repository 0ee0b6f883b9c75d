#include "frontend/load/targets.h"

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mgo::load {
namespace {

namespace fs = llvm::sys::fs;

bool isPath(llvm::StringRef operand) { return operand.starts_with(".") || operand.starts_with("/"); }

std::string folderOf(llvm::StringRef file) { return llvm::sys::path::parent_path(absolutePath(file)).str(); }

class Finder {
 public:
  Finder(const Library& library, Workspace& workspace, Diagnostics& diagnostics)
      : library_(library), workspace_(workspace), diagnostics_(diagnostics) {}

  void addFiles(llvm::ArrayRef<std::string> files) {
    for (const std::string& file : files) {
      if (!namesFile(file)) {
        diagnostics_.error({}, diag::kFilesAndPackages, file);
      } else if (folderOf(file) != folderOf(files[0])) {
        diagnostics_.error({}, diag::kFilesInSeveralFolders, files[0], file);
      }
    }
    std::optional<Place> place = workspace_.findFolder(folderOf(files[0]));
    if (!place) return;
    // Go builds named files as the newest language, whatever go.mod says.
    place->goMinor = kGoMinor;
    targets.push_back({*place, files});
  }

  void add(llvm::StringRef operand) {
    llvm::StringRef prefix = operand;
    if (operand == "std") {
      addLibrary("", operand);
    } else if (prefix.consume_back("/...")) {
      std::optional<std::string> folder = folderNamed(prefix);
      folder ? addTree(*folder, operand) : addLibrary(prefix, operand);
    } else if (namesFile(operand)) {
      diagnostics_.error({}, diag::kFilesAndPackages, operand);
    } else if (std::optional<std::string> folder = folderNamed(operand)) {
      addPlace(workspace_.findFolder(*folder), false);
    } else {
      addPlace(workspace_.findImport(operand, {}), false);
    }
  }

  std::vector<Target> targets;

 private:
  // Go insists on ./ before a folder. Here it may be left out, unless the rest is a package of the library.
  std::optional<std::string> folderNamed(llvm::StringRef operand) const {
    if (isPath(operand) || (fs::is_directory(operand) && !library_.has(operand))) return absolutePath(operand);
    return workspace_.mainModuleFolder(operand);
  }

  void addTree(const std::string& root, llvm::StringRef pattern) {
    std::vector<std::string> folders = packageFoldersBelow(root);
    llvm::erase_if(folders, [&](const std::string& folder) { return workspace_.ignores(folder); });
    if (folders.empty()) diagnostics_.error({}, diag::kPatternMatchesNothing, pattern);
    for (const std::string& folder : folders) addPlace(workspace_.findFolder(folder), true);
  }

  void addLibrary(llvm::StringRef prefix, llvm::StringRef pattern) {
    std::vector<std::string> paths = library_.packagesBelow(prefix);
    if (paths.empty()) diagnostics_.error({}, diag::kPatternMatchesNothing, pattern);
    for (const std::string& path : paths) addPlace(workspace_.findImport(path, {}), true);
  }

  void addPlace(std::optional<Place> place, bool fromPattern) {
    if (place && seen_.insert(place->folder).second) targets.push_back({*place, {}, fromPattern});
  }

  const Library& library_;
  Workspace& workspace_;
  Diagnostics& diagnostics_;
  llvm::StringSet<> seen_;
};

}  // namespace

bool namesFile(llvm::StringRef operand) {
  if (isSourceName(operand)) return !fs::is_directory(operand);
  return fs::exists(operand) && !fs::is_directory(operand);
}

std::string startingFolder(llvm::ArrayRef<std::string> operands) {
  llvm::StringRef first = operands.empty() ? "." : llvm::StringRef(operands[0]);
  if (namesFile(first)) return folderOf(first);
  first.consume_back("/...");
  return absolutePath(fs::is_directory(first) ? first : ".");
}

std::vector<Target> findTargets(llvm::ArrayRef<std::string> operands, const Library& library, Workspace& workspace,
                                Diagnostics& diagnostics) {
  Finder finder(library, workspace, diagnostics);
  if (operands.empty()) {
    finder.add(".");
  } else if (namesFile(operands[0])) {
    finder.addFiles(operands);
  } else {
    for (const std::string& operand : operands) finder.add(operand);
  }
  return finder.targets;
}

}  // namespace mgo::load
