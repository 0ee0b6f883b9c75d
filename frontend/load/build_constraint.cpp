#include "frontend/load/build_constraint.h"

#include "frontend/load/go_version.h"
#include "frontend/load/source_files.h"
#include "llvm/ADT/StringExtras.h"

namespace mgo::load {
namespace {

// The names that Go reserves, as `go help buildconstraint` and `go tool dist list` give them.
constexpr llvm::StringRef kSystems[] = {"aix",     "android", "darwin",  "dragonfly", "freebsd", "hurd",
                                        "illumos", "ios",     "js",      "linux",     "nacl",    "netbsd",
                                        "openbsd", "plan9",   "solaris", "wasip1",    "windows", "zos"};
constexpr llvm::StringRef kProcessors[] = {"386",       "amd64",       "amd64p32", "arm",    "armbe",   "arm64",
                                           "arm64be",   "loong64",     "mips",     "mipsle", "mips64",  "mips64le",
                                           "mips64p32", "mips64p32le", "ppc",      "ppc64",  "ppc64le", "riscv",
                                           "riscv64",   "s390",        "s390x",    "sparc",  "sparc64", "wasm"};
constexpr llvm::StringRef kOwnTags[] = {"linux", "unix", "amd64", "amd64.v1", "gc", "mgo"};
constexpr int kMaxConstraintNesting = 100;

bool isTagCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '.' || !llvm::isASCII(c); }

// Evaluates a `//go:build` expression as it parses it.
class Expression {
 public:
  Expression(llvm::StringRef text, const BuildTags& tags) : rest_(text), tags_(tags) {}

  Verdict evaluate() {
    Verdict verdict = chain("||", /*negated=*/false, 0);
    if (!rest_.trim().empty()) reject("expected && or ||");
    return verdict;
  }
  llvm::StringRef mistake() const { return mistake_; }

 private:
  bool accept(llvm::StringRef token) {
    rest_ = rest_.ltrim();
    return rest_.consume_front(token);
  }

  Verdict reject(llvm::StringRef mistake) {
    if (mistake_.empty()) mistake_ = mistake;
    rest_ = {};
    return {};
  }

  // Negation is pushed down to the tags, so under it each operator acts as the other.
  Verdict chain(llvm::StringRef op, bool negated, int depth) {
    auto next = [&] { return op == "||" ? chain("&&", negated, depth) : operand(negated, depth); };
    bool needsAll = (op == "&&") != negated;
    Verdict left = next();
    while (accept(op)) {
      Verdict right = next();
      left = needsAll ? Verdict{left.included && right.included, std::max(left.goMinor, right.goMinor)}
                      : Verdict{left.included || right.included, std::min(left.goMinor, right.goMinor)};
    }
    return left;
  }

  Verdict operand(bool negated, int depth) {
    if (accept("!")) negated = !negated;
    if (accept("(")) {
      if (depth == kMaxConstraintNesting) return reject("too deeply nested");
      Verdict inner = chain("||", negated, depth + 1);
      return accept(")") ? inner : reject("expected )");
    }
    llvm::StringRef tag = rest_.take_while(isTagCharacter);
    if (tag.empty()) return reject("expected a build tag");
    rest_ = rest_.drop_front(tag.size());
    bool holds = tags_.has(tag) != negated;
    return {holds, !negated && tag.consume_front("go") ? parseGoMinor(tag).value_or(0) : 0};
  }

  llvm::StringRef rest_;
  const BuildTags& tags_;
  llvm::StringRef mistake_;
};

// In a `// +build` line, a space means "or" and a comma means "and".
bool satisfiesOldLine(llvm::StringRef line, const BuildTags& tags) {
  llvm::SmallVector<llvm::StringRef> options;
  llvm::SplitString(line, options);
  return llvm::any_of(options, [&](llvm::StringRef option) {
    return llvm::all_of(llvm::split(option, ','), [&](llvm::StringRef term) {
      bool negated = term.consume_front("!");
      return tags.has(term) != negated;
    });
  });
}

bool consumeWord(llvm::StringRef& text, llvm::StringRef word) {
  return text.consume_front(word) && (text.empty() || llvm::isSpace(text.front()));
}

// What follows the keyword, for each constraint in the comments that open a file.
struct Constraints {
  std::vector<llvm::StringRef> current;
  std::vector<llvm::StringRef> old;
};

Constraints findConstraints(llvm::StringRef rest) {
  Constraints found;
  size_t confirmed = 0;  // An old line counts only if a blank line follows, before the package clause.
  while (true) {
    llvm::StringRef space = rest.take_while(llvm::isSpace);
    if (space.count('\n') > 1) confirmed = found.old.size();
    rest = rest.drop_front(space.size());
    if (rest.starts_with("/*")) {
      rest = rest.drop_front(2).split("*/").second;
      continue;
    }
    if (!rest.consume_front("//")) break;
    llvm::StringRef comment = rest.substr(0, rest.find('\n'));
    rest = rest.drop_front(comment.size());
    if (llvm::StringRef line = comment; consumeWord(line, "go:build")) found.current.push_back(line.trim());
    if (llvm::StringRef line = comment.ltrim(); consumeWord(line, "+build")) found.old.push_back(line);
  }
  found.old.resize(confirmed);
  return found;
}

}  // namespace

BuildTags::BuildTags(llvm::ArrayRef<std::string> extra) {
  tags_.insert_range(kOwnTags);
  tags_.insert_range(extra);
  for (int minor = 1; minor <= kGoMinor; ++minor) tags_.insert("go1." + std::to_string(minor));
}

bool BuildTags::allowsName(llvm::StringRef fileName) const {
  llvm::StringRef stem = fileName.split('.').first;
  stem.consume_back("_test");
  auto [rest, last] = stem.rsplit('_');
  if (llvm::is_contained(kSystems, last)) return has(last);
  if (!llvm::is_contained(kProcessors, last)) return true;
  llvm::StringRef system = rest.rsplit('_').second;
  return has(last) && (!llvm::is_contained(kSystems, system) || has(system));
}

Verdict BuildTags::judge(const SourceFile& source, Diagnostics& diagnostics) const {
  Constraints found = findConstraints(source.text);
  if (found.current.empty()) {
    return {llvm::all_of(found.old, [&](llvm::StringRef line) { return satisfiesOldLine(line, *this); })};
  }
  if (found.current.size() > 1) diagnostics.error(rangeOf(found.current[1], source), diag::kSecondBuildConstraint);
  Expression expression(found.current[0], *this);
  Verdict verdict = expression.evaluate();
  if (!expression.mistake().empty()) {
    diagnostics.error(rangeOf(found.current[0], source), diag::kBadBuildConstraint, expression.mistake());
  }
  return verdict;
}

}  // namespace mgo::load
