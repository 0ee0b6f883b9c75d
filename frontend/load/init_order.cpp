#include "frontend/load/init_order.h"

#include <map>

namespace mgo::load {

std::vector<const Package*> dependenciesInOrder(const Package& package) {
  llvm::DenseMap<const Package*, std::vector<const Package*>> importers;
  llvm::DenseMap<const Package*, size_t> importsLeft;
  std::multimap<llvm::StringRef, const Package*> ready;
  for (std::vector<const Package*> unvisited = {&package}; !unvisited.empty();) {
    const Package* next = unvisited.back();
    unvisited.pop_back();
    if (!importsLeft.try_emplace(next, next->imports.size()).second) continue;
    if (next->imports.empty()) ready.emplace(next->typed.path, next);
    for (const Package* imported : next->imports) {
      importers[imported].push_back(next);
      unvisited.push_back(imported);
    }
  }

  std::vector<const Package*> order;
  while (!ready.empty()) {
    order.push_back(ready.extract(ready.begin()).mapped());
    for (const Package* importer : importers[order.back()]) {
      if (--importsLeft[importer] == 0) ready.emplace(importer->typed.path, importer);
    }
  }
  order.pop_back();  // The package itself.
  return order;
}

}  // namespace mgo::load
