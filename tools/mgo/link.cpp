#include "tools/mgo/link.h"

#include <sys/mman.h>
#include <unistd.h>

#include "codegen/assembly/link_errors.h"
#include "lld/Common/Driver.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Error.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/processors.h"
#include "tools/mgo/unused_methods.h"

LLD_HAS_DRIVER(elf)

namespace mgo::tool {

// Returns the path of a new file in memory.
static std::string inMemory(llvm::function_ref<void(llvm::raw_fd_ostream&)> write) {
  int file = memfd_create("input", MFD_CLOEXEC);
  if (file < 0) failOn(llvm::errnoAsErrorCode(), "cannot link");
  llvm::raw_fd_ostream stream(file, /*shouldClose=*/false);
  write(stream);
  return "/proc/self/fd/" + std::to_string(file);
}

void linkExecutable(llvm::ArrayRef<std::string> objects, llvm::ArrayRef<std::string> runtime, const std::string& output,
                    Strip strip, llvm::StringRef script, llvm::StringRef buildInfo) {
  // lld maps an output file into memory, whatever it is told, so a full disk would be a bus fault. It gets
  // standard output instead, and that is a file in memory.
  if (dup2(memfd_create("executable", MFD_CLOEXEC), STDOUT_FILENO) < 0) failOn(llvm::errnoAsErrorCode(), "cannot link");
  constexpr int kMostThreads = 4;  // Programs are too small to gain from more.
  int taken = 0;
  while (taken + 1 < kMostThreads && takeProcessor()) ++taken;
  llvm::scope_exit release([&] {
    while (taken-- > 0) releaseProcessor();
  });
  std::string threads = "--threads=" + std::to_string(taken + 1);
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
      threads.c_str(),
      "--output=-",
  };
  if (strip == Strip::kNothing)
    arguments.push_back("--undefined=runtime.sourceFolders");  // Only the script for gdb reads it.
  if (strip != Strip::kNothing) arguments.push_back(strip == Strip::kSymbols ? "--strip-all" : "--strip-debug");
  std::string layout = inMemory([&](llvm::raw_ostream& out) {
    if (!script.empty()) return void(out << script);
    out << "SECTIONS { .go.buildinfo : ALIGN(16) {";
    for (unsigned byte : buildInfo.bytes()) out << " BYTE(" << byte << ")";
    out << " } } INSERT AFTER .data;";
  });
  arguments.insert(arguments.end(), {"--script", layout.c_str(), "--whole-archive"});
  std::string archive;
  if (script.empty()) {
    archive = inMemory([&](llvm::raw_fd_ostream& out) { archiveWithoutUnusedMethods(objects, out); });
    arguments.push_back(archive.c_str());
  } else {
    // The functions that the overlay has replaced are never called, and refer to parts of Go's runtime.
    arguments.insert(arguments.end(), {"--no-gc-sections", "--unresolved-symbols=ignore-all"});
    for (const std::string& file : objects) arguments.push_back(file.c_str());
  }
  arguments.push_back("--no-whole-archive");
  for (const std::string& file : runtime) arguments.push_back(file.c_str());
  std::string messages;
  llvm::raw_string_ostream errors(messages);
  bool linked = lld::elf::link(arguments, llvm::outs(), errors, /*exitEarly=*/false, /*disableOutput=*/false);
  llvm::errs() << codegen::explainLinkErrors(messages);
  if (!linked || llvm::outs().has_error()) exitNow(kExitFailure);
  writeFile(output, readFile("/proc/self/fd/1")->getBuffer(), FileMode::kExecutable);
}

}  // namespace mgo::tool
