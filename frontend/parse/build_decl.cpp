#include <algorithm>

#include "frontend/parse/builder.h"
#include "frontend/parse/token_stream.h"

namespace mgo::parse {

using namespace ast;

namespace {

bool hasTypeParameters(const Field* receiver) {
  const Expr* type = unparen(receiver->type);
  if (const auto* pointer = llvm::dyn_cast<StarExpr>(type)) type = unparen(pointer->operand);
  return llvm::isa<IndexExpr>(type);
}

}  // namespace

void Builder::beginImports(SourceRange keyword) {
  if (decls_.size > 0) reporter_.error(keyword, diag::kLateImport);
}

void Builder::import(SourceRange range, const Ident* name, const BasicLit* path) {
  imports_ = append(imports_, node<Import>(range, name, path));
}

// Numbers the lines, and lets each one that has only names repeat the one before.
Chain<Decl> Builder::constGroup(Chain<Decl> specs) {
  Chain<Decl> group;
  const ConstDecl* previous = nullptr;
  for (const Decl* decl : list(specs)) {
    const auto* spec = llvm::cast<ConstDecl>(decl);
    bool repeated = previous && !previous->values.empty() && !spec->type && spec->values.empty();
    const ConstDecl* model = repeated ? previous : spec;
    auto iota = static_cast<uint32_t>(group.size);
    previous = node<ConstDecl>(spec->range, spec->names, model->type, model->values, iota, repeated);
    group = append(group, previous);
  }
  return group;
}

void Builder::declare(Chain<Decl> decls) {
  for (const Decl* decl : list(decls)) decls_ = append(decls_, decl);
}

const FuncDecl* Builder::function(SourceRange range, const Field* receiver, const Ident* name, List<Field> typeParams,
                                  const FuncType* type) {
  functionIsGeneric_ = !typeParams.empty() || (receiver && hasTypeParameters(receiver));
  return node<FuncDecl>(range, receiver, name, typeParams, type);
}

const FuncDecl* Builder::method(SourceRange range, SourceRange receiverRange, List<Field> receivers, const Ident* name,
                                List<Field> typeParams, const FuncType* type) {
  if (receivers.empty()) {
    reporter_.error(receiverRange, diag::kNoReceiver);
  } else if (receivers.size() > 1 || receivers[0]->names.size() > 1) {
    reporter_.error(receiverRange, diag::kSeveralReceivers);
  }
  if (!typeParams.empty()) reporter_.error(typeParams[0]->range, diag::kMethodTypeParameters);
  return function(range, receivers.empty() ? nullptr : receivers[0], name, {}, type);
}

void Builder::declareFunction(SourceRange range, const FuncDecl* head, const BlockStmt* body,
                              const TokenStream& tokens) {
  decls_ = append(decls_, node<FuncDecl>(range, head->receiver, head->name, head->typeParams, head->type, body,
                                         directivesAbove(range.begin, tokens.comments()),
                                         body && tokens.sawRecoverSince(body->range.begin)));
}

// Looks at the comments that have only space and other comments between them and `loc`.
llvm::ArrayRef<llvm::StringRef> Builder::directivesAbove(SourceLoc loc, llvm::ArrayRef<SourceRange> comments) {
  llvm::SmallVector<llvm::StringRef> directives;
  const SourceRange* after = std::ranges::lower_bound(comments, loc, {}, &SourceRange::begin);
  for (SourceRange comment : llvm::reverse(llvm::ArrayRef(comments.begin(), after))) {
    if (!source_.slice({comment.end, loc}).trim().empty()) break;
    llvm::StringRef text = source_.slice(comment);
    if (text.starts_with("//go:") || text.starts_with("//mgo:")) directives.push_back(text.drop_front(2).rtrim());
    loc = comment.begin;
  }
  std::ranges::reverse(directives);
  return llvm::ArrayRef(directives).copy(arena_);
}

const File* Builder::file(llvm::ArrayRef<SourceRange> comments) {
  return new (arena_) File{&source_, packageName_, list(imports_), list(decls_), comments.copy(arena_)};
}

}  // namespace mgo::parse
