#include "tools/repl/commands.h"

#include "codegen/explain/explanation.h"
#include "frontend/load/embed.h"
#include "frontend/types/printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Program.h"
#include "tools/mgo/explain_output.h"
#include "tools/repl/names.h"

namespace mgo::repl {

using llvm::StringRef;

namespace {

bool complain(const llvm::Twine& message) {
  llvm::errs() << "mgo: " << message << "\n";
  return false;
}

StringRef wordOf(const Input& operand) { return StringRef(operand.text).trim(); }

bool printHelp(Commands& commands, const Input& operand);

bool printType(Commands& commands, const Input& operand) {
  const types::Type* type = commands.session.typeOf(operand);
  if (type) llvm::outs() << types::toString(type, {&commands.session.package()}) << "\n";
  return type != nullptr;
}

bool printDoc(Commands& commands, const Input& operand) {
  std::string text = documentation(commands.session, wordOf(operand));
  llvm::outs() << text;
  return !text.empty() || complain("nothing is called " + wordOf(operand));
}

bool loadFile(Commands& commands, const Input& operand) {
  auto file = llvm::MemoryBuffer::getFile(wordOf(operand));
  if (!file) return complain("cannot read " + wordOf(operand) + ": " + file.getError().message());
  StringRef text = (*file)->getBuffer();
  text.consume_front("\uFEFF");
  commands.last = {text.consume_front("#!") ? "//" + text.str() : text.str(), wordOf(operand).str()};
  return commands.session.evaluate(commands.last);
}

bool timeStatements(Commands& commands, const Input& operand) {
  return commands.session.evaluate(commands.last = operand, "defer _mgoStartClock()();");
}

bool printGoroutines(Commands& commands, const Input&) {
  commands.session.host().printGoroutines();
  return true;
}

// Compiles the operand, or else the last input, as `mgo explain` does. The code is shown and not run.
bool showCode(Commands& commands, const Input& operand, codegen::Stage stage,
              llvm::function_ref<void(StringRef bitcode, const codegen::Subject&, codegen::Explanation&)> show) {
  const Input& input = wordOf(operand).empty() ? commands.last : operand;
  if (wordOf(input).empty()) return complain("there has been no input yet");
  codegen::Options options = commands.session.options();
  options.explain = true;
  options.stage = stage;
  options.format = codegen::Format::kBitcode;
  return commands.session.inspect(input, [&](const ast::File& file) {
    codegen::Subject subject;
    codegen::Explanation explanation;
    const SourceFile& source = *file.source;
    // The file has two lines before the input's, and one after statements.
    size_t end = source.lineStarts.size() - commands.session.package().isStatements;
    for (uint32_t line = 3; line <= end; ++line) {
      codegen::CodeLine code{{input.path, input.line + line - 3}, Position{&source, line, 1}.lineText().str()};
      if (StringRef(code.text).trim().empty()) continue;
      subject.lines.insert(code.where);
      explanation.source.push_back(code);
    }
    if (std::string code = commands.session.emitInspected(options); !code.empty()) show(code, subject, explanation);
  });
}

bool explainCode(Commands& commands, const Input& operand) {
  return showCode(commands, operand, codegen::Stage::kFinal, [](StringRef bitcode, auto& subject, auto& explanation) {
    explanation.notes = codegen::readNotes(bitcode, subject);
    llvm::outs() << tool::explainAsText(explanation, "the final IR", llvm::outs().has_colors());
  });
}

bool printIr(Commands& commands, const Input& operand) {
  return showCode(commands, operand, codegen::Stage::kLowered, [](StringRef bitcode, auto& subject, auto&) {
    for (const codegen::CodeLine& line : codegen::listIr(bitcode, subject)) llvm::outs() << line.text << "\n";
  });
}

bool traceStatements(Commands& commands, const Input& operand) {
  llvm::SmallString<128> path;
  if (std::error_code error = llvm::sys::fs::createTemporaryFile("mgo", "trace", path))
    return complain("cannot make a temporary file: " + error.message());
  std::string prologue = "defer _mgoStartTrace(" + load::stringLiteral(path) + ")();";
  bool succeeded = commands.session.evaluate(commands.last = operand, prologue);
  if (uint64_t size = 0; !llvm::sys::fs::file_size(path, size) && size != 0)
    succeeded &= llvm::sys::ExecuteAndWait("/proc/self/exe", {"mgo", "trace", "-o", "repl.trace.html", path}) == 0;
  std::ignore = llvm::sys::fs::remove(path);
  return succeeded;
}

struct ColonCommand {
  StringRef name;
  StringRef operand;  // In brackets if it may be left out.
  StringRef help;
  bool (*run)(Commands&, const Input& operand);
};

constexpr ColonCommand kColonCommands[] = {
    {":help", "", "Show this list", printHelp},
    {":type", "EXPR", "Show the type of an expression, without evaluating it", printType},
    {":doc", "NAME", "Show the declaration and the comment of a name, such as strings.Cut", printDoc},
    {":load", "FILE", "Evaluate a source file, or a file of inputs", loadFile},
    {":time", "STMT", "Run statements, and show how long they took", timeStatements},
    {":goroutines", "", "Show what each goroutine waits for, and where", printGoroutines},
    {":explain", "[STMT]", "Show the runtime calls that code becomes; by default, the last input", explainCode},
    {":ir", "[STMT]", "Show its IR, before optimisation", printIr},
    {":trace", "STMT", "Run statements, and write their timeline to repl.trace.html", traceStatements},
};

bool printHelp(Commands&, const Input&) {
  llvm::outs()
      << "Type Go declarations, statements or expressions. Tab completes, Ctrl-C stops an input, Ctrl-D leaves.\n";
  for (const ColonCommand& command : kColonCommands)
    llvm::outs() << "  " << llvm::left_justify((command.name + " " + command.operand).str(), 17) << command.help
                 << "\n";
  return true;
}

StringRef firstWord(StringRef text) { return text.ltrim().take_until(llvm::isSpace); }

const ColonCommand* commandIn(StringRef text) {
  const auto* found = llvm::find_if(kColonCommands, [&](auto& command) { return command.name == firstWord(text); });
  return found == std::end(kColonCommands) ? nullptr : found;
}

}  // namespace

StringRef codeIn(StringRef text) {
  const ColonCommand* command = commandIn(text);
  if (!command) return firstWord(text).starts_with(":") ? "" : text;
  bool takesCode = command->operand.contains("STMT") || command->operand == "EXPR";
  return takesCode ? text.ltrim().drop_front(command->name.size()) : "";
}

bool Commands::obey(Input input) {
  StringRef word = firstWord(input.text);
  if (word.empty()) return true;
  if (!word.starts_with(":")) return session.evaluate(last = input);
  const ColonCommand* command = commandIn(input.text);
  if (!command) return complain("unknown command " + word + "; see :help");
  input.text.replace(word.data() - input.text.data(), word.size(), word.size(), ' ');  // That keeps the columns.
  if (!command->operand.starts_with("[") && wordOf(input).empty() != command->operand.empty())
    return complain("usage: " + command->name + " " + command->operand);
  return command->run(*this, input);
}

}  // namespace mgo::repl
