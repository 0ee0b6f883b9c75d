// Finding the cycles in a directed graph.
#pragma once

#include <vector>

namespace mgo::check {

using Graph = std::vector<std::vector<unsigned>>;  // For each node, those that it has edges to.

// Gives each node a label, which two nodes share exactly when each can reach the other. A label is a node.
std::vector<unsigned> stronglyConnected(const Graph& graph);

// The nodes of a shortest path from `start` back to itself. There must be one.
std::vector<unsigned> shortestCycle(const Graph& graph, unsigned start);

}  // namespace mgo::check
