#include "tools/mgo/run_command.h"

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "tools/mgo/build.h"
#include "tools/mgo/explore_command.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/output_path.h"
#include "tools/mgo/versioned_operands.h"

namespace mgo::tool {
namespace {

// A script is one file, even if its first argument is the name of a source file.
bool isScript(const std::string& path) {
  return llvm::sys::fs::is_regular_file(path) && readFile(path)->getBuffer().starts_with("#!");
}

int run(const Arguments& arguments) {
  if (arguments.has("e")) return runStatements(arguments);
  Invocation invocation = splitInvocation(arguments.operands);
  if (explores(arguments))
    return exploreProgram(arguments, buildProgram(invocation.program, buildOptions(arguments)), invocation.arguments);
  std::vector<std::string> words = splitQuoted(arguments.value("exec"));
  words.push_back(buildProgram(invocation.program, buildOptions(arguments)));
  llvm::append_range(words, invocation.arguments);
  echo(llvm::join(words, " "));
  become(words[0], llvm::ArrayRef(words).drop_front());
}

}  // namespace

Invocation splitInvocation(llvm::ArrayRef<std::string> operands) {
  if (operands.empty()) fail("name a file or a package to run, such as main.mg or .", kExitUsage);
  size_t count = operands.take_while(load::isSourceName).size();
  if (count == 0 || (count > 1 && isScript(operands[0]))) count = 1;
  return {operands.take_front(count), operands.drop_front(count)};
}

std::string buildProgram(llvm::ArrayRef<std::string> operands, const BuildOptions& options) {
  if (operands.front() == "-") return buildStandardInput(options);
  BuildOptions ownOptions = options;
  VersionedOperands versioned(operands, ownOptions);
  // Never freed: the process is about to end.
  Build& build = *new Build(versioned.operands(), ownOptions);
  load::Package& main = build.loadOneTarget();
  if (main.typed.name != "main") fail("cannot run package " + main.typed.name + ": a program is a package main");
  build.addPrograms(&main);
  if (!build.compile()) exitNow(kExitFailure);
  return build.link(main, programName(build.targets().front()));
}

Command runCommand() {
  return {"run",
          "FILES | PACKAGE[@VERSION] | - [ARGUMENTS]",
          "Compile a program and run it",
          "A file that starts with the line \"#!/usr/bin/env -S mgo run\" runs as a script. With - the program\n"
          "comes from standard input. There, and with -e, the library's packages need not be imported.",
          withBuildFlags(withExploreFlags({kExecFlag, {"-e", "STATEMENTS", "Run these, in place of a program"}})),
          run,
          /*flagsComeFirst=*/true};
}

}  // namespace mgo::tool
