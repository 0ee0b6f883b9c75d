// Code generation's entry point: one checked package in, one object file out.
#pragma once

#include <functional>
#include <string>

#include "codegen/assembly/symbols.h"
#include "frontend/check/check.h"

namespace mgo::codegen {

enum class Stage : uint8_t { kLowered, kOptimized, kFinal };
enum class Format : uint8_t { kLlvm, kBitcode, kAssembly, kObject };

struct Options {
  bool optimize = true;
  bool debugInfo = false;
  bool explain = false;     // Describes lines and variables as debugInfo does, but changes no code.
  bool callFrames = false;  // Tells a debugger how to unwind, even without debugInfo.
  bool verify = false;      // Prove the collector's rules on the final IR.
  std::string cpu = "x86-64-v2";
  std::string librarySources = {};  // Where a debugger is to look for them.
  Format format = Format::kObject;
  Stage stage = Stage::kLowered;  // For kLlvm and kBitcode.
};

struct Input {
  check::Checker& checker;
  const types::Package& package;  // With its bodies checked.
  // All that it depends on, directly or not, in the order of initialisation. Every package depends on runtime.
  llvm::ArrayRef<const types::Package*> dependencies;
  // The Output::summary of a dependency. It is asked for only if needed, and must outlive the call to compile.
  std::function<llvm::StringRef(const types::Package&)> summaryOf;
  const AssemblySymbols* assembly = nullptr;  // Null if the package has no .s files.
};

struct Output {
  std::string code;     // In Options::format.
  std::string summary;  // With kObject: bitcode that tells importers what to inline and what escapes.
};

Output compile(const Input& input, const Options& options);

}  // namespace mgo::codegen
