// Collects errors and their notes, and prints them in source order with the source underlined.
//
//   diagnostics.error(name->range, diag::kRedeclared, name->name).note(other->range, diag::kOtherDeclaration);
#pragma once

#include <concepts>
#include <string>
#include <type_traits>
#include <vector>

#include "frontend/diag/source.h"

namespace llvm {
class raw_ostream;
}

namespace mgo {
namespace diag {

// The argument types of a message. Another type converts to Text if diagnosticText(value) is declared beside it.
struct Text {
  Text(llvm::StringRef text) : value(text) {}
  Text(std::string text) : value(std::move(text)) {}
  Text(const char* text) : value(text) {}
  template <typename T>
    requires requires(const T& thing) { diagnosticText(thing); }
  Text(const T& thing) : value(diagnosticText(thing)) {}
  std::string value;
};
struct Number {
  Number(std::integral auto number) : value(std::to_string(number)) {}
  std::string value;
};

// In the wording, {0} to {9} stand for the arguments. Other braces are ordinary text.
template <typename... Args>
struct Message {
  const char* wording;
};

#define DIAGNOSTIC(name, wording, ...) inline constexpr Message<__VA_ARGS__> name{wording};
#include "frontend/diag/check.def"
#include "frontend/diag/load.def"
#include "frontend/diag/syntax.def"
#undef DIAGNOSTIC

std::string substitute(llvm::StringRef wording, std::initializer_list<llvm::StringRef> args);

// A message as text, to be the argument of another.
template <typename... Args>
std::string format(Message<Args...> message, const std::type_identity_t<Args>&... args) {
  return substitute(message.wording, {args.value...});
}

}  // namespace diag

struct Diagnostic {
  struct Remark {
    SourceRange range;  // Zero for a remark about no place in the source.
    std::string text;
  };

  template <typename... Args>
  Diagnostic& note(SourceRange range, diag::Message<Args...> message, const std::type_identity_t<Args>&... args) {
    notes.push_back({range, diag::format(message, args...)});
    return *this;
  }

  Remark error;
  std::vector<Remark> notes;
};

class Diagnostics {
 public:
  explicit Diagnostics(const SourceManager& sources) : sources_(sources) {}

  // The result is valid until the next error.
  template <typename... Args>
  Diagnostic& error(SourceRange range, diag::Message<Args...> message, const std::type_identity_t<Args>&... args) {
    return errors_.emplace_back(Diagnostic{{range, diag::format(message, args...)}, {}});
  }

  void clear() { errors_.clear(); }
  bool hasErrors() const { return !errors_.empty(); }
  size_t errorCount() const { return errors_.size(); }
  const std::vector<Diagnostic>& errors() const { return errors_; }

  // Prints the first ten errors, or all of them, and drops exact repeats. Colour is used if `out` is a terminal.
  void print(llvm::raw_ostream& out, bool allErrors = false) const;

 private:
  const SourceManager& sources_;
  std::vector<Diagnostic> errors_;
};

}  // namespace mgo
