#include "tools/mgo/explore_command.h"

#include <sys/wait.h>

#include <map>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "tools/mgo/explore_story.h"
#include "tools/mgo/failure.h"
#include "tools/trace/words.h"

namespace mgo::tool {
namespace {

using llvm::formatv;

uint64_t schedulesOf(const Arguments& arguments) {
  uint32_t count = 0;
  if (!llvm::to_integer(arguments.value("explore"), count, 10) || count == 0)
    fail("-explore needs a number of schedules, such as -explore=1000", kExitUsage);
  return count;
}

Seed seedOf(const Arguments& arguments) {
  std::optional<Seed> seed = Seed::parse(arguments.value("seed"));
  if (!seed) fail("-seed needs a number, or a whole seed as -explore printed it", kExitUsage);
  return *seed;
}

std::optional<int64_t> stallOf(const Arguments& arguments) {
  return arguments.has("stall") ? std::optional(timeFlag(arguments, "stall", 0)) : std::nullopt;
}

std::string quoted(llvm::StringRef word) {
  auto isPlain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("-_=./,:@+").contains(c); };
  if (!word.empty() && llvm::all_of(word, isPlain)) return word.str();
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::string summaryOf(Failure failure, const Trial& trial) {
  switch (failure) {
    case Failure::kNone:
      return "nothing fails";
    case Failure::kStatus:
      return formatv("the program exits with status {0}", WEXITSTATUS(trial.status));
    case Failure::kCrash:
      return "the program crashes";
    case Failure::kTest:
      return "the test fails";
    case Failure::kRace:
      return "there is a data race";
    case Failure::kDeadlock:
      return "there is a deadlock";
    case Failure::kLeak:
      return "a goroutine leaks";
    case Failure::kEndless:
      return "the program does not end";
    case Failure::kHang:
      return formatv(
          "the search cannot go on: for {0} s a goroutine has been in a loop or a system call that lets no "
          "other run,",
          Server::kLongestSilence.count());
  }
  llvm_unreachable("no such failure");
}

// Explores or replays one program or test.
class Session {
 public:
  // `command` is the words of a command line that runs just this subject.
  Session(const Arguments& arguments, Subject subject, std::string title, std::vector<std::string> command,
          llvm::raw_ostream& out)
      : arguments_(arguments),
        subject_(std::move(subject)),
        title_(std::move(title)),
        command_(std::move(command)),
        out_(out) {
    subject_.seeksLeaks = !arguments.has("allow-leaks");
  }

  bool run() { return arguments_.has("seed") ? replay() : explore(); }

 private:
  bool explore() {
    Finding found = search(subject_, judge_, schedulesOf(arguments_), title_);
    if (found.failed) {
      report(found);
    } else if (subject_.folder.empty() || arguments_.has("v") || found.timeouts != 0 || found.unsettled != 0) {
      if (llvm::StringRef(found.plain.output).contains("testing: warning: no tests to run\n")) return true;
      out_ << formatv("mgo: {0}: nothing fails under {1} schedule{2}", title_, found.schedules,
                      found.schedules == 1 ? "" : "s");
      if (found.timeouts != 0) {
        out_ << formatv(", but for {0} that stall a goroutine for {1} or more (see -stall)", found.timeouts,
                        trace::formatTime(static_cast<double>(found.leastTimeout)));
      }
      if (found.unsettled != 0)
        out_ << formatv("; {0} failed with the clock hurried, and were too long to run without", found.unsettled);
      out_ << "\n";
    }
    return !found.failed;
  }

  // The seed is tried once more, in a fresh process as the user will try it, and that is the run which is told.
  void report(const Finding& found) {
    const Trial& failed = *found.failed;
    Failure failure = judge_.failureOf(failed);
    Seed seed = failed.seed;
    seed.check = judge_.checkOf(failed);
    bool isCutOff = seed.number != 0 && failure == Failure::kEndless;
    uint64_t limit = isCutOff ? stepLimitAfter(found.plain.result.steps) : kMostSteps;
    Trial told = failed.hung ? failed : Server(subject_).run(seed, limit, /*narrates=*/true);
    std::string divergence = divergenceOf(told);
    bool failsAgain = judge_.failureOf(told) == failure;

    llvm::StringRef output = failsAgain ? told.output : failed.output;
    out_ << output << (output.empty() || output.ends_with("\n") ? "" : "\n");
    if (failsAgain) tellStory(told, judge_, out_);
    out_ << formatv("\nmgo: {0}: {1} under schedule {2}{3}\n", title_, summaryOf(failure, failed), found.schedules,
                    found.schedules == 1 ? ", which is the plainest" : "");
    if (divergence.empty() && found.repeats) {
      out_ << "To replay it:\n";
    } else {
      out_ << "It does not replay exactly" << (divergence.empty() ? "" : ": ") << divergence << ". To try again:\n";
    }
    out_ << "  mgo " << command_[0] << " -seed=" << seed.text();
    for (const std::string& word : llvm::drop_begin(command_)) out_ << " " << word;
    out_ << "\n";
  }

  bool replay() {
    Seed seed = seedOf(arguments_);
    // A schedule that is known not to end need not be followed far.
    Trial endless;
    endless.result.ending = exchange::Ending::kEndless;
    uint64_t limit = seed.check.starts_with(judge_.checkOf(endless)) ? stepLimitAfter(0) : kMostSteps;
    Trial trial = Server(subject_, Server::Output::kShown).run(seed, limit, /*narrates=*/true);
    // Only a search can tell which stranded goroutines are meant to last.
    if (trial.seed.check.empty()) judge_.learnFromPlain(trial);
    Failure failure = judge_.failureOf(trial);
    if (failure != Failure::kNone) {
      tellStory(trial, judge_, out_);
      out_ << formatv("\nmgo: {0}: {1} under this schedule\n", title_, summaryOf(failure, trial));
      if (trial.result.hurried && seed.check.empty())
        out_ << formatv("The clock was hurried, which may be all that is wrong. Try -seed={0}u\n", seed.number);
    }
    if (std::string divergence = divergenceOf(trial); !divergence.empty())
      out_ << "mgo: this run diverged from the one that the seed came from: " << divergence << "\n";
    return failure == Failure::kNone;
  }

  // Says how the trial differs from the one whose check its seed has, if it does.
  std::string divergenceOf(const Trial& trial) const {
    std::string actual = judge_.checkOf(trial);
    llvm::StringRef expected = trial.seed.check;
    if (expected.empty() || actual == expected) return "";
    for (size_t i = 0, at = Seed::kCheckDigits; at < std::min(actual.size(), expected.size());
         ++i, at += Seed::kCheckDigits) {
      if (expected.substr(at, Seed::kCheckDigits) != actual.substr(at, Seed::kCheckDigits))
        return "the system call " + describeCall(trial, i) + " gave another answer";
    }
    if (trial.result.callCount == 0) return "it took other steps, so the program or its input has changed";
    return "it took other steps. The program has changed, or else the timing of the system call " +
           describeCall(trial, 0) + " or a later one";
  }

  const Arguments& arguments_;
  Subject subject_;
  std::string title_;
  std::vector<std::string> command_;
  llvm::raw_ostream& out_;
  Judge judge_{subject_, stallOf(arguments_)};
};

// The command's name and flags, as a shell would need them, less those that a replay does not take.
std::vector<std::string> commandOf(llvm::StringRef name, const Arguments& arguments) {
  std::map<llvm::StringRef, std::string> sorted;
  for (const auto& [flag, value] : arguments.flags) {
    if (!llvm::is_contained({"explore", "stall", "run", "C"}, flag))
      sorted[flag] = "-" + flag.str() + (value == "true" ? "" : "=" + quoted(value));
  }
  std::vector<std::string> words = {name.str()};
  llvm::append_range(words, llvm::make_second_range(sorted));
  return words;
}

// The last of two flags wins, and flags must come before the tests' own arguments.
void insertFlag(Subject& subject, const std::string& flag) {
  auto isFlag = [](llvm::StringRef word) { return word.starts_with("-test."); };
  subject.arguments.insert(llvm::find_if_not(subject.arguments, isFlag), flag);
}

std::vector<std::string> listTests(Subject subject, llvm::StringRef pattern) {
  insertFlag(subject, "-test.list=" + (pattern.empty() ? "." : pattern.str()));
  subject.seeksLeaks = false;
  Trial trial = Server(subject).run({}, kMostSteps);
  if (trial.status != 0 && trial.result.hurried) trial = Server(subject).run({.unhurried = true}, kMostSteps);
  if (trial.status != 0) fail("cannot list the tests:\n" + trial.output);
  // TestMain may print too.
  llvm::Regex isTest("^(Test|Example|Fuzz)[^[:space:]]*$");
  std::vector<std::string> names;
  for (llvm::StringRef line : llvm::split(trial.output, '\n')) {
    if (isTest.match(line)) names.push_back(line.str());
  }
  return names;
}

}  // namespace

std::vector<Flag> withExploreFlags(std::vector<Flag> own) {
  own.insert(own.end(), {{"-explore", "N", "Try N schedules, and stop at a failure, a deadlock or a leak"},
                         kSeedFlag,
                         {"-stall", "TIME", "With -explore, count failures that need a goroutine to be this late"},
                         {"-allow-leaks", "", "With -explore or -seed, do not look for leaked goroutines"}});
  return own;
}

bool explores(const Arguments& arguments) {
  bool searches = arguments.has("explore");
  bool replays = arguments.has("seed");
  if (searches && replays) fail("choose one of -explore and -seed", kExitUsage);
  if (arguments.has("stall") && !searches) fail("-stall goes with -explore", kExitUsage);
  if (arguments.has("allow-leaks") && !searches && !replays)
    fail("-allow-leaks goes with -explore or -seed", kExitUsage);
  if (!searches && !replays) return false;
  for (llvm::StringRef flag : {"bench", "c", "cover", "coverprofile", "exec", "fuzz", "json", "list", "timeout"}) {
    if (arguments.has(flag)) fail("-" + flag + " does not go with -explore or -seed", kExitUsage);
  }
  searches ? static_cast<void>(schedulesOf(arguments)) : static_cast<void>(seedOf(arguments));
  stallOf(arguments);
  return true;
}

int exploreProgram(const Arguments& arguments, const std::string& executable, llvm::ArrayRef<std::string> words) {
  std::vector<std::string> command = commandOf("run", arguments);
  llvm::append_range(command, llvm::map_range(arguments.operands, quoted));
  Session session(arguments, {executable, words.vec()}, arguments.operands[0], command, llvm::errs());
  return session.run() ? 0 : kExitFailure;
}

bool exploreTests(const Arguments& arguments, const std::string& executable, llvm::ArrayRef<std::string> words,
                  const load::Target& target) {
  auto start = std::chrono::steady_clock::now();
  Subject all{executable, words.vec(), target.place.folder};
  insertFlag(all, "-test.timeout=0");  // It would go off at the first long sleep.
  std::string pattern = arguments.value("run");
  llvm::StringRef top = llvm::StringRef(pattern).split('/').first;
  std::vector<std::string> names = listTests(all, top);

  bool passed = true;
  for (const std::string& name : names) {
    std::string only = "^" + name + "$" + pattern.substr(top.size());
    Subject subject = all;
    insertFlag(subject, "-test.run=" + only);
    std::vector<std::string> command = commandOf("test", arguments);
    command.push_back("-run=" + quoted(only));
    if (!target.files.empty()) llvm::append_range(command, llvm::map_range(arguments.operands, quoted));
    if (target.files.empty() && !arguments.operands.empty()) command.push_back(quoted(target.place.importPath));
    if (!arguments.passedOn.empty()) command.emplace_back("-args");
    llvm::append_range(command, llvm::map_range(arguments.passedOn, quoted));
    passed &= Session(arguments, subject, name, command, llvm::outs()).run();
    llvm::outs().flush();
    if (!passed && arguments.has("failfast")) break;
  }
  std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  llvm::outs() << (passed ? "ok  \t" : "FAIL\t") << target.place.importPath;
  // A replay prints the same each time.
  if (arguments.has("explore")) llvm::outs() << formatv("\t{0:f3}s", seconds.count());
  llvm::outs() << (names.empty() ? " [no tests to run]\n" : "\n");
  return passed;
}

}  // namespace mgo::tool
