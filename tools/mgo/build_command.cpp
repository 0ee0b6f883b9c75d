#include "llvm/Support/FileSystem.h"
#include "tools/mgo/build.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/output_path.h"
#include "tools/mgo/versioned_operands.h"

namespace mgo::tool {
namespace {

// The values of --emit: two dumps, and then those of codegen::Format, in its order.
constexpr llvm::StringRef kForms[] = {"tokens", "ast", "llvm", "bc", "asm", "obj"};
constexpr size_t kDumpCount = 2;
constexpr llvm::StringRef kExtensions[] = {".ll", ".bc", ".s", ".o"};

int dumpSyntax(Build& build, const Arguments& arguments, bool tokens) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::BumpPtrAllocator arena;
  for (const load::Target& target : build.targets()) {
    for (const SourceFile* source : build.loader().readOnly(target)) {
      if (tokens) {
        parse::dumpTokens(*source, build.sources(), build.diagnostics(), out);
      } else if (const ast::File* tree = parse::parseFile(*source, arena, build.diagnostics())) {
        parse::dumpTree(*tree, build.sources(), out);
      }
    }
  }
  if (build.reportErrors()) return kExitFailure;
  writeFile(outputPath(arguments, "-", build.targets().front()), text);
  return 0;
}

int emitCode(Build& build, const Arguments& arguments, size_t format) {
  codegen::Options options = buildOptions(arguments).codegen;
  options.format = static_cast<codegen::Format>(format);
  if (arguments.has("stage")) options.stage = chooseStage(arguments.value("stage"));
  load::Package& package = build.loadOneTarget();
  if (!build.prepareToEmit(package)) return kExitFailure;
  const load::Target& target = build.targets().front();
  std::string path = outputPath(arguments, programName(target) + kExtensions[format].str(), target);
  writeFile(path, build.emit(package, options).code);
  return 0;
}

// Building words.mg must not replace a list that is named words.
bool holdsData(const std::string& path) {
  if (!llvm::sys::fs::is_regular_file(path)) return false;
  std::unique_ptr<llvm::MemoryBuffer> file = readFile(path);
  return file->getBufferSize() != 0 && !file->getBuffer().starts_with("\177ELF");
}

bool isProgram(const load::Package* package) { return package->typed.name == "main"; }

void writePrograms(Build& build, Build::Packages packages, const Arguments& arguments) {
  for (auto [package, target] : llvm::zip_equal(packages, build.targets())) {
    if (!isProgram(package)) continue;
    std::string name = programName(target);
    std::string path = outputPath(arguments, name, target);
    if (path != arguments.value("o") && holdsData(path))
      fail("will not write " + path + ": it exists and is not a program; choose a name with -o");
    writeFile(path, readFile(build.link(*package, name))->getBuffer(), FileMode::kExecutable);
  }
}

// As in Go, building several packages, or one that is no program, keeps nothing unless -o asks for it.
int buildExecutables(Build& build, const Arguments& arguments) {
  std::vector<load::Package*> packages = build.loadTargets();
  bool several = packages.size() > 1;
  bool keeps = arguments.has("o") && arguments.value("o") != "/dev/null";
  if (several && keeps && !namesFolder(arguments.value("o"))) {
    fail("-o must name a folder, as in -o bin/, when several packages are built", kExitUsage);
  }
  bool writes = arguments.has("o") || !several;
  if (writes) build.addPrograms(packages);
  if (!build.compile()) return kExitFailure;
  if (keeps && llvm::none_of(packages, isProgram)) fail("there is no package main to write to " + arguments.value("o"));
  if (writes) writePrograms(build, packages, arguments);
  return 0;
}

// Only a program that is kept is stamped unasked.
BuildOptions releaseOptions(Arguments arguments) {
  arguments.flags.try_emplace("buildvcs", "auto");
  return buildOptions(arguments);
}

int install(const Arguments& given) {
  Arguments arguments = given;
  arguments.flags["o"] = installFolder() + "/";
  BuildOptions options = releaseOptions(arguments);
  VersionedOperands versioned(arguments.operands, options);
  Build build(versioned.operands(), options);
  std::vector<load::Package*> packages = build.loadTargets();
  if (versioned.any() && llvm::none_of(packages, isProgram)) fail(given.operands[0] + " is not a main package");
  build.addPrograms(packages);
  if (!build.compile()) exitNow(kExitFailure);
  writePrograms(build, packages, arguments);
  exitNow(0);
}

int build(const Arguments& arguments) {
  std::string emit = arguments.value("emit");
  size_t form = arguments.has("emit") ? choose(emit, kForms, "value of --emit") : 0;
  if (arguments.has("stage") && emit != "llvm" && emit != "bc") {
    fail("--stage goes with --emit=llvm or --emit=bc", kExitUsage);
  }
  Build build(arguments.operands, releaseOptions(arguments));
  if (!arguments.has("emit")) exitNow(buildExecutables(build, arguments));
  if (form < kDumpCount) exitNow(dumpSyntax(build, arguments, emit == "tokens"));
  exitNow(emitCode(build, arguments, form - kDumpCount));
}

}  // namespace

Command buildCommand() {
  return {"build",
          "[FILES | PACKAGES]",
          "Compile a program into a static executable",
          "Packages are folders, import paths, or patterns such as ./... and std. The default is the\n"
          "current folder. The output is named after the first file or the package.",
          withBuildFlags({{"-o", "OUT", "Write to this file or folder; - is standard output"},
                          {"--emit", "FORM", "Stop early and write tokens, ast, llvm, bc, asm or obj"},
                          {"--stage", "STAGE", "Show the IR as lowered (the default), optimized or final"}}),
          build};
}

Command installCommand() {
  return {"install",
          "[FILES | PACKAGES | PACKAGES@VERSION]",
          "Compile programs into $GOBIN",
          "The default of GOBIN is bin in $GOPATH, or ~/go/bin. With a version, as in example.com/tool@latest,\n"
          "the package is downloaded, and the go.mod of the current folder plays no part.",
          withBuildFlags(),
          install};
}

}  // namespace mgo::tool
