// One build: from what the command line names to objects and executables in the cache.
//
//   1. Load: find the packages, and read their files as far as the imports.
//   2. Key each package by the compiler, the flags, its files and the keys of its imports.
//   3. If the cache has them all, stop here. That is how an unchanged program starts so soon.
//   4. A package whose imports are in the cache has a second key: its code without the comments, and the interfaces of
//      its imports. An interface is a hash of a package's declarations and summary. If the cache knows that key, the
//      package is not even parsed. That is where a change stops spreading.
//   5. Parse and check: in full the packages that the cache lacks, and of their imports only declarations.
//   6. Compile those packages, side by side, each after its imports, whose summaries it reads. Once a package is
//      lowered it is cut into parts, each keyed by its IR, and only those that the cache lacks go through LLVM.
//   7. Link, unless the same objects have been linked before.
//
// Steps 4 to 6 are taken first for the packages that have been edited, and then for those that import them.
//
// Steps that find mistakes in the source print them and return nothing. Any other failure exits.
#pragma once

#include <map>

#include "frontend/check/check.h"
#include "llvm/ADT/DenseSet.h"
#include "tools/mgo/build_options.h"
#include "tools/mgo/cache.h"
#include "tools/mgo/coverage.h"

namespace mgo::tool {

class Build {
 public:
  using Packages = llvm::ArrayRef<load::Package*>;

  Build(llvm::ArrayRef<std::string> operands, BuildOptions options);

  llvm::ArrayRef<load::Target> targets() const { return targets_; }
  const Cache& cache() const { return cache_; }
  const Coverage& coverage() const { return coverage_; }
  load::Loader& loader() { return loader_; }
  load::Modules& modules() { return modules_; }
  check::Checker& checker() { return checker_; }
  SourceManager& sources() { return sources_; }
  Diagnostics& diagnostics() { return diagnostics_; }

  // These two exit if there is a mistake.
  std::vector<load::Package*> loadTargets();  // Drops the targets of a pattern that have nothing to build.
  load::Package& loadOneTarget();

  // Makes a main package ready to be linked. `speakers` are the packages whose //go:debug lines count.
  void addProgram(const load::Package& main, llvm::StringRef path, llvm::ArrayRef<const load::Package*> speakers);
  void addPrograms(Packages targets);  // For those that are main packages.

  // For the tests of a library package, which much of package testing may import: takes the rest of the library as it
  // is compiled for any program. It does not if the test files change what the package promises its importers.
  void keepLibraryBeside(const load::Package& tested);

  // Prints no errors, and checks even what is cached. A process that forks after this can load and compile more.
  bool compileQuietly();

  // A build takes one of these paths, for all that has been loaded.
  bool check(Packages named);
  bool compile(llvm::raw_ostream& errors = llvm::errs());
  bool prepareToEmit(load::Package& package);

  // After addProgram and compile. Returns the executable's path in the cache, where its file has this name.
  std::string link(const load::Package& main, const std::string& name, llvm::StringRef script = "");
  std::string codeOf(const load::Package& package);  // After compile: the file in the cache that is linked for it.
  // After prepareToEmit, as often as is wanted.
  codegen::Output emit(const load::Package& package, const codegen::Options& options);

  bool reportErrors(llvm::raw_ostream& out = llvm::errs());  // Prints the errors, and returns whether there were any.

 private:
  using PackageSet = llvm::DenseSet<const load::Package*>;

  codegen::Options optionsFor(const load::Package& package) const;
  KeyBuilder settingsOf(const load::Package& package) const;
  const std::string& keyOf(const load::Package& package);
  const std::string& ownKeyOf(const load::Package& package);
  KeyBuilder withImports(KeyBuilder builder, const load::Package& package);
  bool adopt(const load::Package& package);
  std::string cachedFile(const load::Package& package, llvm::StringRef name);
  PackageSet uncached();
  PackageSet neededFor(const PackageSet& packages) const;
  bool analyze(const PackageSet& inFull, const PackageSet& needed);
  bool analyze(const PackageSet& inFull);
  bool compileOnly(PackageSet packages);
  void compileAll(const PackageSet& packages);
  void compileOne(const load::Package& package);
  codegen::Output withInput(const load::Package& package,
                            llvm::function_ref<codegen::Output(const codegen::Input&)> use);

  BuildOptions options_;
  SourceManager sources_;
  Diagnostics diagnostics_{sources_};
  load::Library library_;
  Cache cache_;
  load::GoCommand go_;
  load::Modules modules_;
  std::vector<load::Target> targets_;
  load::Loader loader_;
  check::Checker checker_;
  Coverage coverage_{options_, targets_, cache_, sources_, diagnostics_};
  std::map<const load::Package*, std::string> keys_;
  std::map<const load::Package*, std::string> ownKeys_;
  struct Program {  // See program_strings.h.
    const load::Package* strings = nullptr;
    std::string buildInfo;
  };
  std::map<const load::Package*, Program> programs_;  // By main package.
  PackageSet analyzed_;
  PackageSet broken_;
  std::map<const load::Package*, codegen::AssemblySymbols> assembly_;
};

}  // namespace mgo::tool
