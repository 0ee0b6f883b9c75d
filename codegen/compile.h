// Code generation's entry point: one checked package in, one object file out.
#pragma once

#include "codegen/ir/input.h"

namespace mgo::codegen {

struct Output {
  std::string code;     // In Options::format.
  std::string summary;  // With kObject: bitcode that tells importers what to inline and what escapes.
};

Output compile(const Input& input, const Options& options);

}  // namespace mgo::codegen
