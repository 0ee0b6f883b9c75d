// Finds the packages of a program, and all that they import.
//
// Loading reads each file but parses only its imports, which is enough to tell whether the build
// cache already has the package. The rest is parsed later, and only if something must be compiled.
#pragma once

#include <deque>

#include "frontend/load/build_constraint.h"
#include "frontend/load/targets.h"
#include "frontend/parse/parse.h"
#include "frontend/types/object.h"
#include "llvm/ADT/StringMap.h"

namespace mgo::load {

struct File {
  const SourceFile* source = nullptr;
  const ast::File* header = nullptr;  // The package clause and the imports.
  int goMinor = 0;                    // Zero unless a `//go:build` line sets the file's own version.
  bool overlay = false;               // It is mgo's addition to a package of Go's.
  bool assembly = false;
};

struct Package {
  Place place;
  std::vector<File> files;
  // Every package but unsafe that it imports, directly. Runtime counts as an import of each package that it does not
  // itself depend on.
  std::vector<Package*> imports;
  bool generated = false;
  types::Package typed;  // Loading sets its names and version, and Loader::parse its files and imports.
};

// The packages of one test program.
struct TestPackages {
  Package* internal = nullptr;  // The package with its own test files. Null if the folder has only external tests.
  Package* external = nullptr;  // Its files of package x_test, if any.
};

// Whatever fails is reported, and what was loaded is then of no use.
class Loader {
 public:
  Loader(Modules& modules, const Options& options, SourceManager& sources, Diagnostics& diagnostics);

  Package* load(const Target& target);
  // A loader serves for one of these, as the package with its tests takes the place of the plain one. What imports that
  // is loaded again, to be compiled against it.
  std::optional<TestPackages> loadTests(const Target& target);  // Empty if there are no test files.
  void loadTestImports(const Target& target);                   // For as many targets as is wanted, before that.
  // A package of one file that mgo has written, which may import anything.
  Package* loadGenerated(const Place& place, std::string name, std::string text);
  enum class Tests : uint8_t { kWithout, kWith };
  std::vector<const SourceFile*> readOnly(const Target& target, Tests tests = Tests::kWithout);  // Parses nothing.

  // May put other files in the place of a package's, before its imports are followed. New ones need no header.
  std::function<void(const Target& target, std::vector<File>& files)> rewrite;
  // Messages are to name each file where it is, although its path has been trimmed for the code.
  void restorePaths() const;

  llvm::ArrayRef<Package*> packages() const { return order_; }  // Each comes after its imports.
  void parse(Package& package, parse::Mode mode, const types::Package* unsafe);

 private:
  struct Step {  // An import that is being followed.
    const Package* importer;
    SourceRange where;
  };

  std::vector<File> readFiles(const Target& target, Tests tests, SourceRange where);
  void readOverlay(const Place& place, std::vector<File>& files);
  std::string resolve(const Package& importer, llvm::StringRef path) const;
  std::string shownPath(const Place& place, llvm::StringRef name) const;
  void parseHeaders(std::vector<File>& files);
  const SourceFile* read(const Place& place, const std::string& path, const std::string& shown);
  std::vector<File> prepare(const Target& target, std::vector<File> files);
  void forget(const std::string& importPath);
  Package* create(const Place& place, std::vector<File> files);
  void loadImports(Package& package);
  Package* follow(Package& importer, llvm::StringRef path, SourceRange where);
  void reportCycle(const Package& first);

  Modules& modules_;
  bool absolutePaths_;
  bool trimPaths_;
  llvm::StringMap<std::string> untrimmed_;
  BuildTags tags_;
  BuildTags libraryTags_;
  SourceManager& sources_;
  Diagnostics& diagnostics_;
  llvm::BumpPtrAllocator arena_;
  std::deque<Package> storage_;
  llvm::StringMap<Package*> byImportPath_;  // Null where loading failed.
  std::vector<Package*> order_;
  std::vector<Step> steps_;
};

}  // namespace mgo::load
