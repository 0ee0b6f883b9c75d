// The build cache: folders of files, each named by a hash of everything that went into it.
//
// An entry is filled under another name and then renamed, and it is renamed again before it is
// removed. So an entry that can be seen is whole, whenever a build is killed. Whoever fills one
// holds a lock that the kernel drops with the process, and others who want it wait for that.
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
  // For the go command's answers, which a newer one may replace.
  load::AnswerCache answers() const;

 private:
  void trim() const;

  std::string readOnly_;
  std::string root_;
};

}  // namespace mgo::tool
