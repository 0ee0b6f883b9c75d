// Compiles a package in the parts that codegen/emit/parts.h describes, each of which has an entry in the cache.
#pragma once

#include "codegen/compile.h"
#include "tools/mgo/cache.h"

namespace mgo::tool {

// The code is an archive of object files. `settings` stands for the compiler and the options. Call it in a job.
codegen::Output compileThroughCache(const codegen::Input& input, const codegen::Options& options, const Cache& cache,
                                    const KeyBuilder& settings);

}  // namespace mgo::tool
