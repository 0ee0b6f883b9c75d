#include "frontend/check/graph.h"

#include <algorithm>

#include "llvm/ADT/DenseMap.h"

namespace mgo::check {

// Tarjan's algorithm.
std::vector<unsigned> stronglyConnected(const Graph& graph) {
  constexpr unsigned kNone = ~0U;
  std::vector<unsigned> labels(graph.size(), kNone);
  std::vector<unsigned> positions(graph.size(), kNone);  // In `open`.
  std::vector<unsigned> open;
  // Returns the lowest position among the open nodes that this one reaches.
  auto visit = [&](auto& self, unsigned node) -> unsigned {
    if (labels[node] != kNone) return kNone;
    if (positions[node] != kNone) return positions[node];
    unsigned lowest = positions[node] = open.size();
    open.push_back(node);
    for (unsigned next : graph[node]) lowest = std::min(lowest, self(self, next));
    if (lowest < positions[node]) return lowest;
    for (; open.size() > lowest; open.pop_back()) labels[open.back()] = node;
    return kNone;
  };
  for (unsigned node = 0; node < graph.size(); ++node) visit(visit, node);
  return labels;
}

std::vector<unsigned> shortestCycle(const Graph& graph, unsigned start) {
  llvm::DenseMap<unsigned, unsigned> cameFrom;
  std::vector<unsigned> queue = {start};
  for (size_t i = 0; !cameFrom.contains(start); ++i) {
    for (unsigned next : graph[queue[i]]) {
      if (cameFrom.try_emplace(next, queue[i]).second) queue.push_back(next);
    }
  }
  std::vector<unsigned> cycle = {cameFrom[start]};
  while (cycle.back() != start) cycle.push_back(cameFrom[cycle.back()]);
  std::ranges::reverse(cycle);
  return cycle;
}

}  // namespace mgo::check
