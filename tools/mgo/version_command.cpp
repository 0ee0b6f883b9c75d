#include "llvm/Config/llvm-config.h"
#include "tools/mgo/command_line.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

int version(const Arguments& arguments) {
  if (!arguments.operands.empty())
    fail("version cannot read an executable; debug.ReadBuildInfo can, from inside", kExitUsage);
  // The third and fourth words are those of `go version`, which Makefiles cut out.
  llvm::outs() << "mgo " MGO_VERSION " " << toolchain().goVersion << " linux/amd64 (LLVM " LLVM_VERSION_STRING ")\n";
  return 0;
}

}  // namespace

Command versionCommand() { return {"version", "", "Print mgo's version", "", {}, version}; }

}  // namespace mgo::tool
