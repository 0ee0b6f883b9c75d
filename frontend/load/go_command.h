// Runs the go command, which knows the rules of modules, of embed patterns and of GODEBUG defaults.
//
// A build has it only list, edit and download, and it may never switch to another toolchain. Starting it
// takes longer than all the rest of a warm build, so its answers are cached under everything that they depend on.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace mgo::load {

// A variable such as GOFLAGS, from the environment or else from the file that `go env -w` writes.
std::string goSetting(llvm::StringRef name);

struct GoRequest {
  std::vector<std::string> arguments;
  std::string folder = "/";
  bool modules = false;    // Whether go.mod and go.work count.
  std::string input = {};  // It can be read as /dev/stdin.
  // It sees these texts at these paths, and each .mg file at or below these paths under its goAlias.
  std::map<std::string, std::string> pretended = {};
  std::vector<std::string> moduleFolders = {};
  std::string dependsOn = {};  // Changes when anything else does that could change the answer.
  std::string flags = {};      // Its GOFLAGS. The user's own are left out of a question, as most are for compiling.
  bool echo = false;           // Print the command line first.
};

// The name under which the go command is shown a source file. For x_linux.mg that is x_linux.mg.go, which Go takes to
// be for the same system, since it reads a name only up to the first dot.
std::string goAlias(llvm::StringRef path);

struct AnswerCache {
  std::function<std::optional<std::string>(llvm::StringRef question)> find;
  std::function<void(llvm::StringRef question, llvm::StringRef answer)> keep;
};

// A member of one of the objects that the go command prints. It leaves out those that are empty.
llvm::StringRef textOf(const llvm::json::Value& object, llvm::StringRef name);
llvm::ArrayRef<llvm::json::Value> listOf(const llvm::json::Value& object, llvm::StringRef name);
const llvm::json::Value& memberOf(const llvm::json::Value& object, llvm::StringRef name);
// Why `go list -e` could not load a package, or "".
inline llvm::StringRef errorOf(const llvm::json::Value& package) { return textOf(memberOf(package, "Error"), "Err"); }

class GoCommand {
 public:
  enum class Freshness : uint8_t { kCached, kFresh };

  explicit GoCommand(std::string goRoot, AnswerCache cache = {}) : root_(std::move(goRoot)), cache_(std::move(cache)) {}

  // Returns the JSON objects that it prints, or why it failed.
  llvm::Expected<llvm::json::Array> ask(const GoRequest& request, Freshness freshness = Freshness::kCached) const;
  // Lets it print for the user, and returns its exit status.
  int runForUser(const GoRequest& request) const;
  // The same, but it has the terminal to itself, and what it prints is not put in mgo's terms.
  int runOnTerminal(const GoRequest& request) const { return run(request, std::nullopt, nullptr); }

 private:
  int run(const GoRequest& request, std::optional<llvm::StringRef> output,
          llvm::function_ref<void(const std::string& line)> complain) const;

  std::string root_;
  AnswerCache cache_;
};

}  // namespace mgo::load
