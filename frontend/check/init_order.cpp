// The order in which package-level variables are initialised: always the earliest one that no longer
// waits for another, whether it names that one itself or through the functions that it mentions.
#include <queue>

#include "frontend/check/analyzer.h"
#include "frontend/check/graph.h"

namespace mgo::check {

void Analyzer::orderInitializers() {
  const std::vector<Declaration*>& all = here_.package->declarations;
  Graph graph(all.size());
  for (const Declaration* declaration : all) {
    for (const Declaration* target : declaration->references) graph[declaration->order].push_back(target->order);
  }

  // Functions that call each other become one node. A variable among them depends on itself.
  std::vector<unsigned> groups = stronglyConnected(graph);
  Graph waiters(all.size());
  std::vector<unsigned> waitingFor(all.size());
  llvm::DenseSet<unsigned> reported;
  for (unsigned node = 0; node < all.size(); ++node) {
    for (unsigned target : graph[node]) {
      if (groups[target] != groups[node]) {
        if (isa<Const>(all[node]->object)) continue;  // It may measure a variable, but needs no value of it.
        waiters[groups[target]].push_back(groups[node]);
        ++waitingFor[groups[node]];
      } else if (!isa<Func>(all[node]->object) && reported.insert(groups[node]).second) {
        std::vector<Declaration*> cycle;
        for (unsigned member : shortestCycle(graph, node)) cycle.push_back(all[member]);
        reportCycle(cycle, true);
      }
    }
  }

  // Whatever is not a variable goes first, as it takes no time.
  using Entry = std::pair<bool, unsigned>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
  auto offer = [&](unsigned node) {
    if (waitingFor[node] == 0) ready.emplace(isa<Var>(all[node]->object), node);
  };
  for (unsigned node = 0; node < all.size(); ++node) offer(node);
  while (!ready.empty()) {
    const Declaration& next = *all[ready.top().second];
    ready.pop();
    if (!next.values.empty()) {
      here_.package->package->initializers.push_back({{next.variables.begin(), next.variables.end()}, next.values[0]});
    }
    for (unsigned waiter : waiters[next.order]) {
      --waitingFor[waiter];
      offer(waiter);
    }
  }
}

}  // namespace mgo::check
