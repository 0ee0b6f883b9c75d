// The coverage of one `mgo test`: which packages each percentage is about, and one profile from those of all programs.
#pragma once

#include "tools/mgo/build.h"
#include "tools/mgo/test_main.h"

namespace mgo::tool {

class TestCoverage {
 public:
  // `profile` is the file that is wanted, or "".
  TestCoverage(llvm::ArrayRef<std::string> operands, const BuildOptions& options, std::string profile);

  void configure(const load::Target& target, TestSettings& settings) const;
  // Makes the folder that the package's test program leaves its counters in.
  std::string prepareFolder(const load::Target& target) const;
  std::vector<std::string> programArguments(const load::Target& target) const;
  // The line for a package that has statements and no tests, or else "".
  std::string reportUntested(const load::Target& target, const Build& build) const;
  void writeProfile(llvm::ArrayRef<load::Target> targets) const;

  // If not, a result depends on more than its program, or must come with a file.
  bool allowsCachedResults() const { return profile_.empty() && options_.patterns.empty(); }

 private:
  std::string folderOf(const load::Target& target) const;

  CoverOptions options_;
  std::string profile_;
  std::string scratch_;
  std::map<std::string, std::string> matched_;  // With -coverpkg, as Coverage::descriptions gives them.
};

}  // namespace mgo::tool
