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

// The passes that give an exact sum: one in floats, whose bounds say how many primes it takes, then one for
// each prime, and a spare prime as a check. Ranks that each hold a whole vector take a pass each, round by
// round.
class ExactSweep {
 public:
  ExactSweep(const SplitPlan& plan, Budget& budget)
      : plan_(plan),
        budget_(budget),
        communicator_(communicator_for_passes(plan, budget)),
        runner_(plan, budget) {}

  std::optional<Quantity> run() {
    while (sums_.size() < passes_) {
      take_round();
      if (!sums_[0] || sums_[0]->is_exact()) return sums_[0];

      const Dyadic high = sums_[0]->bounds().high_dyadic();
      passes_ = Integer(gmp_word(bit_length(high.mantissa)) + high.exponent).get_ui() / kBitsPerPrime + 3;
    }

    std::vector<Residue> residues;
    for (size_t pass = 1; pass < passes_; ++pass)
      residues.push_back({sums_[pass]->residue(prime_of(pass)), prime_of(pass)});
    const Residue spare = take_last(residues);

    Quantity sum = combine_residues(residues);
    if (sum.residue(spare.modulus) != spare.value)
      throw Failure(Failure::Kind::mismatch,
                    "the spare prime disagrees with the others, so there is no answer");
    return sum;
  }

 private:
  uint64_t prime_of(size_t pass) {
    while (primes_.size() <= pass) primes_.push_back(prime_below(primes_.back()));
    return primes_[pass];
  }

  std::optional<Quantity> take_pass(size_t pass) {
    const auto passes = static_cast<double>(passes_);
    const Scoped portion = budget_.in_portion(
        {static_cast<double>(sums_.size()) / passes, std::min(communicator_.size() / passes, 1.0)});

    try {
      return pass == 0 ? runner_.sweep(FloatPass(plan_.effects()))
                       : runner_.sweep(ModularPass(plan_, prime_of(pass)));
    } catch (const FloatPass::OutOfRange&) {
      return std::nullopt;
    }
  }

  void take_round() {
    const size_t own = sums_.size() + communicator_.rank();
    const bool is_needed = sums_.empty() || own < passes_;
    for (std::optional<Quantity>& sum : gather_sums(communicator_, is_needed ? take_pass(own) : std::nullopt))
      sums_.push_back(std::move(sum));
  }

  const SplitPlan& plan_;
  Budget& budget_;
  Communicator communicator_;
  Runner runner_;

  size_t passes_ = 1;
  std::vector<std::optional<Quantity>> sums_;
  std::vector<uint64_t> primes_ = {kAbovePrimes};  // by pass; the first pass has none
};

// Where each rank could do a pass alone, the first one does, so that they do not all save the same vector.
template <class Pass>
std::optional<Quantity> sweep_once(const SplitPlan& plan, Budget& budget, const auto& make_pass) {
  const Communicator communicator = communicator_for_passes(plan, budget);
  std::optional<Quantity> sum;
  try {
    if (communicator.rank() == 0) sum = Runner(plan, budget).sweep<Pass>(make_pass());
  } catch (const FloatPass::OutOfRange&) {
    sum = std::nullopt;
  }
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
    return Runner(*plan, budget).growth(FloatPass(plan->effects()), tolerance);
  } catch (const FloatPass::OutOfRange&) {
    return std::nullopt;
  }
}

std::optional<Quantity> sweep_split(const SplitPlan& plan, const Arithmetic& arithmetic, Budget& budget) {
  if (arithmetic.bits > Arithmetic::kMachineBits) return std::nullopt;
  if (arithmetic.kind == Arithmetic::Kind::modular)
    return sweep_once<ModularPass>(plan, budget, [&] { return ModularPass(plan, arithmetic.modulus); });
  if (arithmetic.kind == Arithmetic::Kind::bounded)
    return sweep_once<FloatPass>(plan, budget, [&] { return FloatPass(plan.effects()); });

  if (plan.cost().vector_operations > kWorthSharing) communicator_of(budget).require_all_ranks();
  if (const std::optional<LimbShape> shape = limbs_if_better(plan, budget))
    return Runner(plan, budget, shape->planes).sweep_limbs(*shape);
  return sweep_by_primes(plan, budget);
}

std::optional<Quantity> sweep_by_primes(const SplitPlan& plan, Budget& budget) {
  return ExactSweep(plan, budget).run();
}

}  // namespace statesum::sweep
