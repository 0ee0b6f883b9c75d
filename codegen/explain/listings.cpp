// IR and assembly as a reader wants them: only the functions in question, each line tied to its source.
#include "codegen/explain/sites.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormattedStream.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// Collects lines, and keeps the functions that have code from the subject.
class Listing {
 public:
  void add(const Site& site, std::string text) { function_.push_back({site.where, std::move(text), site.calls}); }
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
    Site& site = places.emplace_back(locate(instruction->getDebugLoc(), subject));
    // mgo's own passes expand some calls of the runtime.
    if (StringRef origin = annotationOf(*instruction); origin.starts_with("mgo_") && site.inlined.empty())
      site.calls += (site.calls.empty() ? "" : " > ") + origin.str();
  }

  const Subject& subject;
  std::vector<Site> places;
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

// Those comments name no functions. So this gives the inlined calls for each comment that the IR can lead to.
StringMap<std::string> callsByComment(StringRef bitcode, const Subject& subject) {
  LLVMContext context;
  std::unique_ptr<Module> module = cantFail(parseBitcodeFile({bitcode, "explained"}, context));
  StringMap<std::string> calls;
  for (const Function& function : *module) {
    for (const Instruction& instruction : instructions(function)) {
      std::string comment;
      raw_string_ostream stream(comment);
      instruction.getDebugLoc().print(stream);
      if (!calls.contains(comment)) calls[comment] = locate(instruction.getDebugLoc(), subject).calls;
    }
  }
  return calls;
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
    Site site = line.consume_front(Marker::kMark) ? *place++ : Site{};
    listing.add(site, shorten(line) + (line.starts_with("define ") ? " {" : ""));
    if (line == "}") listing.endFunction();
  }
  return std::move(listing.lines);
}

std::vector<CodeLine> listAssembly(StringRef assembly, StringRef finalBitcode, const Subject& subject) {
  StringMap<std::string> calls = callsByComment(finalBitcode, subject);
  StringSet<> targets;  // Most local labels are there only for the tables.
  for (StringRef line : split(assembly, '\n')) {
    if (line.starts_with("\tj")) targets.insert(getToken(getToken(line).second).first);
  }
  Listing listing;
  Site site;
  for (StringRef line : split(assembly, '\n')) {
    StringRef text = line.trim();
    if (text.contains("# -- Begin function")) {
      listing.beginFunction();
      site = {};
    } else if (text.contains("# -- End function")) {
      listing.endFunction();
    } else if (text.starts_with(".loc\t")) {
      StringRef comment = text.split("# ").second;
      site = {.where = lineIn(comment, subject), .calls = calls.lookup(comment)};
    } else if (text.starts_with(".subsection")) {
      listing.add({}, text.ends_with("0") ? "  # in line again" : "  # placed after the function:");
    } else if (text.starts_with(".LBB") || targets.contains(text.split(':').first) ||
               text.find_first_not_of(".#") == 0) {
      std::string code = join(split(text.split(" # ").first.rtrim(), '\t'), " ");
      bool label = code.ends_with(':');
      listing.add(label ? Site{} : site, (label ? "" : "  ") + code);
    }
  }
  return std::move(listing.lines);
}

}  // namespace mgo::codegen
