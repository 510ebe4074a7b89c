// The numbers on a layer of states: the current vector, and the next one that is being summed from it.
#pragma once

#include <gmp.h>

#include <cstdint>
#include <vector>

#include "base/budget.h"
#include "numbers/arithmetic.h"

namespace statesum {

// Names a weight that a vector has been told of.
using WeightId = uint32_t;
constexpr WeightId kUnitWeight = 0;

// Announces a vector that is about to grow, with room to spare so that this is rare.
template <class Item>
void assign_zeros(std::vector<Item>& items, size_t count, Budget& budget) {
  if (count > items.capacity()) {
    const size_t capacity = count + count / 4;
    items = {};
    budget.reserve(static_cast<double>(capacity) * sizeof(Item), "the frontier");
    items.reserve(capacity);
  }
  items.assign(count, Item{});
}

// Numbers of any arithmetic context. It starts as the single number 1.
template <ArithmeticContext Context>
class ContextVector {
 public:
  ContextVector(Context context, Budget& budget)
      : context_(context), budget_(budget), weights_{context.from(1)}, current_(weights_) {}

  WeightId add_weight(const Quantity& weight) {
    weights_.push_back(context_.from(weight));
    return weights_.size() - 1;
  }

  void begin_step(size_t count, size_t /*terms*/) { assign_zeros(next_, count, budget_); }
  void end_step() { current_.swap(next_); }
  void undo_step() { end_step(); }

  // Adds `count` numbers of the current vector, times the weight, to as many of the next.
  void add(size_t to, size_t from, size_t count, WeightId weight) {
    const Context context = context_;
    Number* __restrict sums = next_.data() + to;
    const Number* __restrict terms = current_.data() + from;
    if (weight == kUnitWeight) {
      for (size_t i = 0; i < count; ++i) context.add(sums[i], terms[i]);
    } else {
      for (size_t i = 0; i < count; ++i) context.add(sums[i], context.multiply(terms[i], weights_[weight]));
    }
  }

  Quantity at(size_t index) const { return context_.to_quantity(current_[index]); }

  // Makes the current vector that many zeros, which `set` then replaces.
  void reset(size_t count) { assign_zeros(current_, count, budget_); }
  void set(size_t index, const Quantity& value) {
    if (!value.is_zero()) current_[index] = context_.from(value);
  }

 private:
  using Number = typename Context::Number;

  Context context_;
  Budget& budget_;
  std::vector<Number> weights_;
  std::vector<Number> current_;
  std::vector<Number> next_;
};

// Whole numbers, side by side in one array, each with as many words as the largest needs. No number can
// carry into its neighbor, so a run of them is added as if it were one long number.
class WordVector {
 public:
  explicit WordVector(Budget& budget) : budget_(budget) {}

  WeightId add_weight(const Quantity& weight);

  // No number of the next vector may be a sum of more than `terms` terms.
  void begin_step(size_t count, size_t terms);
  void end_step() { current_.swap(next_); }

  // The running bound on the numbers must hold for both vectors.
  void undo_step() {
    end_step();
    bits_ = std::max(bits_, measure_bits());
  }

  void add(size_t to, size_t from, size_t count, WeightId weight) {
    mp_limb_t* sums = next_.data() + to * words_;
    const mp_limb_t* terms = current_.data() + from * words_;
    if (weight != kUnitWeight) {
      add_multiple(sums, terms, count * words_, weights_[weight]);
    } else if (count * words_ == 1) {
      *sums += *terms;
    } else if (count * words_ <= 3) {
      add_short(sums, terms, count * words_);
    } else {
      mpn_add_n(sums, sums, terms, count * words_);
    }
  }

  Quantity at(size_t index) const { return integer_of_limbs({&current_[index * words_], words_}); }

  void reset(size_t count) { assign_zeros(current_, count * words_, budget_); }
  void set(size_t index, const Quantity& value);

 private:
  // For two or three words, the call to GMP would cost more than the sum.
  static void add_short(mp_limb_t* sums, const mp_limb_t* terms, size_t words) {
    const __uint128_t term = static_cast<__uint128_t>(terms[1]) << 64 | terms[0];
    const __uint128_t sum = (static_cast<__uint128_t>(sums[1]) << 64 | sums[0]) + term;
    sums[0] = static_cast<mp_limb_t>(sum);
    sums[1] = static_cast<mp_limb_t>(sum >> 64);
    if (words == 3) sums[2] += terms[2] + (sum < term ? 1 : 0);
  }

  static void add_multiple(mp_limb_t* sums, const mp_limb_t* terms, size_t words, const Integer& weight);

  uint64_t measure_bits() const;
  void widen(size_t words);

  Budget& budget_;
  std::vector<Integer> weights_ = {1};
  uint64_t weight_bits_ = 0;  // no weight is above 2 to this power
  uint64_t bits_ = 1;         // no number is longer
  size_t words_ = 1;
  std::vector<mp_limb_t> current_ = {1};
  std::vector<mp_limb_t> next_;
};

// Calls `work` with a vector for that arithmetic. Exact numbers must be whole.
template <class Work>
auto with_vector(const Arithmetic& arithmetic, Budget& budget, Work work) {
  return with_context(arithmetic, [&]<class Context>(Context context) {
    if constexpr (std::is_same_v<Context, ExactArithmetic>) {
      return work(WordVector(budget));
    } else {
      return work(ContextVector(context, budget));
    }
  });
}

}  // namespace statesum
