// `//go:embed`, done by rewriting the source. The variable gains a value on its own line, so that no position moves:
//
//   var page string          becomes   var page string = string(_embedded_page_0)
//
// and the file's contents become a constant at the end. So later stages, and the build cache, need know nothing of it.
#pragma once

#include "frontend/diag/diagnostics.h"

namespace mgo::load {

// Returns the rewritten file, or `source` if it embeds nothing or has a mistake. Patterns are relative to `folder`.
const SourceFile& embedFiles(const SourceFile& source, const std::string& folder, SourceManager& sources,
                             Diagnostics& diagnostics);

std::string stringLiteral(llvm::StringRef bytes);  // As Go source.

}  // namespace mgo::load
