// The lines of the user's source that a page shows.
//
// A trace names its files as the compiler did, often relative to the current folder. So a file may not be found, and
// one that has changed since the run would show the wrong lines.
#pragma once

#include <map>

#include "frontend/diag/source.h"
#include "tools/trace/recording.h"

namespace mgo::trace {

class Sources {
 public:
  explicit Sources(const Recording& recording);

  // Null if the page is to show nothing of the site's file.
  const SourceFile* fileOf(const Site& site) const { return files_.at(site.file).source; }
  // If that is the user's, this says why, as in "is not found from /home/gopher".
  llvm::StringRef whyMissing(const Site& site) const { return files_.at(site.file).whyMissing; }
  // The same for all files, in a sentence. It is empty if none is missing.
  std::string note() const;
  // If a select starts at the site, the line of each of its cases.
  llvm::ArrayRef<uint32_t> casesAt(const Site& site);

 private:
  struct File {
    const SourceFile* source = nullptr;
    std::string whyMissing;
    std::optional<std::map<uint32_t, std::vector<uint32_t>>> selects;  // By line, once it has been parsed.
  };

  SourceManager manager_;
  std::map<std::string, File> files_;
};

}  // namespace mgo::trace
