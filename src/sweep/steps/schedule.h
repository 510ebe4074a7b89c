// Rules, compiled into one step for each cell, on states that are packed into words.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "sweep/rules/problem.h"
#include "sweep/steps/link_step.h"
#include "sweep/steps/packing.h"
#include "sweep/steps/state_map.h"
#include "sweep/symmetry/reflection.h"
#include "sweep/symmetry/symmetry.h"

namespace statesum::sweep {

// How the state changes as one cell gets its value.
struct Step {
  // The nodes of rules that do not read the cell.
  struct Copy {
    Field from;
    Field to;

    auto operator<=>(const Copy&) const = default;
  };

  // A rule that reads it.
  struct Touch {
    Field from;
    Field to;
    uint32_t table;

    auto operator<=>(const Touch&) const = default;
  };

  // Where a rule's node lies, and what the symmetry makes of it.
  struct Node {
    Field field;
    Symmetry::ImagesId images;

    auto operator<=>(const Node&) const = default;
  };

  uint32_t choices = 1;
  uint32_t words_before = 1;
  uint32_t words_after = 1;
  std::vector<Copy> copies;
  std::vector<Touch> touches;
  std::vector<LinkStep> links;  // by connection; their words follow those of the rules

  // Only with a symmetry, and where half a row begins or ends.
  std::vector<Node> nodes_before;
  std::vector<Node> nodes_after;

  // Only at the end of a row: the lesser of a state and this image of it stands for both.
  std::optional<StateMap> reflection;

  auto operator<=>(const Step&) const = default;
};

// The step on states that hold a state of `first` and then one of `second`.
Step side_by_side(const Step& first, const Step& second);

// Before the first cell and after the last, the state is one word of 0.
class Schedule {
 public:
  Schedule(const Problem& problem, std::vector<const Rule*> rules, std::span<const Connection> connections,
           Cut cut, const Symmetry& symmetry, Budget& budget);

  // Of all its rules and connections.
  Schedule(const Problem& problem, const Symmetry& symmetry, Budget& budget);
  Schedule(const Problem& problem, Budget& budget) : Schedule(problem, Symmetry::none(problem), budget) {}

  // Of all its rules and connections too, but a state merges with its reflection wherever the two are proved
  // to have the same future.
  static Schedule merging_reflections(const Problem& problem, Budget& budget);

  // Rows of one kind have the same steps.
  uint32_t kind_of(uint32_t row) const { return row_kinds_[row]; }
  const Step& step(uint32_t kind, uint32_t col) const { return steps_[kinds_[kind][col]]; }
  const Step& step_at(uint32_t row, uint32_t col) const { return step(kind_of(row), col); }

  // Where the node of a rule lies at the end of a row, in which it has begun and not ended.
  Field field_after(uint32_t row, const Rule& rule) const;

 private:
  using Holding = std::pair<const Rule*, Field>;

  void end_rows_in_reflections(const Problem& problem, std::span<const std::vector<Partnership>> by_row);

  std::vector<Step> steps_;
  std::vector<std::vector<uint32_t>> kinds_;
  std::vector<uint32_t> row_kinds_;
  std::vector<std::vector<Holding>> holdings_;  // by row
};

}  // namespace statesum::sweep
