#include "tools/mgo/versioned_operands.h"

#include "frontend/load/source_files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "tools/mgo/cache.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

constexpr int kFirstGodebugDefault = 20;  // Older modules get the defaults of this release.

bool hasVersion(llvm::StringRef operand) {
  return operand.contains('@') && !operand.starts_with(".") && !operand.starts_with("/") &&
         !llvm::sys::fs::exists(operand);
}

// Fetches the module into the scratch one, which takes over its GODEBUG defaults.
void require(llvm::ArrayRef<std::string> operands, const std::string& firstPath, const std::string& folder,
             const load::Options& options) {
  Cache cache(toolchain().compiledLibrary);
  load::GoCommand go(toolchain().goRoot, cache.answers());
  auto ask = [&](std::vector<std::string> words) {
    auto answer = go.ask({.arguments = std::move(words),
                          .folder = folder,
                          .modules = true,
                          .flags = options.goFlags,
                          .echo = options.echo},
                         load::GoCommand::Freshness::kFresh);
    if (!answer) fail(llvm::toString(answer.takeError()));
    return answer->empty() ? llvm::json::Value(nullptr) : answer->front();
  };
  writeFile(folder + "/go.mod", "module mgo.invalid/scratch\n");
  std::vector<std::string> get = {"get", "--"};
  llvm::append_range(get, operands);
  ask(get);
  llvm::json::Value package = ask({"list", "-e", "-json=Module", "--", firstPath});
  llvm::StringRef goMod = load::textOf(load::memberOf(package, "Module"), "GoMod");
  if (goMod.empty()) fail(operands[0] + " names no package of a module");
  llvm::json::Value manifest = ask({"mod", "edit", "-json", goMod.str()});
  if (!load::listOf(manifest, "Replace").empty() || !load::listOf(manifest, "Exclude").empty())
    fail(operands[0] + ": its go.mod has replace or exclude lines, which hold only in a checkout of it");
  int minor = std::max(load::parseGoMinor(load::textOf(manifest, "Go")).value_or(0), kFirstGodebugDefault);
  std::vector<std::string> edit = {"mod", "edit", "-godebug=default=go1." + std::to_string(minor)};
  for (const llvm::json::Value& setting : load::listOf(manifest, "Godebug"))
    edit.push_back(("-godebug=" + load::textOf(setting, "Key") + "=" + load::textOf(setting, "Value")).str());
  ask(edit);
}

}  // namespace

VersionedOperands::VersionedOperands(llvm::ArrayRef<std::string> operands, BuildOptions& options)
    : operands_(operands) {
  if (llvm::none_of(operands, hasVersion)) return;
  llvm::StringRef version = llvm::StringRef(operands[0]).split('@').second;
  for (std::string& operand : operands_) {
    if (!hasVersion(operand) || llvm::StringRef(operand).split('@').second != version)
      fail(operand + ": all packages must have the same version", kExitUsage);
    operand.resize(operand.find('@'));
  }
  start_ = load::absolutePath(".");
  workspace_ = llvm::sys::Process::GetEnv("GOWORK");
  setenv("GOWORK", "off", 1);
  options.load.goFlags += " -mod=mod";
  std::string folder = newScratchFolder();
  require(operands, operands_[0], folder, options.load);
  enterFolder(folder);
}

VersionedOperands::~VersionedOperands() {
  if (!any()) return;
  enterFolder(start_);
  workspace_ ? setenv("GOWORK", workspace_->c_str(), 1) : unsetenv("GOWORK");
}

}  // namespace mgo::tool
