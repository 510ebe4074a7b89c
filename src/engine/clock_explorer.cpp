// Follows the *set* of heads that runs can be at, pass by pass. Those sets soon repeat in most loops, and the
// remaining passes are then skipped.
#include "engine/clock_explorer.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/collections.h"
#include "engine/components.h"
#include "engine/expander.h"

namespace statesum {
namespace {

// A pass that is still finding this many states, this deep, probably has no end.
constexpr size_t kDeepPass = 64;
constexpr size_t kLargePass = 1 << 18;

constexpr uint64_t kMostCyclicHeads = 500;

constexpr uint32_t kNoRow = ~uint32_t{0};

class ClockExplorer {
 public:
  ClockExplorer(Source& source, StateTable& table, const ClockOptions& options, Budget& budget)
      : table_(table), options_(options), budget_(budget), expander_(source, table, budget) {
    note_new_states();
  }

  void add_heads(const std::vector<NodeId>& entering) {
    heads_.insert(heads_.end(), entering.begin(), entering.end());
    std::ranges::sort(heads_);
    heads_.erase(std::ranges::unique(heads_).begin(), heads_.end());
  }

  // Brent's method: each set is compared with the one at the last power of two.
  void advance(uint64_t passes) {
    std::vector<NodeId> remembered = heads_;
    std::vector<NodeId> two_before;
    for (uint64_t done = 0, since = 0, patience = 1; done < passes && !heads_.empty();) {
      budget_.progress("finding states", table_.size());
      std::vector<NodeId> before = heads_;
      take_pass();
      ++done;
      ++since;

      if (done > 1 && includes(two_before)) return advance_while_growing(std::move(before), passes - done);
      two_before = std::move(before);

      if (heads_.size() == remembered.size() && includes(remembered)) {
        passes = done + (passes - done) % since;
      } else if (since == patience) {
        remembered = heads_;
        since = 0;
        patience += 1 + patience / 4;
      }
    }
  }

  // For a loop without end, or of any length: every head that some pass leads to.
  void advance_for_ever(uint64_t most_states) {
    std::set<NodeId> all;
    while (!heads_.empty()) {
      budget_.progress("finding states", table_.size());
      if (table_.size() > most_states) throw GrowingClock{};
      take_pass();
      all.insert(heads_.begin(), heads_.end());
      std::erase_if(heads_, [&](NodeId head) { return row_of_[head] != kNoRow; });
    }
    heads_.assign(all.begin(), all.end());
  }

  std::vector<NodeId> finish(Stage& stage, bool allows_cycles) {
    stage.graph.reserve_edges(rows_.edge_count());
    for (NodeId node = 0; node < table_.size(); ++node) {
      std::ranges::copy(edges_from(node), stage.graph.add_edges(edges_from(node).size()));
      stage.graph.finish_node();
      stage.is_head.push_back(places_[node] == Place::clock_head);
    }
    stage.has_cycles = has_cycle_in_body();
    if (stage.has_cycles && !(allows_cycles && is_worth_solving(stage) && can_every_pass_end(stage)))
      throw unfit();
    return std::move(heads_);
  }

 private:
  std::span<const Edge> edges_from(NodeId node) const {
    return row_of_[node] == kNoRow ? std::span<const Edge>() : rows_.edges_from(row_of_[node]);
  }

  void note_new_states() {
    for (auto node = static_cast<NodeId>(places_.size()); node < table_.size(); ++node) {
      places_.push_back(place_of(table_.key(node)));
    }
    row_of_.resize(table_.size(), kNoRow);
    seen_in_.resize(table_.size());
  }

  void expand_new(const std::vector<NodeId>& nodes) {
    std::vector<NodeId> unexpanded;
    std::ranges::copy_if(nodes, std::back_inserter(unexpanded),
                         [&](NodeId node) { return row_of_[node] == kNoRow; });
    for (size_t i = 0; i < unexpanded.size(); ++i) row_of_[unexpanded[i]] = rows_.size() + i;
    for (std::span<const NodeId> left = unexpanded; !left.empty();) {
      left = left.subspan(expander_.expand(left, rows_));
      options_.on_batch();
    }
    if (!unexpanded.empty()) options_.on_layer();
    note_new_states();
  }

  void take_pass() {
    if (++pass_ == 0) {
      std::ranges::fill(seen_in_, 0);
      pass_ = 1;
    }
    const size_t states_before = table_.size();
    std::vector<NodeId> layer = std::exchange(heads_, {});

    for (size_t depth = 0; !layer.empty(); ++depth) {
      if (depth > kDeepPass && table_.size() - states_before > kLargePass) throw unfit();
      expand_new(layer);

      std::vector<NodeId> deeper;
      for (const NodeId node : layer) {
        for (const Edge& edge : rows_.edges_from(row_of_[node])) {
          if (seen_in_[edge.target] == pass_) continue;
          seen_in_[edge.target] = pass_;
          if (places_[edge.target] == Place::clock_head) heads_.push_back(edge.target);
          if (places_[edge.target] == Place::clock_body) deeper.push_back(edge.target);
        }
      }
      layer = std::move(deeper);
    }
    options_.on_pass();
  }

  bool includes(const std::vector<NodeId>& others) const {
    return std::ranges::all_of(others, [&](NodeId head) { return seen_in_[head] == pass_; });
  }

  // Once the heads include those of two passes before, they always will, as in a walk that can step back.
  // Only the heads that are new to the even or the odd passes need following then.
  void advance_while_growing(std::vector<NodeId> before, uint64_t passes) {
    std::array<std::vector<NodeId>, 2> heads = {heads_, std::move(before)};
    std::array<std::vector<bool>, 2> is_known;
    for (const size_t parity : {0, 1}) {
      is_known[parity].resize(table_.size());
      for (const NodeId head : heads[parity]) is_known[parity][head] = true;
    }

    for (uint64_t done = 1; done <= passes && !heads_.empty(); ++done) {
      budget_.progress("finding states", table_.size());
      take_pass();

      std::vector<bool>& known = is_known[done % 2];
      known.resize(table_.size());
      std::erase_if(heads_, [&](NodeId head) -> bool { return known[head]; });
      for (const NodeId head : heads_) known[head] = true;
      heads[done % 2].insert(heads[done % 2].end(), heads_.begin(), heads_.end());
    }
    heads_ = std::move(heads[passes % 2]);
  }

  // The body is solved once for each head. Without a clock it is solved once for each pass.
  static bool is_worth_solving(const Stage& stage) {
    const auto heads = static_cast<uint64_t>(std::ranges::count(stage.is_head, true));
    return heads <= kMostCyclicHeads && heads <= stage.entries[0].passes;
  }

  bool can_every_pass_end(const Stage& stage) const {
    const std::vector<NodeId> ends =
        indexes_where(table_.size(), [&](NodeId node) { return places_[node] != Place::clock_body; });
    return std::ranges::count(leading_to(stage.graph, Components(stage.graph, budget_), ends), false) == 0;
  }

  bool has_cycle_in_body() const {
    const auto in_body = [&](NodeId node) { return places_[node] == Place::clock_body; };
    std::vector<uint32_t> waiting_for(table_.size());
    for (NodeId node = 0; node < table_.size(); ++node) {
      if (!in_body(node)) continue;
      for (const Edge& edge : edges_from(node)) waiting_for[edge.target] += in_body(edge.target) ? 1 : 0;
    }

    std::vector<NodeId> ready =
        indexes_where(table_.size(), [&](NodeId node) { return in_body(node) && waiting_for[node] == 0; });
    for (size_t i = 0; i < ready.size(); ++i) {
      for (const Edge& edge : edges_from(ready[i])) {
        if (in_body(edge.target) && --waiting_for[edge.target] == 0) ready.push_back(edge.target);
      }
    }
    return std::ssize(ready) < std::ranges::count(places_, Place::clock_body);
  }

  UnfitClock unfit() const { return {std::string(table_.key(0))}; }

  StateTable& table_;
  const ClockOptions& options_;
  Budget& budget_;
  Expander expander_;

  // States are expanded in another order than they are numbered.
  Graph rows_;
  std::vector<uint32_t> row_of_;
  std::vector<Place> places_;

  std::vector<NodeId> heads_;
  std::vector<uint32_t> seen_in_;  // the last pass that reached each node
  uint32_t pass_ = 0;
};

}  // namespace

// All entries use up their passes at the same time, so those with more go in earlier.
std::vector<NodeId> explore_clock_stage(Source& source, StateTable& table, Stage& stage,
                                        const ClockOptions& options, Budget& budget) {
  std::map<uint64_t, std::vector<NodeId>, std::greater<>> entering = {{0, {}}};
  for (const Stage::Entry& entry : stage.entries) entering[entry.passes].push_back(entry.to);
  if (entering.contains(kEndlessPasses) && entering.size() > 2) throw UnfitClock{std::string(table.key(0))};

  ClockExplorer explorer(source, table, options, budget);
  const bool allows_cycles = options.allows_cycles && !entering.contains(kEndlessPasses);
  if (options.any_length_within) {
    for (const auto& [passes, heads] : entering) explorer.add_heads(heads);
    explorer.advance_for_ever(*options.any_length_within);
    return explorer.finish(stage, allows_cycles);
  }

  for (auto group = entering.begin(); group->first > 0; ++group) {
    explorer.add_heads(group->second);
    if (group->first == kEndlessPasses) {
      explorer.advance_for_ever(UINT64_MAX);
    } else {
      explorer.advance(group->first - std::next(group)->first);
    }
  }
  return explorer.finish(stage, allows_cycles);
}

}  // namespace statesum
