#include "elimination/heuristics.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "base/collections.h"

namespace statesum::elimination {
namespace {

// Sizes are kept as whole numbers of this part of a bit, so that equal scores tie exactly.
constexpr double kPartsOfBit = 1024;

// Past this, no table could be packed, and the rest of the order does not matter.
constexpr int64_t kHopelessWeight = int64_t{100} * 1024;

constexpr size_t kMostNeighborsForFill = 40;

std::vector<int64_t> log_sizes(const FactorGraph& graph) {
  return mapped(graph.sizes,
                [](uint32_t size) -> int64_t { return std::lround(kPartsOfBit * std::log2(size)); });
}

// The least comes first. An item is pushed again when its priority changes, which makes the old entry stale.
template <class Priority>
class LazyQueue {
 public:
  explicit LazyQueue(size_t items) : current_(items), is_taken_(items) {}

  void set(uint32_t item, Priority priority) {
    if (!is_taken_[item]) entries_.emplace(current_[item] = priority, item);
  }
  void remove(uint32_t item) { is_taken_[item] = true; }
  bool is_taken(uint32_t item) const { return is_taken_[item]; }

  std::optional<uint32_t> take() {
    for (; !entries_.empty(); entries_.pop()) {
      const auto [priority, item] = entries_.top();
      if (is_taken_[item] || priority != current_[item]) continue;
      remove(item);
      return item;
    }
    return std::nullopt;
  }

 private:
  using Entry = std::pair<Priority, uint32_t>;

  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> entries_;
  std::vector<Priority> current_;
  std::vector<bool> is_taken_;
};

// Two variables are neighbors if some table has both.
class InteractionGraph {
 public:
  explicit InteractionGraph(const FactorGraph& graph)
      : logs_(log_sizes(graph)), neighbors_(logs_.size()), weights_(logs_.size()) {
    for (const Factor& factor : graph.factors) tie(factor.scope);
  }

  int64_t weight(Variable variable) const { return weights_[variable]; }

  int64_t fill(Variable variable) const {
    const Scope& around = neighbors_[variable];
    if (around.size() > kMostNeighborsForFill) return weight(variable) * std::ssize(around);

    int64_t sum = 0;
    for (size_t first = 0; first < around.size(); ++first) {
      for (const Variable other : std::span(around).first(first)) {
        if (!std::ranges::binary_search(neighbors_[around[first]], other))
          sum += logs_[around[first]] + logs_[other];
      }
    }
    return sum;
  }

  // Gives its neighbors.
  Scope eliminate(Variable variable) {
    Scope around = std::exchange(neighbors_[variable], {});
    for (const Variable other : around) {
      neighbors_[other].erase(std::ranges::lower_bound(neighbors_[other], variable));
      weights_[other] -= logs_[variable];
    }
    tie(around);
    return around;
  }

 private:
  void tie(const Scope& scope) {
    for (const Variable one : scope) {
      for (const Variable other : scope) {
        const auto place = std::ranges::lower_bound(neighbors_[one], other);
        if (one == other || (place != neighbors_[one].end() && *place == other)) continue;
        neighbors_[one].insert(place, other);
        weights_[one] += logs_[other];
      }
    }
  }

  std::vector<int64_t> logs_;
  std::vector<Scope> neighbors_;  // ascending
  std::vector<int64_t> weights_;  // the neighbors' sizes together
};

class Region {
 public:
  Region(const FactorGraph& graph, bool is_breadth_first)
      : graph_(graph),
        is_breadth_first_(is_breadth_first),
        logs_(log_sizes(graph)),
        factors_of_(logs_.size()),
        is_inside_(logs_.size()),
        touched_at_(graph.factors.size()),
        queue_(graph.factors.size()) {
    for (uint32_t factor = 0; factor < graph.factors.size(); ++factor) {
      for (const Variable variable : graph.factors[factor].scope) factors_of_[variable].push_back(factor);
    }
    factors_left_ = mapped(factors_of_, &std::vector<uint32_t>::size);
  }

  bool has(uint32_t factor) const { return queue_.is_taken(factor); }

  // Gives the factor to add next, unless none touches the region.
  std::optional<uint32_t> add(uint32_t factor) {
    queue_.remove(factor);
    const Scope& scope = graph_.factors[factor].scope;
    Scope changed;
    for (const Variable variable : scope) {
      if (--factors_left_[variable] == 1 || !is_inside_[variable]) changed.push_back(variable);
      is_inside_[variable] = true;
    }
    for (const Variable variable : changed) {
      for (const uint32_t other : factors_of_[variable]) rank(other);
    }
    return queue_.take();
  }

 private:
  void rank(uint32_t factor) {
    if (has(factor)) return;
    if (touched_at_[factor] == 0) touched_at_[factor] = ++clock_;

    int64_t growth = 0;
    for (const Variable variable : graph_.factors[factor].scope) {
      if (!is_inside_[variable]) growth += logs_[variable];
      if (factors_left_[variable] == 1) growth -= logs_[variable];
    }
    queue_.set(factor, {is_breadth_first_ ? std::min<int64_t>(growth, 1) : growth, touched_at_[factor]});
  }

  const FactorGraph& graph_;
  bool is_breadth_first_;

  // By variable.
  std::vector<int64_t> logs_;
  std::vector<std::vector<uint32_t>> factors_of_;
  std::vector<size_t> factors_left_;
  std::vector<bool> is_inside_;

  std::vector<uint32_t> touched_at_;  // by factor
  uint32_t clock_ = 0;
  LazyQueue<std::pair<int64_t, uint32_t>> queue_;
};

}  // namespace

Order greedy_order(const FactorGraph& graph, const Greed& greed, Dice& dice, Budget& budget) {
  constexpr uint64_t kSteps = 1024;
  InteractionGraph interactions(graph);
  LazyQueue<std::pair<double, double>> queue(graph.sizes.size());
  const auto rank = [&](Variable variable) {
    const double blur =
        greed.noise == 0 ? 1 : 1 + greed.noise * static_cast<double>(dice.below(kSteps)) / kSteps;
    const double weight = blur * static_cast<double>(interactions.weight(variable));
    queue.set(variable,
              {greed.by_fill ? blur * static_cast<double>(interactions.fill(variable)) : 0, weight});
  };

  Order order(greed.prefix.begin(), greed.prefix.end());
  for (const Variable variable : order) {
    budget.poll();
    interactions.eliminate(variable);
    queue.remove(variable);
  }
  for (Variable variable = 0; variable < graph.sizes.size(); ++variable) rank(variable);

  bool is_hopeless = false;
  while (const std::optional<Variable> next = queue.take()) {
    budget.poll();
    order.push_back(*next);
    is_hopeless |= interactions.weight(*next) > kHopelessWeight;
    if (!is_hopeless) std::ranges::for_each(interactions.eliminate(*next), rank);
  }
  return order;
}

Order sweep_order(const FactorGraph& graph, std::span<const uint32_t> factors) {
  std::vector<uint32_t> last_needed(graph.sizes.size());
  for (uint32_t place = 0; place < factors.size(); ++place) {
    // A factor of one variable can come at any time.
    const Scope& scope = graph.factors[factors[place]].scope;
    for (const Variable variable : scope)
      last_needed[variable] = scope.size() > 1 ? place : last_needed[variable];
  }
  Order order = all_indexes<Variable>(graph.sizes.size());
  std::ranges::stable_sort(order, {}, [&](Variable variable) { return last_needed[variable]; });
  return order;
}

std::vector<uint32_t> factors_by_last_variable(const FactorGraph& graph) {
  const std::vector<Variable> last = mapped(graph.factors, [](const Factor& each) {
    return each.scope.empty() ? 0 : std::ranges::max(each.scope);
  });
  std::vector<uint32_t> factors = all_indexes<uint32_t>(last.size());
  std::ranges::stable_sort(factors, {}, [&](uint32_t factor) { return last[factor]; });
  return factors;
}

std::vector<uint32_t> factors_by_growth(const FactorGraph& graph, uint32_t first, bool is_breadth_first,
                                        Budget& budget) {
  Region region(graph, is_breadth_first);
  std::vector<uint32_t> factors;
  for (uint32_t step = 0; step < graph.factors.size(); ++step) {
    const uint32_t start = (first + step) % graph.factors.size();
    if (region.has(start)) continue;
    for (std::optional<uint32_t> next = start; next; next = region.add(*next)) {
      budget.poll();
      factors.push_back(*next);
    }
  }
  return factors;
}

}  // namespace statesum::elimination
