// IR and assembly as a reader wants them: only the functions in question, each line tied to its source.
#include "codegen/explain/explanation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormattedStream.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// Collects lines, and keeps the functions that have code from the subject.
class Listing {
 public:
  void add(SourceLine where, std::string text) { function_.push_back({std::move(where), std::move(text)}); }
  void beginFunction() { function_.clear(); }
  void endFunction() {
    if (none_of(function_, [](const CodeLine& line) { return line.where.line != 0; })) return;
    append_range(lines, function_);
    lines.emplace_back();
  }

  std::vector<CodeLine> lines;

 private:
  std::vector<CodeLine> function_;
};

// Starts each instruction's text with a mark that IR cannot contain, and notes the instruction's line.
struct Marker : AssemblyAnnotationWriter {
  static constexpr StringLiteral kMark = "\1";
  explicit Marker(const Subject& subject) : subject(subject) {}

  void emitInstructionAnnot(const Instruction* instruction, formatted_raw_ostream& out) override {
    out << kMark;
    SourceLine& where = places.emplace_back();
    for (const DILocation* at = instruction->getDebugLoc(); at && where.line == 0; at = at->getInlinedAt()) {
      if (SourceLine line{at->getFilename().str(), at->getLine()}; subject.lines.contains(line)) where = line;
    }
  }

  const Subject& subject;
  std::vector<SourceLine> places;
};

// Metadata refers to what the listing leaves out, and nearly every pointer is in the same address space.
std::string shorten(StringRef line) {
  for (StringRef tail : {", !", " !dbg ", "  ; preds = "}) line = line.split(tail).first;
  std::string text = join(split(line.rtrim(), " addrspace(1)"), "");
  // Inline assembly is cut to its first line, a comment that names it. The rest can be read as assembly.
  if (size_t end = text.find("\\0A"); end != std::string::npos && line.contains(" asm "))
    text.replace(end, text.find('"', end) - end, "...");
  return text;
}

// LLVM follows each .loc with a comment such as "# a.mg:3:4 @[ b.mg:9:2 ]", innermost call first.
SourceLine lineIn(StringRef comment, const Subject& subject) {
  for (StringRef place : split(comment, " @[ ")) {
    auto [file, number] = place.rtrim(" ]").rsplit(':').first.rsplit(':');
    if (SourceLine line{file.str()}; to_integer(number, line.line) && subject.lines.contains(line)) return line;
  }
  return {};
}

}  // namespace

std::vector<CodeLine> listIr(StringRef bitcode, const Subject& subject) {
  LLVMContext context;
  Marker marker(subject);
  std::string text;
  raw_string_ostream stream(text);
  cantFail(parseBitcodeFile({bitcode, "explained"}, context))->print(stream, &marker);

  Listing listing;
  auto place = marker.places.begin();
  for (StringRef line : split(text, '\n')) {
    if (line.starts_with("define ")) listing.beginFunction();
    if (line.empty() || line.ltrim().starts_with("#dbg_")) continue;
    SourceLine where = line.consume_front(Marker::kMark) ? *place++ : SourceLine{};
    listing.add(where, shorten(line) + (line.starts_with("define ") ? " {" : ""));
    if (line == "}") listing.endFunction();
  }
  return std::move(listing.lines);
}

std::vector<CodeLine> listAssembly(StringRef assembly, const Subject& subject) {
  StringSet<> targets;  // Most local labels are there only for the tables.
  for (StringRef line : split(assembly, '\n')) {
    if (line.starts_with("\tj")) targets.insert(getToken(getToken(line).second).first);
  }
  Listing listing;
  SourceLine where;
  for (StringRef line : split(assembly, '\n')) {
    StringRef text = line.trim();
    if (text.contains("# -- Begin function")) {
      listing.beginFunction();
      where = {};
    } else if (text.contains("# -- End function")) {
      listing.endFunction();
    } else if (text.starts_with(".loc\t")) {
      where = lineIn(text.split("# ").second, subject);
    } else if (text.starts_with(".subsection")) {
      listing.add({}, text.ends_with("0") ? "  # in line again" : "  # placed after the function:");
    } else if (text.starts_with(".LBB") || targets.contains(text.split(':').first) ||
               text.find_first_not_of(".#") == 0) {
      std::string code = join(split(text.split(" # ").first.rtrim(), '\t'), " ");
      bool label = code.ends_with(':');
      listing.add(label ? SourceLine{} : where, (label ? "" : "  ") + code);
    }
  }
  return std::move(listing.lines);
}

}  // namespace mgo::codegen
