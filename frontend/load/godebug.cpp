#include "frontend/load/godebug.h"

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mgo::load {
namespace {

constexpr llvm::StringRef kDirective = "//go:debug";

}  // namespace

void checkGodebugPlaces(const ast::File& file, Diagnostics& diagnostics) {
  for (SourceRange comment : file.comments) {
    if (llvm::getToken(file.source->slice(comment)).first != kDirective) continue;
    if (file.packageName->name != "main" && !isTestName(file.source->path)) {
      diagnostics.error(comment, diag::kGodebugInLibrary);
    } else if (comment.begin > file.packageName->range.begin) {
      diagnostics.error(comment, diag::kLateGodebug);
    }
  }
}

// The go command is shown a main package that has nothing but the directives.
std::string defaultGodebug(llvm::ArrayRef<const Package*> packages, Modules& modules, Diagnostics& diagnostics) {
  std::vector<std::pair<llvm::StringRef, SourceRange>> settings;
  std::string text;
  for (const Package* package : packages) {
    llvm::StringSet<> seen;
    for (const File& file : package->files) {
      for (SourceRange comment : file.header->comments) {
        auto [word, setting] = llvm::getToken(file.source->slice(comment));
        if (word != kDirective || comment.begin > file.header->packageName->range.begin) continue;
        if (llvm::StringRef name = setting.trim().split('=').first;
            !isTestName(file.source->path) && !seen.insert(name).second)
          diagnostics.error(comment, diag::kRepeatedGodebug, name);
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
