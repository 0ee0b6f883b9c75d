// `mgo generate` runs the //go:generate lines, by the rules of `go help generate`. Go's own cannot be shown .mg files.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "tools/mgo/build.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/programs.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

using Words = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

// Words end at blanks, unless they are Go's quoted strings, which the lexer reads.
std::optional<Words> splitDirective(llvm::StringRef text) {
  static const llvm::Regex kQuoted(R"(^"([^"\]|\\.)*")");
  Words words;
  while (!(text = text.ltrim()).empty()) {
    llvm::SmallVector<llvm::StringRef> match;
    llvm::StringRef word = kQuoted.match(text, &match) ? match[0] : llvm::getToken(text).first;
    text = text.drop_front(word.size());
    words.emplace_back(word);
    if (!word.starts_with("\"")) continue;
    SourceManager sources;
    Diagnostics diagnostics(sources);
    llvm::BumpPtrAllocator arena;
    const ast::File* file = parse::parseFile(sources.add("", "package p; import " + word.str()), arena, diagnostics,
                                             parse::Mode::kImportsOnly);
    if (!file || diagnostics.hasErrors()) return std::nullopt;
    words.back() = file->imports[0]->path->bytes;
  }
  return words;
}

// Replaces $NAME and ${NAME}.
std::string expand(llvm::StringRef word, const Variables& variables) {
  static const llvm::Regex kReference(R"(\$([A-Za-z0-9_]+|\{[^}]*\}))");
  std::string result;
  for (llvm::SmallVector<llvm::StringRef> match; kReference.match(word, &match);) {
    std::string name = match[1].trim("{}").str();
    result.append(word.begin(), match[0].begin());
    result += variables.contains(name) ? variables.at(name) : llvm::sys::Process::GetEnv(name).value_or("");
    word = word.drop_front(match[0].end() - word.begin());
  }
  return result + word.str();
}

bool succeeds(Words words, const std::string& folder, const Variables& variables) {
  echo(llvm::join(words, " "));
  if (words[0] == "go" || words[0] == "mgo") words[0] = load::realPath("/proc/self/exe");
  signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, the kernel would drop the exit status.
  pid_t child = fork();
  if (child < 0) failOn(llvm::errnoAsErrorCode(), "cannot start a process");
  if (child == 0) {
    enterFolder(folder);
    for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
    become(words[0], llvm::ArrayRef(words).drop_front());
  }
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status == 0;
}

bool isChosen(const std::string& line, const Arguments& arguments) {
  auto matches = [&](const char* flag) {
    llvm::Regex pattern(arguments.value(flag));
    if (std::string error; !pattern.isValid(error)) fail(llvm::Twine("-") + flag + ": " + error, kExitUsage);
    return pattern.match(line);
  };
  return (arguments.value("run").empty() || matches("run")) && (arguments.value("skip").empty() || !matches("skip"));
}

void generateFrom(const SourceFile& source, llvm::StringRef package, const std::string& folder,
                  const Arguments& arguments) {
  if (arguments.has("v")) llvm::errs() << source.path << "\n";
  Variables variables = {{"GOARCH", "amd64"},
                         {"GOOS", "linux"},
                         {"GOROOT", toolchain().goRoot},
                         {"GOFILE", llvm::sys::path::filename(source.path).str()},
                         {"GOPACKAGE", package.str()},
                         {"DOLLAR", "$"},
                         {"PATH", load::goSetting("PATH") + ":" + toolchain().goRoot + "/bin"}};
  std::map<std::string, Words> shorthands;
  size_t number = 0;
  for (llvm::StringRef line : llvm::split(source.text, '\n')) {
    variables["GOLINE"] = std::to_string(++number);
    llvm::StringRef rest = line;
    if (!(rest.consume_front("//go:generate ") || rest.consume_front("//go:generate\t")) ||
        !isChosen(line.trim().str(), arguments))
      continue;
    std::string place = source.path + ":" + variables["GOLINE"] + ": ";
    std::optional<Words> words = splitDirective(rest);
    if (!words || words->empty()) fail(place + (words ? "the directive has no command" : "bad quoted string"));
    if (words->front() == "-command") {
      if (words->size() < 3 || !shorthands.try_emplace((*words)[1], words->begin() + 2, words->end()).second)
        fail(place + "-command takes a new name and a command");
      continue;
    }
    if (auto found = shorthands.find(words->front()); found != shorthands.end())
      words->insert(words->erase(words->begin()), found->second.begin(), found->second.end());
    for (std::string& word : *words) word = expand(word, variables);
    if (arguments.has("n")) {
      llvm::errs() << llvm::join(*words, " ") << "\n";
    } else if (!succeeds(*words, folder, variables)) {
      fail(place + "running \"" + words->front() + "\" failed");
    }
  }
}

int generate(const Arguments& arguments) {
  BuildOptions options = buildOptions(arguments);
  options.load.tags.emplace_back("generate");
  Build build(arguments.operands, options);
  llvm::BumpPtrAllocator arena;
  for (const load::Target& target : build.targets()) {
    if (!target.place.module.version.empty()) {
      llvm::errs() << "mgo: not generating in " << target.place.importPath << ", which is a dependency's\n";
      continue;
    }
    std::vector<const SourceFile*> sources = build.loader().readOnly(target, load::Loader::Tests::kWith);
    std::ranges::sort(sources, {},
                      [](const SourceFile* file) { return std::pair(load::isTestName(file->path), file->base); });
    for (const SourceFile* source : sources) {
      // As in Go, a file that has no package clause yet is passed over.
      Diagnostics unused(build.sources());
      if (const ast::File* header = parse::parseFile(*source, arena, unused, parse::Mode::kImportsOnly))
        generateFrom(*source, header->packageName->name, target.place.folder, arguments);
    }
  }
  exitNow(build.reportErrors() ? kExitFailure : 0);
}

}  // namespace

Command generateCommand() {
  return {"generate",
          "[FILES | PACKAGES]",
          "Run the commands of //go:generate lines",
          "A command that starts with go is run by mgo.",
          withLoadFlags({{"-run", "REGEXP", "Run only the lines that match"},
                         {"-skip", "REGEXP", "Leave out those that match"},
                         {"-n", "", "Print the commands, and run none"},
                         {"-v", "", "Print the name of each file"}}),
          generate};
}

}  // namespace mgo::tool
