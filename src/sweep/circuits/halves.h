// The rules, sorted by a cut down the lattice into left, right and crossing ones, with a schedule for each.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sweep/steps/schedule.h"
#include "sweep/symmetry/reflection.h"

namespace statesum::sweep {

// The three parts of a state. The first two are also the sides.
constexpr int kLeft = 0;
constexpr int kRight = 1;
constexpr int kCrossing = 2;

// By part: what takes it, between two rows, to a part of the state's reflection. The left goes to the right,
// the right to the left, and the crossing to the crossing.
using Reflection = std::array<StateMap, 3>;

class Halves {
 public:
  // The connections go with the crossing rules.
  static Halves plain(const Problem& problem, uint32_t cut, const Symmetry& symmetry, Budget& budget);

  // Cuts in the middle, so that the halves are each other's reflections. Nothing unless that is proved for
  // at least half of the rows.
  static std::optional<Halves> reflected(const Problem& problem, const Symmetry& symmetry, Budget& budget);

  const Step& step(int part, uint32_t row, uint32_t col) const { return schedules_[part].step_at(row, col); }

  // By row. Rows of one kind have the same steps, and end in the same reflection.
  const std::vector<uint32_t>& row_kinds() const { return row_kinds_; }

  // So many of the first rows end in a vector that is its own reflection.
  uint32_t reflected_rows() const { return reflections_.size(); }
  const Reflection& reflection_after(uint32_t row) const { return reflections_[row]; }

 private:
  // `parts` is by rule.
  Halves(const Problem& problem, std::span<const int> parts, Cut cut, const Symmetry& symmetry,
         Budget& budget);

  void add_reflection(const Problem& problem, std::span<const int> parts, std::span<const Partnership> pairs);
  void name_row_kinds(uint32_t rows);

  std::vector<Schedule> schedules_;  // by part
  std::vector<Reflection> reflections_;
  std::vector<uint32_t> row_kinds_;
};

}  // namespace statesum::sweep
