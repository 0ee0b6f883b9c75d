#include "codegen/explain/notes.h"

#include <set>

#include "codegen/passes/passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

using Lines = std::set<SourceLine>;

StringRef purposeOf(StringRef function) {
#define MGO_CALL(prefix, purpose) \
  if (function.starts_with(prefix)) return purpose;
#include "codegen/explain/runtime_calls.def"
#undef MGO_CALL
  return "";
}

// Inlining and copying add such things as ".i" and "17" to a name.
std::string sourceName(const Value& value) {
  SmallVector<StringRef> parts;
  value.getName().split(parts, '.');
  StringRef name = parts[0].rtrim("0123456789");
  return name.empty() ? "a temporary" : name.str();
}

class Reader {
 public:
  Reader(const Module& module, const Lines& shown) : shown_(shown), slots_(&module) {}

  void read(const Function& function) {
    slots_.incorporateFunction(function);
    SourceLine heading{function.getSubprogram()->getFilename().str(), function.getSubprogram()->getLine()};
    if (!shown_.contains(heading)) heading = {};
    std::vector<CodeLine> lines{{heading, "define @" + function.getName().str()}};
    for (const BasicBlock& block : function) {
      lines.push_back({{}, block.getName().str() + ":"});
      for (const Instruction& instruction : block) {
        lines.push_back({locate(instruction).first, print(instruction)});
        if (const auto* call = dyn_cast<CallInst>(&instruction)) readCall(*call);
      }
    }
    if (any_of(lines, [](const CodeLine& line) { return line.where.line != 0; })) append_range(ir, lines);
  }

  std::set<Note> notes;
  std::vector<CodeLine> ir;

 private:
  // The innermost line that is the package's, and the function that was inlined there, if any.
  std::pair<SourceLine, StringRef> locate(const Instruction& instruction) const {
    StringRef inlined;
    for (const DILocation* at = instruction.getDebugLoc(); at; at = at->getInlinedAt()) {
      if (SourceLine line{at->getFilename().str(), at->getLine()}; shown_.contains(line)) return {line, inlined};
      inlined = at->getScope()->getSubprogram()->getName();
    }
    return {};
  }

  std::string print(const Instruction& instruction) {
    std::string text;
    raw_string_ostream stream(text);
    instruction.print(stream, slots_);
    return text.substr(0, text.find(", !"));
  }

  void readCall(const CallInst& call) {
    auto [where, inlined] = locate(call);
    if (where.line == 0) return;
    auto add = [&](Note::Kind kind, const Twine& text) { notes.insert({where, kind, text.str()}); };
    std::string within = inlined.empty() ? "" : " (in " + inlined.str() + ")";

    const Function* callee = call.getCalledFunction();
    StringRef name = inlined.starts_with("runtime.") || !callee ? inlined : callee->getName();
    name = name.substr(0, name.find('['));
    if (name == "runtime.panicBounds")
      add(Note::Kind::kBounds, "checks an index" + within);
    else if (const MDNode* escape = call.getMetadata(kEscapeMetadata); escape && name.starts_with("mgo_"))
      add(Note::Kind::kHeap, describeEscape(call, *escape) + within);
    else if (!purposeOf(name).empty())
      add(Note::Kind::kCall, name + ": " + purposeOf(name) + (name == inlined ? "" : within));

    const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand());
    if (assembly && assembly->getAsmString().contains("mgo_write_barrier"))
      add(Note::Kind::kBarrier, "stores a pointer, and tells the collector if it is marking" + within);

    auto bundle = call.getOperandBundle(LLVMContext::OB_deopt);
    if (!bundle || bundle->Inputs.empty() || endsInPanic(call.getParent())) return;
    std::set<std::string> pointers;
    for (const Value* pointer : bundle->Inputs) pointers.insert(sourceName(*pointer));
    StringRef during = !inlined.empty() ? inlined : callee ? callee->getName() : "the call";
    add(Note::Kind::kLive, "the stack map during " + during + " holds " + join(pointers, ", "));
  }

  static std::string describeEscape(const CallInst& call, const MDNode& escape) {
    // An inline allocation's name is on the merge of its two paths.
    std::string name =
        sourceName(call.hasName() || !call.hasOneUse() ? static_cast<const Value&>(call) : **call.user_begin());
    name = StringSwitch<std::string>(name)
               .Cases({"new", "a temporary"}, "a new object")
               .Case("box", "a value put in an interface")
               .Case("closure", "a closure")
               .Cases({"elements", "arguments"}, "a slice's array")
               .Default(name);
    uint64_t line = mdconst::extract<ConstantInt>(escape.getOperand(1))->getZExtValue();
    return name + " goes on the heap: it " + cast<MDString>(escape.getOperand(0))->getString().str() +
           (line ? " on line " + std::to_string(line) : "");
  }

  const Lines& shown_;
  ModuleSlotTracker slots_;
};

// LLVM follows each .loc with a comment such as "# a.mg:3:4 @[ b.mg:9:2 ]", innermost call first.
SourceLine lineIn(StringRef comment, const Lines& shown) {
  for (StringRef place : split(comment, " @[ ")) {
    auto [file, number] = place.rtrim(" ]").rsplit(':').first.rsplit(':');
    if (SourceLine line{file.str()}; to_integer(number, line.line) && shown.contains(line)) return line;
  }
  return {};
}

// Keeps the instructions and labels of the functions that have code from the package's files.
std::vector<CodeLine> readAssembly(StringRef assembly, const Lines& shown) {
  std::vector<CodeLine> all;
  std::vector<CodeLine> function;
  SourceLine where;
  for (StringRef line : split(assembly, '\n')) {
    StringRef text = line.trim();
    if (text.contains("# -- Begin function")) {
      function.clear();
      where = {};
    } else if (text.contains("# -- End function")) {
      if (any_of(function, [](const CodeLine& kept) { return kept.where.line != 0; })) append_range(all, function);
    } else if (text.starts_with(".loc")) {
      where = lineIn(text.split("# ").second, shown);
    } else if (!text.empty() && text[0] != '#' && (text[0] != '.' || text.starts_with(".LBB"))) {
      bool instruction = line[0] == '\t';
      function.push_back(
          {instruction ? where : SourceLine{}, (instruction ? "  " : "") + text.split(" # ").first.rtrim().str()});
    }
  }
  return all;
}

}  // namespace

StringRef labelOf(Note::Kind kind) {
  constexpr StringLiteral kLabels[] = {"call", "heap", "barrier", "bounds", "live"};
  return kLabels[static_cast<size_t>(kind)];
}

ArrayRef<Note> Explanation::notesOn(const SourceLine& line) const {
  auto found = std::ranges::equal_range(notes, line, {}, &Note::where);
  return {std::to_address(found.begin()), found.size()};
}

Explanation explain(StringRef bitcode, StringRef assembly, ArrayRef<CodeLine> source) {
  Lines shown;
  for (const CodeLine& line : source) shown.insert(line.where);
  LLVMContext context;
  std::unique_ptr<Module> module = cantFail(parseBitcodeFile({bitcode, "explained"}, context));
  Reader reader(*module, shown);
  for (const Function& function : *module) {
    if (!function.isDeclaration()) reader.read(function);
  }
  return {{reader.notes.begin(), reader.notes.end()}, std::move(reader.ir), readAssembly(assembly, shown)};
}

}  // namespace mgo::codegen
