// A second, plain way to find what is reachable, for use while the world is stopped.
//
// It shares nothing with the marker but the layouts, so it can check the marker's work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/abi/repl.h"
#include "runtime/heap/span.h"

namespace mgo::gc {

// The variable that holds this address and has not been reached, or null.
abi::PrivateVariable* findUnreached(std::span<abi::PrivateVariable> variables, const void* address);

// While one exists, whatever this P shades becomes one of its roots. The caches must have been flushed.
class Reachability {
 public:
  // Called once for each object, with the object that points to it or, for a root, with none.
  using Observer = void (*)(heap::Object object, heap::Object parent);

  // Of the `privates`, only those that are marked as reached are roots. It marks the others that it meets pointers to.
  explicit Reachability(Observer observer = nullptr, std::span<abi::PrivateVariable> privates = {});
  ~Reachability();
  Reachability(const Reachability&) = delete;
  Reachability& operator=(const Reachability&) = delete;

  // Reaches everything that the word leads to.
  void addRoot(uintptr_t word);
  // Does so for every root other than the goroutines.
  void addSharedRoots();

  bool reached(heap::Object object) const;

 private:
  void reach(uintptr_t word, heap::Object parent);

  Observer observer_;
  std::span<abi::PrivateVariable> privates_;
  size_t depth_ = 0;  // Of the stack of objects to scan.
};

// Ends the program if the cycle that is ending has left a reachable object white.
void checkMarks();

}  // namespace mgo::gc
