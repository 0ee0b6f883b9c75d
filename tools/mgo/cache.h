// The build cache: folders of files, each named by a hash of everything that went into it.
//
// An entry is filled under another name and then renamed, and it is renamed again before it is
// removed. So an entry that can be seen is whole, whenever a build is killed. Whoever fills one
// holds a lock that the kernel drops with the process, and others who want it wait for that. An
// entry that has lost bytes since, as in a power cut, counts as absent.
//
// Entries with different keys may turn out to be the same, as when a comment has changed. They then
// share their files by hard links, so that removing one does the other no harm.
#pragma once

#include <optional>
#include <string>

#include "frontend/load/go_command.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace mgo::tool {

class KeyBuilder {
 public:
  KeyBuilder& add(llvm::StringRef part);
  KeyBuilder& add(int number) { return add(std::to_string(number)); }
  std::string key() const;

 private:
  std::string digests_;  // One for each part, so that parts cannot run into each other.
};

class Cache {
 public:
  // Opens the user's cache, and trims it to its bound if that is due. `readOnly` is consulted first.
  explicit Cache(std::string readOnly);

  std::optional<std::string> find(llvm::StringRef key) const;  // The entry's folder.
  // Makes sure that the entry exists. `fill` writes its files into the folder that it is given.
  void ensure(llvm::StringRef key, llvm::function_ref<void(const std::string& folder)> fill) const;

  // A step may find a second, more exact key, which leaves out what turns out not to matter. `adopt` makes the entry
  // from the `files` of another that was offered under the same exact key, and says whether there was one.
  bool adopt(llvm::StringRef key, llvm::StringRef exactKey, llvm::ArrayRef<std::string> files) const;
  void offer(llvm::StringRef key, const std::string& exactKey) const { writeNote(exactKey, key); }

  // A note is an entry of one text, which a newer one may replace.
  std::optional<std::string> readNote(llvm::StringRef key) const;
  void writeNote(const std::string& key, llvm::StringRef text) const;
  load::AnswerCache answers() const;  // The go command's, as notes.

  const std::string& root() const { return root_; }
  std::string fuzzFolder() const { return root_ + "/fuzz"; }  // The inputs that fuzzing has found worth keeping.
  void clear() const;

 private:
  bool tryToEnsure(llvm::StringRef key, llvm::function_ref<bool(const std::string& folder)> fill) const;
  void trim() const;

  std::string readOnly_;
  std::string root_;
};

}  // namespace mgo::tool
