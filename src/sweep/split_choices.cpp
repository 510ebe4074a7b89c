#include "sweep/split_choices.h"

#include "sweep/pass_names.h"
#include "sweep/saved_vector.h"
#include "sweep/sizes.h"

namespace statesum::sweep {
namespace {

constexpr double kShareForLimbs = 0.5;  // of the memory

// Reflection saves a fifth of the sweep and doubles the planning. A circuit is compiled once and runs for
// each of the other side's parts in each row, so the two break even at about this product of parts and rows.
constexpr double kUsesToRepayReflection = 35'000;

// A circuit that runs on needs a double's range for a whole row instead of half.
constexpr double kLargestGainInFloats = 0x1p600;

// No more ranks than this are expected to have had a prime's pass under way.
constexpr int kMostOpenPasses = 256;

// A prime's pass needs one plane, and is a small thing to save or to give to another rank.
bool may_use_limbs(const Budget& budget) {
  return budget.checkpoint() == nullptr && crew_of(budget).size() == 1;
}

// The states after half of the first row, or any number of them that is above `enough`.
double parts_of_a_side(const Problem& problem, double enough, Budget& budget) {
  std::vector<const Rule*> rules;
  for (const Rule& rule : problem.rules) {
    if (rule.front().cell < problem.cols / 2) rules.push_back(&rule);
  }
  const Schedule schedule(problem, rules, {}, {}, Symmetry::none(problem), budget);

  StateTable layer = first_layer(budget);
  Effects effects = problem.effects;
  for (uint32_t col = 0; col < problem.cols / 2 && layer.size() <= enough; ++col)
    advance(layer, schedule.step(schedule.kind_of(0), col), problem.tables, effects, budget);
  return layer.size();
}

// A symmetry of the values divides the lanes, and not the circuits.
bool repays_reflection(const Problem& problem, Budget& budget) {
  const double enough = kUsesToRepayReflection / problem.length();
  if (parts_of_a_side(problem, enough, budget) <= enough) return false;

  const uint32_t order = Symmetry::of(problem, budget).order();
  return order == 1 || parts_of_a_side(problem, order * enough, budget) > order * enough;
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
  if (!problem.connections.empty() || problem.cols < 2) return plain();

  // Limbs gain nothing from reflection, since a whole row between carries leaves them fewer bits.
  const bool reflects = wishes.insists || repays_reflection(problem, budget);
  if (arithmetic.kind == Arithmetic::Kind::exact && may_use_limbs(budget)) {
    std::unique_ptr<SplitPlan> plan = plain();
    if (!plan || !reflects || limbs_if_better(*plan, budget)) return plan;
  }

  const bool is_narrow = is_modular && arithmetic.modulus < kNarrowModuli;
  if (is_narrow || reflects) {
    SplitPlan::Wishes refined = wishes;
    refined.lanes = is_narrow ? kNarrowLanes : kWideLanes;
    refined.reflects = reflects;
    std::unique_ptr<SplitPlan> plan = SplitPlan::make(problem, budget, refined);
    if (plan && serves(*plan, arithmetic, budget)) return plan;
  }
  return plain();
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
