#include "tools/repl/imports.h"

namespace mgo::repl {

std::vector<std::string> missingImports(tool::Build& build) {
  std::vector<std::string> paths;
  for (const Diagnostic& diagnostic : build.diagnostics().errors()) {
    llvm::StringRef name = build.sources().text(diagnostic.error.range);
    std::string path = diagnostic.notes.empty() ? "" : build.modules().library().importPathOf(name);
    if (!path.empty() && diagnostic.notes[0].text == diag::format(diag::kDidYouMeanImport, path) &&
        !llvm::is_contained(paths, path))
      paths.push_back(path);
  }
  return paths;
}

}  // namespace mgo::repl
