#include "chain/decisions/value_iteration.h"

#include <utility>

namespace statesum::chain {
namespace {

// It gives up once this many sweeps fail to halve the change: elimination is then the cheaper.
constexpr int kSweepsToHalve = 64;
constexpr int kMostSweeps = 4096;
constexpr int kMostChecks = 8;

// Over four times the rounding of a step with that many terms, whose sizes add up to `size`.
double margin_for(size_t terms, double size) {
  return static_cast<double>(terms + 4) * 0x1p-49 * size + 1e-290;
}

}  // namespace

void ValueIteration::clear() {
  moves_.clear();
  nodes_.clear();
}

std::span<const ValueIteration::Move> ValueIteration::moves_of(NodeId node) const {
  return {moves_.data() + (node == 0 ? 0 : nodes_[node - 1].end_of_moves),
          moves_.data() + nodes_[node].end_of_moves};
}

// Depth first, each node after its targets, so that one sweep carries a value round a whole cycle.
void ValueIteration::order_nodes() {
  order_.clear();
  std::vector<bool> is_seen(nodes_.size() + 1);
  is_seen.back() = true;
  std::vector<std::pair<NodeId, size_t>> path;
  const auto enter = [&](NodeId node) {
    if (!is_seen[node]) path.emplace_back(node, 0);
    is_seen[node] = true;
  };

  for (NodeId root = 0; root < nodes_.size(); ++root) {
    for (enter(root); !path.empty();) {
      auto& [node, taken] = path.back();
      if (taken < moves_of(node).size()) {
        enter(moves_of(node)[taken++].target);
      } else {
        order_.push_back(node);
        path.pop_back();
      }
    }
  }
}

// Gives the largest change among those that are not small beside their margin.
double ValueIteration::sweep() {
  double largest = 0;
  for (const NodeId node : order_) {
    const std::span<const Move> moves = moves_of(node);
    const Owner owner = nodes_[node].owner;
    const double worst = owner == Owner::chance ? 0 : owner == Owner::player ? -INFINITY : INFINITY;
    Bounds next = {worst, worst};
    double size = 0;
    for (const Move& move : moves) {
      const double low = move.reward.low + values_[move.target].low;
      const double high = move.reward.high + values_[move.target].high;
      if (owner == Owner::chance) {
        next = {next.low + move.weight.low * low, next.high + move.weight.low * high};
        size += move.weight.low * std::max(-low, high);
      } else {
        next = owner == Owner::player ? Bounds{std::max(next.low, low), std::max(next.high, high)}
                                      : Bounds{std::min(next.low, low), std::min(next.high, high)};
      }
    }

    const double margin = owner == Owner::chance ? margin_for(moves.size(), size)
                                                 : margin_for(0, std::max(-next.low, next.high));
    next = {next.low - margin, next.high + margin};
    const Bounds last = std::exchange(values_[node], next);
    const double change = std::max(std::abs(next.low - last.low), std::abs(next.high - last.high));
    if (change > margin / 8) largest = std::max(largest, change);
  }
  return largest;
}

bool ValueIteration::check_and_pick() {
  bool holds = true;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    const std::span<const Move> moves = moves_of(node);
    Bounds next;
    for (uint32_t place = 0; place < moves.size(); ++place) {
      Bounds along = values_[moves[place].target];
      DoubleScores::add(along, moves[place].reward);
      if (take_edge(DoubleScores(), nodes_[node].owner, place == 0, next, along, moves[place].weight))
        policy_[node] = place;
    }
    holds = holds && values_[node].low < next.low && next.high < values_[node].high;
  }
  return holds;
}

bool ValueIteration::run(Budget& budget) {
  values_.assign(nodes_.size() + 1, {});
  policy_.assign(nodes_.size() + 1, 0);
  order_nodes();

  double earlier_change = INFINITY;
  for (int sweeps = 1, checks = 0; sweeps < kMostSweeps && checks < kMostChecks; ++sweeps) {
    budget.poll();
    const double change = sweep();
    if (change == 0 && check_and_pick()) return true;
    checks += change == 0 ? 1 : 0;
    if (sweeps % kSweepsToHalve == 0 && change > std::exchange(earlier_change, change) / 2) break;
  }
  return check_and_pick();
}

}  // namespace statesum::chain
