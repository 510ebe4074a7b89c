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
enum class Tally { ignored, mean, moments, largest };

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

// The same modulo a power of two, for a result that is known to fit. What wraps on the way does no harm.
template <size_t kWords>
struct WrappingArithmetic {
  using Number = std::array<uint64_t, kWords>;
  static constexpr int kBits = 64 * kWords;

  static Number from(const Quantity& value) {
    Integer low;
    mpz_fdiv_r_2exp(low.get_mpz_t(), value.exact().get_num_mpz_t(), kBits);
    Number number = {};
    mpz_export(number.data(), nullptr, -1, sizeof(uint64_t), 0, 0, low.get_mpz_t());
    return number;
  }
  static Quantity to_quantity(const Number& value) {
    Integer number;
    mpz_import(number.get_mpz_t(), kWords, -1, sizeof(uint64_t), 0, 0, value.data());
    return number;
  }
  static void add(Number& sum, const Number& term) { add_multiple(sum, 0, term, 1); }
  static Number multiply(const Number& a, const Number& b) {
    Number product = {};
    for (size_t word = 0; word < kWords; ++word) add_multiple(product, word, a, b[word]);
    return product;
  }

  // The term is shifted up by so many words.
  static void add_multiple(Number& sum, size_t shift, const Number& term, uint64_t factor) {
    __uint128_t carry = 0;
    for (size_t word = shift; word < kWords; ++word, carry >>= 64) {
      carry += static_cast<__uint128_t>(term[word - shift]) * factor + sum[word];
      sum[word] = static_cast<uint64_t>(carry);
    }
  }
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

// The expectation semiring of the first or second order: the sums of w, w t and w t^2.
template <class Context, size_t kOrder>
struct Moments {
  using Number = std::array<typename Context::Number, kOrder + 1>;

  Number from(const Effect& effect) const {
    Number number;
    Quantity term = effect.weight;
    for (auto& each : number) each = plain.from({std::exchange(term, term * effect.amount)});
    return number;
  }
  void add(Number& sum, const Number& term) const {
    for (size_t power = 0; power < sum.size(); ++power) plain.add(sum[power], term[power]);
  }
  void add_product(Number& sum, const Number& a, const Number& b) const {
    for (size_t i = 0; i < sum.size(); ++i) {
      for (size_t j = 0; i + j < sum.size(); ++j) plain.add_product(sum[i + j], a[i], b[j]);
    }
    if constexpr (kOrder == 2) plain.add_product(sum[2], a[1], b[1]);  // (s + t)^2 has s t twice
  }
  Sums sums(const Number& number) const {
    return {plain.sums(number[0]).weight, plain.sums(number[1]).weight,
            kOrder == 2 ? plain.sums(number.back()).weight : 0};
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
