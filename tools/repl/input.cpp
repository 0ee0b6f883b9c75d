#include "tools/repl/input.h"

#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mgo::repl {
namespace {

using lex::Token;
using enum lex::TokenKind;

// The tokens outside all brackets, with the outermost brackets. Their ranges are offsets in the text.
struct Outline {
  std::vector<Token> tokens;
  bool open = false;    // More lines could finish it.
  bool broken = false;  // They could not.
};

Outline outlineOf(llvm::StringRef text) {
  SourceManager sources;
  Diagnostics diagnostics(sources);
  const SourceFile& source = sources.add("", " " + text.str());  // The blank keeps a byte-order mark in its place.
  lex::Reporter reporter(source, diagnostics);
  Outline outline;
  outline.broken = !lex::checkEncoding(source, reporter);
  lex::Lexer lexer(source, reporter);
  int depth = 0;
  while (!outline.broken) {
    Token token = lexer.next();
    if (token.is(kEnd)) break;
    if (token.is(kUnterminated)) (source.slice(token.range).starts_with("`") ? outline.open : outline.broken) = true;
    depth -= token.isCloser();
    outline.broken |= depth < 0;
    SourceLoc start = source.base + 1;
    if (depth == 0) outline.tokens.push_back({token.kind, {token.range.begin - start, token.range.end - start}});
    depth += token.isOpener();
  }
  auto isOpenComment = [](const Diagnostic& item) { return item.error.text == diag::format(diag::kOpenComment); };
  outline.open |= depth > 0 || llvm::any_of(diagnostics.errors(), isOpenComment) ||
                  (!outline.tokens.empty() && !outline.tokens.back().is(kSemicolon));
  return outline;
}

// A function literal can start a statement, but has no name before its parameters.
bool declaresFunction(llvm::ArrayRef<Token> tokens) {
  auto startsWith = [&](std::initializer_list<lex::TokenKind> kinds) {
    return llvm::equal(llvm::map_range(tokens.take_front(kinds.size()), std::mem_fn(&Token::kind)), kinds);
  };
  return startsWith({kFunc, kName}) || startsWith({kFunc, kLeftParen, kRightParen, kName, kLeftParen});
}

}  // namespace

bool isComplete(llvm::StringRef text) {
  Outline outline = outlineOf(text);
  return outline.broken || !outline.open;
}

std::string Part::asFile(llvm::StringRef prologue, bool continues) const {
  std::string start = "package main";
  if (llvm::StringRef(input.text).contains("//go:embed")) start += "; import _ \"embed\"";  // Imports are another part.
  std::string line = llvm::formatv("\n//line {0}:{1}:1\n", input.path, input.line);
  std::string text = line + input.text;
  std::string end = continues ? line + "_mgoContinue() }" : "\n}";
  if (kind == Kind::kStatements) return start + "; func init() { " + prologue.str() + text + end;
  return start + text + (continues && kind == Kind::kDeclarations ? "\nfunc init() {" + end : "");
}

std::vector<Part> split(const Input& input) {
  using Kind = Part::Kind;
  Outline outline = outlineOf(input.text);
  std::vector<llvm::ArrayRef<Token>> items;
  for (llvm::ArrayRef<Token> rest = outline.tokens; !rest.empty(); rest = rest.drop_front(items.back().size()))
    items.push_back(rest.take_front(rest.take_until([](Token token) { return token.is(kSemicolon); }).size() + 1));
  auto isDeclaration = [](llvm::ArrayRef<Token> item) { return item[0].is(kType, kConst) || declaresFunction(item); };
  // In a statement a variable may be made from an older one of the same name. In a file it may come before what it
  // needs.
  bool isFile =
      llvm::any_of(items, [&](auto item) { return isDeclaration(item) || item[0].is(kPackage); }) &&
      llvm::all_of(items, [&](auto item) { return isDeclaration(item) || item[0].is(kPackage, kImport, kVar); });

  std::vector<Part> parts;
  size_t start = 0;
  auto addUpTo = [&](size_t end, Kind kind) {
    if (parts.empty() || parts.back().kind != kind) {
      parts.push_back({kind, {input.text.substr(0, start), input.path, input.line}});
      std::ranges::replace_if(parts.back().input.text, [](char c) { return c != '\n' && c != '\t'; }, ' ');
    }
    parts.back().input.text += input.text.substr(start, end - start);
    start = end;
  };
  for (llvm::ArrayRef<Token> item : items) {
    size_t end = item.end() == std::to_address(outline.tokens.end()) ? input.text.size() : item.back().range.end;
    if (start == 0 && item[0].is(kPackage)) {
      start = item.back().range.end;
    } else if (item[0].is(kImport)) {
      addUpTo(end, Kind::kImports);
    } else {
      addUpTo(end, isFile || isDeclaration(item) ? Kind::kDeclarations : Kind::kStatements);
    }
  }
  if (items.empty() && (outline.broken || outline.open)) addUpTo(input.text.size(), Kind::kDeclarations);
  return parts;
}

}  // namespace mgo::repl
