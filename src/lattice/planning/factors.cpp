#include "lattice/planning/factors.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/collections.h"
#include "lattice/planning/mirror.h"

namespace statesum::lattice {
namespace {

// Conditions on more cells than a few are running variables or rules along lines.
constexpr size_t kFewCells = 4;
constexpr size_t kMostLocalCells = 64;
constexpr size_t kMostLocalEdges = 20'000;

// Joins conditions where that leaves the frontier fewer states, or as many with fewer rules to follow.
struct Joiner {
  Diagrams& diagrams;

  // A check on a running variable gives one condition for every prefix of its line, all with the same nodes.
  std::vector<Diagram> join_prefixes(const std::vector<Diagram>& conditions) {
    std::vector<Diagram> result;
    std::map<uint32_t, std::vector<Diagram>> by_first_cell;
    for (const Diagram condition : conditions) {
      const bool is_long = diagrams.cells(condition).size() > kFewCells;
      (is_long ? by_first_cell[diagrams.first_cell(condition)] : result).push_back(condition);
    }

    for (auto& [cell, group] : by_first_cell) {
      std::ranges::stable_sort(group, std::greater(), [&](Diagram each) { return diagrams.last_cell(each); });
      join(group, result, [&](Diagram a, Diagram b) -> std::optional<Diagram> {
        const size_t nodes = diagrams.nodes(a).size() + diagrams.nodes(b).size();
        const std::optional<Diagram> joined = both(a, b, 4 * nodes * diagrams.choices());
        const bool is_nested = joined && std::ranges::includes(diagrams.cells(a), diagrams.cells(b));
        return is_nested && diagrams.nodes(*joined).size() <= nodes ? joined : std::nullopt;
      });
    }
    return result;
  }

  // The frontier then holds what a cell may still be, and not each neighbor's reason for it.
  std::vector<Diagram> join_by_last_cell(const std::vector<Diagram>& conditions) {
    std::vector<Diagram> result;
    std::map<uint32_t, std::vector<Diagram>> by_last_cell;
    for (const Diagram condition : conditions) {
      const bool is_local = diagrams.cells(condition).size() <= kMostLocalCells;
      (is_local ? by_last_cell[diagrams.last_cell(condition)] : result).push_back(condition);
    }

    for (auto& [cell, group] : by_last_cell) {
      std::ranges::stable_sort(group, std::greater(),
                               [&](Diagram each) { return diagrams.first_cell(each); });
      join(group, result, [&](Diagram a, Diagram b) { return both(a, b, kMostLocalEdges); });
    }
    return result;
  }

  std::optional<Diagram> both(Diagram a, Diagram b, size_t limit) {
    const auto step = [](Value x, Value y) { return x == Value::boolean(true) ? y : x; };
    return diagrams.fold({a, b}, {Value::boolean(true), Value::boolean(false), step}, limit);
  }

  // Joins each condition to one of the latest few that takes it.
  template <class Attempt>
  static void join(const std::vector<Diagram>& group, std::vector<Diagram>& result, Attempt attempt) {
    constexpr size_t kAttempts = 4;
    const size_t start = result.size();
    for (const Diagram condition : group) {
      std::optional<Diagram> joined;
      size_t index = result.size();
      while (!joined && index > start && result.size() - index < kAttempts) {
        joined = attempt(result[--index], condition);
      }
      if (joined) {
        result[index] = *joined;
      } else {
        result.push_back(condition);
      }
    }
  }
};

}  // namespace

sweep::Problem Factors::finish() && {
  std::unordered_set<Diagram> seen;
  std::erase_if(conditions_, [&](Diagram condition) { return !seen.insert(condition).second; });
  problem_.mirrored =
      problem_.rules.empty() && problem_.connections.empty() && is_mirrored(diagrams_, conditions_, problem_);

  Joiner joiner{diagrams_};
  for (const Diagram condition : joiner.join_by_last_cell(joiner.join_prefixes(conditions_))) {
    add(condition, [](Value holds) { return sweep::Weighting{holds == Value::boolean(true) ? 1 : 0}; });
  }
  return std::move(problem_);
}

// An effect happens as soon as the diagram's value is known. All such runs then share one node.
void Factors::add(Diagram diagram, const EffectOf& effect_of) {
  const Diagram settled = diagrams_.constant(Value());
  std::vector<uint32_t> cells = diagrams_.cells(diagram);
  if (cells.empty()) cells = {0};

  std::unordered_map<Diagram, std::optional<sweep::EffectId>> effects = {{settled, sweep::kNoEffect}};
  const auto effect_at = [&](Diagram constant) {
    const auto [entry, is_new] = effects.try_emplace(constant);
    if (is_new) {
      const sweep::Weighting effect = effect_of(diagrams_.value(constant));
      if (!effect.weight.is_zero()) entry->second = problem_.effects.intern(effect);
    }
    return entry->second;
  };

  sweep::Rule rule;
  std::vector<Diagram> nodes = {diagram};
  for (const uint32_t cell : cells) {
    std::vector<Diagram> next;
    std::unordered_map<Diagram, uint32_t> numbers;
    const auto move_to = [&](Diagram rest) -> sweep::Move {
      const bool is_known = diagrams_.is_constant(rest);
      const std::optional<sweep::EffectId> effect = is_known ? effect_at(rest) : sweep::kNoEffect;
      if (!effect) return {};
      return {interned(is_known ? settled : rest, numbers, next), *effect};
    };

    sweep::Table table;
    for (const Diagram node : nodes) {
      for (uint32_t choice = 0; choice < problem_.choices[cell]; ++choice) {
        table.moves.push_back(move_to(diagrams_.given(node, cell, choice)));
      }
    }
    table.nodes_after = next.size();
    rule.push_back({cell, interned(std::move(table), table_ids_, problem_.tables)});
    nodes = std::move(next);
  }
  problem_.rules.push_back(std::move(rule));
}

}  // namespace statesum::lattice
