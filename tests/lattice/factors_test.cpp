#include "lattice/planning/factors.h"

#include <gtest/gtest.h>

#include <random>

#include "program/grids/geometry.h"
#include "sweep/split/split_plan.h"
#include "sweep/sweep.h"

namespace statesum::lattice {
namespace {

// A table of allowed values, applied wherever its offsets fit.
struct Stencil {
  Points offsets;
  std::vector<bool> allowed;
};

struct Model {
  Geometry geometry;
  uint32_t choices;
  std::vector<Stencil> stencils;

  template <class Visit>
  void for_each_rule(Visit visit) const {
    for (const Stencil& stencil : stencils) {
      for (int64_t index = 0; index < geometry.area(); ++index) {
        if (const auto cells = geometry.place(geometry.point_at(index), stencil.offsets))
          visit(stencil, *cells);
      }
    }
  }
};

sweep::Problem problem_of(const Model& model, Budget& budget) {
  const Geometry& geometry = model.geometry;
  sweep::Problem blank{static_cast<uint32_t>(geometry.rows), static_cast<uint32_t>(geometry.cols)};
  for (int64_t index = 0; index < geometry.area(); ++index) {
    blank.choices.push_back(geometry.is_hole(geometry.point_at(index)) ? 1 : model.choices);
  }

  Values values;
  for (uint32_t choice = 0; choice < model.choices; ++choice) values.push_back(Value::small(choice));
  Diagrams diagrams(budget);
  diagrams.set_choices(model.choices);
  Factors factors(diagrams, blank);

  model.for_each_rule([&](const Stencil& stencil, const Points& cells) {
    std::vector<Diagram> operands;
    for (const Point cell : cells) operands.push_back(diagrams.lookup(geometry.index_of(cell), values));
    const auto is_allowed = [&](ValueSpan chosen) {
      size_t index = 0;
      for (const Value value : chosen) index = index * model.choices + value.as_small();
      return Value::boolean(stencil.allowed[index]);
    };
    const Diagram condition = *diagrams.combine(operands, is_allowed, SIZE_MAX);
    if (!diagrams.is_constant(condition)) factors.require(condition);
  });
  return std::move(factors).finish();
}

int brute_force(const Model& model) {
  const Geometry& geometry = model.geometry;
  std::vector<std::pair<const Stencil*, Points>> rules;
  model.for_each_rule(
      [&](const Stencil& stencil, const Points& cells) { rules.emplace_back(&stencil, cells); });

  std::vector<uint32_t> values(geometry.area());
  const auto holds = [&](const auto& rule) {
    size_t index = 0;
    for (const Point cell : rule.second) index = index * model.choices + values[geometry.index_of(cell)];
    return rule.first->allowed[index];
  };

  int count = 0;
  for (int64_t cell = 0; cell < geometry.area();) {
    count += std::ranges::all_of(rules, holds) ? 1 : 0;
    for (cell = 0; cell < geometry.area(); values[cell++] = 0) {
      if (!geometry.is_hole(geometry.point_at(cell)) && ++values[cell] < model.choices) break;
    }
  }
  return count;
}

// Half the models have each stencil upside down too, and so are often mirrored. Zeros are always allowed.
Model random_model(uint64_t seed, int64_t rows, int64_t cols, uint32_t choices) {
  std::mt19937_64 random(seed);
  const auto below = [&](int limit) { return static_cast<int64_t>(random() % limit); };

  Model model{{rows, cols, below(6) == 0, below(4) == 0}, choices};
  if (below(5) == 0) {
    model.geometry.holes.resize(rows * cols);
    model.geometry.holes[below(rows * cols)] = true;
  }

  const bool is_flipped_too = seed % 2 == 0;
  for (int64_t count = 1 + below(2); count > 0; --count) {
    Stencil stencil{{{0, 0}}};
    size_t size = choices;
    for (int64_t more = 1 + below(2); more > 0; --more, size *= choices) {
      stencil.offsets.push_back({below(2), below(3) - 1});
    }
    for (size_t index = 0; index < size; ++index) stencil.allowed.push_back(index == 0 || below(4) != 0);

    model.stencils.push_back(stencil);
    for (Point& offset : stencil.offsets) offset.row = -offset.row;
    if (is_flipped_too) model.stencils.push_back(stencil);
  }
  return model;
}

Quantity count(const sweep::Problem& problem, sweep::SweepKind method, Budget& budget) {
  return sweep::solve(problem, sweep::Tally::ignored, Arithmetic::exact(), budget, method).values.at(0);
}

TEST(Factors, BothSweepsAgreeWithBruteForceOnRandomRules) {
  Budget budget;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    const Model model =
        seed % 3 == 0 ? random_model(seed, 2 + seed % 2, 2, 3) : random_model(seed, 6 - seed % 3 - 1, 3, 2);
    const sweep::Problem problem = problem_of(model, budget);
    const Quantity expected = brute_force(model);
    EXPECT_EQ(count(problem, sweep::SweepKind::general, budget), expected);
    EXPECT_EQ(count(problem, sweep::SweepKind::split, budget), expected);
  }
}

TEST(Factors, MeetingInTheMiddleAgreesWithTheWholeSweep) {
  Budget budget;
  int meetings = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const sweep::Problem problem =
        problem_of(random_model(seed, 6 + seed / 2 % 2, 4, 2 + seed % 3 / 2), budget);
    meetings += sweep::SplitPlan::make(problem, budget, {.insists = true})->meets_in_the_middle() ? 1 : 0;
    EXPECT_EQ(count(problem, sweep::SweepKind::split, budget),
              count(problem, sweep::SweepKind::general, budget));
  }
  EXPECT_GT(meetings, 10);
}

TEST(Factors, ALopsidedRuleIsNotMirrored) {
  Budget budget;
  const auto is_mirrored = [&](const Points& offsets, const std::vector<bool>& allowed) {
    return problem_of({{5, 4}, 2, {{offsets, allowed}}}, budget).mirrored;
  };
  EXPECT_TRUE(is_mirrored({{0, 0}, {1, 0}}, {true, true, true, false}));
  EXPECT_TRUE(is_mirrored({{0, 0}, {0, 1}}, {true, false, true, true}));
  EXPECT_FALSE(is_mirrored({{0, 0}, {1, 0}}, {true, false, true, true}));
  EXPECT_FALSE(is_mirrored({{0, 0}, {1, 1}}, {true, true, true, false}));
  EXPECT_FALSE(is_mirrored({{0, 0}, {2, 0}}, {true, true, true, false}));
}

}  // namespace
}  // namespace statesum::lattice
