#include "codegen/explain/notes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "tools/mgo/build.h"
#include "tools/mgo/explain_page.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/output_path.h"

namespace mgo::tool {
namespace {

constexpr llvm::StringRef kStages[] = {"lowered", "optimized", "final"};

// A method answers to its own name, and to Type.Name.
bool isNamed(const ast::FuncDecl& function, llvm::StringRef wanted, const SourceManager& sources) {
  if (!wanted.consume_back(function.name->name)) return false;
  if (wanted.empty()) return true;
  return function.receiver && wanted.consume_back(".") &&
         sources.text(function.receiver->type->range).ltrim('*').split('[').first == wanted.trim("(*)");
}

// The lines to show: all of the package's, or those of the functions with the given name.
std::vector<codegen::CodeLine> sourceLines(const types::Package& package, const SourceManager& sources,
                                           llvm::StringRef function) {
  std::vector<codegen::CodeLine> lines;
  for (const ast::File* file : package.files) {
    llvm::SmallVector<llvm::StringRef> text;
    llvm::StringRef(file->source->text).rtrim().split(text, '\n');
    auto add = [&](unsigned first, size_t last) {
      for (unsigned line = first; line <= last; ++line)
        lines.push_back({{file->source->path, line}, text[line - 1].rtrim().str()});
    };
    if (function.empty()) add(1, text.size());
    for (const ast::Decl* decl : file->decls) {
      const auto* declared = llvm::dyn_cast<ast::FuncDecl>(decl);
      if (declared && isNamed(*declared, function, sources))
        add(sources.position(decl->range.begin).line, sources.position(decl->range.end - 1).line);
    }
  }
  if (lines.empty()) fail("package " + package.name + " has no function " + function);
  return lines;
}

std::string asText(llvm::ArrayRef<codegen::CodeLine> source, const codegen::Explanation& explanation) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::StringRef file;
  for (const codegen::CodeLine& line : source) {
    if (std::exchange(file, line.where.file) != line.where.file) out << file << "\n";
    out << llvm::format_decimal(line.where.line, 5) << " |" << (line.text.empty() ? "" : " ") << line.text << "\n";
    llvm::StringRef indent = llvm::StringRef(line.text).take_while(llvm::isSpace);
    for (const codegen::Note& note : explanation.notesOn(line.where))
      out << "      : " << indent << "  " << llvm::left_justify(labelOf(note.kind), 8) << note.text << "\n";
  }
  return text;
}

int explain(const Arguments& arguments) {
  Build build(arguments.operands, buildOptions(arguments));
  load::Package& package = build.loadOneTarget();
  if (!build.prepareToEmit(package)) return kExitFailure;
  std::vector<codegen::CodeLine> source = sourceLines(package.typed, build.sources(), arguments.value("func"));

  codegen::Options options = buildOptions(arguments).codegen;
  options.lineTable = true;
  options.stage = arguments.has("stage")
                      ? static_cast<codegen::Stage>(choose(arguments.value("stage"), kStages, "stage"))
                      : codegen::Stage::kFinal;
  auto emit = [&](codegen::Format format) {
    options.format = format;
    return build.emit(package, options).code;
  };
  bool html = arguments.has("html");
  std::string bitcode = emit(codegen::Format::kBitcode);
  codegen::Explanation explanation = codegen::explain(bitcode, html ? emit(codegen::Format::kAssembly) : "", source);

  const load::Target& target = build.targets().front();
  std::string path = outputPath(arguments, html ? programName(target) + ".explain.html" : "-", target);
  writeFile(path, html ? explainPage(source, explanation) : asText(source, explanation));
  if (html && path != "-") llvm::errs() << "wrote " << path << "\n";
  exitNow(0);
}

}  // namespace

Command explainCommand() {
  return {"explain",
          "[FILES | PACKAGE]",
          "Show what each line of source becomes",
          "Beside each line come its runtime calls, what it puts on the heap and why, its write barriers,\n"
          "the bounds checks that remain, and the pointers in its stack maps. All is read from the IR.",
          withBuildFlags({{"--func", "NAME", "Show only this function, or Type.Method"},
                          {"--stage", "STAGE", "Read the IR as lowered, optimized or final (the default)"},
                          {"--html", "", "Write a page with source, IR and assembly side by side"},
                          {"-o", "OUT", "Write to this file; - is standard output"}}),
          explain};
}

}  // namespace mgo::tool
