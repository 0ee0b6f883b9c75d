// Package-level variables and constant data.
#pragma once

#include "codegen/lower/unit/image.h"
#include "codegen/lower/unit/source_map.h"

namespace mgo::codegen {

class StaticData {
 public:
  StaticData(llvm::Module& module, const Input& input, Representations& representations, SourceMap& sourceMap)
      : module_(module),
        package_(input.package),
        types_(input.types),
        representations_(representations),
        sourceMap_(sourceMap) {}

  llvm::GlobalVariable* variable(const Var* variable);
  llvm::GlobalVariable* newGlobal(llvm::Constant* value, bool constant, const llvm::Twine& name);
  Value constant(const Constant& value, const Type* type);
  llvm::Constant* stringData(StringRef text);
  llvm::Constant* zeros(uint64_t size);              // Read-only.
  llvm::Constant* zeroSized();                       // The address of every new object of size zero.
  llvm::Constant* constantData(const Value& value);  // Read-only; null unless all its leaves are constants.
  Image image(const Type* type) { return {module_.getDataLayout(), representations_.of(type).memory}; }

 private:
  llvm::Constant* embeddedValue(const Type* type, const EmbeddedFiles& files);

  llvm::Module& module_;
  const Package& package_;
  TypeContext& types_;
  Representations& representations_;
  SourceMap& sourceMap_;
  llvm::StringMap<llvm::Constant*> strings_;
  llvm::DenseMap<llvm::Constant*, llvm::Constant*> constants_;  // Globals, by their contents.
};

}  // namespace mgo::codegen
