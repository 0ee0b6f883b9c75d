// Coverage, by Go's cover tool and Go's library. The tool rewrites a package's source, so that each block counts
// itself, and describes the blocks in an array of bytes. The library writes both out, in the formats that Go's tools
// read.
//
//   func f() {                func f() { c_0[0] = 1; c_0[1] = cP; c_0[2] = 0; c_0[3] = 1; g() }
//     g()            =>
//   }                         var cP = register("p", cM[:], ..., [][]uint32{c_0[:]})
//
// What mgo adds is the last line, which in Go is the work of the compiler and the linker.
#pragma once

#include "tools/mgo/build_options.h"
#include "tools/mgo/cache.h"

namespace mgo::tool {

bool matchesPattern(const load::Place& place, llvm::StringRef pattern);  // Such as ./..., example.com/m/x or all.

class Coverage {
 public:
  Coverage(const BuildOptions& options, const std::vector<load::Target>& targets, const Cache& cache,
           SourceManager& sources, Diagnostics& diagnostics)
      : options_(options), targets_(targets), cache_(cache), sources_(sources), diagnostics_(diagnostics) {}

  void instrument(const load::Target& target, std::vector<load::File>& files);  // For Loader::rewrite.

  // For each package that has been instrumented, by import path, the file that describes its blocks. That is alone of
  // its kind in its folder, and is empty if there are no statements.
  const std::map<std::string, std::string>& descriptions() const { return descriptions_; }

 private:
  bool selects(const load::Target& target) const;
  void rewrite(const load::Target& target, llvm::ArrayRef<load::File*> files, std::vector<load::File>& all);
  load::File newFile(const load::File& beside, llvm::StringRef name, std::string text);

  const BuildOptions& options_;
  const std::vector<load::Target>& targets_;
  const Cache& cache_;
  SourceManager& sources_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::string> descriptions_;
};

}  // namespace mgo::tool
