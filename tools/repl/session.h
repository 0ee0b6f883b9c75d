// A session: one package main that grows by an input at a time, and the process in which it runs.
//
//   text --split--> parts --parse, check--> the package --compile--> object --link--> the host, which calls main.init
//
// There is no evaluator. Each part goes through the ordinary checker (frontend/check/inputs.cpp) and code generator,
// and what it is to do becomes the package's initialiser. Nothing runs until all are compiled, and then each part ends
// by calling the next. So `return` and `defer` act as if the input were one function. docs/repl.md has the whole
// design.
#pragma once

#include "tools/mgo/build.h"
#include "tools/repl/host.h"
#include "tools/repl/input.h"

namespace mgo::repl {

class Session {
 public:
  // At a prompt, a crash ends only an input, and the results of calls are printed. `arguments` become os.Args.
  Session(const tool::BuildOptions& options, bool atPrompt, llvm::ArrayRef<std::string> arguments);

  // Returns false after reporting a failure. The input has then declared nothing but imports. `prologue` comes before
  // the statements, and may call an exported function F of package internal/repl as _mgoF.
  bool evaluate(const Input& input, llvm::StringRef prologue = "");

  // Checks each part, and shows its file to `visit`, but runs nothing and keeps only imports. `quietly` hides errors.
  bool inspect(const Input& input, llvm::function_ref<void(const ast::File&)> visit, bool quietly = false);
  // The type of an expression, or null.
  const types::Type* typeOf(const Input& input, bool quietly = false);
  // What a name means at the prompt, or null. That of a library package imports it.
  const types::Object* find(llvm::StringRef name);
  // The code of the part that is being inspected, or nothing after an error.
  std::string emitInspected(const codegen::Options& options);

  const types::Package& package() const { return main_.typed; }
  const codegen::Options& options() const { return options_; }
  tool::Build& build() { return build_; }
  Host& host() { return host_; }

 private:
  std::string buildHost(bool atPrompt);
  load::Package* findPackage(const ast::Import& import);
  bool importInChild(const ast::Import& import);
  const types::Package* import(const ast::Import& import);
  bool initialize(const load::Package& package);
  bool importPath(const std::string& path);

  const ast::File* parse(const SourceFile& source);
  const ast::File* check(const Part& part, llvm::StringRef prologue = "", bool continues = false);
  bool keepIf(llvm::function_ref<bool()> attempt);
  bool isShown(const ast::Expr* expr);
  bool showValues(const ast::File& checked);
  std::string emit(const codegen::Options& options) { return build_.emit(main_, options).code; }
  bool run(llvm::ArrayRef<Part> parts, llvm::StringRef prologue);
  bool reportErrors(bool quietly = false);

  codegen::Options options_;
  bool atPrompt_;
  tool::Build build_;
  load::Package* hostMain_ = nullptr;
  Host host_;
  load::Package main_;
  llvm::DenseSet<const load::Package*> running_;      // The packages that the host has been given.
  llvm::DenseSet<const load::Package*> initialized_;  // Those of them whose initialisers have returned.
  llvm::BumpPtrAllocator arena_;
};

// The statements of a part's file. There are none in one of declarations.
ast::List<ast::Stmt> statementsOf(const ast::File& file, const types::Package& package);

}  // namespace mgo::repl
