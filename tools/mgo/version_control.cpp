#include "tools/mgo/version_control.h"

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/programs.h"

namespace mgo::tool {
namespace {

Captured git(const std::string& folder, std::vector<std::string> words) {
  // The second setting sorts v1.0.0-rc.1 before v1.0.0.
  words.insert(words.begin(), {"git", "-C", folder, "--no-optional-locks", "-c", "log.showsignature=false", "-c",
                               "versionsort.suffix=-"});
  return capture(words);
}

// See https://go.dev/ref/mod#pseudo-versions. `suffix` is the commit's time and hash.
std::string versionOf(const std::string& repository, const std::string& moduleFolder, llvm::StringRef modulePath,
                      const std::string& suffix) {
  llvm::StringRef last =
      modulePath.substr(modulePath.find_last_of(modulePath.starts_with("gopkg.in/") ? '.' : '/') + 1);
  bool hasMajor = llvm::Regex("^v[0-9]+$").match(last);
  // The tags of a module in a subfolder start with that folder, less any /v2.
  std::string prefix = "/" + load::pathBelow(moduleFolder, repository)->str();
  if (hasMajor && prefix.ends_with("/" + last.str())) prefix.resize(prefix.size() - last.size());
  prefix = llvm::StringRef(prefix).trim('/').str();
  llvm::Regex form("^(" + (hasMajor ? last.str() : "v[01]") + R"(\.[0-9]+\.)([0-9]+)(-[0-9A-Za-z.-]+)?$)");
  for (const char* relation : {"--points-at", "--merged"}) {
    Captured tags = git(repository, {"tag", "--list", relation, "HEAD", "--sort=-version:refname"});
    for (llvm::StringRef tag : llvm::split(tags.output, '\n')) {
      llvm::SmallVector<llvm::StringRef> parts;
      uint64_t patch = 0;
      if (!tag.consume_front(prefix.empty() ? "" : prefix + "/") || !form.match(tag, &parts) ||
          !llvm::to_integer(parts[2], patch, 10))
        continue;
      if (llvm::StringRef(relation) == "--points-at") return tag.str();
      return (parts[3].empty() ? parts[1].str() + std::to_string(patch + 1) + "-0." : tag.str() + ".0.") + suffix;
    }
  }
  return (hasMajor ? last.str() : "v0") + ".0.0-" + suffix;
}

}  // namespace

Stamp stampOf(const load::Place& main, Stamping stamping) {
  if (stamping == Stamping::kNever || main.module.path.empty() || !main.module.version.empty()) return {};
  auto giveUp = [&](const llvm::Twine& reason) {
    if (stamping == Stamping::kAlways)
      fail("cannot record the revision: " + reason + "; -buildvcs=false leaves it out");
    return Stamp();
  };
  std::string repository = load::folderHolding(".git", load::absolutePath("."));
  std::string moduleFolder = load::folderHolding("go.mod", main.folder);
  if (repository.empty()) return {};
  if (load::folderHolding(".git", main.folder) != repository || !load::pathBelow(moduleFolder, repository))
    return giveUp("the main package, its module and the current folder are not in one repository");
  Captured status = git(moduleFolder, {"status", "--porcelain"});
  if (!status.succeeded) return giveUp(llvm::StringRef(status.errors).trim());

  bool modified = !status.output.empty();
  Stamp stamp{{{"vcs", "git"}}, ""};
  Captured commit = git(repository, {"log", "-1", "--format=%H %ct"});
  auto [revision, seconds] = llvm::StringRef(commit.output).trim().split(' ');
  if (time_t number = 0; llvm::to_integer(seconds, number, 10)) {  // A new repository has no commit.
    auto time = llvm::sys::toUtcTime(number);
    stamp.settings.insert(stamp.settings.end(),
                          {{"vcs.revision", revision.str()}, {"vcs.time", llvm::formatv("{0:%FT%TZ}", time)}});
    std::string suffix = llvm::formatv("{0:%Y%m%d%H%M%S}-{1}", time, revision.take_front(12));
    if (llvm::sys::fs::exists(repository + "/go.mod"))
      stamp.version = versionOf(repository, moduleFolder, main.module.path, suffix) + (modified ? "+dirty" : "");
  }
  stamp.settings.emplace_back("vcs.modified", modified ? "true" : "false");
  return stamp;
}

}  // namespace mgo::tool
