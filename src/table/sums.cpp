#include "table/sums.h"

#include "table/filling.h"
#include "table/rings.h"

namespace statesum::table {
namespace {

constexpr uint64_t kNarrowLimit = uint64_t{1} << 31;

template <class Ring>
Outputs sum_in(const Schedule& schedule, Ring ring, Budget& budget) {
  return mapped(Filling<Ring>(schedule, ring, budget).run(), [&](const auto& numbers) {
    return mapped(numbers, [&](const auto& number) {
      budget.poll();
      return ring.to_quantity(number);
    });
  });
}

bool all_outputs(const Outputs& outputs, const std::function<bool(const Quantity&)>& test) {
  return std::ranges::all_of(outputs | std::views::join, test);
}

// A double may overflow, or lose a small number altogether. A long double has far more room, where it
// differs.
Outputs sum_in_floats(const Schedule& schedule, Budget& budget) {
  const auto is_in_range = [](const Quantity& number) {
    constexpr double kSmallest = 0x1p-900;
    return number.is_zero() || number.bounds().high_double() > kSmallest ||
           number.bounds().low_double() < -kSmallest;
  };
  try {
    Outputs outputs = sum_in(schedule, Balls<double>(), budget);
    if (all_outputs(outputs, is_in_range)) return outputs;
  } catch (const PrecisionLost&) {
    budget.poll();
  }
  return sum_in(schedule, Balls<long double>(), budget);
}

Outputs sum_modulo(const Schedule& schedule, uint64_t modulus, Budget& budget) {
  return modulus < kNarrowLimit ? sum_in(schedule, NarrowResidues(modulus), budget)
                                : sum_in(schedule, WideResidues(modulus), budget);
}

// Bounds give the size of the numbers, and residues modulo enough primes their digits.
Outputs sum_whole_numbers(const Schedule& schedule, Budget& budget) {
  Outputs outputs = sum_in_floats(schedule, budget);
  Integer largest = 1;
  for (const Quantity& number : outputs | std::views::join) {
    for (const Dyadic& end : {number.bounds().low_dyadic(), number.bounds().high_dyadic()}) {
      const int64_t bits = end.exponent.get_si() + static_cast<int64_t>(bit_length(end.mantissa));
      largest = std::max<Integer>(largest, Integer(1) << std::max<int64_t>(bits, 0));
    }
  }

  std::vector<Outputs> by_prime;
  Integer product = 1;
  for (uint64_t prime = prime_below(uint64_t{1} << 63); product <= 2 * largest; prime = prime_below(prime)) {
    const double share = 63.0 / static_cast<double>(bit_length(largest) + 64);
    const Scoped portion = budget.in_portion({share * static_cast<double>(by_prime.size()), share});
    by_prime.push_back(sum_modulo(schedule, prime, budget));
    product *= gmp_word(prime);
  }

  for (size_t output = 0; output < outputs.size(); ++output) {
    for (size_t point = 0; point < outputs[output].size(); ++point) {
      budget.poll();
      const Integer number = combine_residues(
          mapped(by_prime, [&](const Outputs& each) { return each[output][point].as_residue(); }));
      outputs[output][point] = number > largest ? Integer(number - product) : number;
    }
  }
  return outputs;
}

Outputs sum_exactly(const Schedule& schedule, Budget& budget) {
  try {
    if (denominator_bits(schedule) == 0) return sum_whole_numbers(schedule, budget);
  } catch (const PrecisionLost&) {
    budget.poll();
  }
  return sum_in(schedule, LongNumbers(ExactArithmetic()), budget);
}

double bits_of_move(const Plan& plan, const Move& move) {
  const Quantity& weight = plan.weights[move.weight];
  double bits = weight.is_exact() ? static_cast<double>(bit_length(weight.exact().get_den()) - 1) : 1;
  if (move.scale != Move::kUnscaled)
    bits += std::log2(static_cast<double>(plan.scales[move.scale].divisor.image(move.sources).high));
  return is_loop(move) ? bits + 1 : bits;
}

}  // namespace

double denominator_bits(const Schedule& schedule) {
  std::vector<double> arriving(schedule.block_ends.size());
  std::vector<double> within(arriving.size());
  double most = 0;
  for (const Move& move : schedule.plan.moves) {
    const uint32_t from = schedule.block_of[move.from];
    const uint32_t to = schedule.block_of[move.to];
    const double bits = bits_of_move(schedule.plan, move);
    if (from == to) {
      const int64_t times = schedule.plan.rows[move.from].size() / std::max<int64_t>(least_advance(move), 1);
      within[from] = std::max(within[from], bits * static_cast<double>(times + 1));
    } else {
      arriving[to] = std::max(arriving[to], arriving[from] + within[from] + bits);
    }
    most = std::max(most, arriving[to] + within[to]);
  }
  return most;
}

Outputs sum(const Schedule& schedule, const Arithmetic& arithmetic, Budget& budget) {
  if (arithmetic.is_exact()) return sum_exactly(schedule, budget);
  if (arithmetic.is_modular()) return sum_modulo(schedule, arithmetic.modulus, budget);
  if (arithmetic.is_in_machine_floats()) return sum_in_floats(schedule, budget);
  return sum_in(schedule, LongNumbers(IntervalArithmetic(arithmetic.bits)), budget);
}

Outputs sum_with_true_zeros(const Schedule& schedule, const Arithmetic& arithmetic, Budget& budget) {
  Outputs outputs = sum(schedule, arithmetic, budget);
  const auto is_clear = [](const Quantity& number) {
    return !number.is_residue() || number.as_residue().value != 0;
  };
  if (all_outputs(outputs, is_clear)) return outputs;

  const std::vector<std::vector<Reach::Number>> reached = Filling<Reach>(schedule, Reach(), budget).run();
  for (size_t output = 0; output < outputs.size(); ++output) {
    for (size_t point = 0; point < outputs[output].size(); ++point) {
      if (reached[output][point] == 0) outputs[output][point] = Quantity();
    }
  }
  return outputs;
}

}  // namespace statesum::table
