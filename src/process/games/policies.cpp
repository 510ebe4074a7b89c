#include "process/games/policies.h"

#include <algorithm>
#include <map>

#include "base/collections.h"
#include "engine/components.h"
#include "process/games/columns.h"
#include "process/games/ranges.h"

namespace statesum {
namespace {

constexpr uint32_t kNoMemory = ~uint32_t{0};

// What the picks need of the past, the simplest first: nothing, the number of earlier decisions, or a memory.
enum class Recall { nothing, count, memory };

// A node of the game that was solved, at which a player picks.
struct Case {
  NodeId node;
  uint32_t row;       // of its decision
  uint32_t past = 0;  // the count or the memory
  uint32_t next_memory = kNoMemory;
};

using Cases = std::vector<std::vector<Case>>;  // by decision

Cases cases_of_all_states(const Play& play) {
  return mapped(play.survey.decisions, [&](const Decision& decision) {
    std::vector<Case> cases;
    for (uint32_t row = 0; row < decision.nodes.size(); ++row) {
      if (play.strategy.picks[decision.nodes[row]] != Strategy::kNoPick)
        cases.push_back({decision.nodes[row], row});
    }
    return cases;
  });
}

// What the best play must remember between two decisions is the chance node after its pick. Two of those are
// one memory if they lead to the same picks at the same sights.
class Memories {
 public:
  Memories(const Play& play, Budget& budget) : play_(play), game_(*play.beliefs), kinds_(game_.graph.size()) {
    const Components order(game_.graph, budget);
    for (uint32_t left = order.size(); left-- > 0;) {
      budget.poll();
      const NodeId node = order.nodes(left)[0];
      if (node > game_.start && game_.owners[node] == Owner::chance) classify(node);
    }
  }

  // Those that the best play can reach. It starts with memory 0.
  Cases cases(Recall recall) const {
    Cases cases(play_.survey.decisions.size());
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> numbers;
    std::vector<std::pair<NodeId, uint32_t>> queue;  // each with its count, if that is wanted
    const auto number_of = [&](NodeId node, uint32_t count) {
      if (beliefs_after(node).empty()) return kNoMemory;
      const auto [entry, is_new] = numbers.try_emplace({kinds_[node], count}, queue.size());
      if (is_new) queue.emplace_back(node, count);
      return entry->second;
    };

    number_of(game_.start + 1, 0);
    for (uint32_t memory = 0; memory < queue.size(); ++memory) {
      const auto [node, count] = queue[memory];
      for (const NodeId belief : beliefs_after(node)) {
        const Survey::Seat seat = play_.survey.seats[game_.example_of(belief)];
        const uint32_t next = number_of(after_pick(belief), recall == Recall::count ? count + 1 : 0);
        cases[seat.decision].push_back(recall == Recall::memory ? Case{belief, seat.row, memory, next}
                                                                : Case{belief, seat.row, count});
      }
    }
    return cases;
  }

 private:
  std::vector<NodeId> beliefs_after(NodeId node) const {
    std::vector<NodeId> beliefs = mapped(game_.graph.edges_from(node), &Edge::target);
    std::erase_if(beliefs, [&](NodeId each) {
      return each < game_.start || play_.strategy.picks[each] == Strategy::kNoPick;
    });
    return beliefs;
  }

  NodeId after_pick(NodeId belief) const {
    return game_.graph.edges_from(belief)[play_.strategy.picks[belief]].target;
  }

  // Values differ from belief to belief.
  void classify(NodeId node) {
    std::vector<uint32_t> rules;
    for (const NodeId belief : beliefs_after(node)) {
      rules.insert(rules.end(), {play_.survey.sights[game_.example_of(belief)], play_.strategy.picks[belief],
                                 play_.strategy.values.empty() ? kinds_[after_pick(belief)] : belief});
    }
    kinds_[node] = known_.try_emplace(std::move(rules), known_.size()).first->second;
  }

  const Play& play_;
  const BeliefGame& game_;
  std::vector<uint32_t> kinds_;  // by node
  std::map<std::vector<uint32_t>, uint32_t> known_;
};

// The cases of one decision, as columns and a pick for each row.
class Sheet {
 public:
  Sheet(Store& store, const Play& play, const Decision& decision, const std::vector<Case>& cases,
        Recall recall)
      : columns(split_columns(store, decision, mapped(cases, &Case::row))), store_(store), play_(play) {
    for (const Case& each : cases) {
      store.budget().poll();
      picks.push_back(number_of(each, store.items(decision.options[each.row])));
    }
    if (recall == Recall::nothing) return;

    const char* name = recall == Recall::count ? "earlier_picks" : "memory";
    columns.insert(columns.begin(),
                   {recall == Recall::count ? Column::Kind::loop : Column::Kind::memory, name, name, "<call>",
                    mapped(cases, [](const Case& each) { return Value::small(each.past); })});
  }

  std::vector<Column> columns;
  std::vector<uint32_t> picks;
  std::vector<PickTable::Pick> distinct;

 private:
  uint32_t number_of(const Case& each, const Values& options) {
    const uint32_t memory = each.next_memory;
    const Value option = options[play_.strategy.picks[each.node]];
    const std::vector<std::pair<Value, Quantity>> values = values_at(each.node, options);
    std::vector<uint64_t> key = {option.bits(), memory};
    for (const auto& [name, value] : values)
      key.insert(key.end(), {name.bits(), numbers_.try_emplace(value, numbers_.size()).first->second});

    const auto [entry, is_new] = known_.try_emplace(std::move(key), distinct.size());
    if (is_new) {
      distinct.push_back(
          {written(store_, option), memory == kNoMemory ? std::nullopt : std::optional(memory)});
      for (const auto& [name, value] : values)
        distinct.back().values.emplace_back(written(store_, name), value);
    }
    return entry->second;
  }

  std::vector<std::pair<Value, Quantity>> values_at(NodeId node, const Values& options) const {
    std::vector<std::pair<Value, Quantity>> values;
    const std::span<const Edge> edges = play_.problem.graph.edges_from(node);
    for (size_t place = 0; !play_.strategy.values.empty() && place < edges.size(); ++place) {
      if (const std::optional<Quantity>& later = play_.strategy.values[edges[place].target])
        values.emplace_back(options[place], *later + play_.problem.rewards[edges[place].label]);
    }
    return values;
  }

  Store& store_;
  Play play_;
  std::unordered_map<Quantity, uint64_t, QuantityHash> numbers_;
  std::map<std::vector<uint64_t>, uint32_t> known_;
};

std::pair<Recall, Cases> simplest_recall(Store& store, const Play& play) {
  const Memories memories(play, store.budget());
  for (const Recall recall : {Recall::nothing, Recall::count}) {
    Cases cases = memories.cases(recall);
    const auto is_enough = [&](size_t index) {
      if (cases[index].empty()) return true;
      const Sheet sheet(store, play, play.survey.decisions[index], cases[index], recall);
      return determine(sheet.columns, sheet.picks);
    };
    if (std::ranges::all_of(all_indexes<size_t>(cases.size()), is_enough)) return {recall, std::move(cases)};
  }
  return {Recall::memory, memories.cases(Recall::memory)};
}

}  // namespace

std::vector<std::string> variables_used(Store& store, const Play& play) {
  const Strategy picks_alone = {.picks = play.strategy.picks};
  const Cases cases = cases_of_all_states(play);
  std::vector<std::string> names;
  for (size_t index = 0; index < cases.size(); ++index) {
    if (cases[index].empty()) continue;
    Sheet sheet(store, {play.survey, play.problem, picks_alone, nullptr}, play.survey.decisions[index],
                cases[index], Recall::nothing);
    keep_needed(sheet.columns, sheet.picks, store.budget());
    for (const Column& column : sheet.columns) {
      if (std::ranges::count(names, column.name) == 0) names.push_back(column.name);
    }
  }
  return names;
}

std::vector<PickTable> policy_of(Store& store, const Play& play) {
  const auto [recall, cases] = play.beliefs != nullptr
                                   ? simplest_recall(store, play)
                                   : std::pair(Recall::nothing, cases_of_all_states(play));
  std::vector<PickTable> tables;
  for (size_t index = 0; index < cases.size(); ++index) {
    if (cases[index].empty()) continue;
    const Decision& decision = play.survey.decisions[index];
    Sheet sheet(store, play, decision, cases[index], recall);
    keep_needed(sheet.columns, sheet.picks, store.budget());
    tables.push_back({.line = decision.place.line(),
                      .call = std::string(decision.place.text()),
                      .player = decision.player,
                      .picks = std::move(sheet.distinct)});
    tabulate(store, sheet.columns, sheet.picks, tables.back());
  }
  std::ranges::stable_sort(tables, {},
                           [](const PickTable& table) { return std::pair(table.line, table.player); });
  return tables;
}

}  // namespace statesum
