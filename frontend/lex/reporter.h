// Reports one file's syntax errors. Only the first on each line is kept: the rest are nearly always its echoes.
#pragma once

#include <set>

#include "frontend/diag/diagnostics.h"

namespace mgo::lex {

class Reporter {
 public:
  Reporter(const SourceFile& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

  template <typename... Args>
  Diagnostic& error(SourceRange range, diag::Message<Args...> message, const std::type_identity_t<Args>&... args) {
    if (!stopped() && lines_.insert(source_.line(range.begin)).second) {
      return diagnostics_.error(range, message, args...);
    }
    return dropped_ = {};
  }

  // Drops all further errors, and makes the parser give up.
  void stop() { stopped_ = true; }
  bool stopped() const { return stopped_ || lines_.size() >= kMaxErrors; }
  bool failed() const { return !lines_.empty(); }

 private:
  static constexpr size_t kMaxErrors = 1000;  // With so many, the file is not Go at all.

  const SourceFile& source_;
  Diagnostics& diagnostics_;
  std::set<uint32_t> lines_;
  Diagnostic dropped_;
  bool stopped_ = false;
};

}  // namespace mgo::lex
