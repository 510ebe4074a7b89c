// The arithmetics of backward induction: signed numbers that can be compared.
//
// `keep_better` makes `best` the larger of the two, and says whether the rival is the one to pick. With
// bounds, that is the one with the higher low end, so the picks attain at least the low end of the answer.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "numbers/arithmetic.h"

namespace statesum::chain {

struct ExactScores : ExactArithmetic {
  static bool keep_better(Number& best, const Number& rival) {
    const auto cross = [](const Number& a, const Number& b) -> Integer {
      return b.denominator == 0 ? a.numerator : a.numerator * b.denominator;
    };
    const bool better = best.denominator == rival.denominator ? rival.numerator > best.numerator
                                                              : cross(rival, best) > cross(best, rival);
    if (better) best = rival;
    return better;
  }
};

struct IntervalScores : IntervalArithmetic {
  using IntervalArithmetic::IntervalArithmetic;

  static bool keep_better(Number& best, const Number& rival) {
    const bool better = (rival.low() - best.low()).sign() == 1;
    best = Interval::hull(better ? rival.low() : best.low(), Interval::hull(best, rival).high());
    return better;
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

  static bool keep_better(Number& best, Number rival) {
    const bool better = rival.low > best.low;
    best = {std::max(best.low, rival.low), std::max(best.high, rival.high)};
    return better;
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

}  // namespace statesum::chain
