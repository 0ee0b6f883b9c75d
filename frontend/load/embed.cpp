#include "frontend/load/embed.h"

#include "frontend/parse/parse.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mgo::load {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringRef kDirective = "//go:embed";
constexpr llvm::StringRef kQuestionFile = "mgo-question.go";
constexpr llvm::StringRef kWildcards = "*?[]\\";

// Patterns are separated by spaces, and may be quoted. The quotes are kept.
std::vector<llvm::StringRef> splitPatterns(llvm::StringRef text) {
  std::vector<llvm::StringRef> patterns;
  while (!(text = text.ltrim()).empty()) {
    bool quoted = text.front() == '"' || text.front() == '`';
    size_t size = 1;
    while (size < text.size() && !(quoted ? text[size] == text.front() : llvm::isSpace(text[size])))
      size += text.front() == '"' && text[size] == '\\' ? 2 : 1;
    patterns.push_back(text.take_front(size + quoted));
    text = text.substr(size + quoted);
  }
  return patterns;
}

// Lists at least every entry that can bear on what a pattern matches: those that start and end as it does.
void describeMatches(const std::string& folder, llvm::StringRef pattern, std::vector<std::string>& entries) {
  auto [element, deeper] = pattern.split('/');
  llvm::StringRef start = element.substr(0, element.find_first_of(kWildcards));
  llvm::StringRef finish = element.substr(element.find_last_of(kWildcards) + 1);
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end; !error && entry != end;
       entry.increment(error)) {
    llvm::StringRef name = llvm::sys::path::filename(entry->path());
    if (name != "go.mod" && !(name.starts_with(start) && name.ends_with(finish))) continue;
    fs::file_type type = fs::get_file_type(entry->path(), /*Follow=*/false);
    entries.push_back(entry->path() + ":" + std::to_string(static_cast<int>(type)));
    if (type == fs::file_type::directory_file) describeMatches(entry->path(), deeper, entries);
  }
}

// The go command lists a package's files and not a pattern's, so it is shown a package that has only this pattern.
llvm::Expected<std::vector<std::string>> match(llvm::StringRef written, const std::string& folder,
                                               const GoCommand& go) {
  auto isPlain = [](char c) { return llvm::isAlnum(c) || c == '.' || c == '_' || c == '-'; };
  if (llvm::isAlnum(written.front()) && llvm::all_of(written, isPlain) &&
      fs::get_file_type(joinPath(folder, written), /*Follow=*/false) == fs::file_type::regular_file)
    return std::vector{written.str()};

  llvm::StringRef pattern = written.trim("\"`");
  pattern.consume_front("all:");
  std::vector<std::string> entries;
  describeMatches(folder, pattern.contains('\\') ? "" : pattern, entries);
  llvm::sort(entries);
  std::string text = ("package p\nimport _ \"embed\"\n" + kDirective + " " + written + "\nvar v string\n").str();
  auto answer = go.ask({.arguments = {"list", "-e", "-find", "-json=EmbedFiles,Error", kQuestionFile.str()},
                        .folder = folder,
                        .pretended = {{joinPath(folder, kQuestionFile), text}},
                        .dependsOn = llvm::join(entries, "\n")});
  if (!answer) return answer.takeError();
  if (llvm::StringRef error = errorOf(answer->front()); !error.empty()) return llvm::createStringError(error);
  std::vector<std::string> files;
  for (const llvm::json::Value& file : listOf(answer->front(), "EmbedFiles")) {
    if (file != kQuestionFile) files.emplace_back(file.getAsString().value_or(""));
  }
  if (files.empty()) return llvm::createStringError(diag::format(diag::kEmbedMatchesNothing, written));
  return files;
}

void addMatches(llvm::StringRef pattern, SourceRange where, const std::string& folder, const GoCommand& go,
                types::EmbeddedFiles& files, Diagnostics& diagnostics) {
  llvm::Expected<std::vector<std::string>> paths = match(pattern, folder, go);
  if (!paths) {
    diagnostics.error(where, diag::kFromGoCommand, llvm::toString(paths.takeError()));
    return;
  }
  for (const std::string& path : *paths) {
    auto file = llvm::MemoryBuffer::getFile(joinPath(folder, path), /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (file) {
      files[path] = std::move(*file);
    } else {
      diagnostics.error(where, diag::kCannotRead, path, file.getError().message());
    }
  }
}

}  // namespace

void findEmbedded(const SourceFile& source, const std::string& folder, const GoCommand& go, types::Package& package,
                  Diagnostics& diagnostics) {
  if (!llvm::StringRef(source.text).contains(kDirective)) return;
  llvm::BumpPtrAllocator arena;
  const ast::File* file = parse::parseFile(source, arena, diagnostics);
  if (!file) return;
  bool imported = llvm::any_of(file->imports, [](const ast::Import* import) { return import->path->bytes == "embed"; });
  llvm::ArrayRef<const ast::Decl*> following = file->decls;
  for (SourceRange comment : file->comments) {
    auto [word, patterns] = llvm::getToken(source.slice(comment));
    if (word != kDirective) continue;
    following = following.drop_while([&](const ast::Decl* decl) { return decl->range.end <= comment.begin; });
    const auto* next = following.empty() ? nullptr : llvm::dyn_cast<ast::VarDecl>(following.front());
    if (!imported) {
      diagnostics.error(comment, diag::kEmbedWithoutImport);
    } else if (!next || next->names.size() != 1 || !next->values.empty() || patterns.trim().empty()) {
      diagnostics.error(comment, diag::kMisplacedEmbed);
    } else {
      types::EmbeddedFiles& files = package.embedded[next->names[0]->range.begin];
      for (llvm::StringRef pattern : splitPatterns(patterns))
        addMatches(pattern, rangeOf(pattern, source), folder, go, files, diagnostics);
    }
  }
}

std::string stringLiteral(llvm::StringRef bytes) {
  std::string literal = "\"";
  for (unsigned char c : bytes) {
    if (llvm::isPrint(static_cast<char>(c)) && c != '"' && c != '\\') {
      literal += static_cast<char>(c);
    } else {
      literal += {'\\', 'x', llvm::hexdigit(c >> 4), llvm::hexdigit(c & 15)};
    }
  }
  return literal + "\"";
}

}  // namespace mgo::load
