#include "sweep/split_choices.h"

#include "sweep/pass_names.h"
#include "sweep/saved_vector.h"
#include "sweep/sizes.h"

namespace statesum::sweep {
namespace {

constexpr double kShareForLimbs = 0.5;  // of the memory

// With fewer bits than this in a state, the vector stays in cache and reflection does not repay its proof.
constexpr double kFewestBitsToReflect = 20;

// A circuit that runs on needs a double's range for a whole row instead of half.
constexpr double kLargestGainInFloats = 0x1p600;

// No more ranks than this are expected to have had a prime's pass under way.
constexpr int kMostOpenPasses = 256;

// A prime's pass needs one plane, and is a small thing to save or to give to another rank.
bool may_use_limbs(const Budget& budget) {
  return budget.checkpoint() == nullptr && crew_of(budget).size() == 1;
}

// Whether the checkpoint has a vector of this sum that only a plain plan can take up.
bool has_plain_vector(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget) {
  if (budget.checkpoint() == nullptr) return false;
  const PassNames names(plan);
  const auto has = [&](const std::string& pass) {
    return std::ranges::any_of(names.of_plain_vectors(pass), [&](const auto& name) {
      return SavedVector::exists(*budget.checkpoint(), name);
    });
  };

  const bool is_modular = arithmetic.kind == Arithmetic::Kind::modular;
  bool found = has(is_modular ? name_of(arithmetic) : FloatPass::name());

  // The passes go in order, so a saved vector is among the first that have no saved sum.
  uint64_t prime = kAbovePrimes;
  for (int open = 0; arithmetic.kind == Arithmetic::Kind::exact && !found && open < kMostOpenPasses;) {
    prime = prime_below(prime);
    const std::string pass = name_of(Arithmetic::modular(prime));
    found = has(pass);
    open += budget.checkpoint()->has("sum " + names.of_sum(pass)) ? 0 : 1;
  }
  return !crew_of(budget).all(!found);
}

bool serves(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget) {
  if (plan.is_plain()) return true;
  if (arithmetic.kind != Arithmetic::Kind::modular && plan.cost().largest_gain > kLargestGainInFloats)
    return false;
  return !has_plain_vector(plan, arithmetic, budget);
}

}  // namespace

std::unique_ptr<SplitPlan> plan_split(const Problem& problem, const Arithmetic& arithmetic, Budget& budget,
                                      SplitPlan::Wishes wishes) {
  const bool is_modular = arithmetic.kind == Arithmetic::Kind::modular;
  wishes.modulus = is_modular ? arithmetic.modulus : 1;
  const auto plain = [&] { return SplitPlan::make(problem, budget, wishes); };

  // A connection leaves small groups, which would make larger tiles mostly padding.
  if (!problem.connections.empty()) return plain();

  SplitPlan::Wishes refined = wishes;
  refined.lanes = is_modular && arithmetic.modulus < kNarrowModuli ? kNarrowLanes : kWideLanes;
  refined.reflects = wishes.insists || bits_in_nodes(problem) >= kFewestBitsToReflect;

  // Limbs gain nothing from reflection, since a whole row between carries leaves them fewer bits.
  if (arithmetic.kind == Arithmetic::Kind::exact && may_use_limbs(budget)) {
    std::unique_ptr<SplitPlan> plan = plain();
    if (!plan || !refined.reflects || limbs_if_better(*plan, budget)) return plan;
  }

  if (std::unique_ptr<SplitPlan> plan = SplitPlan::make(problem, budget, refined)) {
    if (serves(*plan, arithmetic, budget)) return plan;
  }
  return refined.lanes == kWideLanes && !refined.reflects ? nullptr : plain();
}

// Limbs are a few times as fast as primes, but hold all their planes at once.
std::optional<LimbShape> limbs_if_better(const SplitPlan& plan, const Budget& budget) {
  const std::optional<LimbShape> shape = may_use_limbs(budget) ? LimbShape::of(plan) : std::nullopt;
  const bool fits = shape && shape->planes * plan.cost().bytes <= kShareForLimbs * budget.memory_left();
  return fits ? shape : std::nullopt;
}

// On average, the numbers fill half of their planes.
Effort effort_of(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget) {
  if (arithmetic.kind != Arithmetic::Kind::exact) return {1, plan.cost().bytes};
  if (const std::optional<LimbShape> shape = limbs_if_better(plan, budget))
    return {shape->planes / 2.0, shape->planes * plan.cost().bytes};
  return {words_of_answer(plan.problem(), arithmetic) + 2, plan.cost().bytes};
}

}  // namespace statesum::sweep
