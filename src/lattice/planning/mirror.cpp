#include "lattice/planning/mirror.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace statesum::lattice {
namespace {

constexpr double kLargestTruthTable = 4096;

// A condition apart from the row that it starts in.
struct Pattern {
  std::vector<uint32_t> cells;  // counted from the start of that row, ascending
  std::vector<bool> allowed;    // for each way to choose their values

  auto operator<=>(const Pattern&) const = default;
};

// `places` says where in the pattern each of the condition's cells goes.
Pattern pattern_of(const Diagrams& diagrams, Diagram condition, const std::vector<uint32_t>& cells,
                   const std::vector<uint32_t>& places) {
  Pattern pattern{places};
  std::ranges::sort(pattern.cells);

  std::vector<uint32_t> strides;
  uint32_t size = 1;
  for (const uint32_t place : places) {
    uint32_t& stride = strides.emplace_back(1);
    for (const uint32_t other : places) stride *= other < place ? diagrams.choices() : 1;
    size *= diagrams.choices();
  }

  for (uint32_t index = 0; index < size; ++index) {
    Diagram rest = condition;
    for (size_t read = 0; read < cells.size(); ++read) {
      rest = diagrams.given(rest, cells[read], index / strides[read] % diagrams.choices());
    }
    pattern.allowed.push_back(diagrams.value(rest) == Value::boolean(true));
  }
  return pattern;
}

bool are_all_equal(const std::vector<std::set<Pattern>>& rows) {
  return std::ranges::adjacent_find(rows, std::not_equal_to()) == rows.end();
}

}  // namespace

bool is_mirrored(const Diagrams& diagrams, std::span<const Diagram> conditions, const sweep::Problem& shape) {
  const uint32_t cols = shape.cols;
  const auto is_hole = [&](uint32_t choices) { return choices != diagrams.choices(); };
  if (shape.rows < 2 || std::ranges::any_of(shape.choices, is_hole)) return false;

  std::vector<std::set<Pattern>> within_row(shape.rows);
  std::vector<std::set<Pattern>> to_next_row(shape.rows - 1);
  std::set<Pattern> swapped;  // those between the first two rows, with the rows swapped

  for (const Diagram condition : conditions) {
    const std::vector<uint32_t> cells = diagrams.cells(condition);
    if (cells.empty() || std::pow(diagrams.choices(), cells.size()) > kLargestTruthTable) return false;
    const uint32_t row = cells.front() / cols;
    const uint32_t last_row = cells.back() / cols;
    if (last_row > row + 1) return false;

    std::vector<uint32_t> places = cells;
    for (uint32_t& place : places) place -= row * cols;
    (last_row == row ? within_row : to_next_row)[row].insert(pattern_of(diagrams, condition, cells, places));

    if (row == 0 && last_row == 1) {
      for (uint32_t& place : places) place = (place + cols) % (2 * cols);
      swapped.insert(pattern_of(diagrams, condition, cells, places));
    }
  }
  return are_all_equal(within_row) && are_all_equal(to_next_row) && swapped == to_next_row[0];
}

}  // namespace statesum::lattice
