// Rules that are made of patterns and their reflections.
#pragma once

#include <climits>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "sweep/rules/problem.h"

namespace statesum::sweep {

// A weight for each way to fill a few cells, where 0 drops the run and 3 adds to the tally. The first cell is
// the lowest digit.
struct Pattern {
  std::vector<std::pair<int, int>> offsets;
  std::vector<int> weights;
};

// Builds rules as a model's are built: all the patterns that end in one cell make one rule. So a rule's
// reflection is seldom another rule.
class PatternProblem {
 public:
  PatternProblem(int rows, int cols, uint32_t choices) : rows_(rows), cols_(cols), choices_(choices) {}

  // Wherever it fits with its top in one of these rows.
  void place(const Pattern& pattern, bool reflected, int first_row = 0, int last_row = INT_MAX) {
    for (int row = first_row; row < rows_ && row <= last_row; ++row) {
      for (int col = 0; col < cols_; ++col) {
        Placed placed{.weights = pattern.weights};
        for (const auto& [down, right] : pattern.offsets) {
          if (row + down >= rows_ || col + right >= cols_) break;
          placed.cells.push_back((row + down) * cols_ + (reflected ? cols_ - 1 - col - right : col + right));
        }
        if (placed.cells.size() < pattern.offsets.size()) continue;

        const bool weighs = std::ranges::max(pattern.weights) > 1;
        groups_[{std::ranges::max(placed.cells), weighs ? ++weighing_patterns_ : 0}].push_back(placed);
      }
    }
  }

  Problem finish() {
    problem_ = {.rows = static_cast<uint32_t>(rows_),
                .cols = static_cast<uint32_t>(cols_),
                .choices = std::vector(rows_ * cols_, choices_)};
    for (const auto& [key, group] : groups_) add_rule(group);
    return problem_;
  }

 private:
  struct Placed {
    std::vector<uint32_t> cells;
    std::vector<int> weights;
  };

  using Weights = std::vector<int>;  // for each way to fill the cells that are still to be read

  Weights product_of(const std::vector<Placed>& group, const std::vector<uint32_t>& cells) const {
    Weights product(std::pow(choices_, cells.size()), 1);
    for (size_t filling = 0; filling < product.size(); ++filling) {
      std::map<uint32_t, uint32_t> values;
      for (size_t read = 0, rest = filling; read < cells.size(); rest /= choices_)
        values[cells[read++]] = rest % choices_;
      for (const Placed& placed : group) {
        size_t index = 0;
        for (size_t read = placed.cells.size(); read-- > 0;)
          index = index * choices_ + values[placed.cells[read]];
        product[filling] *= placed.weights[index];
      }
    }
    return product;
  }

  // Replaces the nodes by those after one more read. A node is the weights that are left.
  Table read_cell(std::vector<Weights>& nodes) {
    Table table;
    std::vector<Weights> next;
    for (const Weights& node : nodes) {
      for (uint32_t value = 0; value < choices_; ++value) {
        Weights rest;
        for (size_t index = value; index < node.size(); index += choices_) rest.push_back(node[index]);
        Move& move = table.moves.emplace_back();
        if (std::ranges::max(rest) == 0) continue;

        if (rest.size() == 1) {
          const int weight = std::exchange(rest[0], 1);
          move.effect = problem_.effects.intern({weight, weight == 3 ? 1U : 0U});
        }
        move.next = std::ranges::find(next, rest) - next.begin();
        if (move.next == next.size()) next.push_back(rest);
      }
    }
    table.nodes_after = next.size();
    nodes.swap(next);
    return table;
  }

  void add_rule(const std::vector<Placed>& group) {
    std::set<uint32_t> cells;
    for (const Placed& placed : group) cells.insert(placed.cells.begin(), placed.cells.end());

    std::vector<Weights> nodes = {product_of(group, {cells.begin(), cells.end()})};
    Rule& rule = problem_.rules.emplace_back();
    for (const uint32_t cell : cells) {
      const Table table = read_cell(nodes);
      const uint32_t id = std::ranges::find(problem_.tables, table) - problem_.tables.begin();
      if (id == problem_.tables.size()) problem_.tables.push_back(table);
      rule.push_back({cell, id});
    }
  }

  int rows_;
  int cols_;
  uint32_t choices_;
  int weighing_patterns_ = 0;
  std::map<std::pair<uint32_t, int>, std::vector<Placed>> groups_;
  Problem problem_;
};

// The filling with only zeros is never dropped, so some run is kept.
inline Pattern random_pattern(std::mt19937& random, uint32_t choices, int height) {
  std::set<std::pair<int, int>> offsets;
  for (int count = 2 + random() % 2; count > 0; --count) offsets.emplace(random() % height, random() % 2);
  Pattern pattern{{offsets.begin(), offsets.end()}, {1}};

  const bool weighs = random() % 3 == 0;
  while (pattern.weights.size() < std::pow(choices, offsets.size()))
    pattern.weights.push_back(weighs ? 1 + random() % 3 : random() % 4 != 0);
  return pattern;
}

struct PatternSizes {
  int rows;
  int cols;
  uint32_t choices;
  int height;  // of a pattern
  bool is_long;
};

// A third of the problems have a pattern without its reflection: everywhere, or in one row.
inline Problem nearly_symmetric(std::mt19937& random, uint32_t seed, PatternSizes sizes) {
  const auto [rows, cols, choices, height, is_long] = sizes;
  PatternProblem builder(rows, cols, choices);
  for (int count = 1 + random() % 2; count > 0; --count) {
    const Pattern pattern = random_pattern(random, choices, height);
    for (const bool is_image : {false, true}) builder.place(pattern, is_image);
  }
  const int row = random() % rows;
  if (seed % 6 == 1) builder.place(random_pattern(random, choices, height), false);
  if (seed % 6 == 2 && !is_long) builder.place(random_pattern(random, choices, height), false, row, row);

  Problem problem = builder.finish();
  problem.repeated_row = is_long ? 4 : 0;
  problem.extra_rows = is_long ? 1 + random() % 20 : 0;
  return problem;
}

// Neighbors must have values for which `allows` holds, in either order.
Problem on_pairs(int rows, int cols, uint32_t choices, const auto& allows) {
  std::vector<int> weights;
  weights.reserve(size_t{choices} * choices);
  for (uint32_t index = 0; index < choices * choices; ++index)
    weights.push_back(allows(index % choices, index / choices));

  PatternProblem builder(rows, cols, choices);
  builder.place({{{0, 0}, {0, 1}}, weights}, false);
  builder.place({{{0, 0}, {1, 0}}, weights}, false);
  Problem problem = builder.finish();
  problem.mirrored = true;
  return problem;
}

}  // namespace statesum::sweep
