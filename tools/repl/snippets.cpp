// The two forms of `mgo run` that need no file, and import the library's packages as the prompt does.
#include "frontend/load/source_files.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/run_command.h"
#include "tools/repl/imports.h"
#include "tools/repl/session.h"

namespace mgo::tool {

int runStatements(const Arguments& arguments) {
  for (llvm::StringRef flag : arguments.flags.keys()) {
    if (!llvm::is_contained<llvm::StringRef>({"e", "O0", "O2", "cpu", "verify", "tags"}, flag))
      fail("-" + flag + " needs a whole program, and not -e", kExitUsage);
  }
  repl::Session& session = *new repl::Session(buildOptions(arguments), /*atPrompt=*/false, arguments.operands);
  session.host().forwardSignals();
  bool compiled = session.evaluate({arguments.value("e") + "\n"});
  session.host().stop();
  return compiled ? 0 : kExitFailure;
}

std::string buildStandardInput(const BuildOptions& options) {
  auto file = llvm::MemoryBuffer::getSTDIN();
  failOn(file.getError(), "cannot read standard input");
  std::string text = (*file)->getBuffer().str();
  for (;;) {
    Build& build = *new Build({"runtime"}, options);
    load::Package* main =
        build.loader().loadGenerated(build.modules().placeOfFiles(load::absolutePath(".")), "stdin", text);
    if (build.reportErrors()) exitNow(kExitFailure);
    if (main->typed.name != "main") fail("cannot run package " + main->typed.name + ": a program is a package main");
    build.addProgram(*main, "command-line-arguments", main);
    if (build.compileQuietly()) return build.link(*main, "stdin");

    std::vector<std::string> missing = repl::missingImports(build);
    if (missing.empty() && build.reportErrors()) exitNow(kExitFailure);
    // They go on the line of the package clause, so that no other line moves.
    const load::File& first = main->files.front();
    text = first.source->text;
    for (const std::string& path : missing)
      text.insert(first.header->packageName->range.end - first.source->base, "; import \"" + path + "\"");
  }
}

}  // namespace mgo::tool
