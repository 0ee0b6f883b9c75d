#include "tests/fuzz/targets.h"

#include "frontend/check/check.h"
#include "frontend/diag/diagnostics.h"
#include "frontend/parse/parse.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include "tools/trace/export.h"

namespace mgo::fuzz {
namespace {

// One input, whose errors are rendered at the end.
struct Session {
  explicit Session(const std::string& input) : source(sources.add("input.mg", input)) {}
  ~Session() { diagnostics.print(out); }

  const ast::File* parse(parse::Mode mode) { return parse::parseFile(source, arena, diagnostics, mode); }

  SourceManager sources;
  const SourceFile& source;
  Diagnostics diagnostics{sources};
  llvm::BumpPtrAllocator arena;
  llvm::raw_null_ostream out;
};

void require(bool condition, const char* claim) {
  if (!condition) llvm::report_fatal_error(claim);
}

// A name or a number at a random place, or else one other character.
llvm::StringRef randomWord(llvm::StringRef text, std::mt19937& random) {
  size_t begin = random() % text.size();
  if (!llvm::isAlnum(text[begin])) return text.substr(begin, 1);
  while (begin > 0 && llvm::isAlnum(text[begin - 1])) begin--;
  return text.substr(begin).take_while(llvm::isAlnum);
}

}  // namespace

void lexer(const std::string& input) {
  Session session(input);
  parse::dumpTokens(session.source, session.sources, session.diagnostics, session.out);
}

void parser(const std::string& input) {
  Session session(input);
  const ast::File* file = session.parse(parse::Mode::kFull);
  require((file == nullptr) == session.diagnostics.hasErrors(), "a file has either a tree or errors");
  const ast::File* header = session.parse(parse::Mode::kImportsOnly);
  const ast::File* outline = session.parse(parse::Mode::kDeclarations);
  if (!file) return;
  require(header && header->imports.size() == file->imports.size(), "every mode finds the same imports");
  require(outline && outline->decls.size() == file->decls.size(), "skipping bodies loses no declaration");
  parse::dumpTree(*file, session.sources, session.out);
}

void checker(const std::string& input) {
  Session session(input);
  const ast::File* file = session.parse(parse::Mode::kFull);
  if (!file) return;
  check::Checker checker(session.sources, session.diagnostics);
  types::Package package;
  package.path = package.name = file->packageName->name.str();
  package.files = {file};
  package.imports = {checker.unsafePackage()};
  for (const ast::Import* import : file->imports) {
    if (import->path->bytes == "unsafe") package.resolvedImports[import] = checker.unsafePackage();
  }
  checker.checkDeclarations(package);
  checker.checkBodies(package);
}

void traceFile(const std::string& input) {
  llvm::Expected<trace::Recording> recording = trace::readRecording(input);
  if (!recording) return llvm::consumeError(recording.takeError());
  trace::History history = trace::replay(*recording);
  std::map<trace::GoroutineId, trace::Time> busyUntil;
  for (const trace::Slice& slice : history.timeline.slices) {
    require(std::exchange(busyUntil[slice.goroutine], slice.end) <= slice.start, "a goroutine's runs never overlap");
  }
  trace::Verdict verdict = trace::judge(*recording, history);
  trace::print(verdict, *recording, llvm::nulls());
  trace::Sources sources(*recording);
  trace::toPage(*recording, history, verdict, sources);
  trace::toTraceEvents(*recording, history);
}

std::string mutate(std::string text, std::mt19937& random) {
  for (unsigned edits = 1 + random() % 3; edits > 0 && !text.empty(); edits--) {
    llvm::StringRef victim = randomWord(text, random);
    // Most edits put a word for a word.
    llvm::StringRef word = randomWord(text, random);
    for (int tries = 0; tries < 3 && llvm::isAlnum(word[0]) != llvm::isAlnum(victim[0]); tries++) {
      word = randomWord(text, random);
    }
    unsigned kind = random() % 8;
    text.replace(victim.data() - text.data(), kind == 0 ? 0 : victim.size(), kind == 1 ? "" : word.str());
  }
  return text;
}

}  // namespace mgo::fuzz
