#include "engine/explorer.h"

#include <algorithm>
#include <cstring>

#include "engine/components.h"
#include "engine/relay.h"

namespace statesum {
namespace {

// Each clock takes two stages. More than this means that its loop lies on a cycle.
constexpr size_t kMostStages = 1024;

// Enough to tell which variables vary most, and little to copy.
constexpr uint64_t kSampleSize = 1000;

std::string with_place(std::string_view state, Place place) {
  std::string changed(state);
  changed[0] = static_cast<char>(place);
  return changed;
}

}  // namespace

Explorer::Explorer(Source& source, std::string_view start, Budget& budget)
    : source_(source), budget_(budget), handovers_{{0, std::string(start)}} {}

// The stages alternate: open, clock, open...
bool Explorer::explore(uint64_t most_states) {
  while (!is_finished()) {
    if (!is_begun_) begin_stage();
    if (stages_.size() % 2 == 1) {
      explore_clock();
    } else if (explore_open(most_states)) {
      finish_stage({});
    } else {
      return false;
    }
  }
  return true;
}

void Explorer::begin_stage() {
  if (!keeps_tables_) free_tables();
  if (!tables_.empty()) states_before_ += table().size();
  StateTable& states = *tables_.emplace_back(std::make_unique<StateTable>(budget_));

  for (const Handover& handover : handovers_) {
    std::string state = handover.state;
    uint64_t passes = 0;
    if (stages_.size() % 2 == 1) {
      std::memcpy(&passes, &state[state.size() - sizeof passes], sizeof passes);
      state = with_place(std::string_view(state).substr(0, state.size() - sizeof passes), Place::clock_head);
      if (stages_.size() > kMostStages) throw UnfitClock{state};
    }
    current_.entries.push_back({handover.from, states.intern(state), passes});
  }
  handovers_.clear();
  is_begun_ = true;
}

bool Explorer::explore_open(uint64_t most_states) {
  StateTable& states = *tables_.back();
  Graph& graph = current_.graph;
  Expander expander(source_, states, budget_);

  while (graph.size() < states.size()) {
    if (graph.size() >= most_states) return false;
    budget_.progress("finding states", static_cast<double>(states_found()));
    if (is_worth_relaying(states, graph, budget_)) {
      // The watcher has to wait for the relay's end.
      const uint64_t next_look = uint64_t{graph.size()} * 3 / 2;
      expand_in_relay(source_, states, graph, std::min(most_states, next_look), budget_);
    } else {
      expander.expand_from(graph.size(), graph);
    }
    clock_options_.on_batch();
  }
  return true;
}

void Explorer::explore_clock() {
  growth_by_draws_ = Growth(Growth::Step::draw);
  growth_by_passes_ = Growth(Growth::Step::pass);

  ClockOptions options = clock_options_;
  options.on_layer = [this] { growth_by_draws_.add_layer(table().size()); };
  options.on_pass = [this] { growth_by_passes_.add_layer(table().size()); };
  if (std::ranges::max(current_.entries, {}, &Stage::Entry::passes).passes < fewest_open_passes_)
    options.any_length_within.reset();
  const std::vector<NodeId> last_heads =
      explore_clock_stage(source_, *tables_.back(), current_, options, budget_);
  current_.positions = source_.positions(table());
  finish_stage(last_heads);
}

void Explorer::finish_stage(std::span<const NodeId> last_heads) {
  for (NodeId node = 0; node < table().size(); ++node) {
    if (!current_.graph.edges_from(node).empty()) continue;
    const std::string_view state = table().key(node);
    if (place_of(state) == Place::end) {
      current_.ends.push_back({node, std::string(state)});
    } else if (place_of(state) != Place::clock_head) {
      handovers_.push_back({node, std::string(state)});
    }
  }
  for (const NodeId head : last_heads)
    handovers_.push_back({head, with_place(table().key(head), Place::clock_over)});

  stages_.push_back(std::exchange(current_, {}));
  is_begun_ = false;
}

void Explorer::free_tables() {
  if (tables_.empty()) return;
  if (table().size() > sampled_size_) sample_ = table().sample(kSampleSize);
  sampled_size_ = std::max<uint64_t>(sampled_size_, table().size());
  states_before_ += table().size();
  tables_.clear();
}

std::vector<std::string> Explorer::sample() const {
  return tables_.empty() || table().size() <= sampled_size_ ? sample_ : table().sample(kSampleSize);
}

Growth Explorer::growth() const {
  if (stages_.size() % 2 == 1) return growth_by_passes_.factor() ? growth_by_passes_ : growth_by_draws_;

  NodeId roots = 0;
  for (const Stage::Entry& entry : current_.entries) roots = std::max(roots, entry.to + 1);
  return Growth::of_graph(current_.graph, roots);
}

bool Explorer::has_early_cycle() const {
  constexpr uint64_t kFirstStates = 2000;
  return stages_.size() % 2 == 0 && Components(cut_short(kFirstStates).graph, budget_).has_long_cycles();
}

bool Explorer::is_awaiting_clock() const {
  for (NodeId node = 0; node < table().size(); ++node) {
    if (place_of(table().key(node)) == Place::clock_entry) return true;
  }
  return false;
}

Stage Explorer::cut_short(uint64_t most_states) const {
  Stage stage;
  stage.entries = current_.entries;
  const uint64_t expanded = std::min<uint64_t>(most_states, current_.graph.size());
  NodeId last = 0;
  for (const Stage::Entry& entry : stage.entries) last = std::max(last, entry.to);

  for (NodeId node = 0; node <= last; ++node) {
    for (const Edge& edge : node < expanded ? current_.graph.edges_from(node) : std::span<const Edge>()) {
      stage.graph.add_edge(edge.target, edge.label);
      last = std::max(last, edge.target);
    }
    stage.graph.finish_node();

    if (place_of(table().key(node)) == Place::end) {
      stage.ends.push_back({node, std::string(table().key(node))});
    } else if (stage.graph.edges_from(node).empty()) {
      stage.unexplored.push_back(node);
    }
  }
  return stage;
}

}  // namespace statesum
