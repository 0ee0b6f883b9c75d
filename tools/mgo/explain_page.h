// The page that `mgo explain --html` writes.
#pragma once

#include "codegen/explain/notes.h"

namespace mgo::tool {

std::string explainPage(llvm::ArrayRef<codegen::CodeLine> source, const codegen::Explanation& explanation);

}  // namespace mgo::tool
