#include "llvm/ADT/SetOperations.h"
#include "tools/mgo/build.h"
#include "tools/mgo/explain_output.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/output_path.h"

namespace mgo::tool {
namespace {

// In the order of codegen::Stage.
constexpr llvm::StringRef kStageTitles[] = {"the IR before optimisation", "the IR after optimisation", "the final IR"};

// A function's name, or a method's with its type's, as in List.Push.
std::string nameOf(const ast::FuncDecl& function, const SourceManager& sources) {
  llvm::StringRef type = function.receiver ? sources.text(function.receiver->type->range) : "";
  return (type.split('[').first.trim("(*) ") + (type.empty() ? "" : ".") + function.name->name).str();
}

// It may be written as a traceback has it, main.(*List).Push, or be any end of that.
bool answersTo(llvm::StringRef fullName, std::string wanted) {
  std::erase_if(wanted, [](char c) { return llvm::StringRef("(*)").contains(c); });
  return fullName == wanted || fullName.ends_with("." + wanted);
}

// Chooses the lines to show: all of the package's, or those of the functions with the given name.
codegen::Subject chooseLines(const types::Package& package, const SourceManager& sources, const Arguments& arguments,
                             std::vector<codegen::CodeLine>& source) {
  codegen::Subject subject;
  std::vector<std::string> names;
  for (const ast::File* file : package.files) {
    const SourceFile& text = *file->source;
    auto show = [&](unsigned first, unsigned last) {
      for (unsigned line = first; line <= last; ++line) {
        llvm::StringRef words = Position{&text, line, 1}.lineText();
        words.consume_front("\uFEFF");
        if (subject.lines.insert({text.path, line}).second) source.push_back({{text.path, line}, words.str()});
      }
    };
    if (!arguments.has("func")) show(1, text.line(text.base + text.text.size() - 1));
    for (const ast::Decl* decl : file->decls) {
      const auto* function = llvm::dyn_cast<ast::FuncDecl>(decl);
      if (!function || !function->body) continue;
      names.push_back(nameOf(*function, sources));
      if (arguments.has("func") && !answersTo(package.name + "." + names.back(), arguments.value("func"))) continue;
      show(text.line(decl->range.begin), text.line(decl->range.end - 1));
      subject.functions.push_back({text.path, text.line(function->name->range.begin)});
    }
  }
  if (source.empty()) choose(arguments.value("func"), llvm::to_vector_of<llvm::StringRef>(names), "function");
  return subject;
}

int explain(const Arguments& arguments) {
  BuildOptions given = buildOptions(arguments);
  codegen::Options options = given.codegen;
  options.explain = true;
  codegen::Stage chosen = arguments.has("stage") ? chooseStage(arguments.value("stage")) : codegen::Stage::kFinal;
  Build build(arguments.operands, given);
  load::Package& package = build.loadOneTarget();
  if (!build.prepareToEmit(package)) return kExitFailure;
  codegen::Explanation explanation;
  codegen::Subject subject = chooseLines(package.typed, build.sources(), arguments, explanation.source);

  auto emit = [&](codegen::Stage stage, codegen::Format format = codegen::Format::kBitcode) {
    options.stage = stage;
    options.format = format;
    return build.emit(package, options).code;
  };
  using enum codegen::Stage;
  std::string bitcode = emit(chosen);
  std::set<codegen::Note> notes;
  llvm::set_union(notes, readNotes(bitcode, subject));
  if (chosen != kLowered) llvm::set_union(notes, readOptimisations(emit(kLowered), bitcode, subject));
  explanation.notes = {notes.begin(), notes.end()};

  const load::Target& target = build.targets().front();
  llvm::StringRef stage = kStageTitles[static_cast<size_t>(chosen)];
  bool html = arguments.has("html");
  std::string path = outputPath(arguments, html ? programName(target) + ".explain.html" : "-", target);
  if (html) {
    explanation.ir = listIr(bitcode, subject);
    explanation.assembly =
        listAssembly(emit(kFinal, codegen::Format::kAssembly), chosen == kFinal ? bitcode : emit(kFinal), subject);
    writeFile(path, explainAsPage(explanation, stage, programName(target)));
    if (path != "-") llvm::errs() << "wrote " << path << "\n";
  } else {
    writeFile(path, explainAsText(explanation, stage, path == "-" && llvm::outs().has_colors()));
  }
  exitNow(0);
}

}  // namespace

Command explainCommand() {
  return {"explain",
          "[FILES | PACKAGE]",
          "Show what each line of source becomes",
          "Under each line come its runtime calls, what the optimiser did to it, what it puts on the heap and why,\n"
          "its write barriers, the checks that remain, and the pointers in its stack maps.",
          withBuildFlags({{"--func", "NAME", "Show only this function, or Type.Method"},
                          {"--stage", "STAGE", "Read the IR as lowered, optimized or final (the default)"},
                          {"--html", "", "Write a page with source, IR and assembly side by side"},
                          {"-o", "OUT", "Write to this file; - is standard output"}}),
          explain};
}

}  // namespace mgo::tool
