// Random rules for the sweeps, and the sum over them by brute force.
#pragma once

#include <map>
#include <random>

#include "sweep/rules/problem.h"

namespace statesum::sweep {

constexpr uint64_t kModulus = 1'000'000'007;

class RandomProblem {
 public:
  explicit RandomProblem(uint64_t seed) : random_(seed) {}

  int below(int limit) { return static_cast<int>(random_() % limit); }

  // Later problems also have rules that join the last row to the first.
  void wrap_rows() { wraps_rows_ = true; }

  // Later problems have no weight that outgrows a word.
  void keep_weights_small() { has_huge_weights_ = false; }

  // A few patterns, each placed wherever it fits or wraps, and a few rules on cells anywhere.
  Problem make(uint32_t rows, uint32_t cols, uint32_t choices, bool with_effects) {
    problem_ = {.rows = rows, .cols = cols, .choices = std::vector(rows * cols, choices)};
    with_effects_ = with_effects;
    choices_ = choices;
    for (int patterns = 1 + below(3); patterns > 0; --patterns) add_pattern();
    for (int strays = below(3); strays > 0; --strays) {
      add_rule({static_cast<uint32_t>(below(rows * cols)), static_cast<uint32_t>(below(rows * cols))},
               make_tables(2));
    }
    return problem_;
  }

  // A network on the cells, with links at a few offsets. Either its vertices or its links are chosen.
  void add_connection(Problem& problem) {
    Network network{static_cast<Network::Count>(below(3))};
    network.choice_sets = {{}, random_choices(), random_choices()};
    const bool is_contact = network.count == Network::Count::contact;
    if (is_contact) network.vertices = {{0}, {0}};

    const uint32_t first = network.vertices.size();
    const uint32_t cells = problem.choices.size();
    const bool chooses_vertices = below(2) == 0;
    for (uint32_t cell = 0; cell < cells; ++cell)
      network.vertices.push_back({cell, chooses_vertices ? 1U : 0U});

    // With no check on the columns, links also run round the sides.
    const bool wraps = below(4) == 0;
    for (const uint32_t offset : {1U, problem.cols, problem.cols + 1 - 2 * below(2)}) {
      if (offset % problem.cols != 0 && offset != 1 && below(2) == 0) continue;
      for (uint32_t from = 0, to = offset; to < cells; ++from, ++to) {
        if (!wraps && std::abs(static_cast<int>(from % problem.cols - to % problem.cols)) > 1) continue;
        network.links.push_back({first + from, first + to, chooses_vertices ? to : from,
                                 chooses_vertices ? Network::kAlways
                                 : offset == 1    ? 1U
                                                  : 2U});
      }
    }
    for (int links = is_contact ? 2 + below(4) : 0; links > 0; --links) {
      const uint32_t cell = below(cells);
      network.links.push_back({links % 2U, first + cell, cell});
    }
    problem.connections.push_back({std::make_shared<Network>(network), random_rule(problem, is_contact)});
  }

 private:
  std::vector<bool> random_choices() {
    std::vector<bool> choices(choices_);
    for (int count = 1 + below(2); count > 0; --count) choices[below(choices_)] = true;
    return choices;
  }

  CountRule random_rule(Problem& problem, bool is_contact) {
    CountRule rule{.tick = problem.effects.intern({1 + below(3)})};
    if (!is_contact && below(3) == 0) return rule;

    rule.cap = is_contact ? 1 : 1 + below(3);
    rule.accepted.resize(rule.cap + 1);
    for (int count = 1 + below(2); count > 0; --count) rule.accepted[below(rule.cap + 1)] = true;
    return rule;
  }

  void add_pattern() {
    std::vector<std::pair<int, int>> offsets(1 + below(3));
    for (auto& [row, col] : offsets) std::tie(row, col) = std::pair(below(2), below(3));
    const std::vector<uint32_t> tables = make_tables(offsets.size());
    const bool wraps = below(3) == 0;

    for (uint32_t cell = 0; cell < problem_.choices.size(); ++cell) {
      std::vector<uint32_t> cells;
      for (const auto& [down, right] : offsets) {
        const uint32_t row = cell / problem_.cols + down;
        const uint32_t col = cell % problem_.cols + right;
        if ((wraps_rows_ || row < problem_.rows) && (wraps || col < problem_.cols)) {
          cells.push_back(row % problem_.rows * problem_.cols + col % problem_.cols);
        }
      }
      if (cells.size() == offsets.size()) add_rule(cells, tables);
    }
  }

  std::vector<uint32_t> make_tables(size_t count) {
    std::vector<uint32_t> ids;
    uint32_t nodes = 1;
    for (size_t index = 0; index < count; ++index) {
      Table table{.nodes_after = index + 1 == count ? 1U : 2U + below(2)};
      for (uint32_t move = 0; move < nodes * choices_; ++move) {
        // The first value is never dropped, so that some run is always kept.
        const bool drops = move % choices_ != 0 && index > 0 && below(3) == 0;
        table.moves.push_back({drops ? kDropped : below(table.nodes_after), make_effect()});
      }
      nodes = table.nodes_after;
      ids.push_back(problem_.tables.size());
      problem_.tables.push_back(std::move(table));
    }
    return ids;
  }

  EffectId make_effect() {
    if (!with_effects_ || below(2) == 0) return kNoEffect;
    const Integer weight = below(8) == 0 && has_huge_weights_ ? power(Integer(3), 50) : Integer(1 + below(4));
    return problem_.effects.intern({weight, static_cast<uint64_t>(below(3))});
  }

  void add_rule(std::vector<uint32_t> cells, const std::vector<uint32_t>& tables) {
    std::ranges::sort(cells);
    if (std::ranges::adjacent_find(cells) != cells.end()) return;
    Rule& rule = problem_.rules.emplace_back();
    for (size_t index = 0; index < cells.size(); ++index) rule.push_back({cells[index], tables[index]});
  }

  std::mt19937_64 random_;
  Problem problem_;
  uint32_t choices_ = 2;
  bool with_effects_ = false;
  bool wraps_rows_ = false;
  bool has_huge_weights_ = true;
};

// The weight of each tally. All cells have the same choices.
inline std::map<uint64_t, Integer> brute_force(const Problem& problem) {
  std::map<uint64_t, Integer> weights;
  const uint32_t choices = problem.choices[0];
  std::vector<uint32_t> values(problem.choices.size());

  const auto add_run = [&] {
    Integer weight = 1;
    uint64_t tally = 0;
    for (const Rule& rule : problem.rules) {
      uint32_t node = 0;
      for (const Read& read : rule) {
        const Move move = problem.tables[read.table].moves[node * choices + values[read.cell]];
        if (move.next == kDropped) return;
        node = move.next;
        weight *= problem.effects[move.effect].weight.exact().get_num();
        tally += problem.effects[move.effect].tally;
      }
    }
    weights[tally] += weight;
  };

  for (size_t cell = 0; cell < values.size();) {
    add_run();
    for (cell = 0; cell < values.size() && ++values[cell] == choices; ++cell) values[cell] = 0;
  }
  return weights;
}

}  // namespace statesum::sweep
