// Finds the files of each `//go:embed` variable. The go command says which match a pattern.
#pragma once

#include "frontend/load/go_command.h"
#include "frontend/load/source_files.h"
#include "frontend/types/object.h"

namespace mgo::load {

// Adds the variables of one source file to package.embedded. Patterns are relative to `folder`.
void findEmbedded(const SourceFile& source, const std::string& folder, const GoCommand& go, types::Package& package,
                  Diagnostics& diagnostics);

std::string stringLiteral(llvm::StringRef bytes);  // As Go source.

}  // namespace mgo::load
