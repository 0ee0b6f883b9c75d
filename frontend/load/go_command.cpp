#include "frontend/load/go_command.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <list>

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace mgo::load {
namespace {

namespace json = llvm::json;

// The settings that choose which files are read. Those for proxies decide only whether a question can be answered.
constexpr llvm::StringRef kDecidingSettings[] = {"GOARCH", "GOMODCACHE", "GOOS", "GOPATH", "GOWORK", "HOME"};

std::string variable(llvm::StringRef name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

std::string pathOf(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

// A child inherits it under the same path, and nothing is left behind if mgo is killed.
class MemoryFile {
 public:
  explicit MemoryFile(llvm::StringRef text = "") : stream_(memfd_create("mgo", 0)) { (stream_ << text).flush(); }
  std::string path() const { return pathOf(stream_.get_fd()); }

 private:
  struct Stream : llvm::raw_fd_ostream {
    explicit Stream(int descriptor) : raw_fd_ostream(descriptor, /*shouldClose=*/true) {}
    using raw_fd_ostream::get_fd;
  } stream_;
};

void showAsGoFiles(const std::string& path, json::Object& overlay) {
  if (llvm::StringRef(path).ends_with(".mg") && llvm::sys::fs::is_regular_file(path)) overlay[goAlias(path)] = path;
  Listing listing = listFolder(path);
  for (llvm::StringRef name : listing.files) {
    if (name.ends_with(".mg")) showAsGoFiles(joinPath(path, name), overlay);
  }
  for (const std::string& name : listing.folders) {
    std::string child = joinPath(path, name);
    bool otherModule = llvm::sys::fs::exists(child + "/go.mod") && !llvm::StringRef(child).contains("/vendor/");
    if (!otherModule) showAsGoFiles(child, overlay);
  }
}

std::string withoutAliases(std::string text) {
  for (const char* ending : {".mg.go", ".mg_test.go"}) text = llvm::join(llvm::split(text, ending), ".mg");
  return text;
}

// Followed as it stands, advice to run `go mod tidy` would drop what only .mg files import.
std::string adviseMgo(std::string text) {
  for (std::string command : {"go get", "go mod"}) {
    for (const char* indent : {"\t", "\\t"})  // The second is a tab in JSON.
      text = llvm::join(llvm::split(text, indent + command), indent + ("m" + command));
  }
  return text;
}

// Only the objects at the top level start at the margin.
llvm::Expected<json::Array> parseObjects(llvm::StringRef text) {
  llvm::Expected<json::Value> list = json::parse("[" + llvm::join(llvm::split(text, "\n{"), ",{") + "]");
  if (!list) return list.takeError();
  return std::move(*list->getAsArray());
}

}  // namespace

std::string goAlias(llvm::StringRef path) {
  return path.str() + (!path.ends_with(".mg") ? "" : isTestName(path) ? "_test.go" : ".go");
}

std::string goSetting(llvm::StringRef name) {
  static const std::string written = [] {
    llvm::SmallString<256> folder;
    std::string chosen = variable("GOENV");
    if (chosen.empty() && llvm::sys::path::user_config_directory(folder)) chosen = joinPath(folder, "go/env");
    return "\n" + contentsOf(chosen);
  }();
  std::string value = variable(name);
  return value.empty() ? llvm::StringRef(written).split("\n" + name.str() + "=").second.split('\n').first.str() : value;
}

const json::Value& memberOf(const json::Value& object, llvm::StringRef name) {
  static const json::Value kNone = nullptr;
  const json::Value* member = object.getAsObject() ? object.getAsObject()->get(name) : nullptr;
  return member ? *member : kNone;
}

llvm::StringRef textOf(const json::Value& object, llvm::StringRef name) {
  return memberOf(object, name).getAsString().value_or("");
}

llvm::ArrayRef<json::Value> listOf(const json::Value& object, llvm::StringRef name) {
  const json::Array* list = memberOf(object, name).getAsArray();
  return list ? llvm::ArrayRef(list->data(), list->size()) : llvm::ArrayRef<json::Value>();
}

int GoCommand::run(const GoRequest& request, std::optional<llvm::StringRef> output,
                   llvm::function_ref<void(const std::string&)> complain) const {
  json::Object replacements;
  std::list<MemoryFile> texts;
  for (const std::string& folder : request.moduleFolders) showAsGoFiles(folder, replacements);
  for (const auto& [path, text] : request.pretended) replacements[path] = texts.emplace_back(text).path();
  bool overlaid = !replacements.empty();
  MemoryFile overlay(llvm::formatv("{0}", json::Value(json::Object{{"Replace", std::move(replacements)}})).str());
  MemoryFile input(request.input);

  // Of two values for one variable, the go command takes the first.
  std::vector<std::string> settings = {
      "GOROOT=" + root_, "GOTOOLCHAIN=local",     "CGO_ENABLED=0",
      "GODEBUG=",  // It is meant for the program.
      "GOFIPS140=off",   "PWD=" + request.folder, request.modules ? "GO111MODULE=on" : "GO111MODULE=off",
  };
  // An empty GOFLAGS would let in the one that `go env -w` wrote.
  std::string flags = request.flags + (overlaid ? " -overlay=" + overlay.path() : "");
  if (flags != goSetting("GOFLAGS")) settings.push_back("GOFLAGS=" + flags + " -buildvcs=false");
  // It refuses an overlay inside the module cache, and with no module cache it refuses any. This one cannot exist.
  if (!request.modules || (goSetting("GOMODCACHE") + goSetting("GOPATH") + variable("HOME")).empty())
    settings.emplace_back("GOMODCACHE=/proc/GOMODCACHE-is-not-set");
  std::vector<llvm::StringRef> environment(settings.begin(), settings.end());
  for (char** entry = environ; *entry; ++entry) environment.emplace_back(*entry);
  std::string program = root_ + "/bin/go";
  std::vector<llvm::StringRef> words = {program, "-C", request.folder};
  llvm::append_range(words, request.arguments);

  if (request.echo) llvm::errs() << llvm::join(words, " ") + "\n";
  signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, the kernel would drop the exit status.
  if (!complain) return std::abs(llvm::sys::ExecuteAndWait(program, words, environment));

  int ends[2];
  std::string failure = pipe2(ends, O_CLOEXEC) == 0 ? "" : llvm::errnoAsErrorCode().message();
  if (failure.empty()) {
    llvm::sys::ProcessInfo child =
        llvm::sys::ExecuteNoWait(program, words, environment, {input.path(), output, pathOf(ends[1])}, 0, &failure);
    std::ifstream errors(pathOf(ends[0]));
    close(ends[0]);
    close(ends[1]);
    for (std::string line; std::getline(errors, line);) complain(adviseMgo(withoutAliases(line)) + "\n");
    int status = child.Pid ? llvm::sys::Wait(child, std::nullopt, &failure).ReturnCode : -1;
    if (status >= 0) return status;
  }
  complain("cannot run " + program + ": " + failure + "\n");
  return 1;
}

int GoCommand::runForUser(const GoRequest& request) const {
  MemoryFile output;
  int status = run(request, output.path(), [](const std::string& line) { llvm::errs() << line; });
  llvm::outs() << withoutAliases(contentsOf(output.path()));
  return status;
}

llvm::Expected<json::Array> GoCommand::ask(const GoRequest& request, Freshness freshness) const {
  std::vector<std::string> parts = request.arguments;
  parts.insert(parts.end(), {root_, request.folder, request.input, request.dependsOn, request.flags});
  for (const auto& [path, text] : request.pretended) parts.insert(parts.end(), {path, text});
  for (llvm::StringRef name : kDecidingSettings) parts.push_back(request.modules ? goSetting(name) : "");
  std::string question = llvm::join(parts, {"\0", 1});
  if (auto answer = freshness == Freshness::kCached ? cache_.find(question) : std::nullopt)
    return parseObjects(*answer);

  MemoryFile output;
  std::string complaints;
  int status = run(request, output.path(), [&](const std::string& line) {
    if (line.starts_with("go: downloading ")) {
      llvm::errs() << line;
    } else {
      complaints += line;
    }
  });
  if (status != 0) return llvm::createStringError(llvm::StringRef(complaints).rtrim());
  std::string answer = adviseMgo(contentsOf(output.path()));
  cache_.keep(question, answer);
  return parseObjects(answer);
}

}  // namespace mgo::load
