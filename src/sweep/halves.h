// The rules, sorted by a cut down the lattice into left, right and crossing ones, with a schedule for each.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "sweep/reflection.h"
#include "sweep/schedule.h"

namespace statesum::sweep {

// The three parts of a state. The first two are also the sides.
constexpr int kLeft = 0;
constexpr int kRight = 1;
constexpr int kCrossing = 2;

// Turns one part of a state between two rows into a part of its reflection: the left into the right, the
// right into the left, or the crossing into the crossing.
struct PartReflection {
  struct Node {
    Field from;
    Field to;
    std::vector<uint32_t> images;

    auto operator<=>(const Node&) const = default;
  };

  uint32_t words_before = 1;
  uint32_t words_after = 1;
  std::vector<Node> nodes;

  // Reads the part from the front of `key`, removes it there, and appends its image to `words`.
  void apply(std::string_view& key, std::vector<uint64_t>& words) const;

  auto operator<=>(const PartReflection&) const = default;
};

using Reflection = std::array<PartReflection, 3>;

class Halves {
 public:
  // The connections go with the crossing rules.
  static Halves plain(const Problem& problem, uint32_t cut, const Symmetry& symmetry, Budget& budget);

  // Cuts in the middle, so that the halves are each other's reflections. Nothing unless that is proved for
  // at least half of the rows.
  static std::optional<Halves> reflected(const Problem& problem, const Symmetry& symmetry, Budget& budget);

  const Step& step(int part, uint32_t row, uint32_t col) const {
    return schedules_[part].step(schedules_[part].kind_of(row), col);
  }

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
