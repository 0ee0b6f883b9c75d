#include "tools/mgo/test_main.h"

#include "codegen/passes/fuzzing.h"
#include "frontend/lex/letters.h"
#include "frontend/load/embed.h"
#include "frontend/load/godebug.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mgo::tool {
namespace {

struct Kind {
  llvm::StringRef prefix;
  llvm::StringRef parameter;  // The type in package testing that its functions take a pointer to.
  llvm::StringRef record;     // The type in package testing that lists one.
};
// In the order of testing.MainStart's parameters.
constexpr Kind kKinds[] = {{"Test", "T", "InternalTest"},
                           {"Benchmark", "B", "InternalBenchmark"},
                           {"Fuzz", "F", "InternalFuzzTarget"},
                           {"Example", "", "InternalExample"}};

constexpr llvm::StringRef kImports = "import (`os`; `testing`; `testing/internal/testdeps`; _ `unsafe`)\n";
// See stdlib/overlay/testing.
constexpr llvm::StringRef kHooks = R"(
//go:linkname exitCode testing.mgoExitCode
func exitCode(*testing.M) int

//go:linkname isTest testing.isTestProgram
var isTest = true
)";
constexpr llvm::StringRef kCoverage = R"(import `internal/coverage/cfile`

func init() {
  testdeps.CoverMode, testdeps.Covered, testdeps.CoverSelectedPackages = "{0}", {1}, []string{{2}}
  testdeps.CoverSnapshotFunc, testdeps.CoverProcessTestDirFunc = cfile.Snapshot, cfile.ProcessCoverTestDir
  testdeps.CoverMarkProfileEmittedFunc = cfile.MarkProfileEmitted
  cfile.InitHook(true)
}
)";
// See stdlib/overlay/internal/fuzz.
constexpr llvm::StringRef kFuzzing = R"(
//go:linkname table {0}
//go:linkname counters internal/fuzz.counters
//go:linkname counterCount internal/fuzz.counterCount
var (table [{1}]byte; counters = &table; counterCount = len(table))
)";

// TestFoo is a test, and Testify is not.
bool hasPrefix(llvm::StringRef name, llvm::StringRef prefix) {
  return name.consume_front(prefix) && lex::categorize(name) != lex::Category::kLowerCase;
}

// A comment such as //go:noinline or //nolint:all is for a tool, and no part of the text.
bool isDirective(llvm::StringRef comment) {
  static const llvm::Regex kDirective("^//(line |extern |export |[a-z0-9]+:[a-z0-9])");
  return kDirective.match(comment);
}

// Whether its one parameter is *T or *anything.T. The checker sees to the rest.
bool takesPointerTo(const ast::FuncDecl& function, llvm::StringRef typeName) {
  const ast::FuncType& type = *function.type;
  if (type.params.size() != 1 || type.params[0]->names.size() > 1) return false;
  const auto* pointer = llvm::dyn_cast<ast::StarExpr>(type.params[0]->type);
  if (!pointer || !type.results.empty()) return false;
  const auto* selector = llvm::dyn_cast<ast::SelectorExpr>(pointer->operand);
  const auto* name = selector ? selector->name : llvm::dyn_cast<ast::Ident>(pointer->operand);
  return name && name->name == typeName;
}

class Writer {
 public:
  Writer(const TestSettings& settings, const SourceManager& sources, Diagnostics& diagnostics)
      : settings_(settings), sources_(sources), diagnostics_(diagnostics) {}

  void addPackage(const load::Package& package, llvm::StringRef alias) {
    alias_ = alias;
    used_ = false;
    for (const load::File& file : package.files) {
      bool test = load::isTestName(file.source->path);
      bool checked = settings_.checkGodebug && llvm::StringRef(file.source->text).contains("//go:debug");
      const ast::File* tree = test || checked ? parse::parseFile(*file.source, arena_, diagnostics_) : nullptr;
      if (tree && checked) load::checkGodebugPlaces(*tree, diagnostics_);
      if (!tree || !test) continue;
      for (const ast::Decl* decl : tree->decls) {
        const auto* function = llvm::dyn_cast<ast::FuncDecl>(decl);
        if (function && !function->receiver) addFunction(*function, *tree);
      }
    }
    imports_ += "import " + (used_ ? alias : "_").str() + " " + load::stringLiteral(package.typed.path) + "\n";
  }

  std::string text(const load::Place& place) const {
    std::string text = "package main\n\n" + kImports.str() + imports_;
    if (!settings_.coverMode.empty()) {
      std::string covered;
      for (const std::string& path : settings_.covered) covered += load::stringLiteral(path) + ", ";
      text += diag::substitute(kCoverage, {settings_.coverMode, load::stringLiteral(settings_.coverSuffix), covered});
    }
    if (settings_.fuzzCounters)
      text += diag::substitute(kFuzzing, {codegen::kFuzzTable, std::to_string(codegen::kFuzzCounterCount)});
    text += "\nfunc init() { testdeps.ImportPath, testdeps.ModulePath = " + load::stringLiteral(place.importPath) +
            ", " + load::stringLiteral(place.module.path) + " }\n";
    text += "\nfunc main() {\nm := testing.MainStart(testdeps.TestDeps{},\n";
    for (auto [kind, list] : llvm::zip_equal(kKinds, lists_))
      text += "[]testing." + kind.record.str() + "{\n" + list + "},\n";
    text += ")\n" + (testMain_.empty() ? "m.Run()" : testMain_ + "(m)");
    return text + "\nos.Exit(exitCode(m))\n}\n" + kHooks.str();
  }

 private:
  std::string refer(llvm::StringRef name) {
    used_ = true;
    return (alias_ + "." + name).str();
  }

  bool checkSignature(const ast::FuncDecl& function, llvm::StringRef parameter) {
    const ast::Ident& name = *function.name;
    if (!function.typeParams.empty()) {
      diagnostics_.error(name.range, diag::kGenericTest, name.name);
      return false;
    }
    if (takesPointerTo(function, parameter)) return true;
    diagnostics_.error(name.range, diag::kWrongTestSignature, name.name,
                       parameter.lower() + " *testing." + parameter.str());
    return false;
  }

  void addFunction(const ast::FuncDecl& function, const ast::File& file) {
    llvm::StringRef name = function.name->name;
    if (name == "TestMain" && !takesPointerTo(function, "T")) {
      if (!testMain_.empty()) diagnostics_.error(function.name->range, diag::kSecondTestMain);
      if (checkSignature(function, "M")) testMain_ = refer(name);
      return;
    }
    for (auto [kind, list] : llvm::zip_equal(kKinds, lists_)) {
      if (!hasPrefix(name, kind.prefix)) continue;
      if (kind.parameter.empty()) {
        list += example(function, file);
      } else if (checkSignature(function, kind.parameter)) {
        list += "{" + load::stringLiteral(name) + ", " + refer(name) + "},\n";
      }
    }
  }

  // An example runs only if the last comment in its body says what it prints.
  std::string example(const ast::FuncDecl& function, const ast::File& file) {
    if (!function.body || !function.type->params.empty() || !function.type->results.empty() ||
        !function.typeParams.empty())
      return "";
    std::string comment = lastComment(function.body->range, file);
    llvm::StringRef output = llvm::StringRef(comment).ltrim();
    bool unordered = output.consume_front_insensitive("unordered ");
    if (!output.consume_front_insensitive("output:")) return "";
    llvm::StringRef name = function.name->name;
    return "{" + load::stringLiteral(name) + ", " + refer(name) + ", " + load::stringLiteral(output.trim()) +
           (unordered ? ", true},\n" : ", false},\n");
  }

  // The text of the last run of adjacent comments in `body`, without the comment marks.
  std::string lastComment(SourceRange body, const ast::File& file) const {
    std::string text;
    SourceLoc previousEnd = body.begin;
    bool besideCode = false;  // Such a run ends with its line.
    for (SourceRange range : file.comments) {
      if (range.begin < body.begin || range.end > body.end) continue;
      llvm::StringRef gap = sources_.text({previousEnd, range.begin});
      if (!gap.trim().empty() || gap.count('\n') > (besideCode ? 0 : 1)) {
        text.clear();
        besideCode = !gap.substr(gap.rtrim().size()).contains('\n');
      }
      previousEnd = range.end;
      llvm::StringRef comment = sources_.text(range);
      if (isDirective(comment)) continue;
      if (comment.consume_front("//")) {
        comment.consume_front(" ");
      } else {
        comment = comment.drop_front(2).drop_back(2);
      }
      for (llvm::StringRef line : llvm::split(comment, '\n')) {
        // Go's comment reader folds a run of blank lines into one.
        if (!line.rtrim().empty() || !text.ends_with("\n\n")) text += line.rtrim().str() + "\n";
      }
    }
    return text;
  }

  const TestSettings& settings_;
  const SourceManager& sources_;
  Diagnostics& diagnostics_;
  llvm::BumpPtrAllocator arena_;
  llvm::StringRef alias_;
  bool used_ = false;  // Whether the current package's alias has been referred to.
  std::string imports_;
  std::string lists_[std::size(kKinds)];
  std::string testMain_;
};

}  // namespace

std::string writeTestMain(const load::TestPackages& packages, const load::Place& place, const TestSettings& settings,
                          const SourceManager& sources, Diagnostics& diagnostics) {
  Writer writer(settings, sources, diagnostics);
  if (packages.internal) writer.addPackage(*packages.internal, "internal");
  if (packages.external) writer.addPackage(*packages.external, "external");
  return writer.text(place);
}

}  // namespace mgo::tool
