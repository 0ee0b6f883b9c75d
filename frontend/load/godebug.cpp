#include "frontend/load/godebug.h"

#include "llvm/ADT/StringExtras.h"

namespace mgo::load {
namespace {

constexpr llvm::StringRef kDirective = "//go:debug";

}  // namespace

// The go command is shown a main package that has nothing but the directives.
std::string defaultGodebug(llvm::ArrayRef<const Package*> packages, Modules& modules, Diagnostics& diagnostics) {
  std::vector<std::pair<llvm::StringRef, SourceRange>> settings;
  std::string text;
  for (const Package* package : packages) {
    for (const File& file : package->files) {
      for (SourceRange comment : file.header->comments) {
        auto [word, setting] = llvm::getToken(file.source->slice(comment));
        if (word != kDirective || comment.begin > file.header->packageName->range.begin) continue;
        settings.emplace_back(setting.trim(), comment);
        text += file.source->slice(comment).rtrim().str() + "\n";
      }
    }
  }
  GoRequest request = modules.request({"list", "-e", "-find", "-json=DefaultGODEBUG,Error", "/mgo-question.go"});
  if (settings.empty() && !request.modules) return "";
  request.pretended[request.arguments.back()] = text + "package main\n";
  request.moduleFolders.clear();
  std::optional<llvm::json::Array> answer = modules.ask(request);
  if (!answer) return "";
  std::string defaults = textOf(answer->front(), "DefaultGODEBUG").str();
  // It passes over a setting that it does not know.
  for (auto [setting, where] : settings) {
    bool taken = llvm::StringRef("," + defaults).contains("," + setting.split('=').first.str() + "=");
    if (!setting.contains('=') || !(taken || setting.starts_with("default=go1")))
      diagnostics.error(where, diag::kUnknownGodebug, setting);
  }
  return defaults;
}

}  // namespace mgo::load
