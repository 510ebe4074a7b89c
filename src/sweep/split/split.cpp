#include "sweep/split/split.h"

#include "base/collections.h"
#include "numbers/gmp_word.h"
#include "sweep/split/runner.h"
#include "sweep/split/split_choices.h"

namespace statesum::sweep {
namespace {

constexpr uint64_t kBitsPerPrime = 62;

// A plan of fewer vector operations than this is done in well under a second, so it is not worth sharing.
constexpr double kWorthSharing = 1e8;

// The ranks that share out the passes. Ranks that share one vector all take every pass.
Communicator communicator_for_passes(const SplitPlan& plan, const Budget& budget) {
  return plan.is_sharded() ? Communicator() : communicator_of(budget);
}

// The last residue is a spare one, which checks the others.
Quantity checked_sum(std::vector<Residue> residues) {
  const Residue spare = take_last(residues);
  Quantity sum = combine_residues(residues);
  if (sum.residue(spare.modulus) != spare.value)
    throw Failure(Failure::Kind::mismatch,
                  "the spare prime disagrees with the others, so there is no answer");
  return sum;
}

// Where each rank could do a pass alone, the first one does, so that they do not all save the same vector.
std::optional<Quantity> sweep_once(const SplitPlan& plan, const Arithmetic& arithmetic, Budget& budget) {
  const Communicator communicator = communicator_for_passes(plan, budget);
  const auto sum = communicator.rank() == 0 ? Runner(plan, budget).sweep(arithmetic) : std::nullopt;
  return gather_sums(communicator, sum)[0];
}

}  // namespace

std::optional<Interval> split_growth(Problem problem, double tolerance, Budget& budget) {
  constexpr uint64_t kMostRows = 2000;
  if (!problem.mirrored) return std::nullopt;

  // A plan that meets at an even length has room for a second vector.
  problem.extra_rows = kMostRows + problem.rows % 2;
  const std::unique_ptr<SplitPlan> plan = SplitPlan::make(problem, budget, {});
  if (!plan) return std::nullopt;
  if (!plan->meets_in_the_middle()) budget.reserve(2 * plan->cost().bytes, "comparing two rows");

  try {
    return Runner(*plan, budget).growth(tolerance);
  } catch (const FloatPass::OutOfRange&) {
    return std::nullopt;
  }
}

std::optional<Quantity> sweep_split(const SplitPlan& plan, const Arithmetic& arithmetic, Budget& budget) {
  if (arithmetic.bits > Arithmetic::kMachineBits) return std::nullopt;
  if (!arithmetic.is_exact()) return sweep_once(plan, arithmetic, budget);

  if (plan.cost().vector_operations > kWorthSharing) communicator_of(budget).require_all_ranks();
  if (const std::optional<LimbShape> shape = limbs_if_better(plan, budget))
    return Runner(plan, budget, shape->planes).sweep_limbs(*shape);
  return sweep_by_primes(plan, budget);
}

// The passes that give an exact sum: one in floats, whose bounds say how many primes it takes, then one for
// each prime, and a spare prime as a check. Ranks that each hold a whole vector take a pass each, round by
// round.
std::optional<Quantity> sweep_by_primes(const SplitPlan& plan, Budget& budget) {
  const Communicator communicator = communicator_for_passes(plan, budget);
  Runner runner(plan, budget);
  std::vector<uint64_t> primes = {kAbovePrimes};  // by pass; the first pass has none
  std::vector<std::optional<Quantity>> sums;
  size_t passes = 1;

  while (sums.size() < passes) {
    const size_t own = sums.size() + communicator.rank();
    while (primes.size() < sums.size() + communicator.size()) primes.push_back(prime_below(primes.back()));

    std::optional<Quantity> sum;
    if (sums.empty() || own < passes) {
      const auto all = static_cast<double>(passes);
      const Scoped portion = budget.in_portion({sums.size() / all, std::min(communicator.size() / all, 1.0)});
      sum = runner.sweep(own == 0 ? Arithmetic::bounded() : Arithmetic::modular(primes[own]));
    }

    for (std::optional<Quantity>& each : gather_sums(communicator, sum)) sums.push_back(std::move(each));
    if (!sums[0] || sums[0]->is_exact()) return sums[0];

    const Dyadic high = sums[0]->bounds().high_dyadic();
    passes = Integer(gmp_word(bit_length(high.mantissa)) + high.exponent).get_ui() / kBitsPerPrime + 3;
  }

  std::vector<Residue> residues;
  for (size_t pass = 1; pass < passes; ++pass)
    residues.push_back({sums[pass]->residue(primes[pass]), primes[pass]});
  return checked_sum(std::move(residues));
}

}  // namespace statesum::sweep
