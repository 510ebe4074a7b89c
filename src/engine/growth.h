// How fast an exploration finds states, as it goes deeper.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>
#include "engine/graph.h"

namespace statesum {

class Growth {
 public:
  // What lies between two layers.
  enum class Step { draw, pass };

  explicit Growth(Step step = Step::draw) : step_(step) {}
  Step step() const { return step_; }

  // Of a graph whose nodes are numbered breadth first, from `roots` of them. Its last layer may be
  // unfinished.
  static Growth of_graph(const Graph& graph, NodeId roots);

  // The number of states up to and with one more layer.
  void add_layer(uint64_t states);

  // By how much each of the latest layers has multiplied the states. Nothing if there are too few layers.
  std::optional<double> factor() const;

  // Under a power law the factor sinks towards 1, so it has to be large or steady.
  bool is_exponential() const;

 private:
  size_t window() const { return std::max<size_t>(totals_.size() / 4, 1); }
  double gain(size_t windows_ago) const;

  Step step_;
  std::vector<uint64_t> totals_;  // of the latest layers
};

}  // namespace statesum
