#include "engine/whole_layers.h"

#include <bit>
#include <numeric>
#include <ranges>

namespace statesum {
namespace {

struct BeyondWord {};

uint64_t product(uint64_t a, uint64_t b) {
  uint64_t result = 0;
  if (__builtin_mul_overflow(a, b, &result)) throw BeyondWord{};
  return result;
}

uint64_t common_multiple(uint64_t a, uint64_t b) {
  return a == b ? a : product(a / std::gcd(a, b), b);
}

uint64_t word_of(const Integer& number) {
  if (!number.fits_ulong_p()) throw BeyondWord{};
  return number.get_ui();
}

// The sum must have room for the carry.
void add_multiple(mp_limb_t* sum, const Integer& number, uint64_t factor) {
  const auto size = static_cast<mp_size_t>(mpz_size(number.get_mpz_t()));
  if (size == 0) return;

  const mp_limb_t* limbs = number.get_mpz_t()->_mp_d;
  mp_limb_t carry = factor == 1 ? mpn_add_n(sum, sum, limbs, size) : mpn_addmul_1(sum, limbs, size, factor);
  for (sum += size; __builtin_add_overflow(*sum, carry, sum); ++sum) carry = 1;
}

}  // namespace

std::optional<WholeLayers> WholeLayers::make(const PassPlan& plan, const ClockProblem& problem,
                                             Budget& budget) {
  WholeLayers layers(plan, problem, budget);
  try {
    layers.clear_denominators(problem.weights);
  } catch (const BeyondWord&) {
    return std::nullopt;
  }
  return layers.stays_short() ? std::optional(std::move(layers)) : std::nullopt;
}

WholeLayers::WholeLayers(const PassPlan& plan, const ClockProblem& problem, Budget& budget)
    : plan_(plan),
      budget_(budget),
      denominators_(plan.rows.size(), 1),
      factors_(plan.sources.size()),
      totals_(problem.outputs.size()) {
  for (std::vector<Integer>& layer : layers_) layer.resize(plan.rows.size());
  for (const TimedInflow& inflow : problem.inflows) first_ = lcm(first_, inflow.weight.exact().get_den());
}

// Calls `visit(row, place among the plan's sources, label)`. A row comes after those of its pass that it
// reads.
template <class Visit>
void WholeLayers::for_each_source(bool of_heads, Visit visit) const {
  for (const PassPlan::Block& block : std::views::join(plan_.phases)) {
    if (block.is_heads != of_heads) continue;
    for (uint32_t row = block.begin; row < block.end; ++row) {
      uint64_t place = plan_.rows[row].first_source;
      for (uint32_t term = plan_.rows[row].first_term; term < plan_.rows[row + 1].first_term; ++term) {
        for (uint32_t i = 0; i < plan_.terms[term].count; ++i) visit(row, place++, plan_.terms[term].label);
      }
    }
  }
}

void WholeLayers::clear_denominators(std::span<const Quantity> weights) {
  struct Fraction {
    uint64_t above = 0;
    uint64_t below = 0;
  };
  std::vector<Fraction> fractions(weights.size());
  for (const PassPlan::Term& term : plan_.terms) {
    if (fractions[term.label].below != 0) continue;
    const Rational& weight = weights[term.label].exact();
    fractions[term.label] = {word_of(weight.get_num()), word_of(weight.get_den())};
  }

  const auto arriving = [&](uint64_t place, LabelId label) {
    return product(denominators_[plan_.sources[place]], fractions[label].below);
  };
  for_each_source(false, [&](uint32_t row, uint64_t place, LabelId label) {
    denominators_[row] = common_multiple(denominators_[row], arriving(place, label));
  });
  for_each_source(true, [&](uint32_t /*row*/, uint64_t place, LabelId label) {
    const uint64_t denominator = arriving(place, label);
    per_pass_ = common_multiple(per_pass_, denominator);
    if (denominator > 1) least_per_pass_ = std::min(least_per_pass_, denominator);
  });

  for (const bool of_heads : {false, true}) {
    for_each_source(of_heads, [&](uint32_t row, uint64_t place, LabelId label) {
      const uint64_t denominator = of_heads ? per_pass_ : denominators_[row];
      factors_[place] = product(fractions[label].above, denominator / arriving(place, label));
    });
  }
}

// A fraction grows only by the edges that were taken, but these numbers grow by all of them in every pass.
// Fractions cost about three times as much for each word, and far more while they are short.
bool WholeLayers::stays_short() const {
  constexpr uint64_t kFewBits = 4096;
  const uint64_t bits = std::bit_width(per_pass_);
  return bits <= 3 * static_cast<uint64_t>(std::bit_width(least_per_pass_)) ||
         std::min(plan_.passes, plan_.last_busy_time) <= kFewBits / bits;
}

void WholeLayers::pull(uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer) {
  for (uint32_t row = begin; row < end; ++row) {
    if (row % 256 == 255) budget_.poll();
    pull_row(row, layers_[from_layer], layers_[to_layer][row]);
  }
}

void WholeLayers::pull_row(uint32_t row, const std::vector<Integer>& from, Integer& sum) const {
  const uint64_t first = plan_.rows[row].first_source;
  const std::span sources(plan_.sources.data() + first, plan_.rows[row + 1].first_source - first);

  size_t longest = 0;
  for (const uint32_t source : sources) longest = std::max(longest, mpz_size(from[source].get_mpz_t()));

  // A row that weight has left gives its memory back.
  if (longest == 0) {
    if (sum != 0) sum = Integer();
    return;
  }

  // One more word is for a factor, and one for the number of sources.
  const auto size = static_cast<mp_size_t>(longest + 2);
  mp_limb_t* const limbs = mpz_limbs_write(sum.get_mpz_t(), size);
  std::fill_n(limbs, size, 0);
  for (size_t i = 0; i < sources.size(); ++i) add_multiple(limbs, from[sources[i]], factors_[first + i]);
  mpz_limbs_finish(sum.get_mpz_t(), size);
}

Integer WholeLayers::growth_in(uint64_t passes) const {
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), per_pass_, passes);
  return power;
}

void WholeLayers::inject(uint32_t row, size_t layer, const Quantity& weight) {
  layers_[layer][row] += weight.exact().get_num() * (first_ / weight.exact().get_den()) * growth_in(time_);
}

void WholeLayers::collect(size_t output, uint32_t row, size_t layer) {
  const Integer& number = layers_[layer][row];
  if (number == 0) return;

  Total& total = totals_[output];
  if (total.number != 0) total.number *= growth_in(time_ - total.time);
  total.number += number;
  total.row = row;
  total.time = time_;
}

bool WholeLayers::finish_pass() {
  ++time_;
  return true;
}

Quantity WholeLayers::total(size_t output) const {
  const Total& total = totals_[output];
  return ratio(total.number, first_ * growth_in(total.time) * denominators_[total.row]);
}

}  // namespace statesum
