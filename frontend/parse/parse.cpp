#include "frontend/parse/parse.h"

#include "frontend/lex/characters.h"
#include "frontend/parse/grammar.h"

namespace mgo::parse {

const ast::File* parseFile(const SourceFile& source, llvm::BumpPtrAllocator& arena, Diagnostics& diagnostics,
                           Mode mode) {
  lex::Reporter reporter(source, diagnostics);
  if (!lex::checkEncoding(source, reporter)) return nullptr;

  TokenStream tokens(source, reporter, mode);
  Builder build(source, arena, reporter);
  Parser(tokens, build).parse();
  return reporter.failed() ? nullptr : build.file(tokens.comments());
}

}  // namespace mgo::parse
