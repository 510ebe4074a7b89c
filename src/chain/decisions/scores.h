// The arithmetics of backward induction: signed numbers that can be compared.
//
// `keep_larger` and `keep_smaller` make `best` that of the two, and say whether the rival is certainly
// beyond it. So rounding breaks no tie, and equal states get equal picks.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "chain/decisions/decision_problem.h"

namespace statesum::chain {

struct ExactScores : ExactArithmetic {
  static bool keep_larger(Number& best, const Number& rival) {
    return keep_if(is_above(rival, best), best, rival);
  }
  static bool keep_smaller(Number& best, const Number& rival) {
    return keep_if(is_above(best, rival), best, rival);
  }

 private:
  static bool is_above(const Number& left, const Number& right) {
    const auto cross = [](const Number& a, const Number& b) -> Integer {
      return b.denominator == 0 ? a.numerator : a.numerator * b.denominator;
    };
    return left.denominator == right.denominator ? left.numerator > right.numerator
                                                 : cross(left, right) > cross(right, left);
  }

  static bool keep_if(bool is_better, Number& best, const Number& rival) {
    if (is_better) best = rival;
    return is_better;
  }
};

struct IntervalScores : IntervalArithmetic {
  using IntervalArithmetic::IntervalArithmetic;

  static bool keep_larger(Number& best, const Number& rival) {
    const bool is_better = (rival.low() - best.high()).sign() == 1;
    best = Interval::hull(Interval::hull(best.low(), rival.low()).high(), Interval::hull(best, rival).high());
    return is_better;
  }

  static bool keep_smaller(Number& best, const Number& rival) {
    best = -best;
    const bool is_better = keep_larger(best, -rival);
    best = -best;
    return is_better;
  }
};

// Pairs of doubles, rounded outwards. They may underflow, which only widens them.
struct DoubleScores {
  struct Number {
    double low = 0;
    double high = 0;
  };

  static Number from(const Quantity& value) {
    const Interval bounds = value.bounds();
    return checked({bounds.low_double(), bounds.high_double()});
  }

  static Quantity to_quantity(Number value) {
    return Interval::hull(Interval::of_double(value.low), Interval::of_double(value.high));
  }

  static void add(Number& sum, Number term) {
    if (is_zero(term)) return;
    sum = is_zero(sum) ? term : widened({sum.low + term.low, sum.high + term.high});
  }

  // The weight must not be negative.
  static Number multiply(Number value, Number weight) {
    if (is_zero(value)) return {};
    return widened({std::min(value.low * weight.low, value.low * weight.high),
                    std::max(value.high * weight.low, value.high * weight.high)});
  }

  static bool keep_larger(Number& best, Number rival) {
    const bool is_better = rival.low > best.high;
    best = {std::max(best.low, rival.low), std::max(best.high, rival.high)};
    return is_better;
  }

  static bool keep_smaller(Number& best, Number rival) {
    const bool is_better = rival.high < best.low;
    best = {std::min(best.low, rival.low), std::min(best.high, rival.high)};
    return is_better;
  }

 private:
  static bool is_zero(Number value) { return value.low == 0 && value.high == 0; }

  static Number checked(Number value) {
    if (!(-1e300 < value.low && value.high < 1e300)) throw PrecisionLost{};
    return value;
  }

  // Moves each end by at least one unit in its last place.
  static Number widened(Number value) {
    const auto step = [](double end) { return std::abs(end) * 0x1p-52 + std::numeric_limits<double>::min(); };
    return checked({value.low - step(value.low), value.high + step(value.high)});
  }
};

// Takes one more edge of a node into its value, which starts at 0. True if that option is the best so far.
template <class Scores, class Number>
bool take_edge(const Scores& scores, Owner owner, bool is_first, Number& value, const Number& along,
               const Number& weight) {
  if (owner == Owner::chance) {
    scores.add(value, scores.multiply(along, weight));
    return false;
  }
  if (is_first) value = along;
  return is_first ||
         (owner == Owner::player ? scores.keep_larger(value, along) : scores.keep_smaller(value, along));
}

}  // namespace statesum::chain
