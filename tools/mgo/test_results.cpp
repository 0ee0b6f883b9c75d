#include "tools/mgo/test_results.h"

#include <chrono>
#include <filesystem>
#include <set>

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "tools/mgo/files.h"

namespace mgo::tool {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringRef kCacheableFlags[] = {"benchtime", "cpu", "failfast", "fullpath", "list",    "paniconexit0",
                                               "parallel",  "run", "short",    "skip",     "timeout", "v"};
// The runtime reads these without a word in the log.
constexpr const char* kRuntimeVariables[] = {"GODEBUG", "GOGC", "GOMAXPROCS", "GOMEMLIMIT", "GOROOT", "GOTRACEBACK"};
// A file that is younger than this could change again and keep its time, since some file systems round that.
constexpr std::chrono::seconds kSettlingTime{2};

// `mgo clean -testcache` changes the note under this key, which is part of the key of every result.
std::string keyOfEpoch() { return KeyBuilder().add("test epoch").key(); }

void addVariable(KeyBuilder& key, llvm::StringRef name) {
  std::optional<std::string> value = llvm::sys::Process::GetEnv(name);
  key.add(value.has_value()).add(value.value_or(""));
}

// As in Go, a file's size and time stand for its contents, which may be large. Returns the status behind any link.
fs::file_status addStatus(KeyBuilder& key, const std::string& path) {
  fs::file_status status;
  for (bool follow : {false, true}) {
    key.add(fs::status(path, status, follow).value()).add(static_cast<int>(status.type())).add(status.permissions());
    key.add(std::to_string(status.getSize()));
    key.add(std::to_string(status.getLastModificationTime().time_since_epoch().count()));
  }
  return status;
}

// Returns false if the file is too young to tell by.
bool addOpened(KeyBuilder& key, const std::string& path) {
  fs::file_status status = addStatus(key, path);
  std::error_code error;
  std::set<std::filesystem::path> entries(std::filesystem::directory_iterator(path, error), {});
  for (const std::filesystem::path& entry : entries) addStatus(key.add(entry.native()), entry);
  return !fs::is_regular_file(status) ||
         std::chrono::system_clock::now() - status.getLastModificationTime() >= kSettlingTime;
}

}  // namespace

bool TestResults::apply(const load::Target& target, llvm::ArrayRef<std::string> words) {
  auto isCacheable = [](llvm::StringRef word) {
    return word.consume_front("-test.") && llvm::is_contained(kCacheableFlags, word.split('=').first);
  };
  // Whoever asks for a trace wants the file.
  return target.files.empty() && !load::folderHolding("go.mod", target.place.folder).empty() &&
         llvm::all_of(words, isCacheable) && !llvm::sys::Process::GetEnv("MGO_TRACE");
}

void TestResults::forgetAll(const Cache& cache) {
  cache.writeNote(keyOfEpoch(), std::to_string(std::chrono::system_clock::now().time_since_epoch().count()));
}

TestResults::TestResults(const Cache& cache, const std::string& program, llvm::ArrayRef<std::string> words,
                         std::string folder)
    : cache_(cache), folder_(std::move(folder)) {
  run_.add(readFile(program)->getBuffer()).add(folder_).add(cache.readNote(keyOfEpoch()).value_or(""));
  for (const std::string& word : words) run_.add(word);
}

// Each line of the log is an operation and a name, such as "open testdata/a.txt".
std::optional<std::string> TestResults::keyOfOutput(llvm::StringRef log) const {
  KeyBuilder key = KeyBuilder(run_).add(log);
  if (!log.consume_front("# test log\n") || !(log.empty() || log.ends_with("\n"))) return std::nullopt;
  for (const char* name : kRuntimeVariables) addVariable(key, name);
  std::string root = load::folderHolding("go.mod", folder_);
  std::string realRoot = load::realPath(root);
  std::string current = folder_;
  for (llvm::StringRef line : llvm::split(log, '\n')) {
    auto [operation, name] = line.split(' ');
    if (operation == "getenv") {
      addVariable(key, name);
    } else if (operation == "chdir") {
      addStatus(key, current = name);
    } else if (operation == "stat" || operation == "open") {
      std::string path = load::absolutePath(name, current);
      if (!load::pathBelow(path, root) && !load::pathBelow(load::realPath(path), realRoot)) continue;
      if (operation == "stat") addStatus(key, path);
      if (operation == "open" && !addOpened(key, path)) return std::nullopt;
    } else if (!line.empty()) {
      return std::nullopt;
    }
  }
  return key.key();
}

std::optional<std::string> TestResults::find() const {
  std::optional<std::string> key = keyOfOutput(cache_.readNote(run_.key()).value_or(""));
  return key ? cache_.readNote(*key) : std::nullopt;
}

void TestResults::store(llvm::StringRef log, llvm::StringRef output) const {
  std::optional<std::string> key = keyOfOutput(log);
  if (!key) return;
  cache_.writeNote(*key, output);
  cache_.writeNote(run_.key(), log);
}

}  // namespace mgo::tool
