#include "tools/repl/session.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "codegen/lower/unit/names.h"
#include "frontend/load/embed.h"
#include "frontend/load/init_order.h"
#include "frontend/load/source_files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/repl/imports.h"

namespace mgo::repl {

using llvm::cast;
using llvm::dyn_cast;
using llvm::StringRef;

namespace {

std::string initializerOf(const types::Package& package) {
  return codegen::Names::linkable(codegen::Names::prefixOf(&package) + "init");
}

// The linker needs the host's symbols, whatever GOFLAGS says.
tool::BuildOptions keepingSymbols(tool::BuildOptions options) {
  options.strip = tool::Strip::kDebugInfo;
  return options;
}

}  // namespace

ast::List<ast::Stmt> statementsOf(const ast::File& file, const types::Package& package) {
  return package.isStatements ? cast<ast::FuncDecl>(file.decls[0])->body->body : ast::List<ast::Stmt>();
}

Session::Session(const tool::BuildOptions& options, bool atPrompt, llvm::ArrayRef<std::string> arguments)
    : options_(options.codegen),
      atPrompt_(atPrompt),
      build_({"runtime"}, keepingSymbols(options)),
      host_(buildHost(atPrompt), arguments) {
  if (!build_.prepareToEmit(*hostMain_)) tool::exitNow(tool::kExitFailure);
  main_.place = hostMain_->place;
  main_.imports = hostMain_->imports;
  main_.typed.name = main_.typed.path = "main";
  running_.insert_range(load::dependenciesInOrder(main_));
  initialized_ = running_;
  for (auto [name, object] : hostMain_->typed.imports[0]->scope) {
    if (types::isExported(name)) main_.typed.scope[StringRef("_mgo" + name.str()).copy(arena_)] = object;
  }
}

std::string Session::emitInspected(const codegen::Options& options) {
  return showValues(*main_.typed.files.front()) ? emit(options) : "";
}

std::string Session::buildHost(bool atPrompt) {
  std::string text =
      llvm::formatv("package main\nimport \"internal/repl\"\nfunc main() {{ repl.Serve({0}) }\n", atPrompt);
  hostMain_ = build_.loader().loadGenerated(build_.modules().placeOfFiles(load::absolutePath(".")), "_host.mg", text);
  if (build_.reportErrors()) tool::exitNow(tool::kExitFailure);
  build_.addProgram(*hostMain_, "command-line-arguments", hostMain_);
  if (!build_.compile()) tool::exitNow(tool::kExitFailure);
  return build_.link(*hostMain_, "repl", hostLinkerScript());
}

bool Session::reportErrors(bool quietly) {
  bool any = quietly ? build_.diagnostics().hasErrors() : build_.reportErrors();
  build_.diagnostics().clear();
  return any;
}

// ---- Imports

load::Package* Session::findPackage(const ast::Import& import) {
  StringRef path = import.path->bytes;
  SourceRange where = import.path->range;
  Diagnostics& diagnostics = build_.diagnostics();
  if (!load::isValidImportPath(path)) diagnostics.error(where, diag::kInvalidImportPath, path);
  if (path == "C") diagnostics.error(where, diag::kCgo);
  std::optional<load::Place> place = diagnostics.hasErrors() ? std::nullopt : build_.modules().findImport(path, where);
  if (place && !build_.modules().mayImport(main_.place, *place)) diagnostics.error(where, diag::kInternalImport, path);
  load::Package* package = place && !diagnostics.hasErrors() ? build_.loader().load({*place, {}}) : nullptr;
  if (package && package->typed.path == "main") diagnostics.error(where, diag::kImportOfProgram, path);
  return diagnostics.hasErrors() ? nullptr : package;
}

// A build is of no use once it has loaded a package with a mistake. So a copy of this process goes first, and fills the
// cache. That also lets Ctrl-C stop a long compilation, and lets the user mend the package and try again.
bool Session::importInChild(const ast::Import& import) {
  llvm::outs().flush();
  pid_t child = fork();
  if (child == 0) {
    signal(SIGINT, SIG_DFL);
    bool found = findPackage(import) != nullptr;
    tool::exitNow(build_.compile() && found ? 0 : tool::kExitFailure);
  }
  int status = 0;
  return child > 0 && llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) == child && status == 0;
}

const types::Package* Session::import(const ast::Import& import) {
  StringRef path = import.path->bytes;
  if (path == "unsafe") return build_.checker().unsafePackage();
  bool known = llvm::any_of(running_, [&](const load::Package* other) { return other->place.importPath == path; });
  load::Package* package = known || importInChild(import) ? findPackage(import) : nullptr;
  if (!package) return nullptr;
  if (!known) {
    if (!build_.prepareToEmit(*hostMain_)) tool::exitNow(tool::kExitFailure);  // Its files have just changed.
    main_.imports.push_back(package);
    for (const load::Package* next : load::dependenciesInOrder(main_)) {
      if (running_.insert(next).second) host_.add(tool::readFile(build_.codeOf(*next)));
    }
  }
  return initialize(*package) ? &package->typed : nullptr;
}

// If an initialiser panics or is interrupted, it and those after it are left for the next import that needs them.
bool Session::initialize(const load::Package& package) {
  std::vector<const load::Package*> order = load::dependenciesInOrder(package);
  order.push_back(&package);
  for (const load::Package* next : order) {
    if (initialized_.contains(next)) continue;
    std::optional<uint64_t> function = host_.link(initializerOf(next->typed));
    if (!function || !host_.call(*function)) return false;
    initialized_.insert(next);
  }
  return true;
}

// An import needs no code of its own.
bool Session::importPath(const std::string& path) {
  return check({Part::Kind::kImports, {"import \"" + path + "\""}}) != nullptr;
}

const types::Object* Session::find(StringRef name) {
  if (const types::Object* object = main_.typed.lookup(name)) return object;
  std::string path = build_.modules().library().importPathOf(name);
  if (!path.empty() && !importPath(path)) reportErrors();
  return main_.typed.lookup(name);
}

// ---- Checking

// Makes the file the package's next input.
const ast::File* Session::parse(const SourceFile& source) {
  const ast::File* file = parse::parseFile(source, arena_, build_.diagnostics());
  if (!file) return nullptr;
  for (const ast::Import* line : file->imports) {
    const types::Package* imported = import(*line);
    if (!imported) return nullptr;
    main_.typed.resolvedImports[line] = imported;
    if (!llvm::is_contained(main_.typed.imports, imported)) main_.typed.imports.push_back(imported);
  }
  main_.typed.files = {file};
  return file;
}

// Returns null if it fails, perhaps with errors still to be reported.
const ast::File* Session::check(const Part& part, StringRef prologue, bool continues) {
  const SourceFile& source = build_.sources().add(part.input.path, part.asFile(prologue, continues));
  std::string folder = llvm::sys::path::parent_path(load::absolutePath(part.input.path)).str();
  load::findEmbedded(source, folder, build_.modules().go(), main_.typed, build_.diagnostics());
  if (build_.diagnostics().hasErrors()) return nullptr;
  for (;;) {
    const ast::File* file = parse(source);
    if (!file) return nullptr;
    main_.typed.isStatements = part.kind == Part::Kind::kStatements;
    build_.checker().checkInput(main_.typed);
    if (!build_.diagnostics().hasErrors()) return file;
    build_.checker().undoInput(main_.typed);
    std::vector<std::string> missing = missingImports(build_);
    if (missing.empty()) return nullptr;
    build_.diagnostics().clear();
    if (!llvm::all_of(missing, [&](const std::string& path) { return importPath(path); })) return nullptr;
  }
}

bool Session::isShown(const ast::Expr* expr) {
  const check::Info& info = build_.checker().info();
  if (info.types.lookup(expr).mode == check::Mode::kNoValue) return false;
  const auto* call = dyn_cast<ast::CallExpr>(ast::unparen(expr));
  const auto* unary = dyn_cast<ast::UnaryExpr>(ast::unparen(expr));
  if (unary && unary->op == ast::Op::kReceive) return atPrompt_;
  // That leaves conversions and built-in functions such as len, which do nothing but give a value.
  if (!call || info.types.lookup(call->callee).mode == check::Mode::kType) return true;
  const auto* selector = dyn_cast<ast::SelectorExpr>(ast::unparen(call->callee));
  const types::Object* callee =
      info.uses.lookup(selector ? selector->name : dyn_cast<ast::Ident>(ast::unparen(call->callee)));
  if (llvm::isa_and_nonnull<types::Builtin>(callee))
    return atPrompt_ || (callee->name != "copy" && callee->name != "recover");
  bool prints = callee && callee->package->path == "fmt" &&
                (callee->name.starts_with("Print") || callee->name.starts_with("Fprint"));
  return atPrompt_ && !prints;
}

// Only the checker can tell which statements have a value. If any do, the file is checked again with each of those as
// the argument of a call that prints it.
bool Session::showValues(const ast::File& checked) {
  auto hasValue = [&](const ast::Stmt* stmt) {
    return llvm::isa<ast::ExprStmt>(stmt) && isShown(cast<ast::ExprStmt>(stmt)->expr);
  };
  ast::List<ast::Stmt> statements = statementsOf(checked, main_.typed);
  if (llvm::none_of(statements, hasValue)) return true;
  build_.checker().undoInput(main_.typed);
  for (auto [old, stmt] : llvm::zip_equal(statements, statementsOf(*parse(*checked.source), main_.typed))) {
    if (!hasValue(old)) continue;
    const ast::Expr*& expr = const_cast<ast::ExprStmt*>(cast<ast::ExprStmt>(stmt))->expr;
    auto* show = new (arena_) ast::Ident;
    auto* call = new (arena_) ast::CallExpr;
    show->name = "_mgoShow";
    show->range = call->range = expr->range;
    call->leftParen = expr->range.begin;
    call->callee = show;
    call->args = llvm::ArrayRef(expr).copy(arena_);
    expr = call;
  }
  build_.checker().checkInput(main_.typed);
  return !build_.diagnostics().hasErrors();
}

// Unless the attempt returns true, takes back all that it has declared, other than imports.
bool Session::keepIf(llvm::function_ref<bool()> attempt) {
  llvm::DenseMap<StringRef, const types::Object*> before = main_.typed.scope;
  uint32_t last = main_.typed.input;
  if (attempt()) return true;
  for (auto [name, object] : main_.typed.scope) {
    if (llvm::isa<types::PackageName>(object)) before.try_emplace(name, object);
  }
  main_.typed.scope = std::move(before);
  main_.typed.objects.clear();
  build_.checker().undoMethodsAfter(last);
  return false;
}

bool Session::inspect(const Input& input, llvm::function_ref<void(const ast::File&)> visit, bool quietly) {
  bool sound = false;
  keepIf([&] {
    sound = llvm::all_of(split(input), [&](const Part& part) {
      const ast::File* file = check(part);
      if (file && part.kind != Part::Kind::kImports) visit(*file);
      return file != nullptr;
    });
    return false;
  });
  return !reportErrors(quietly) && sound;
}

const types::Type* Session::typeOf(const Input& input, bool quietly) {
  const types::Type* type = nullptr;
  auto visit = [&](const ast::File& file) {
    ast::List<ast::Stmt> statements = statementsOf(file, main_.typed);
    const auto* last = statements.empty() ? nullptr : dyn_cast<ast::ExprStmt>(statements.back());
    check::Typed typed = build_.checker().info().types.lookup(last ? last->expr : nullptr);
    type = typed.mode == check::Mode::kNoValue ? nullptr : typed.type;
  };
  if (!inspect(input, visit, quietly)) return nullptr;
  if (!type && !quietly) llvm::errs() << "mgo: that is not an expression with a value\n";
  return type;
}

// ---- Running

bool Session::run(llvm::ArrayRef<Part> parts, StringRef prologue) {
  std::vector<std::string> objects;
  for (const Part& part : parts) {
    const ast::File* file = check(part, prologue, /*continues=*/&part != &parts.back());
    if (!file) return false;
    if (part.kind == Part::Kind::kImports) continue;
    if (part.kind == Part::Kind::kStatements) prologue = "";
    if (!showValues(*file)) return false;
    objects.push_back(emit(options_));
  }
  std::vector<uint64_t> functions;
  for (const std::string& object : objects) {
    host_.add(llvm::MemoryBuffer::getMemBufferCopy(object));
    std::optional<uint64_t> function = host_.link(initializerOf(main_.typed));
    if (!function) return false;
    functions.push_back(*function);
  }
  return functions.empty() || host_.call(functions);
}

bool Session::evaluate(const Input& input, StringRef prologue) {
  bool succeeded = keepIf([&] { return run(split(input), prologue); });
  reportErrors();
  return succeeded;
}

}  // namespace mgo::repl
