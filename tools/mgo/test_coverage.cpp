#include "tools/mgo/test_coverage.h"

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/programs.h"

namespace mgo::tool {
namespace {

constexpr const char* kProfile = "/profile";

std::string covdata(std::vector<std::string> words) {
  words.insert(words.begin(), requireTool("covdata"));
  Captured run = capture(words);
  if (!run.succeeded) fail("Go's covdata tool failed: " + run.errors);
  return run.output;
}

}  // namespace

// As in Go, a percentage is of all that -coverpkg matches among what any of the tests import, so that must be known
// first.
TestCoverage::TestCoverage(llvm::ArrayRef<std::string> operands, const BuildOptions& options, std::string profile)
    : options_(*options.cover), profile_(std::move(profile)), scratch_(newScratchFolder()) {
  writeProfile({});  // A path that cannot be written is found before the tests run.
  if (options_.patterns.empty()) return;
  Build survey(operands, options);
  for (const load::Target& target : survey.targets()) {
    survey.loader().load(target);
    survey.loader().loadTestImports(target);
  }
  matched_ = survey.coverage().descriptions();
  for (const std::string& pattern : options_.patterns) {
    auto matches = [&](const load::Package* package) {
      return !package->place.standard && matchesPattern(package->place, pattern);
    };
    if (llvm::none_of(survey.loader().packages(), matches))
      llvm::errs() << "warning: no packages being tested depend on matches for pattern " << pattern
                   << " outside the library\n";
  }
}

std::string TestCoverage::folderOf(const load::Target& target) const {
  return scratch_ + "/" + KeyBuilder().add(target.place.importPath).key();
}

void TestCoverage::configure(const load::Target& target, TestSettings& settings) const {
  if (target.place.standard)
    fail("-cover is not supported in the library, which " + target.place.importPath + " is part of");
  settings.coverMode = options_.mode;
  settings.covered = {target.place.importPath};
  if (options_.patterns.empty()) return;
  settings.coverSuffix = " in " + llvm::join(options_.patterns, ", ");
  settings.covered.assign(llvm::make_first_range(matched_).begin(), llvm::make_first_range(matched_).end());
}

std::string TestCoverage::prepareFolder(const load::Target& target) const {
  std::string folder = folderOf(target);
  failOn(llvm::sys::fs::create_directory(folder), "cannot write " + folder);
  // The library reads from this file of the packages that the program does not hold.
  llvm::json::Array paths, files;
  for (const auto& [path, file] : matched_) {
    if (load::contentsOf(file).empty()) continue;
    paths.push_back(path);
    files.push_back(file);
  }
  llvm::json::Value list =
      llvm::json::Object{{"ImportPaths", std::move(paths)}, {"MetaFileFragments", std::move(files)}};
  if (!matched_.empty()) writeFile(folder + "/metafiles.txt", llvm::formatv("{0}", list).str());
  return folder;
}

std::vector<std::string> TestCoverage::programArguments(const load::Target& target) const {
  std::vector<std::string> words = {"-test.gocoverdir=" + folderOf(target)};
  if (!profile_.empty()) words.push_back("-test.coverprofile=" + folderOf(target) + kProfile);
  return words;
}

std::string TestCoverage::reportUntested(const load::Target& target, const Build& build) const {
  auto found = build.coverage().descriptions().find(target.place.importPath);
  if (found == build.coverage().descriptions().end() || load::contentsOf(found->second).empty()) return "";
  std::string input = "-i=" + llvm::sys::path::parent_path(found->second).str();
  if (!profile_.empty()) covdata({"textfmt", input, "-o=" + prepareFolder(target) + kProfile});
  return covdata({"percent", input});
}

void TestCoverage::writeProfile(llvm::ArrayRef<load::Target> targets) const {
  std::string text = "mode: " + options_.mode + "\n";
  for (const load::Target& target : targets)
    text += llvm::StringRef(load::contentsOf(folderOf(target) + kProfile)).split('\n').second;
  if (!profile_.empty()) writeFile(profile_, text);
}

}  // namespace mgo::tool
