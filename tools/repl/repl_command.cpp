// mgo repl. session.h tells how it works.
#include "tools/mgo/failure.h"
#include "tools/repl/commands.h"
#include "tools/repl/reader.h"

namespace mgo::tool {
namespace {

int converse(const Arguments& arguments) {
  // Never freed: the process ends with it.
  repl::Session& session = *new repl::Session(buildOptions(arguments), /*atPrompt=*/true, arguments.operands);
  repl::Commands commands(session);
  repl::Reader reader(session);
  repl::catchInterrupts();
  if (reader.onTerminal()) llvm::errs() << "Type Go, or :help. Ctrl-D leaves.\n";
  bool failed = false;
  while (std::optional<repl::Input> input = reader.next()) {
    failed |= !commands.obey(*input);
    llvm::outs().flush();
  }
  session.host().stop();
  return failed && !reader.onTerminal() ? kExitFailure : 0;
}

}  // namespace

Command replCommand() {
  return {"repl",
          "[ARGUMENTS]",
          "Compile and run Go as it is typed",
          "Variables, functions, types and goroutines last from one input to the next. Type :help for\n"
          "the commands. From a pipe there are no prompts, and the exit status is 1 if any input failed.",
          {{"-O0", "", "Compile quickly, without optimising"}, {"-tags", "A,B", "More build tags to satisfy"}},
          converse,
          /*flagsComeFirst=*/true};
}

}  // namespace mgo::tool
