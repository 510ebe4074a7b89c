#include "process/explain/state_tables.h"

#include <fmt/format.h>

#include "base/collections.h"
#include "base/text.h"
#include "engine/clock/clock.h"
#include "numbers/decimal.h"
#include "process/explore/variables.h"
#include "process/states/header.h"
#include "process/sums/staged_sums.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

constexpr uint64_t kMostTabledStates = 400;
constexpr uint64_t kMostPassesShown = 8;
constexpr size_t kWidestBoard = 16;

std::string written(const Quantity& weight) {
  constexpr uint64_t kLongestFraction = 40;
  if (weight.is_infinite()) return "inf";
  if (weight.is_exact() && bit_length(weight.exact()) <= kLongestFraction) return weight.exact().get_str();
  return to_decimal(weight.bounds(), 6, Rounding::nearest);
}

class StateTables {
 public:
  explicit StateTables(Exploration& exploration)
      : exploration_(exploration),
        store_(exploration.store()),
        stages_(stages_of(exploration)),
        weights_(exploration.source().labels().weights()) {
    const bool is_exact = std::ranges::all_of(weights_, &Quantity::is_exact);
    arithmetic_ = is_exact ? Arithmetic::exact() : Arithmetic::bounded();
    for (size_t stage = 0; stage < stages_.size(); ++stage) read_states(stage);
  }

  std::vector<Passage> passages() {
    std::vector<Passage> passages;
    for (size_t stage = 0; stage < stages_.size(); ++stage) {
      if (stages_[stage]->is_clock() && !stages_[stage]->has_cycles) {
        passages.push_back(successors(stage, "States of the loop, and what may follow each"));
        if (!stages_[stage]->is_endless() && exploration_.source().decisions().empty())
          add_passes(stage, passages);
      } else if (has_branches(*stages_[stage]) || stages_.size() == 1) {
        passages.push_back(successors(stage, "States, and what may follow each"));
      }
    }
    return passages;
  }

 private:
  struct State {
    std::vector<std::pair<std::string, std::string>> variables;
    Values values;
    std::string place;
  };

  static bool has_branches(const Stage& stage) {
    for (NodeId node = 0; node < stage.graph.size(); ++node) {
      if (stage.graph.edges_from(node).size() > 1) return true;
    }
    return false;
  }

  void read_states(size_t stage) {
    const StateTable& table = exploration_.explorer().table(stage);
    Machine& machine = exploration_.instance().machine();
    std::vector<State>& states = states_.emplace_back(table.size());
    for (NodeId node = 0; node < table.size(); ++node) {
      if (place_of(table.key(node)) == Place::end) {
        const Value outcome = outcome_of_end(table.key(node));
        states[node].place =
            outcome.is_bound()
                ? "returns " + (outcome.is(Type::linear) ? "the counter" : brief(store_, outcome))
                : "dropped";
        continue;
      }

      exploration_.source().load(table.key(node));
      const Span span = machine.program().span_of(machine.stack().user_frame().site());
      if (place_of(table.key(node)) != Place::clock_head)
        states[node].place = fmt::format("line {}", span.line());
      for (const auto& [name, value, frame, place] : variables_of_state(machine)) {
        if (value.is(Type::linear)) continue;
        states[node].variables.emplace_back(name, brief(store_, value));
        states[node].values.push_back(value);
        values_of_[name].insert(states[node].variables.back().second);
      }
    }
  }

  bool varies(const std::string& name) const { return values_of_.at(name).size() > 1; }

  std::string name_of(size_t stage, NodeId node) const {
    const State& state = states_[stage][node];
    std::vector<std::string> parts;
    for (const auto& [name, value] : state.variables) {
      if (varies(name)) parts.push_back(fmt::format("{}={}", name, value));
    }
    if (!state.place.empty()) parts.insert(parts.begin(), state.place + (parts.empty() ? "" : ":"));
    return parts.empty() ? "a pass begins" : joined(parts, " ");
  }

  Passage successors(size_t index, std::string title) const {
    const Stage& stage = *stages_[index];
    Passage passage = {std::move(title), {}, {{"#", "state", "next (chance)"}}};
    for (NodeId node = 0; node < stage.graph.size(); ++node) {
      std::map<NodeId, Quantity> next;
      for (const Edge& edge : stage.graph.edges_from(node)) next[edge.target] += weights_[edge.label];

      std::vector<std::string> parts;
      const bool is_pick =
          !next.empty() && exploration_.source().labels()[stage.graph.edges_from(node)[0].label].is_option;
      parts.reserve(next.size());
      for (const auto& [target, weight] : next)
        parts.push_back(fmt::format("#{} ({})", target, is_pick ? "a pick" : written(weight)));
      passage.table.push_back({std::to_string(node), name_of(index, node), joined(parts, ", ")});
    }
    return passage;
  }

  // The weight at each head after `done` passes.
  std::vector<Quantity> at_heads(size_t index, const std::vector<NodeId>& heads, uint64_t done) const {
    const Stage& stage = *stages_[index];
    const std::vector<StageNode> entered_from =
        mapped(stage.entries, [&](const Stage::Entry& entry) { return StageNode{index - 1, entry.from}; });
    const StagedGraph before = {std::span(stages_).first(index), weights_,
                                store_.to_quantity(exploration_.first_weight())};
    const StageSums entering = sum_through_stages(before, entered_from, arithmetic_, store_.budget());

    const uint64_t left = stage.most_passes() - done;
    std::vector<TimedInflow> inflows;
    for (size_t i = 0; i < stage.entries.size(); ++i) {
      if (stage.entries[i].passes >= left)
        inflows.push_back({stage.entries[i].to, stage.entries[i].passes - left, entering.at_outputs[i]});
    }
    return run_clock({stage.graph, stage.is_head, weights_, inflows, heads}, arithmetic_, store_.budget());
  }

  void add_passes(size_t stage, std::vector<Passage>& passages) const {
    const std::vector<NodeId> heads = marked_nodes(stages_[stage]->is_head);

    Passage list = {"Chances, pass by pass", {}, {{"state"}}};
    for (const NodeId head : heads) list.table.push_back({name_of(stage, head)});
    for (uint64_t done = 0; done <= std::min(stages_[stage]->most_passes(), kMostPassesShown); ++done) {
      const std::vector<Quantity> chances = at_heads(stage, heads, done);
      if (std::optional<Passage> board = as_board(stage, heads, chances, done)) {
        passages.push_back(std::move(*board));
        continue;
      }
      list.table[0].push_back(fmt::format("after {}", done));
      for (size_t i = 0; i < heads.size(); ++i) list.table[i + 1].push_back(written(chances[i]));
    }
    if (list.table[0].size() > 1) passages.push_back(std::move(list));
  }

  // States that differ in just two small integers are laid out by them.
  std::optional<Passage> as_board(size_t stage, const std::vector<NodeId>& heads,
                                  const std::vector<Quantity>& chances, uint64_t done) const {
    std::vector<std::string> axes;
    std::map<std::pair<int64_t, int64_t>, Quantity> cells;
    std::array<std::set<int64_t>, 2> ticks;
    Quantity total;
    for (size_t i = 0; i < heads.size(); ++i) {
      const State& state = states_[stage][heads[i]];
      std::vector<std::string> names;
      std::vector<int64_t> position;
      for (size_t j = 0; j < state.values.size(); ++j) {
        if (!varies(state.variables[j].first)) continue;
        if (!state.values[j].is_small()) return std::nullopt;
        names.push_back(state.variables[j].first);
        position.push_back(state.values[j].as_small());
      }
      if (names.size() != 2 || (i > 0 && names != axes)) return std::nullopt;
      axes = names;
      for (size_t axis = 0; axis < 2; ++axis) ticks[axis].insert(position[axis]);
      cells[{position[0], position[1]}] += chances[i];
      total += chances[i];
    }
    if (ticks[1].size() > kWidestBoard) return std::nullopt;

    Passage board = {fmt::format("Chances after {} pass{}", done, done == 1 ? "" : "es"),
                     {fmt::format("Still in the loop: {}", written(total))},
                     {{fmt::format("{} \\ {}", axes[0], axes[1])}}};
    for (const int64_t col : ticks[1]) board.table[0].push_back(std::to_string(col));
    for (const int64_t row : ticks[0]) {
      std::vector<std::string>& line = board.table.emplace_back(1, std::to_string(row));
      for (const int64_t col : ticks[1])
        line.push_back(cells[{row, col}].is_zero() ? "." : written(cells[{row, col}]));
    }
    return board;
  }

  Exploration& exploration_;
  Store& store_;
  std::vector<const Stage*> stages_;
  std::vector<Quantity> weights_;
  Arithmetic arithmetic_;
  std::vector<std::vector<State>> states_;
  std::map<std::string, std::set<std::string>> values_of_;
};

}  // namespace

std::vector<Passage> tabulate_states(Exploration& exploration, bool is_complete) {
  if (is_complete && exploration.explorer().states_found() <= kMostTabledStates)
    return StateTables(exploration).passages();
  return {
      {"Table",
       {fmt::format("A table is shown for at most {} states. Try smaller parameters.", kMostTabledStates)}}};
}

}  // namespace statesum
