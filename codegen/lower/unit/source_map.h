// Ties the IR to the source. Tracebacks are built from these locations, so every build has them;
// only -g and `mgo explain` add variables and their types, and turn it all into DWARF.
#pragma once

#include "codegen/ir/input.h"
#include "codegen/lower/unit/names.h"
#include "codegen/lower/unit/representation.h"
#include "llvm/IR/DIBuilder.h"

namespace mgo::codegen {

class SourceMap {
 public:
  SourceMap(llvm::Module& module, const Input& input, Names& names, const Options& options);

  void addFunction(llvm::Function& function, StringRef name, SourceLoc location, bool wrapper);
  llvm::DILocation* location(llvm::DIScope* scope, SourceLoc location) const;
  // Returns the scope of what follows, in which the variable can be seen. Parameters count from one.
  llvm::DIScope* addVariable(llvm::IRBuilderBase& at, llvm::DIScope* scope, const Var* variable, const Type* type,
                             llvm::Value* address, unsigned parameter);
  void addGlobal(llvm::GlobalVariable& global, const Var* variable);
  void addType(const Type* type);  // One that an interface may hold.
  void finish() { builder_.finalize(); }

 private:
  llvm::DIFile* file(SourceLoc location);
  llvm::DIType* describe(const Type* type);
  llvm::DIType* describeLiteral(const Type* type);
  const Type* mapHeader(const Map* map);
  llvm::DIType* describeFields(const Type* type, ArrayRef<Field> fields);

  llvm::Module& module_;
  const Input& input_;
  const SourceManager& sources_;
  TypeContext& types_;
  Names& names_;
  bool dwarf_;
  bool relative_;  // See relative_lines.h.
  llvm::DenseMap<const llvm::DIScope*, unsigned> firstLines_;
  llvm::DIBuilder builder_;
  llvm::DICompileUnit* unit_;
  llvm::DenseMap<const Type*, llvm::TrackingMDRef> described_;
};

}  // namespace mgo::codegen
