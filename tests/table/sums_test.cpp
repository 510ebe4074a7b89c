#include "table/sums.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include "numbers/gmp_word.h"

namespace statesum::table {
namespace {

// Rows in a line, each with moves to the next and perhaps along itself, all up or all down.
class RandomPlan {
 public:
  explicit RandomPlan(std::mt19937& random) : random_(random) {
    plan.weights = {1, 3, -2, ratio(1, 3), ratio(2, 7)};
    weights_ = between(0, 1) == 0 ? 3 : 5;
    plan.rows = {{0, 0}};
    for (RowId row = 0, last = between(2, 4); row < last; ++row) {
      if (row > 0 && between(0, 1) == 0) add_steps_along(row);
      plan.rows.emplace_back();
      for (int64_t moves = between(1, 3); moves > 0; --moves) add_move_from(row);
    }
    plan.outputs = {static_cast<RowId>(plan.rows.size() - 1)};
  }

  Plan plan;

 private:
  int64_t between(int64_t low, int64_t high) { return std::uniform_int_distribution(low, high)(random_); }
  uint32_t any_weight() { return between(0, weights_ - 1); }

  uint32_t any_scale(Extent sources) {
    if (between(0, 2) > 0) return Move::kUnscaled;
    Scale scale;
    if (between(0, 1) == 0) scale.factors = {{between(-1, 1), between(1, 5)}};
    if (weights_ > 3 && between(0, 3) == 0) scale.divisor = {1, 1 - sources.low};
    scale.guard.mask = between(0, 1) << between(0, 7);
    scale.guard.bits = scale.guard.mask * between(0, 1);
    plan.scales.push_back(scale);
    return plan.scales.size() - 1;
  }

  void add_steps_along(RowId row) {
    const bool rises = between(0, 1) == 0;
    const Extent sources = {plan.rows[row].low - between(0, 60), plan.rows[row].high + between(0, 60)};
    plan.rows[row] = sources;
    for (int64_t moves = between(1, 2); moves > 0; --moves) {
      const int64_t stride = between(1, 3);
      const int64_t near = between(0, 1) == 0 ? between(1, 9) : between(60, 70);
      const int64_t far = near + stride * between(0, 1) * between(1, 40);
      const Affine first = {1, rises ? near : -far};
      const Affine last = {1, rises ? far : -near};
      plan.moves.push_back({row, row, any_weight(), any_scale(sources), sources, first, last, stride});
      plan.rows[row] = plan.rows[row] | plan.moves.back().targets();
    }
  }

  void add_move_from(RowId row) {
    const Extent extent = plan.rows[row];
    const int64_t low = between(extent.low, extent.high);
    const Extent sources = {low, between(low, std::min(extent.high, low + 80))};
    const int64_t stride = std::array{1, 1, 2, 9}.at(between(0, 3));
    const Affine first = {between(-1, 2), between(-30, 30)};
    const Affine options =
        between(0, 3) == 0 ? Affine{1, -low} : Affine{0, between(0, 1) * between(1, 300 / stride)};
    plan.moves.push_back(
        {row, row + 1, any_weight(), any_scale(sources), sources, first, first + stride * options, stride});
    plan.rows[row + 1] = plan.rows[row + 1] | plan.moves.back().targets();
  }

  std::mt19937& random_;
  int64_t weights_;
};

Rational weight_at(const Plan& plan, const Move& move, int64_t point) {
  Rational weight = plan.weights[move.weight].exact();
  if (move.scale == Move::kUnscaled) return weight;

  const Scale& scale = plan.scales[move.scale];
  for (const Affine factor : scale.factors) weight *= gmp_word(factor(point));
  return scale.guard.admits(point) ? Rational(weight / gmp_word(scale.divisor(point))) : Rational();
}

// The last row, an edge at a time.
std::map<int64_t, Rational> sum_edge_by_edge(const Plan& plan) {
  std::vector<std::map<int64_t, Rational>> rows(plan.rows.size());
  rows[0][0] = 1;
  for (RowId row = 0; row + 1 < plan.rows.size(); ++row) {
    const bool falls = std::ranges::any_of(plan.moves, [&](const Move& move) {
      return move.from == row && move.to == row && move.first.offset < 0;
    });
    for (int64_t index = 0; index < plan.rows[row].size(); ++index) {
      const int64_t point = falls ? plan.rows[row].high - index : plan.rows[row].low + index;
      for (const Move& move : plan.moves) {
        if (move.from != row || !move.sources.holds(point)) continue;
        const Rational term = rows[row][point] * weight_at(plan, move, point);
        for (int64_t to = move.first(point); to <= move.last(point); to += move.stride)
          rows[move.to][to] += term;
      }
    }
  }
  return rows.back();
}

bool stands_for(const Quantity& number, const Rational& wanted) {
  if (number.is_residue()) return number == Quantity(wanted).modulo(number.as_residue().modulus);
  if (number.is_exact()) return number.exact() == wanted;
  const Interval exact(wanted, 4096);
  return (number.bounds().low() - exact.high()).sign() != 1 &&
         (number.bounds().high() - exact.low()).sign() != -1;
}

TEST(Table, EveryArithmeticAgreesWithTheEdges) {
  std::mt19937 random(1);
  Budget budget;
  int with_runs = 0;
  for (int round = 0; round < 80; ++round) {
    const Plan plan = RandomPlan(random).plan;
    std::map<int64_t, Rational> wanted = sum_edge_by_edge(plan);
    with_runs += std::ranges::any_of(wanted, [](const auto& each) { return each.second != 0; }) ? 1 : 0;

    const Schedule schedule = make_schedule(plan, budget).value();
    for (const Arithmetic& arithmetic :
         {Arithmetic::exact(), Arithmetic::modular(1'000'000'007),
          Arithmetic::modular((uint64_t{1} << 61) - 1), Arithmetic::bounded(), Arithmetic::bounded(128)}) {
      int64_t point = plan.rows.back().low;
      const Outputs outputs = sum(schedule, arithmetic, budget);
      ASSERT_EQ(std::ssize(outputs[0]), plan.rows.back().size());
      for (const Quantity& number : outputs[0]) ASSERT_TRUE(stands_for(number, wanted[point++])) << round;
    }
  }
  EXPECT_GT(with_runs, 30);
}

TEST(Table, ACycleHasNoSchedule) {
  Budget budget;
  const auto step = [](RowId from, RowId to, int64_t offset) {
    return Move{
        .from = from, .to = to, .weight = 0, .sources = {1, 8}, .first = {1, offset}, .last = {1, offset}};
  };
  const auto has_schedule = [&](std::vector<Move> moves, RowId rows_of_chances = 0) {
    return make_schedule({{{0, 0}, {0, 9}, {0, 9}}, std::move(moves), {ratio(1, 2)}, {}, {}, rows_of_chances},
                         budget)
        .has_value();
  };
  EXPECT_TRUE(has_schedule({step(1, 2, 0), step(2, 1, -1)}));
  EXPECT_FALSE(has_schedule({step(1, 2, 0), step(2, 1, 0)}));
  EXPECT_FALSE(has_schedule({step(1, 1, 1), step(1, 1, -1)}));

  EXPECT_TRUE(has_schedule({step(1, 1, 0), step(1, 2, 0)}, 3));
  EXPECT_FALSE(has_schedule({step(1, 1, 0), step(1, 2, 0)}));
  EXPECT_FALSE(has_schedule({step(1, 1, 0), step(1, 1, 0)}, 3));
}

TEST(Table, AGuardIsClippedToWhatItAdmits) {
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round) {
    Guard guard = {.mask = static_cast<int64_t>(random() % 64)};
    guard.bits = static_cast<int64_t>(random()) & guard.mask;
    const int64_t low = static_cast<int64_t>(random() % 200) - 100;
    const Extent points = {low, low + static_cast<int64_t>(random() % 80)};

    Extent admitted;
    for (int64_t point = points.low; point <= points.high; ++point) {
      if (guard.admits(point)) admitted = admitted | Extent{point, point};
    }
    EXPECT_TRUE(admitted.is_empty() ? guard.clip(points).is_empty() : guard.clip(points) == admitted);
  }
}

}  // namespace
}  // namespace statesum::table
