// What code generation is given.
#pragma once

#include <functional>
#include <string>

#include "codegen/assembly/symbols.h"
#include "frontend/check/info.h"
#include "frontend/types/context.h"

namespace mgo::codegen {

enum class Stage : uint8_t { kLowered, kOptimized, kFinal };
enum class Format : uint8_t { kLlvm, kBitcode, kAssembly, kObject };

// Instrumentation that the whole program has or lacks, its library included.
struct Modes {
  bool race = false;
  bool explore = false;
};

struct Options {
  bool optimize = true;
  bool debugInfo = false;
  bool explain = false;             // Describes lines and variables as debugInfo does, but changes no code.
  bool verify = false;              // Prove the collector's rules on the final IR.
  bool fuzz = false;                // Tells the fuzzing engine which code has run.
  std::string cpu = {};             // Empty for the target's default.
  std::string librarySources = {};  // Where a debugger is to look for them.
  Modes modes = {};
  Format format = Format::kObject;
  Stage stage = Stage::kLowered;  // For kLlvm and kBitcode.
};

// The checker has finished: with the package, and with every generic function of its dependencies.
struct Input {
  const SourceManager& sources;
  const check::Info& info;
  // Lowering adds to this, since it interns the types of each generic instance and of each closure. A type never
  // changes, so that alters no answer. Making them all beforehand would mean lowering everything twice.
  types::TypeContext& types;
  const types::Package& package;
  // All that it depends on, directly or not, in the order of initialisation. Every package depends on runtime.
  llvm::ArrayRef<const types::Package*> dependencies;
  // The Output::summary of a dependency. It is asked for only if needed, and must outlive the call to compile.
  std::function<llvm::StringRef(const types::Package&)> summaryOf;
  const AssemblySymbols* assembly = nullptr;  // Null if the package has no .s files.

  // What the package, or a dependency, with this path declares under the name. Null if there is none.
  const types::Object* lookup(llvm::StringRef path, llvm::StringRef name) const {
    auto found = llvm::find_if(dependencies, [&](const types::Package* other) { return other->path == path; });
    return path == package.path ? package.lookup(name) : found == dependencies.end() ? nullptr : (*found)->lookup(name);
  }
};

}  // namespace mgo::codegen
