// Maps import paths to folders and back, by the rules of Go's modules. Nothing is downloaded.
//
// An import is looked for in the library, then in the main module, and then in the vendor folder if
// there is one, or else in the modules that go.mod requires, which are replaced or in Go's module cache.
#pragma once

#include <map>
#include <optional>

#include "frontend/load/go_mod.h"
#include "frontend/load/go_version.h"
#include "frontend/load/library.h"

namespace mgo::load {

// Where a package is.
struct Place {
  std::string importPath;
  std::string folder;
  bool standard = false;
  int goMinor = kGoMinor;
};

class Workspace {
 public:
  // The main module is the one that holds `folder`. There need not be one.
  Workspace(const Library& library, const std::string& folder, SourceManager& sources, Diagnostics& diagnostics);

  // These report why they fail.
  std::optional<Place> findImport(llvm::StringRef importPath, SourceRange where);
  std::optional<Place> findFolder(const std::string& folder);

  bool mayImport(const Place& importer, const Place& imported) const;  // The rule of `internal` folders.
  const Library& library() const { return library_; }
  bool ignores(llvm::StringRef folder) const;
  int goMinor() const { return main_ ? main_->goMinor : kGoMinor; }
  std::optional<std::string> mainModuleFolder(llvm::StringRef importPath) const;

 private:
  struct Dependency {
    std::string version;
    ModuleVersion source;  // After replacement.
    std::string folder;
    int goMinor = 0;
  };

  std::optional<Place> findVendored(llvm::StringRef importPath) const;
  std::optional<Place> findRequired(llvm::StringRef importPath);
  void reportMissing(llvm::StringRef importPath, SourceRange where);
  void selectVersions();
  ModuleVersion replaced(const ModuleVersion& module) const;
  GoMod readGoMod(const std::string& path);

  const Library& library_;
  SourceManager& sources_;
  Diagnostics& diagnostics_;
  std::string root_;  // The main module's folder, or without one the folder that was named.
  std::optional<GoMod> main_;
  bool vendored_ = false;
  std::map<std::string, Dependency, std::greater<>> dependencies_;  // By path; a module comes before its prefixes.
};

}  // namespace mgo::load
