#include "engine/growth.h"

#include <cmath>
#include <utility>

namespace statesum {
namespace {

constexpr size_t kFewestLayers = 3;
constexpr size_t kMostLayers = 256;

}  // namespace

// The next layer ends after the largest target of this one, and the last nodes lead furthest.
Growth Growth::of_graph(const Graph& graph, NodeId roots) {
  constexpr NodeId kMostNodesRead = 1 << 12;
  Growth growth;
  for (NodeId begin = 0, end = roots; begin < end;) {
    growth.add_layer(end);
    if (end > graph.size()) break;

    NodeId next_end = end;
    for (NodeId node = end; node > begin && (end - node < kMostNodesRead || next_end == end); --node) {
      for (const Edge& edge : graph.edges_from(node - 1)) next_end = std::max(next_end, edge.target + 1);
    }
    begin = std::exchange(end, next_end);
  }
  return growth;
}

void Growth::add_layer(uint64_t states) {
  if (!totals_.empty() && states == totals_.back()) return;
  if (totals_.size() == kMostLayers) totals_.erase(totals_.begin(), totals_.begin() + kMostLayers / 2);
  totals_.push_back(states);
}

// The logarithm of what a window of layers has multiplied the states by.
double Growth::gain(size_t windows_ago) const {
  const size_t last = totals_.size() - 1 - windows_ago * window();
  return std::log(static_cast<double>(totals_[last]) / static_cast<double>(totals_[last - window()]));
}

std::optional<double> Growth::factor() const {
  if (totals_.size() < kFewestLayers) return std::nullopt;
  return std::exp(gain(0) / static_cast<double>(window()));
}

bool Growth::is_exponential() const {
  constexpr double kLargeFactor = 1.4;
  constexpr double kLeastSteadyGain = 1;

  // For a power law, the last quarter of the layers gains 0.71 of what the one before has.
  constexpr double kSteadiness = 0.85;
  if (!factor()) return false;
  return *factor() >= kLargeFactor || (gain(0) >= kLeastSteadyGain && gain(0) >= kSteadiness * gain(1));
}

}  // namespace statesum
