// Maps import paths and patterns to folders, and folders to import paths.
//
// The library is found directly. All else is the go command's decision, and the work here is to know when its cached
// answer still holds. That depends on no source file's text, but only on
//
//   - the manifests: go.work, the go.mod of each local module, go.sum and vendor/modules.txt;
//   - which local folders could provide the package, since the module cache never changes.
//
// A local module is a main one, or the folder of a `replace` line. One question brings the answers for all that a
// package imports, directly or not, so most builds need only one.
#pragma once

#include "frontend/diag/diagnostics.h"
#include "frontend/load/go_command.h"
#include "frontend/load/go_version.h"
#include "frontend/load/library.h"
#include "llvm/ADT/StringMap.h"

namespace mgo::load {

struct Module {
  std::string path;  // Empty for a package that is in none.
  std::string version = {};
  std::string sum = {};
  std::string replacement = {};  // A folder or a module path. The sum is then this one's.
  std::string replacementVersion = {};
};

// Where a package is.
struct Place {
  std::string importPath;
  std::string folder;
  bool standard = false;
  int goMinor = kGoMinor;
  Module module = {};
};

struct Options {
  std::vector<std::string> tags;
  std::vector<std::string> modeTags;  // Such as race. Unlike the others, these choose the library's files too.
  bool tests = false;                 // What the targets' tests import will be wanted too.
  bool absolutePaths = false;  // In messages, tracebacks and debug information. The library's paths are always short.
  bool trimPaths = false;      // Tracebacks and debug information name a file by its module, not by its folder.
  std::string goFlags = {};    // Such as -mod=vendor.
  bool echo = false;           // Print each go command that is run.
};

// Whatever fails is reported.
class Modules {
 public:
  // The main module is the one that holds `folder`, or those of its go.work. There need not be any.
  Modules(const Library& library, const GoCommand& go, const std::string& folder, Options options,
          SourceManager& sources, Diagnostics& diagnostics);

  // If the go command must be asked, it is asked about the importer's `otherImports` too.
  std::optional<Place> findImport(llvm::StringRef importPath, SourceRange where,
                                  llvm::ArrayRef<llvm::StringRef> otherImports = {});
  std::optional<Place> findFolder(const std::string& folder);
  Place placeOfFiles(const std::string& folder) const;   // Files can be named wherever they are.
  std::vector<Place> match(const std::string& pattern);  // It has "..." in a path, or is a word such as "all".

  bool mayImport(const Place& importer, const Place& imported) const;  // The rule of `internal` folders.
  const Library& library() const { return library_; }
  const GoCommand& go() const { return go_; }

  GoRequest request(std::vector<std::string> arguments) const;  // For the go command to carry out in these modules.
  std::optional<llvm::json::Array> ask(const GoRequest& request,
                                       GoCommand::Freshness freshness = GoCommand::Freshness::kCached);

 private:
  struct LocalModule {
    std::string path;
    std::string folder;
    bool main = false;
    int goMinor = 0;  // Known only of a main module.
  };
  struct Answer {
    std::optional<Place> place;
    std::string error;
    bool exact = false;  // Its question named the package, and so depended on the folders that could provide it.
    bool fresh = false;
  };

  const SourceFile* readManifest(const std::string& path);
  llvm::json::Value parseManifest(const std::string& path, const char* kind);
  void addMainModule(const std::string& folder);
  void addReplacements(const llvm::json::Value& manifest, const std::string& folder);
  const LocalModule* moduleOf(llvm::StringRef folder) const;
  std::vector<std::string> providersOf(llvm::StringRef importPath) const;

  GoRequest listing(llvm::ArrayRef<std::string> operands) const;
  void learn(const llvm::json::Array& packages, GoCommand::Freshness freshness);
  std::optional<Place> known(llvm::StringRef importPath) const;
  std::optional<Place> findWithoutGoFiles(llvm::StringRef importPath, GoCommand::Freshness freshness);
  void reportMissing(llvm::StringRef importPath, SourceRange where);

  const Library& library_;
  const GoCommand& go_;
  Options options_;
  SourceManager& sources_;
  Diagnostics& diagnostics_;
  std::string root_;  // The folder of go.mod, or of go.work, or without either the folder that was named.
  std::vector<LocalModule> locals_;
  std::string vendor_;
  std::string manifests_;                      // A digest of each.
  std::map<std::string, std::string> mended_;  // Manifests without the byte-order mark that the go command refuses.
  llvm::StringMap<Answer> answers_;
  bool failed_ = false;  // The go command has refused the manifests, and would only say so again.
};

bool isValidImportPath(llvm::StringRef path);

}  // namespace mgo::load
