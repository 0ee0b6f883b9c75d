#include "tools/repl/names.h"

#include <set>

#include "frontend/lex/token.h"
#include "frontend/types/printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace mgo::repl {

using llvm::dyn_cast;
using llvm::StringRef;

namespace {

bool isNamePart(char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); }

// The operand at the end of the text, with its selectors, indices and calls.
StringRef lastOperand(StringRef text) {
  size_t start = text.size();
  for (int depth = 0; start > 0; --start) {
    char c = text[start - 1];
    depth += StringRef(")]}").contains(c);
    if (depth == 0 && !isNamePart(c) && c != '.') break;
    depth -= StringRef("([{").contains(c);
  }
  return text.substr(start);
}

std::set<std::string> exportsOf(const types::Package& package) {
  std::set<std::string> names;
  for (StringRef name : llvm::make_first_range(package.scope)) {
    if (types::isExported(name)) names.emplace(name);
  }
  return names;
}

std::set<std::string> membersOf(Session& session, StringRef operand) {
  const types::Object* object = llvm::all_of(operand, isNamePart) ? session.find(operand) : nullptr;
  if (const auto* name = llvm::dyn_cast_if_present<types::PackageName>(object)) return exportsOf(*name->imported);
  std::set<std::string> names;
  const types::Type* type = object ? object->type : session.typeOf({operand.str()}, /*quietly=*/true);
  if (!type) return names;
  for (const types::Member& member : session.build().checker().types().members(type)) {
    if (!member.package || member.package == &session.package()) names.emplace(member.name);
  }
  return names;
}

std::set<std::string> namesInScope(Session& session) {
  std::set<std::string> names;
  for (const auto* scope : {&session.package().scope, &session.build().checker().universe()}) {
    for (StringRef name : llvm::make_first_range(*scope)) {
      if (!name.starts_with("_mgo")) names.emplace(name);
    }
  }
  for (const std::string& path : session.build().modules().library().publicPackages())
    names.emplace(llvm::sys::path::filename(path));
  for (lex::Token token{lex::TokenKind::kBreak, {}}; token.isKeyword();
       token.kind = static_cast<lex::TokenKind>(static_cast<int>(token.kind) + 1))
    names.emplace(lex::spelling(token.kind));
  return names;
}

// The comment that ends on the line above, without its slashes and directives.
std::string commentAbove(Position position) {
  StringRef above = StringRef(position.file->text).take_front(position.file->lineStarts[position.line - 1]);
  if (above.consume_back("*/\n")) return above.rsplit("/*").second.ltrim('\n').str();
  std::string comment;
  while (--position.line > 0) {
    StringRef line = position.lineText().ltrim();
    if (!line.consume_front("//")) break;
    if (line.empty() || line.consume_front(" ") || line.starts_with("\t")) comment.insert(0, line.str() + "\n");
  }
  return comment;
}

std::string describePackage(const types::Package& package, const SourceManager& sources) {
  std::string comment;
  for (const ast::File* file : package.files) {
    if (comment.empty()) comment = commentAbove(sources.position(file->packageName->range.begin));
  }
  return "package " + package.name + " // import \"" + package.path + "\"\n\n" + comment + "\n" +
         llvm::join(exportsOf(package), " ") + "\n";
}

std::string describeObject(const types::Object& object, Session& session) {
  const SourceManager& sources = session.build().sources();
  if (const auto* name = dyn_cast<types::PackageName>(&object)) return describePackage(*name->imported, sources);
  Position position = sources.position(object.range.begin);
  if (!position.file) return object.name.str() + " is built into the language\n";
  std::string text;
  if (const auto* function = dyn_cast<types::Func>(&object)) {
    const ast::FuncDecl& decl = *function->decl;
    text = sources.text({decl.range.begin, decl.body ? decl.body->range.begin : decl.range.end}).rtrim().str() + "\n";
  } else if (llvm::isa<types::Var>(object)) {
    text = "var " + object.name.str() + " " + types::toString(object.type, {object.package}) + "\n";
  } else {
    for (Position next = position; text.empty() || !isComplete(text); ++next.line) text += next.lineText().str() + "\n";
  }
  std::string comment = commentAbove(position);
  return comment.empty() ? text : text + "\n" + comment;
}

}  // namespace

Completions complete(Session& session, StringRef text) {
  StringRef operand = lastOperand(text);
  StringRef start = operand.substr(operand.rfind('.') + 1);
  Completions found{start.size(), {}};
  StringRef base = operand.drop_back(start.size());
  for (const std::string& name : base.consume_back(".") ? membersOf(session, base) : namesInScope(session)) {
    if (name.starts_with(start)) found.names.push_back(name);
  }
  return found;
}

std::string documentation(Session& session, StringRef name) {
  auto [first, rest] = name.split('.');
  const types::Object* object = session.find(first);
  if (!object) object = session.build().checker().universe().lookup(first);
  while (object && !rest.empty()) {
    std::tie(first, rest) = rest.split('.');
    if (const auto* package = dyn_cast<types::PackageName>(object)) {
      object = package->imported->lookup(first);
      continue;
    }
    if (!object->type) return "";
    std::optional<types::Member> member =
        session.build().checker().types().lookup(object->type, first, &session.package());
    if (member && !member->method && rest.empty())
      return first.str() + " " + types::toString(member->type, {&session.package()}) + "\n";
    object = member ? member->method : nullptr;
  }
  return object ? describeObject(*object, session) : "";
}

}  // namespace mgo::repl
