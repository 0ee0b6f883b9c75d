#include "tools/mgo/assembler.h"

#include "codegen/assembly/header.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

// The assembler looks for every header in the package's folder first, whichever file includes it.
void addHeaders(StringRef text, StringRef folder, llvm::StringSet<>& seen, KeyBuilder& key) {
  for (; text.contains('#'); text = text.split('#').second) {
    StringRef directive = text.split('#').second.ltrim();
    if (!directive.consume_front("include")) continue;
    std::string path = load::absolutePath(directive.split('"').second.split('"').first, folder);
    if (!seen.insert(path).second || !fs::is_regular_file(path)) continue;
    std::unique_ptr<llvm::MemoryBuffer> header = readFile(path);
    key.add(header->getBuffer());
    addHeaders(header->getBuffer(), folder, seen, key);
  }
}

// Its messages come as "a.s:2: unrecognized instruction" or as "asm: m.f: invalid instruction: 00000 (a.s:2) MOVQ".
void reportComplaints(StringRef complaints, const SourceFile& file, Diagnostics& diagnostics) {
  const llvm::Regex leading("^(asm: )?([^ :]+:[0-9]+)(:[0-9]+)?: (.*)");
  const llvm::Regex inside("^(asm: )(.*) [0-9]+ \\(([^ :]+:[0-9]+)\\)(.*)");
  size_t errorsBefore = diagnostics.errorCount();
  auto report = [&](StringRef position, std::string message) {
    SourceLoc at = codegen::locateInAssembly(position, file);
    if (!position.empty() && !position.contains(llvm::sys::path::filename(file.path)))
      message = position.str() + ": " + message;
    std::ranges::replace(message, '\t', ' ');
    diagnostics.error({at, at}, diag::kAssemblerSays, message);
  };
  for (StringRef line : llvm::split(complaints, '\n')) {
    llvm::SmallVector<StringRef> parts;
    if (leading.match(line, &parts))
      report(parts[2], parts[4].str());
    else if (inside.match(line, &parts))
      report(parts[3], (parts[2] + parts[4]).str());
  }
  if (diagnostics.errorCount() == errorsBefore) report("", complaints.split('\n').first.str());
}

void reportGoBodies(const types::Package& package, const codegen::AssemblySymbols& symbols, Diagnostics& diagnostics) {
  for (const auto& [name, symbol] : symbols) {
    auto [path, local] = codegen::splitSymbol(name);
    const auto* function = llvm::dyn_cast_or_null<types::Func>(package.lookup(local));
    if (path != package.path || !function || !function->decl->body) continue;
    diagnostics.error({symbol.location, symbol.location}, diag::kDefinedTwice, name)
        .note(function->range, diag::kOtherDefinition);
  }
}

}  // namespace

void addAssemblyToKey(const load::Package& package, KeyBuilder& key) {
  llvm::StringSet<> seen;
  for (const SourceFile* file : package.typed.assembly) {
    key.add(file->path).add(file->text);
    addHeaders(file->text, package.place.folder, seen, key);
  }
}

codegen::AssemblySymbols assemble(const load::Package& package, types::TypeContext& types, Diagnostics& diagnostics) {
  llvm::SmallString<128> scratch, start;
  failOn(fs::createUniqueDirectory("mgo-assembly", scratch), "cannot make a temporary folder");
  failOn(fs::make_absolute(scratch), "cannot find the current folder");
  failOn(fs::current_path(start), "cannot find the current folder");
  llvm::scope_exit leave([&] {
    std::ignore = fs::remove_directories(scratch);
    failOn(fs::set_current_path(start), "cannot return to " + start);
  });
  auto temporary = [&](StringRef name) { return load::joinPath(scratch, name); };
  writeFile(temporary("go_asm.h"), codegen::assemblyHeader(package.typed, types));
  failOn(fs::set_current_path(package.place.folder), "cannot enter " + package.place.folder);

  codegen::AssemblySymbols symbols;
  std::string assembler = toolchain().goRoot + "/pkg/tool/linux_amd64/asm";
  for (const SourceFile* file : package.typed.assembly) {
    std::string name = "./" + llvm::sys::path::filename(file->path).str();
    std::string listing = temporary(name + ".listing");
    std::string complaints = temporary(name + ".errors");
    std::string failure;
    int status = llvm::sys::ExecuteAndWait(
        assembler,
        {assembler, "-S", "-p", package.typed.path, "-I", scratch, "-I", toolchain().goRoot + "/pkg/include",
         "-D=GOOS_linux", "-D=GOARCH_amd64", "-D=GOAMD64_v1", "-o", temporary("unused.o"), name},
        llvm::ArrayRef<StringRef>{"GOOS=linux", "GOARCH=amd64"}, {StringRef(), listing, complaints}, 0, 0, &failure);
    if (status < 0) {
      diagnostics.error({file->base, file->base}, diag::kCannotRunAssembler, assembler, failure);
      break;
    }
    std::string output = readFile(listing)->getBuffer().str();
    if (status == 0)
      codegen::readListing(output, *file, symbols, diagnostics);
    else
      reportComplaints(readFile(complaints)->getBuffer().str() + output, *file, diagnostics);
  }
  if (!package.place.standard) reportGoBodies(package.typed, symbols, diagnostics);
  return symbols;
}

}  // namespace mgo::tool
