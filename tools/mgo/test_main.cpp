#include "tools/mgo/test_main.h"

#include "frontend/load/embed.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"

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

// TestFoo is a test, and Testify is not.
bool hasPrefix(llvm::StringRef name, llvm::StringRef prefix) {
  return name.consume_front(prefix) && (name.empty() || !llvm::isLower(name.front()));
}

// Whether its one parameter is *T or *anything.T. The checker sees to the rest.
bool takesPointerTo(const ast::FuncDecl& function, llvm::StringRef typeName) {
  const ast::FuncType& type = *function.type;
  if (type.params.size() != 1 || type.params[0]->names.size() > 1) return false;
  const auto* pointer = llvm::dyn_cast<ast::StarExpr>(type.params[0]->type);
  if (!pointer || !type.results.empty() || !function.typeParams.empty()) return false;
  const auto* selector = llvm::dyn_cast<ast::SelectorExpr>(pointer->operand);
  const auto* name = selector ? selector->name : llvm::dyn_cast<ast::Ident>(pointer->operand);
  return name && name->name == typeName;
}

class Writer {
 public:
  Writer(const SourceManager& sources, Diagnostics& diagnostics) : sources_(sources), diagnostics_(diagnostics) {}

  void addPackage(const load::Package& package, llvm::StringRef alias) {
    alias_ = alias;
    used_ = false;
    for (const load::File& file : package.files) {
      const ast::File* tree =
          load::isTestName(file.source->path) ? parse::parseFile(*file.source, arena_, diagnostics_) : nullptr;
      if (!tree) continue;
      for (const ast::Decl* decl : tree->decls) {
        const auto* function = llvm::dyn_cast<ast::FuncDecl>(decl);
        if (function && !function->receiver && function->body) addFunction(*function, *tree);
      }
    }
    imports_ += "import " + (used_ ? alias : "_").str() + " " + load::stringLiteral(package.typed.path) + "\n";
  }

  std::string text(llvm::StringRef importPath) const {
    std::string text = "package main\n\n" + kImports.str() + imports_;
    text += "\nfunc init() { testdeps.ImportPath = " + load::stringLiteral(importPath) + " }\n";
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

  void addFunction(const ast::FuncDecl& function, const ast::File& file) {
    llvm::StringRef name = function.name->name;
    if (name == "TestMain" && takesPointerTo(function, "M")) {
      testMain_ = refer(name);
      return;
    }
    for (auto [kind, list] : llvm::zip_equal(kKinds, lists_)) {
      if (!hasPrefix(name, kind.prefix)) continue;
      if (kind.parameter.empty()) {
        list += example(function, file);
      } else if (takesPointerTo(function, kind.parameter)) {
        list += "{" + load::stringLiteral(name) + ", " + refer(name) + "},\n";
      } else {
        std::string wanted = kind.parameter.lower() + " *testing." + kind.parameter.str();
        diagnostics_.error(function.name->range, diag::kWrongTestSignature, name, wanted);
      }
    }
  }

  // An example runs only if the last comment in its body says what it prints.
  std::string example(const ast::FuncDecl& function, const ast::File& file) {
    if (!function.type->params.empty() || !function.type->results.empty() || !function.typeParams.empty()) return "";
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
    for (SourceRange range : file.comments) {
      if (range.begin < body.begin || range.end > body.end) continue;
      llvm::StringRef gap = sources_.text({previousEnd, range.begin});
      if (!gap.trim().empty() || gap.count('\n') > 1) text.clear();
      previousEnd = range.end;
      llvm::StringRef comment = sources_.text(range);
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

std::string writeTestMain(const load::TestPackages& packages, llvm::StringRef importPath, const SourceManager& sources,
                          Diagnostics& diagnostics) {
  Writer writer(sources, diagnostics);
  if (packages.internal) writer.addPackage(*packages.internal, "internal");
  if (packages.external) writer.addPackage(*packages.external, "external");
  return writer.text(importPath);
}

}  // namespace mgo::tool
