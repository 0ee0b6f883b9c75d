#include "tools/mgo/link.h"

#include "lld/Common/Driver.h"
#include "tools/mgo/failure.h"

LLD_HAS_DRIVER(elf)

namespace mgo::tool {

void linkExecutable(llvm::ArrayRef<std::string> inputs, const std::string& output, bool debugInfo) {
  std::vector<const char*> arguments = {
      "mgo",
      "--static",
      "--no-pie",
      "--entry=_start",
      "--gc-sections",
      "-zstart-stop-gc",  // A function's tables go with it, although __start_ and __stop_ symbols name their sections.
      "-znoexecstack",
      "-znorelro",
      "--build-id",
      "--threads=1",            // Programs are too small to gain from more.
      "--no-mmap-output-file",  // A full disk is then an error, not a bus fault.
      "-o",
      output.c_str(),
  };
  if (!debugInfo) arguments.push_back("--strip-debug");
  for (const std::string& input : inputs) arguments.push_back(input.c_str());
  if (!lld::elf::link(arguments, llvm::outs(), llvm::errs(), /*exitEarly=*/false, /*disableOutput=*/false)) {
    exitNow(kExitFailure);
  }
}

}  // namespace mgo::tool
