// A second, plain way to find what is reachable, for use while the world is stopped.
//
// It shares nothing with the marker but the layouts, so it can check the marker's work.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/heap/span.h"

namespace mgo::gc {

// While one exists, whatever this P shades becomes one of its roots. The caches must have been flushed.
class Reachability {
 public:
  // Called once for each object, with the object that points to it or, for a root, with none.
  using Observer = void (*)(heap::Object object, heap::Object parent);

  explicit Reachability(Observer observer = nullptr);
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
  size_t depth_ = 0;  // Of the stack of objects to scan.
};

// Ends the program if the cycle that is ending has left a reachable object white.
void checkMarks();

}  // namespace mgo::gc
