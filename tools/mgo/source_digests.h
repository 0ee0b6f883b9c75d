// Hashes of a package's source that leave out what cannot matter, so that fewer edits change them.
#pragma once

#include "frontend/load/loader.h"
#include "tools/mgo/cache.h"

namespace mgo::tool {

// All that the file's own code depends on: its text, less the words of its comments. It need not have been parsed.
std::string withoutComments(const load::File& file, const SourceManager& sources);

// All that an importer may read of a checked package's source: its tokens, less the bodies of functions that are not
// generic. Only the generic ones have their positions counted.
void addDeclarationsToKey(const load::Package& package, const SourceManager& sources, KeyBuilder& builder);

}  // namespace mgo::tool
