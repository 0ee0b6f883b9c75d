#include "tools/mgo/command_line.h"

#include "frontend/load/go_command.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "tools/mgo/cache.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/go_flags.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

const std::vector<Command>& commands() {
  static const std::vector<Command> all = {
#define MGO_COMMAND(name) name##Command(),
#include "tools/mgo/commands.def"
  };
  return all;
}

// Ends a sentence about a mistyped word with the likeliest choice, or else with `otherwise`.
std::string suggest(llvm::StringRef word, llvm::ArrayRef<llvm::StringRef> choices, const llvm::Twine& otherwise) {
  word = word.ltrim('-');
  llvm::StringRef best;
  size_t limit = word.size() < 3 ? 1 : 3;
  for (llvm::StringRef choice : choices) {
    size_t distance = word.edit_distance_insensitive(choice.ltrim('-'));
    if (distance < limit) {
      best = choice;
      limit = distance;
    }
  }
  return best.empty() ? ("; " + otherwise).str() : ("; did you mean " + best + "?").str();
}

const Flag* lookUpFlag(const Command& command, llvm::StringRef spelling) {
  llvm::StringRef name = spelling.ltrim('-');
  if (command.name == "test") name.consume_front("test.");  // As the test program spells it.
  auto found = llvm::find_if(command.flags, [&](const Flag& flag) { return flag.spelling.ltrim('-') == name; });
  return found == command.flags.end() ? nullptr : &*found;
}

const Flag& findFlag(const Command& command, llvm::StringRef spelling) {
  if (const Flag* flag = lookUpFlag(command, spelling)) return *flag;
  auto spellings = llvm::map_to_vector(command.flags, [](const Flag& flag) { return flag.spelling; });
  fail("unknown flag " + spelling + suggest(spelling, spellings, "see mgo help " + command.name), kExitUsage);
}

// A flag of Go's is neither taken for a slip nor passed to a test program.
void refuseIfGos(const Command& command, llvm::StringRef name, llvm::StringRef where) {
  std::optional<llvm::StringRef> reason = whyUnsupported(name);
  if (reason && lookUpFlag(command, "tags") && !lookUpFlag(command, name))
    fail("-" + name + where + " is not supported: " + *reason, kExitUsage);
}

// Reads the flag that is words[0], and returns how many words it took.
size_t parseFlag(const Command& command, llvm::ArrayRef<const char*> words, Arguments& arguments) {
  llvm::StringRef word = words[0];
  auto [spelling, value] = word.split('=');
  llvm::StringRef name = spelling.ltrim('-');
  bool joined = word.contains('=');
  refuseIfGos(command, name, "");
  if (lookUpFlag(command, "args") && (!lookUpFlag(command, name) || word == "-test.v=test2json")) {
    if (!lookUpFlag(command, name)) arguments.unknown = spelling;
    size_t count = !joined && words.size() > 1 && words[1][0] != '-' ? 2 : 1;
    llvm::append_range(arguments.passedOn, words.take_front(count));
    return count;
  }
  const Flag& flag = findFlag(command, spelling);
  name = flag.spelling.ltrim('-');
  if (name == "args") {
    llvm::append_range(arguments.passedOn, words.drop_front());
    return words.size();
  }
  if (flag.value.empty()) {
    arguments.flags[name] = "true";
    if (joined &&
        choose(value.lower(), {"true", "false", "t", "f", "1", "0"}, ("value of " + flag.spelling).str()) % 2 != 0)
      arguments.flags.erase(name);
    return 1;
  }
  if (!joined && flag.value.starts_with("[")) {
    arguments.flags[name] = "true";
    return 1;
  }
  if (!joined && words.size() < 2) fail(flag.spelling + " needs a value: " + flag.value, kExitUsage);
  arguments.flags[name] = joined ? value.str() : words[1];
  return joined ? 1 : 2;
}

// Whatever it is asked, the go command first refuses a flag in GOFLAGS that none of its commands has.
void requireKnownToGo(const std::string& flag) {
  Cache cache(toolchain().compiledLibrary);
  load::GoCommand go(toolchain().goRoot, cache.answers());
  std::string complaint =
      llvm::toString(go.ask({.arguments = {"list", "-json=ImportPath", "unsafe"}, .flags = flag}).takeError());
  if (llvm::StringRef(complaint).contains("unknown flag")) fail("unknown flag " + flag + " in GOFLAGS", kExitUsage);
}

// Those for other commands are passed over. So is mgo's own flag that has the name of one of Go's: it has two dashes.
void readDefaults(const Command& command, Arguments& arguments) {
  for (const std::string& word : splitQuoted(load::goSetting("GOFLAGS"))) {
    llvm::StringRef name = llvm::StringRef(word).split('=').first.ltrim('-');
    if (!word.starts_with("-")) fail("GOFLAGS holds " + word + ", which is no flag", kExitUsage);
    refuseIfGos(command, name, " in GOFLAGS");
    const Flag* flag = lookUpFlag(command, name);
    if (flag && !flag->spelling.starts_with("--")) parseFlag(command, word.c_str(), arguments);
    if (llvm::none_of(commands(), [&](const Command& any) { return lookUpFlag(any, name); })) requireKnownToGo(word);
  }
}

}  // namespace

std::vector<std::string> splitQuoted(llvm::StringRef text) {
  std::vector<std::string> words;
  while (!(text = text.ltrim()).empty()) {
    bool quoted = text[0] == '"' || text[0] == '\'';
    if (quoted && !text.drop_front().contains(text[0])) fail("the quote is not closed in " + text, kExitUsage);
    auto [word, rest] = quoted ? text.drop_front().split(text[0]) : llvm::getToken(text);
    words.emplace_back(word);
    text = rest;
  }
  return words;
}

std::vector<std::string> splitList(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> items;
  llvm::SplitString(text, items, ", ");
  return {items.begin(), items.end()};
}

void takeFolderFlag(llvm::ArrayRef<const char*>& words) {
  auto [flag, folder] = llvm::StringRef(words.empty() ? "" : words[0]).split('=');
  if (flag != "-C" && flag != "--C") return;
  words.consume_front();
  if (folder.empty() && words.empty()) fail("-C needs a value: FOLDER", kExitUsage);
  enterFolder(folder.empty() ? words.consume_front() : folder.str());
}

Arguments parseArguments(const Command& command, llvm::ArrayRef<const char*> words) {
  Arguments arguments;
  if (lookUpFlag(command, "tags")) readDefaults(command, arguments);
  for (takeFolderFlag(words); !words.empty(); takeFolderFlag(words)) {
    llvm::StringRef word = words.front();
    if (word == "-h" || word == "-help" || word == "--help") {
      printHelp(command, llvm::outs());
      exitNow(0);
    }
    if (command.forwards) {
      if (command.name != "mod" || !arguments.operands.empty()) break;
      arguments.operands.emplace_back(words.consume_front());  // -C may follow the subcommand.
      continue;
    }
    if (word == "--") {
      words = words.drop_front();
      break;
    }
    if (word.starts_with("-") && word != "-") {
      words = words.drop_front(parseFlag(command, words, arguments));
      continue;
    }
    if (command.flagsComeFirst) break;
    arguments.operands.emplace_back(words.consume_front());
  }
  if (arguments.has("c") && !arguments.unknown.empty())
    fail("unknown flag " + arguments.unknown + " cannot be used with -c", kExitUsage);
  arguments.operands.insert(arguments.operands.end(), words.begin(), words.end());
  return arguments;
}

const Command& findCommand(llvm::StringRef name) {
  std::vector<llvm::StringRef> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  if (name.ends_with(".mg") || name.ends_with(".go")) {
    fail("unknown command " + name + "; did you mean mgo run " + name + "?", kExitUsage);
  }
  fail("unknown command " + name + suggest(name, names, "see mgo help"), kExitUsage);
}

size_t choose(llvm::StringRef word, llvm::ArrayRef<llvm::StringRef> choices, llvm::StringRef what) {
  const auto* found = llvm::find(choices, word);
  if (found != choices.end()) return found - choices.begin();
  fail("unknown " + what + " \"" + word + "\"" + suggest(word, choices, "choose from " + llvm::join(choices, ", ")),
       kExitUsage);
}

void printOverview(llvm::raw_ostream& out) {
  out << "mgo compiles Go source, in .mg and .go files, to native code.\n\n"
         "Usage: mgo COMMAND [FLAGS] [ARGUMENTS]\n\nCommands:\n";
  for (const Command& command : commands()) {
    out << "  " << llvm::left_justify(command.name, 10) << command.summary << "\n";
  }
  out << "\nRun \"mgo help COMMAND\" for more about one. Each takes -C FOLDER, to work in another folder.\n";
}

void printHelp(const Command& command, llvm::raw_ostream& out) {
  out << "Usage: mgo " << command.name << (command.flags.empty() ? "" : " [FLAGS]")
      << (command.operands.empty() ? "" : " ") << command.operands << "\n\n"
      << command.summary << ".\n";
  if (!command.details.empty()) out << "\n" << command.details << "\n";
  if (!command.flags.empty()) out << "\nFlags:\n";
  for (const Flag& flag : command.flags) {
    llvm::StringRef joint = flag.value.empty() || flag.value.starts_with("[") ? ""
                            : flag.spelling.starts_with("--")                 ? "="
                                                                              : " ";
    out << "  " << llvm::left_justify((flag.spelling + joint + flag.value).str(), 23) << " " << flag.help << "\n";
  }
}

}  // namespace mgo::tool
