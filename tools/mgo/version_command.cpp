#include "frontend/load/go_version.h"
#include "llvm/Config/llvm-config.h"
#include "tools/mgo/command_line.h"
#include "tools/mgo/failure.h"

namespace mgo::tool {
namespace {

int version(const Arguments& arguments) {
  if (!arguments.operands.empty())
    fail("version cannot read an executable; debug.ReadBuildInfo can, from inside", kExitUsage);
  llvm::outs() << "mgo " MGO_VERSION " linux/amd64 (Go 1." << load::kGoMinor << ", LLVM " LLVM_VERSION_STRING ")\n";
  return 0;
}

}  // namespace

Command versionCommand() { return {"version", "", "Print mgo's version", "", {}, version}; }

}  // namespace mgo::tool
