#include "tools/mgo/parts.h"

#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/jobs.h"

namespace mgo::tool {

// The files of a part's entry.
constexpr const char* kObject = "/part.o";
constexpr const char* kSummary = "/part.bc";

// The optimiser takes the parts in order, since each needs the summaries of earlier ones. The back end may lag behind.
codegen::Output compileThroughCache(const codegen::Input& input, const codegen::Options& options, const Cache& cache,
                                    const KeyBuilder& settings) {
  std::vector<std::string> keys;
  SideJobs backEnd("compiling " + input.package.path);
  codegen::Output output = codegen::compileInParts(input, options, [&](llvm::StringRef bitcode) {
    std::string key = keys.emplace_back(KeyBuilder(settings).add(bitcode).key());
    if (std::optional<std::string> folder = cache.find(key)) return readFile(*folder + kSummary)->getBuffer().str();
    codegen::OptimizedPart part = codegen::optimizePart(bitcode, input, options);
    backEnd.add([&cache, key, part] {
      cache.ensure(key, [&](const std::string& folder) {
        writeFile(folder + kObject, part.emit());
        writeFile(folder + kSummary, part.summary);
      });
    });
    return part.summary;
  });
  backEnd.finish();

  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::vector<llvm::StringRef> objects = {output.code};
  // The linker takes the first copy of an instance, and that must keep on the stack all that any other does. Only the
  // last is sure to, since a method table may bring a copy to a part before those of the functions that it calls.
  for (const std::string& key : llvm::reverse(keys)) {
    std::optional<std::string> folder = cache.find(key);
    if (!folder) fail("package " + input.package.path + " was removed from the build cache during the build");
    objects.push_back(files.emplace_back(readFile(*folder + kObject))->getBuffer());
  }
  std::string archive;
  llvm::raw_string_ostream stream(archive);
  writeArchive(objects, stream);
  return {std::move(archive), std::move(output.summary)};
}

}  // namespace mgo::tool
