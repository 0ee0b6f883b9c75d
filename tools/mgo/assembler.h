// Runs Go's assembler on a package's .s files. Only its listing is used: none of Go's other tools sees the result.
#pragma once

#include "codegen/assembly/symbols.h"
#include "frontend/load/loader.h"
#include "frontend/types/context.h"
#include "tools/mgo/cache.h"

namespace mgo::tool {

// Adds the package's assembly, and the headers of its own that it includes.
void addAssemblyToKey(const load::Package& package, KeyBuilder& key);

// The package's declarations must have been checked. Mistakes are reported.
codegen::AssemblySymbols assemble(const load::Package& package, types::TypeContext& types, Diagnostics& diagnostics);

}  // namespace mgo::tool
