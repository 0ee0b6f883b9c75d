// Where the //go: directives of Go's compiler may stand. Most mean nothing to mgo, but a program that Go refuses is
// refused here too.
#include "frontend/check/analyzer.h"
#include "llvm/ADT/StringExtras.h"

namespace mgo::check {

namespace {

constexpr StringRef kOnFunctions[] = {"noescape",    "noinline",       "nosplit",        "norace",     "nocheckptr",
                                      "nointerface", "uintptrescapes", "registerparams", "wasmimport", "wasmexport"};
constexpr StringRef kRuntimeOnly[] = {"systemstack", "nowritebarrier", "nowritebarrierrec", "yeswritebarrierrec"};

// The only code that may use the directive, or empty if any may.
StringRef reservedFor(StringRef verb) {
  if (llvm::is_contained(kRuntimeOnly, verb)) return "runtime";
  if (verb.starts_with("cgo_") && verb != "cgo_import_dynamic") return "cgo-generated code";
  return verb == "uintptrkeepalive" ? "the standard library" : "";
}

bool startsLine(const SourceFile& source, SourceLoc loc) {
  return source.slice({source.base + source.lineStarts[source.line(loc) - 1], loc}).trim().empty();
}

}  // namespace

void Analyzer::checkDirectives(const ast::File& file) {
  llvm::DenseMap<const char*, const ast::FuncDecl*> owners;  // By where the directive's text is.
  auto adopt = [&](const ast::Decl* decl) {
    if (const auto* function = dyn_cast_if_present<ast::FuncDecl>(decl)) {
      for (StringRef directive : function->directives) owners[directive.data()] = function;
    }
  };
  llvm::for_each(file.decls, adopt);
  llvm::for_each(llvm::make_second_range(package()->replacements), adopt);

  for (SourceRange comment : file.comments) {
    StringRef word = llvm::getToken(file.source->slice(comment)).first;
    if (!word.starts_with("//go:")) continue;
    StringRef verb = word.split(':').second;
    const ast::FuncDecl* owner = owners.lookup(word.drop_front(2).data());
    if (!startsLine(*file.source, comment.begin) || (!owner && llvm::is_contained(kOnFunctions, verb)) ||
        (verb == "build" && comment.begin > file.packageName->range.begin)) {
      diagnostics_.error(comment, diag::kMisplacedDirective);
    } else if (StringRef place = reservedFor(verb); !place.empty()) {
      diagnostics_.error(comment, diag::kReservedDirective, word, place);
    } else if (verb == "noescape" && owner->body) {
      error(owner->name, diag::kNoEscapeWithBody);
    }
  }
}

}  // namespace mgo::check
