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
  Finder(Modules& modules, Diagnostics& diagnostics) : modules_(modules), diagnostics_(diagnostics) {}

  void addFiles(llvm::ArrayRef<std::string> files) {
    for (const std::string& file : files) {
      if (!namesFile(file)) {
        diagnostics_.error({}, diag::kFilesAndPackages, file);
      } else if (folderOf(file) != folderOf(files[0])) {
        diagnostics_.error({}, diag::kFilesInSeveralFolders, files[0], file);
      }
    }
    Place place = modules_.placeOfFiles(folderOf(files[0]));
    // Go builds named files as the newest language, whatever go.mod says.
    place.goMinor = kGoMinor;
    targets.push_back({place, files});
  }

  void addPackages(llvm::ArrayRef<std::string> operands) {
    for (llvm::StringRef operand : operands) {
      if (operand.contains('/') && !namesFolder(operand)) importPaths_.push_back(operand);
    }
    for (llvm::StringRef operand : operands) add(operand);
  }

  std::vector<Target> targets;

 private:
  void add(llvm::StringRef operand) {
    bool word = llvm::is_contained({"all", "tool", "work"}, operand) && !holdsSources(operand.str());
    if (word) {
      for (const Place& place : modules_.match(operand.str())) addPlace(place, true);
    } else if (operand == "std" || operand.contains("...")) {
      addPattern(operand);
    } else if (namesFile(operand)) {
      diagnostics_.error({}, diag::kFilesAndPackages, operand);
    } else if (namesFolder(operand)) {
      addPlace(modules_.findFolder(absolutePath(operand)), false);
    } else if (!isValidImportPath(operand)) {
      diagnostics_.error({}, diag::kInvalidImportPath, operand);
    } else {
      addPlace(modules_.findImport(operand, {}, importPaths_), false);
    }
  }

  // Go insists on ./ before a folder. Here it may be left out, unless the rest is a package of the library.
  bool namesFolder(llvm::StringRef operand) const {
    return isPath(operand) || (fs::is_directory(operand) && !modules_.library().has(operand));
  }

  void addPattern(llvm::StringRef pattern) {
    size_t errorsBefore = diagnostics_.errorCount();
    llvm::StringRef prefix = pattern == "std" ? "" : pattern;
    prefix.consume_back("/...");
    std::vector<Place> places;
    if (namesFolder(prefix)) {
      places = modules_.match(absolutePath(pattern));
    } else {
      for (const std::string& path : modules_.library().packagesBelow(prefix))
        places.push_back({path, modules_.library().folderOf(path).value_or(""), /*standard=*/true});
      if (places.empty()) places = modules_.match(pattern.str());
    }
    if (places.empty() && diagnostics_.errorCount() == errorsBefore)
      diagnostics_.error({}, diag::kPatternMatchesNothing, pattern);
    for (const Place& place : places) addPlace(place, true);
  }

  void addPlace(std::optional<Place> place, bool fromPattern) {
    if (place && seen_.insert(place->folder).second) targets.push_back({*place, {}, fromPattern});
  }

  Modules& modules_;
  Diagnostics& diagnostics_;
  llvm::StringSet<> seen_;
  std::vector<llvm::StringRef> importPaths_;  // The go command is asked for them all at once.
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

std::vector<Target> findTargets(llvm::ArrayRef<std::string> operands, Modules& modules, Diagnostics& diagnostics) {
  Finder finder(modules, diagnostics);
  if (operands.empty()) {
    finder.addPackages({"."});
  } else if (namesFile(operands[0])) {
    finder.addFiles(operands);
  } else {
    finder.addPackages(operands);
  }
  return finder.targets;
}

}  // namespace mgo::load
