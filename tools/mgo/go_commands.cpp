#include "tools/mgo/go_commands.h"

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "tools/mgo/cache.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/output_path.h"
#include "tools/mgo/run_command.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

namespace fs = llvm::sys::fs;
using Words = llvm::ArrayRef<std::string>;

llvm::StringRef flagName(llvm::StringRef word) { return word.starts_with("-") ? word.split('=').first.ltrim('-') : ""; }

load::GoRequest requestFor(const char* command, Words words) {
  std::string folder = load::absolutePath(".");
  for (llvm::StringRef word : words) {
    if (flagName(word) == "overlay")
      fail("-overlay is not supported, as it would hide the .mg files from the go command", kExitUsage);
  }
  Cache cache(toolchain().compiledLibrary);
  load::GoCommand go(toolchain().goRoot, cache.answers());
  load::Library library(toolchain().librarySources, toolchain().goRoot);
  SourceManager sources;
  Diagnostics unused(sources);  // The go command reports mistakes in go.mod itself, and mends some.
  load::GoRequest request{.arguments = {command}, .folder = folder, .modules = true};
  llvm::append_range(request.arguments, words);
  request.moduleFolders = load::Modules(library, go, folder, {}, sources, unused).request({}).moduleFolders;
  // Go's -race needs cgo.
  std::string flags = load::goSetting("GOFLAGS");
  auto kept = llvm::to_vector_of<llvm::StringRef>(llvm::split(flags, ' '));
  llvm::erase_if(kept, [](llvm::StringRef word) { return flagName(word) == "race"; });
  request.flags = llvm::join(kept, " ");
  return request;
}

// For a command that chooses files by their constraints, and takes files as operands.
load::GoRequest requestForPackages(const char* command, Words words) {
  load::GoRequest request = requestFor(command, words);
  request.arguments.resize(1);
  std::string tags;
  for (const std::string& word : splitQuoted(request.flags)) {
    if (flagName(word) == "tags") tags = llvm::StringRef(word).split('=').second;
  }
  for (size_t i = 0; i < words.size(); ++i) {
    llvm::StringRef word = words[i];
    if (flagName(word) == "tags") {
      tags = word.contains('=') || i + 1 == words.size() ? word.split('=').second : llvm::StringRef(words[++i]);
    } else if (word.ends_with(".mg") && fs::is_regular_file(word)) {
      request.moduleFolders.push_back(load::absolutePath(word));
      request.arguments.push_back(load::goAlias(word));
    } else {
      request.arguments.emplace_back(word);
    }
  }
  request.arguments.insert(request.arguments.begin() + 1, "-tags=" + llvm::join(splitList(tags + ",mgo"), ","));
  return request;
}

int forward(const load::GoRequest& request, const std::string& root = toolchain().goRoot) {
  return load::GoCommand(root).runForUser(request);
}

// Fills `copy` with links to what `folder` holds, under the names that Go's tools know.
void mirror(const std::string& folder, const std::string& copy) {
  failOn(fs::create_directories(copy), "cannot write " + copy);
  load::Listing listing = load::listFolder(folder);
  // `go doc` takes no tags either, so one that it has stands in for mgo's.
  static const llvm::Regex kOwnTag("^(//go:build[^\n]*[ (!&|])mgo([ )&|]|$)", llvm::Regex::Newline);
  for (const std::string& name : listing.files) {
    std::string original = load::joinPath(folder, name), alias = load::joinPath(copy, load::goAlias(name));
    if (fs::exists(alias)) continue;
    if (std::string text = load::isSourceName(name) ? load::contentsOf(original) : ""; kOwnTag.match(text)) {
      writeFile(alias, kOwnTag.sub(R"(\1gc\2)", text));
    } else {
      failOn(fs::create_link(original, alias), "cannot write " + alias);
    }
  }
  for (const std::string& name : listing.folders) mirror(load::joinPath(folder, name), load::joinPath(copy, name));
}

// `go doc` takes no overlay, so it is run in a mirror of the local modules. Each is at its own path below one folder,
// where go.work and replace lines still find it.
int doc(const Arguments& arguments) {
  load::GoRequest request = requestFor("doc", arguments.operands);
  std::string root = newScratchFolder();
  for (const std::string& folder : std::exchange(request.moduleFolders, {})) mirror(folder, root + folder);
  if (std::string work = load::folderHolding("go.work", request.folder); !work.empty())
    std::ignore = fs::create_link(work + "/go.work", root + work + "/go.work");
  if (fs::is_directory(root + request.folder)) request.folder.insert(0, root);
  return forward(request);
}

// mgo's own variables come after Go's.
int env(const Arguments& arguments) {
  std::map<std::string, std::string> own = {{"MGO_CACHE", Cache(toolchain().compiledLibrary).root()},
                                            {"MGO_STDLIB", toolchain().librarySources}};
  auto ask = [](Words words) {
    return forward({.arguments = words.vec(),
                    .folder = load::absolutePath("."),
                    .modules = true,
                    .flags = load::goSetting("GOFLAGS")});
  };
  std::vector<std::string> words = {"env"};
  llvm::append_range(words, arguments.operands);
  auto isOwn = [&](const std::string& name) { return own.contains(name); };
  if (llvm::none_of(arguments.operands, isOwn)) {
    int status = ask(words);
    if (!arguments.operands.empty()) return status;
    for (const auto& [name, value] : own)
      llvm::outs() << name << "='" << llvm::join(llvm::split(value, '\''), R"('\'')") << "'\n";
    return status;
  }
  for (const std::string& name : arguments.operands) {
    if (name.starts_with("-")) fail(name + " does not go with mgo's own variables", kExitUsage);
    if (isOwn(name)) {
      llvm::outs() << own[name] << "\n";
    } else if (int status = ask({"env", name})) {
      return status;
    }
  }
  return 0;
}

// The import path of the tool that go.mod declares under this name, or "".
std::string declaredTool(llvm::StringRef name) {
  Cache cache(toolchain().compiledLibrary);
  load::GoRequest request = requestForPackages("list", {"-e", "-json=ImportPath", "tool"});
  auto tools = llvm::expectedToOptional(
      load::GoCommand(toolchain().goRoot, cache.answers()).ask(request, load::GoCommand::Freshness::kFresh));
  for (const llvm::json::Value& tool : tools.value_or(llvm::json::Array())) {
    std::string path = load::textOf(tool, "ImportPath").str();
    if (path == name || programName({{path, ""}, {}}) == name) return path;
  }
  return "";
}

int tool(const Arguments& arguments) {
  Words words = arguments.operands;
  std::string name = words.empty() ? "" : words[0];
  std::string root = toolchain().goRoot;
  // The cover tool has the go command find packages, and so is run through that, to inherit the overlay.
  if (name != "cover" && !bundledTool(name).empty()) become(requireTool(name), words.drop_front());
  if (name != "cover" && !name.empty()) {
    if (std::string path = declaredTool(name); !path.empty())
      become(buildProgram(path, buildOptions(parseArguments(findCommand("run"), {}))), words.drop_front());
    root = wholeGo("mgo tool " + name);
  }
  load::GoRequest request = requestFor("tool", {});
  llvm::append_range(request.arguments, words);
  return load::GoCommand(root).runOnTerminal(request);
}

Command forwarded(llvm::StringRef name, llvm::StringRef operands, llvm::StringRef summary, llvm::StringRef details,
                  int (*run)(const Arguments&)) {
  return {.name = name,
          .operands = operands,
          .summary = summary,
          .details = details,
          .flags = {},
          .run = run,
          .forwards = true};
}

}  // namespace

bool vet(const load::Target& target, Words checks, const load::Options& options) {
  std::vector<std::string> words = splitQuoted(options.goFlags);
  words.push_back("-tags=" + llvm::join(options.tags, ","));
  for (const std::string& check : checks) words.push_back("-" + check);
  if (target.files.empty())
    words.push_back(target.place.module.version.empty() ? target.place.folder : target.place.importPath);
  llvm::append_range(words, target.files);
  return forward(requestForPackages("vet", words), wholeGo("-vet")) == 0;
}

Command modCommand() {
  return forwarded("mod", "init | tidy | download | vendor | edit | graph | verify | why [ARGUMENTS]",
                   "Maintain go.mod, go.sum and the vendor folder",
                   "This is `go mod`, with its flags, except that it also sees what .mg files import.",
                   [](const Arguments& arguments) { return forward(requestFor("mod", arguments.operands)); });
}

Command getCommand() {
  return forwarded("get", "[-t] [-u] [-tool] [PACKAGE[@VERSION]...]",
                   "Add, upgrade or remove dependencies in go.mod, and download them",
                   "This is `go get`, with its flags, except that it also sees what .mg files import.",
                   [](const Arguments& arguments) { return forward(requestFor("get", arguments.operands)); });
}

Command workCommand() {
  return forwarded("work", "init | use | edit | sync | vendor [ARGUMENTS]", "Maintain go.work",
                   "This is `go work`, with its flags, except that it also sees what .mg files import.",
                   [](const Arguments& arguments) { return forward(requestFor("work", arguments.operands)); });
}

Command listCommand() {
  return forwarded("list", "[-f FORMAT] [-json] [-m] [-deps] [-test] [FILES | PACKAGES]", "List packages or modules",
                   "This is `go list`, with its flags. It counts .mg files among the GoFiles.",
                   [](const Arguments& arguments) { return forward(requestForPackages("list", arguments.operands)); });
}

Command vetCommand() {
  return forwarded(
      "vet", "[FILES | PACKAGES]", "Report likely mistakes",
      "This is `go vet`, with its flags, and it reads .mg files too. It needs a whole Go, with its compiler.",
      [](const Arguments& arguments) {
        return forward(requestForPackages("vet", arguments.operands), wholeGo("mgo vet"));
      });
}

Command docCommand() {
  return forwarded("doc", "[-all] [-src] [-u] [PACKAGE] [SYMBOL]", "Show the documentation of a package or a symbol",
                   "This is `go doc`, with its flags, and it reads the .mg files of local modules too.", doc);
}

Command envCommand() {
  return forwarded("env", "[-json] [-w] [-u] [NAME...]", "Print or change settings",
                   "This is `go env`, with its flags. It prints MGO_CACHE and MGO_STDLIB too.", env);
}

Command toolCommand() {
  return forwarded("tool", "NAME [ARGUMENTS]", "Run one of Go's tools, or one that go.mod declares",
                   "cover, covdata and test2json come with mgo. Others of Go's, such as pprof, need a whole Go.", tool);
}

}  // namespace mgo::tool
