#include "frontend/load/go_version.h"
#include "llvm/Config/llvm-config.h"
#include "tools/mgo/command_line.h"

namespace mgo::tool {
namespace {

int version(const Arguments& /*arguments*/) {
  llvm::outs() << "mgo " MGO_VERSION " linux/amd64 (Go 1." << load::kGoMinor << ", LLVM " LLVM_VERSION_STRING ")\n";
  return 0;
}

}  // namespace

Command versionCommand() { return {"version", "", "Print mgo's version", "", {}, version}; }

}  // namespace mgo::tool
