#include "tools/mgo/source_digests.h"

#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace mgo::tool {
namespace {

// Returns the file's comments, or none if it has a malformed token.
std::vector<SourceRange> readTokens(const SourceFile& source, const SourceManager& sources,
                                    llvm::function_ref<void(const lex::Token&)> visit) {
  Diagnostics mistakes(sources);
  lex::Reporter reporter(source, mistakes);
  if (!lex::checkEncoding(source, reporter)) return {};
  lex::Lexer lexer(source, reporter);
  for (lex::Token token = lexer.next(); !token.is(lex::TokenKind::kEnd); token = lexer.next()) visit(token);
  return mistakes.hasErrors() ? std::vector<SourceRange>() : lexer.comments();
}

// A directive has no space after its slashes. And nothing follows such a comment on its line, to be moved by it.
bool isProse(llvm::StringRef comment) {
  return comment.starts_with("// ") || comment.starts_with("//\t") || comment == "//";
}

}  // namespace

std::string withoutComments(const load::File& file, const SourceManager& sources) {
  const SourceFile& source = *file.source;
  if (file.assembly) return source.text;
  std::string code;
  SourceLoc next = source.base;
  for (SourceRange comment : readTokens(source, sources, [](const lex::Token&) {})) {
    if (!isProse(source.slice(comment))) continue;
    code.append(source.slice({next, comment.begin})).append("//");
    next = comment.end;
  }
  return code.append(source.text, next - source.base);
}

void addDeclarationsToKey(const load::Package& package, const SourceManager& sources, KeyBuilder& builder) {
  llvm::DenseMap<SourceLoc, SourceLoc> bodies;
  for (const types::Object* object : package.typed.objects) {
    const auto* function = llvm::dyn_cast<types::Func>(object);
    if (!function) continue;
    const ast::FuncDecl& declaration = *function->decl;
    builder.add(llvm::join(declaration.directives, "\n")).add(declaration.mentionsRecover);
    if (!function->typeParams.empty()) {
      SourceLoc start = declaration.range.begin;
      ShownPosition position = sources.position(start).file->shownPosition(start);
      builder.add(position.path).add(position.line).add(position.column).add(sources.text(declaration.range));
    } else if (declaration.body) {
      bodies[declaration.body->range.begin] = declaration.body->range.end;
    }
  }

  for (const load::File& file : package.files) {
    builder.add(file.source->path);
    if (file.assembly) continue;
    std::string tokens;
    SourceLoc bodyEnd = 0;
    auto add = [&](const lex::Token& token) {
      if (token.range.begin < bodyEnd) return;
      tokens.append(token.isNewline() ? ";" : file.source->slice(token.range)).push_back('\0');
      if (token.is(lex::TokenKind::kLeftBrace)) bodyEnd = bodies.lookup(token.range.begin);
    };
    for (SourceRange comment : readTokens(*file.source, sources, add)) {
      if (file.source->slice(comment).starts_with("//go:")) builder.add(file.source->slice(comment));
    }
    builder.add(tokens);
  }
}

}  // namespace mgo::tool
