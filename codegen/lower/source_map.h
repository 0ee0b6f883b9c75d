// Ties the IR to the source. Tracebacks are built from these locations, so every build has them;
// only -g and `mgo explain` add variables and their types, and turn it all into DWARF.
#pragma once

#include "codegen/compile.h"
#include "codegen/lower/names.h"
#include "codegen/lower/representation.h"
#include "llvm/IR/DIBuilder.h"

namespace mgo::codegen {

class SourceMap {
 public:
  SourceMap(llvm::Module& module, const SourceManager& sources, types::TypeContext& types, Names& names,
            const Options& options);

  void addFunction(llvm::Function& function, llvm::StringRef name, SourceLoc location, bool wrapper);
  llvm::DILocation* location(llvm::DIScope* scope, SourceLoc location) const;
  // Returns the scope of what follows, in which the variable can be seen. Parameters count from one.
  llvm::DIScope* addVariable(llvm::IRBuilderBase& at, llvm::DIScope* scope, const types::Var* variable,
                             const types::Type* type, llvm::Value* address, unsigned parameter);
  void addGlobal(llvm::GlobalVariable& global, const types::Var* variable);
  void addType(const types::Type* type);  // One that an interface may hold.
  void finish() { builder_.finalize(); }

 private:
  llvm::DIFile* file(SourceLoc location);
  llvm::DIType* describe(const types::Type* type);
  llvm::DIType* describeLiteral(const types::Type* type);
  llvm::DIType* describeFields(const types::Type* type, llvm::ArrayRef<types::Field> fields);

  const SourceManager& sources_;
  types::TypeContext& types_;
  Names& names_;
  bool dwarf_;
  llvm::DIBuilder builder_;
  llvm::DICompileUnit* unit_;
  llvm::DenseMap<const types::Type*, llvm::TrackingMDRef> described_;
};

}  // namespace mgo::codegen
