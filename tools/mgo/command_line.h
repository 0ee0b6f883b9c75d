// Subcommands and their flags: one description gives both the parsing and the help.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::tool {

// A flag is accepted after one dash or two, and its value after `=` or as the next word.
struct Flag {
  llvm::StringRef spelling;  // As the help shows it, with its dashes.
  llvm::StringRef value;  // What the help calls its value. Empty if it takes none, and in brackets if it is optional.
  llvm::StringRef help;
};

struct Arguments {
  llvm::StringMap<std::string> flags;  // By name, without dashes. A flag that takes no value has "true".
  std::vector<std::string> operands;
  std::vector<std::string> passedOn;  // In a command that has `-args`: all that follows it, and unknown flags.
  std::string unknown;                // One of those flags, if there is any.

  bool has(llvm::StringRef flag) const { return flags.contains(flag); }
  std::string value(llvm::StringRef flag) const { return flags.lookup(flag); }
};

struct Command {
  llvm::StringRef name;
  llvm::StringRef operands;  // For the usage line.
  llvm::StringRef summary;   // One line, for the list of commands.
  llvm::StringRef details;
  std::vector<Flag> flags;
  int (*run)(const Arguments&) = nullptr;  // Returns the exit status.
  bool flagsComeFirst = false;             // The first operand ends the flags, as the rest may be for a program.
  bool forwards = false;                   // Every word counts as an operand, since another program reads them.
};

#define MGO_COMMAND(name) Command name##Command();
#include "tools/mgo/commands.def"

// GOFLAGS gives the defaults of Go's flags, and -C changes the folder at once. Exits after --help, or after a mistake.
Arguments parseArguments(const Command& command, llvm::ArrayRef<const char*> words);
const Command& findCommand(llvm::StringRef name);

// Splits at blanks, but not within a word that starts with a quote, as Go does with GOFLAGS and -ldflags.
std::vector<std::string> splitQuoted(llvm::StringRef text);
std::vector<std::string> splitList(llvm::StringRef text);  // At commas and blanks.

// If the words start with -C FOLDER, enters it and drops them.
void takeFolderFlag(llvm::ArrayRef<const char*>& words);

void printOverview(llvm::raw_ostream& out);
void printHelp(const Command& command, llvm::raw_ostream& out);

// Returns the index of `word` among `choices`, or exits with a suggestion. `what` names such a word.
size_t choose(llvm::StringRef word, llvm::ArrayRef<llvm::StringRef> choices, llvm::StringRef what);

}  // namespace mgo::tool
