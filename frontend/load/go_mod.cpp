#include "frontend/load/go_mod.h"

#include "frontend/load/go_version.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"

namespace mgo::load {
namespace {

using Words = llvm::ArrayRef<llvm::StringRef>;

// These matter only to the commands that fetch and publish modules.
constexpr llvm::StringRef kIgnoredDirectives[] = {"exclude", "retract", "toolchain", "tool", "godebug"};

bool isQuote(char c) { return c == '"' || c == '`'; }

std::string unquote(llvm::StringRef word) {
  return (isQuote(word.front()) ? word.drop_front().drop_back() : word).str();
}

bool isFolder(llvm::StringRef path) {
  return path == "." || path == ".." || path.starts_with("./") || path.starts_with("../") || path.starts_with("/");
}

bool isVersion(llvm::StringRef version) { return version.starts_with("v") && isValidImportPath(version); }

class Reader {
 public:
  Reader(const SourceFile& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

  GoMod read() {
    size_t errorsBefore = diagnostics_.errorCount();
    llvm::StringRef block;  // The directive whose parenthesis is open.
    for (llvm::StringRef line : llvm::split(source_.text, '\n')) {
      std::vector<llvm::StringRef> words = splitWords(line);
      if (words.empty()) continue;
      if (!block.empty() && words[0] == ")") {
        block = {};
      } else if (!block.empty()) {
        directive(block, words, line);
      } else if (words.size() > 1 && words[1] == "(") {
        if (words.back() != ")") block = words[0];
      } else {
        directive(words[0], Words(words).drop_front(), line);
      }
    }
    if (!block.empty()) diagnostics_.error(at(block), diag::kGoModUnclosed, ")");
    if (result_.path.empty() && diagnostics_.errorCount() == errorsBefore) {
      diagnostics_.error({source_.base, source_.base}, diag::kGoModNoModule);
    }
    return result_;
  }

 private:
  SourceRange at(llvm::StringRef piece) const { return rangeOf(piece.trim(), source_); }

  std::vector<llvm::StringRef> splitWords(llvm::StringRef line) {
    std::vector<llvm::StringRef> words;
    for (line = line.ltrim(); !line.empty() && !line.starts_with("//"); line = line.ltrim()) {
      size_t length = 1;
      if (isQuote(line.front())) {
        length = line.find(line.front(), 1) + 1;
        if (length == 0) {
          diagnostics_.error(at(line), diag::kGoModUnclosed, "quote");
          return {};
        }
      } else if (line.front() != '(' && line.front() != ')') {
        length = line.substr(0, line.find_first_of(" \t\r()")).split("//").first.size();
      }
      words.push_back(line.take_front(length));
      line = line.drop_front(length);
    }
    return words;
  }

  void directive(llvm::StringRef name, Words words, llvm::StringRef line) {
    auto usage = [&](llvm::StringRef form) { diagnostics_.error(at(line), diag::kGoModUsage, form); };
    if (name == "module") {
      if (words.size() != 1) return usage("module example.com/name");
      result_.path = modulePath(words[0]);
    } else if (name == "go") {
      std::optional<int> minor = words.size() == 1 ? parseGoMinor(words[0]) : std::nullopt;
      if (!minor) return usage("go 1.26");
      if (*minor > kGoMinor) diagnostics_.error(at(words[0]), diag::kGoModTooNew, words[0], kGoMinor);
      result_.goMinor = *minor;
    } else if (name == "require") {
      if (words.size() != 2 || !isVersion(unquote(words[1]))) return usage("require example.com/name v1.2.3");
      result_.requirements.push_back({modulePath(words[0]), unquote(words[1])});
    } else if (name == "ignore") {
      if (words.size() != 1) return usage("ignore ./folder");
      result_.ignored.push_back(unquote(words[0]));
    } else if (name == "replace") {
      if (!replace(words)) usage("replace example.com/name [v1.2.3] => ./folder, or => example.com/other v1.4.5");
    } else if (!llvm::is_contained(kIgnoredDirectives, name)) {
      diagnostics_.error(at(name), diag::kGoModUnknownDirective, name);
    }
  }

  bool replace(Words words) {
    Words from = words.take_until([](llvm::StringRef word) { return word == "=>"; });
    Words to = words.drop_front(std::min(from.size() + 1, words.size()));
    if (from.empty() || from.size() > 2 || to.empty()) return false;
    bool local = isFolder(unquote(to[0]));
    if (to.size() != (local ? 1 : 2) || (!local && !isVersion(unquote(to[1])))) return false;
    result_.replacements.push_back({{modulePath(from[0]), from.size() == 2 ? unquote(from[1]) : ""},
                                    {local ? unquote(to[0]) : modulePath(to[0]), local ? "" : unquote(to[1])}});
    return true;
  }

  std::string modulePath(llvm::StringRef word) {
    std::string path = unquote(word);
    if (!isValidImportPath(path)) diagnostics_.error(at(word), diag::kGoModBadPath, word);
    return path;
  }

  const SourceFile& source_;
  Diagnostics& diagnostics_;
  GoMod result_;
};

}  // namespace

GoMod parseGoMod(const SourceFile& source, Diagnostics& diagnostics) {
  if (source.text.find('\0') == std::string::npos) return Reader(source, diagnostics).read();
  diagnostics.error({source.base, source.base}, diag::kGoModEncoding);
  return {};
}

bool isValidImportPath(llvm::StringRef path) {
  auto allowed = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("-._~+").contains(c); };
  return llvm::all_of(llvm::split(path, '/'), [&](llvm::StringRef element) {
    return !element.empty() && !element.ends_with(".") && llvm::all_of(element, allowed);
  });
}

bool isOlderVersion(llvm::StringRef a, llvm::StringRef b) {
  auto [releaseA, previewA] = a.split('+').first.split('-');
  auto [releaseB, previewB] = b.split('+').first.split('-');
  if (int order = releaseA.compare_numeric(releaseB)) return order < 0;
  if (previewA.empty() || previewB.empty()) return !previewA.empty();
  return previewA.compare_numeric(previewB) < 0;
}

}  // namespace mgo::load
