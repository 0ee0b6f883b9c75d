#include "frontend/load/embed.h"

#include <fnmatch.h>

#include <set>

#include "frontend/load/source_files.h"
#include "frontend/parse/parse.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mgo::load {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringRef kDirective = "//go:embed";
// Written as escapes, so many bytes still fit in a source file.
constexpr size_t kMaxEmbeddedBytes = parse::kMaxFileBytes / 4 - (1 << 20);

// Patterns are separated by spaces, and may be quoted.
std::vector<llvm::StringRef> splitPatterns(llvm::StringRef text) {
  std::vector<llvm::StringRef> patterns;
  for (text = text.ltrim(); !text.empty(); text = text.ltrim()) {
    bool quoted = text.front() == '"' || text.front() == '`';
    auto [pattern, rest] = quoted ? text.drop_front().split(text.front()) : llvm::getToken(text);
    patterns.push_back(pattern);
    text = rest;
  }
  return patterns;
}

// Finds the files of one pattern. Symbolic links and other modules are passed over, so all are the package's own.
struct Matcher {
  const std::string& folder;
  bool hiddenToo;
  std::set<std::string> found;

  // `rest` is what remains of the pattern below `path`. Once that is used up, whole folders are taken.
  void visit(const std::string& path, llvm::StringRef rest) {
    auto [element, deeper] = rest.split('/');
    std::error_code error;
    for (fs::directory_iterator entry(joinPath(folder, path), error, /*follow_symlinks=*/false), end;
         !error && entry != end; entry.increment(error)) {
      std::string name = llvm::sys::path::filename(entry->path()).str();
      bool hidden = name.starts_with(".") || name.starts_with("_");
      if (element.empty() ? hidden && !hiddenToo : fnmatch(element.str().c_str(), name.c_str(), 0) != 0) continue;
      if (entry->type() == fs::file_type::regular_file && deeper.empty()) found.insert(joinPath(path, name));
      if (entry->type() == fs::file_type::directory_file && name != ".git" && !fs::exists(entry->path() + "/go.mod")) {
        visit(joinPath(path, name), deeper);
      }
    }
  }
};

class Rewriter {
 public:
  Rewriter(const SourceFile& source, const std::string& folder, Diagnostics& diagnostics)
      : source_(source), folder_(folder), diagnostics_(diagnostics) {}

  // Empty if there is nothing to change.
  std::string rewrite(const ast::File& file) {
    bool imported =
        llvm::any_of(file.imports, [](const ast::Import* import) { return import->path->bytes == "embed"; });
    llvm::ArrayRef<const ast::Decl*> following = file.decls;
    const ast::VarDecl* variable = nullptr;
    std::set<std::string> files;
    for (SourceRange comment : file.comments) {
      auto [word, patterns] = llvm::getToken(text(comment));
      if (word != kDirective) continue;
      following = following.drop_while([&](const ast::Decl* decl) { return decl->range.end <= comment.begin; });
      const auto* next = following.empty() ? nullptr : llvm::dyn_cast<ast::VarDecl>(following.front());
      if (!imported) {
        diagnostics_.error(comment, diag::kEmbedWithoutImport);
      } else if (!next || next->names.size() != 1 || !next->values.empty() || patterns.trim().empty()) {
        diagnostics_.error(comment, diag::kMisplacedEmbed);
      } else {
        if (variable && variable != next) initialize(*variable, std::exchange(files, {}));
        variable = next;
        for (llvm::StringRef pattern : splitPatterns(patterns)) files.merge(match(pattern));
      }
    }
    if (!variable) return "";
    initialize(*variable, files);
    return result_ + source_.text.substr(copied_) + constants_;
  }

 private:
  llvm::StringRef text(SourceRange range) const {
    return llvm::StringRef(source_.text).slice(range.begin - source_.base, range.end - source_.base);
  }

  std::set<std::string> match(llvm::StringRef pattern) {
    SourceRange where = rangeOf(pattern, source_);
    Matcher matcher{folder_, pattern.consume_front("all:"), {}};
    if (!pattern.empty() && !pattern.starts_with("/")) matcher.visit("", pattern);
    if (matcher.found.empty()) diagnostics_.error(where, diag::kEmbedMatchesNothing, pattern);
    return matcher.found;
  }

  void initialize(const ast::VarDecl& variable, const std::set<std::string>& files) {
    llvm::StringRef type = text(variable.type->range);
    bool fileSystem = type == "FS" || type.ends_with(".FS");
    if (!fileSystem && files.size() > 1) diagnostics_.error(variable.type->range, diag::kEmbedOfSeveralFiles, type);
    std::string arguments;
    for (auto [index, path] : llvm::enumerate(files)) {
      std::string constant = "_embedded_" + variable.names[0]->name.str() + "_" + std::to_string(index);
      constants_ += "\nconst " + constant + " = " + stringLiteral(read(path, variable.names[0]->range)) + "\n";
      arguments += (fileSystem ? stringLiteral(path) + ", " : "") + constant + ", ";
    }
    size_t end = variable.type->range.end - source_.base;
    result_ += source_.text.substr(copied_, end - copied_) + " = " + type.str();
    result_ += (fileSystem ? "{}.Embedding(" : "(") + arguments + ")";
    copied_ = end;
  }

  std::string read(const std::string& path, SourceRange where) {
    auto buffer =
        llvm::MemoryBuffer::getFile(joinPath(folder_, path), /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!buffer) {
      diagnostics_.error(where, diag::kCannotRead, path, buffer.getError().message());
    } else if (bytes_ += (*buffer)->getBufferSize(); bytes_ > kMaxEmbeddedBytes) {
      diagnostics_.error(where, diag::kEmbedTooLarge, kMaxEmbeddedBytes >> 20);
    } else {
      return (*buffer)->getBuffer().str();
    }
    return "";
  }

  const SourceFile& source_;
  const std::string& folder_;
  Diagnostics& diagnostics_;
  std::string result_;
  size_t copied_ = 0;  // How much of the source is in result_.
  std::string constants_;
  size_t bytes_ = 0;
};

}  // namespace

const SourceFile& embedFiles(const SourceFile& source, const std::string& folder, SourceManager& sources,
                             Diagnostics& diagnostics) {
  if (!llvm::StringRef(source.text).contains(kDirective)) return source;
  size_t errorsBefore = diagnostics.errorCount();
  llvm::BumpPtrAllocator arena;
  const ast::File* file = parse::parseFile(source, arena, diagnostics);
  std::string text = file ? Rewriter(source, folder, diagnostics).rewrite(*file) : "";
  return text.empty() || diagnostics.errorCount() != errorsBefore ? source : sources.add(source.path, std::move(text));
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
