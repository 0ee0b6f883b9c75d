#include "tools/mgo/command_line.h"

namespace mgo::tool {
namespace {

int help(const Arguments& arguments) {
  if (arguments.operands.empty()) printOverview(llvm::outs());
  for (const std::string& name : arguments.operands) printHelp(findCommand(name), llvm::outs());
  return 0;
}

}  // namespace

Command helpCommand() { return {"help", "[COMMAND]", "Describe mgo, or one of its commands", "", {}, help}; }

}  // namespace mgo::tool
