// The type checker's entry point.
#pragma once

#include <functional>
#include <memory>

#include "frontend/check/info.h"
#include "frontend/types/context.h"

namespace mgo {
class Diagnostics;
}

namespace mgo::check {

class Analyzer;

// What is known of the standard library beyond the loaded packages. It is asked only to word an error.
struct LibraryIndex {
  // The import path of a library package with this name, or "" if there is none.
  std::function<std::string(llvm::StringRef name)> importPathOf;
};

// Checks the packages of one program, each after those it imports.
class Checker {
 public:
  Checker(const SourceManager& sources, Diagnostics& diagnostics, LibraryIndex library = {});
  ~Checker();

  // All that an importer needs: the types of package-level objects, and constants' values.
  void checkDeclarations(types::Package& package);
  // The rest, for a package that is to be compiled: bodies, initialisers and their order, unused imports.
  void checkBodies(types::Package& package);
  // Only the bodies of generic functions, for a package whose importers are to be compiled: they make the instances.
  void checkGenericBodies(const types::Package& package);

  // Checks the package's files in full as its next input (Package::input).
  void checkInput(types::Package& package);
  // Takes back what the latest input declared.
  void undoInput(types::Package& package);
  // Takes back the methods of all inputs after the one with this number.
  void undoMethodsAfter(uint32_t input);

  const types::Package* unsafePackage() const;
  const llvm::DenseMap<llvm::StringRef, const types::Object*>& universe() const;
  const SourceManager& sources() const;
  types::TypeContext& types();
  const Info& info() const;

 private:
  std::unique_ptr<Analyzer> analyzer_;
};

}  // namespace mgo::check
