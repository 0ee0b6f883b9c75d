// A program's default GODEBUG settings: those of its go.mod's `go` and `godebug` lines, and of its `//go:debug` lines.
#pragma once

#include "frontend/load/loader.h"

namespace mgo::load {

// `packages` are the main package, or those whose tests the program runs. Reports mistakes.
std::string defaultGodebug(llvm::ArrayRef<const Package*> packages, Modules& modules, Diagnostics& diagnostics);

// Reports the lines that can have no effect. Go builds a package that has them, and refuses to test it.
void checkGodebugPlaces(const ast::File& file, Diagnostics& diagnostics);

}  // namespace mgo::load
