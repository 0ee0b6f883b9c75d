// Cuts a large package into parts, so that an edit compiles only the part that it is in.
//
// A part is compiled as if it were a package that imports the parts before it: it reads their summaries, to inline
// small functions and to learn what escapes. So callees come before their callers, functions that call each other stay
// together, and the data comes last. Whether a part ends after a function depends on a hash of that function's name, so
// the cuts stay where they are when other code grows or shrinks.
//
// What any package may have a copy of is copied to each part that needs it: constants, closures, small instances of
// generic functions, and the bodies that were taken from imports.
#pragma once

#include <deque>

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace mgo::codegen {

bool isWorthCutting(const llvm::Module& lowered, bool command);

class Parts {
 public:
  // In a command, what only one part uses becomes internal to it.
  Parts(llvm::Module& module, bool command);

  size_t size() const { return parts_.size(); }
  std::unique_ptr<llvm::Module> extract(size_t part) const;
  llvm::ArrayRef<size_t> importsOf(size_t part) const { return parts_[part].imports.getArrayRef(); }

  // A function or variable that the module defines.
  struct Node {
    llvm::GlobalValue* global = nullptr;
    std::vector<Node*> edges = {};    // To what it refers to.
    std::optional<size_t> part = {};  // Empty if it is copied.
    bool shared = false;              // Another part refers to it.
  };

 private:
  struct Part {
    std::vector<Node*> members;
    llvm::SetVector<size_t> imports;
  };

  void findEdges(Node& node);
  void placeFunctions();
  void placeData(llvm::function_ref<bool(const llvm::GlobalValue&)> belongs);
  void place(Node& node);
  void findShared(size_t part);

  llvm::Module& module_;
  bool command_;
  std::deque<Node> nodes_;
  llvm::DenseMap<const llvm::Value*, Node*> nodeOf_;
  std::vector<Part> parts_;
};

}  // namespace mgo::codegen
