// What a row of a table holds. Each has a `Number` whose default is zero, and gives:
//
//   from(effect)           the number of a factor's row
//   add(sum, a)            sum += a
//   add_product(sum, a, b) sum += a * b
//   sums(number)           the result
#pragma once

#include <array>

#include "elimination/factor_graph.h"
#include "numbers/arithmetic.h"

namespace statesum::elimination {

// What is to be learnt about the tally.
enum class Tally { ignored, moments, largest };

struct Sums {
  Quantity weight;  // of all runs, or of those with the largest tally
  Quantity first;   // the sum of weight * tally
  Quantity second;  // and of weight * tally^2
  int64_t largest = 0;
};

// Exact sums need no fractions, since the weights are whole.
struct WholeArithmetic {
  using Number = Integer;

  static Number from(const Quantity& value) { return value.exact().get_num(); }
  static Quantity to_quantity(const Number& value) { return value; }
  static void add(Number& sum, const Number& term) { sum += term; }
};

// The same for sums that are known to fit.
struct TwoWordArithmetic {
  using Number = __uint128_t;
  static constexpr int kBits = 128;

  static Number from(const Quantity& value) {
    Number number = 0;
    mpz_export(&number, nullptr, 1, sizeof number, 0, 0, value.exact().get_num_mpz_t());
    return number;
  }
  static Quantity to_quantity(Number value) {
    Integer number;
    mpz_import(number.get_mpz_t(), 1, 1, sizeof value, 0, 0, &value);
    return number;
  }
  static void add(Number& sum, Number term) { sum += term; }
  static Number multiply(Number a, Number b) { return a * b; }
};

template <class Context>
struct Weights {
  using Number = Context::Number;

  Number from(const Effect& effect) const { return context.from(effect.weight); }
  void add(Number& sum, const Number& term) const { context.add(sum, term); }
  void add_product(Number& sum, const Number& a, const Number& b) const {
    if constexpr (std::is_same_v<Number, Integer>) {
      mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    } else {
      context.add(sum, context.multiply(a, b));
    }
  }
  Sums sums(const Number& number) const { return {context.to_quantity(number)}; }

  Context context;
};

// The expectation semiring of the second order: the sums of w, w t and w t^2.
template <class Context>
struct Moments {
  using Number = std::array<typename Context::Number, 3>;

  Number from(const Effect& effect) const {
    const Quantity first = effect.weight * effect.amount;
    return {plain.from(effect), plain.from({first}), plain.from({first * effect.amount})};
  }
  void add(Number& sum, const Number& term) const {
    for (size_t power = 0; power < sum.size(); ++power) plain.add(sum[power], term[power]);
  }
  void add_product(Number& sum, const Number& a, const Number& b) const {
    for (size_t i = 0; i < sum.size(); ++i) {
      for (size_t j = 0; i + j < sum.size(); ++j) plain.add_product(sum[i + j], a[i], b[j]);
    }
    plain.add_product(sum[2], a[1], b[1]);  // (s + t)^2 has s t twice
  }
  Sums sums(const Number& number) const {
    return {plain.sums(number[0]).weight, plain.sums(number[1]).weight, plain.sums(number[2]).weight};
  }

  Weights<Context> plain;
};

// The tropical semiring, with the weight of the runs that reach the maximum. The amounts' sum fits a word.
template <class Context>
struct Largest {
  struct Number {
    int64_t tally = -1;
    Context::Number weight = {};
  };

  Number from(const Effect& effect) const {
    return {effect.amount.exact().get_num().get_si(), plain.from(effect)};
  }
  void add(Number& sum, const Number& term) const {
    if (reaches(sum, term.tally)) plain.add(sum.weight, term.weight);
  }
  void add_product(Number& sum, const Number& a, const Number& b) const {
    if (reaches(sum, a.tally + b.tally)) plain.add_product(sum.weight, a.weight, b.weight);
  }
  Sums sums(const Number& number) const {
    return {.weight = plain.sums(number.weight).weight, .largest = number.tally};
  }

  static bool reaches(Number& sum, int64_t tally) {
    if (tally > sum.tally) sum = {tally};
    return tally == sum.tally;
  }

  Weights<Context> plain;
};

}  // namespace statesum::elimination
