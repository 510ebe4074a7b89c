#include "sweep/split/split_choices.h"

#include "base/failure.h"
#include "sweep/rules/sizes.h"
#include "sweep/split/saved_work.h"
#include "sweep/steps/saving.h"
#include "sweep/symmetry/fold.h"

namespace statesum::sweep {
namespace {

constexpr double kShareForLimbs = 0.5;  // of the memory

// Reflection saves a fifth of the sweep and doubles the planning. A circuit is compiled once and runs for
// each of the other side's parts in each row, so the two break even at about this product of parts and rows.
constexpr double kUsesToRepayReflection = 35'000;

// Folding saves more, and memory too. But two cuts make more groups, each with a circuit and with padding.
constexpr double kUsesToRepayFolding = 45'000;
constexpr double kFewestPartsToFold = 900;

// Under a lower limit, compiling those circuits may take more memory than folding saves.
constexpr uint64_t kLeastMemoryToFold = 64'000'000;

// A circuit that runs on needs a double's range for a whole row instead of half.
constexpr double kLargestGainInFloats = 0x1p600;

uint32_t lanes_for(const Arithmetic& arithmetic) {
  const bool is_small = arithmetic.is_modular() && arithmetic.modulus < kNarrowModuli;
  return is_small ? kNarrowLanes : kWideLanes;
}

// A prime's pass needs one plane, and is a small thing to save or to give to another rank.
bool may_use_limbs(const Budget& budget) {
  return budget.checkpoint() == nullptr && communicator_of(budget).size() == 1;
}

// The states after half of the first row, or any number of them that is above `enough`.
double parts_of_a_side(const Problem& problem, double enough, Budget& budget) {
  std::vector<const Rule*> rules;
  for (const Rule& rule : problem.rules) {
    if (rule.front().cell < problem.cols / 2) rules.push_back(&rule);
  }
  const Schedule schedule(problem, rules, {}, {}, Symmetry::none(problem), budget);

  StateTable layer = first_layer(budget);
  Weightings effects = problem.effects;
  for (uint32_t col = 0; col < problem.cols / 2 && layer.size() <= enough; ++col)
    advance(layer, schedule.step_at(0, col), problem.tables, effects, budget);
  return layer.size();
}

// A symmetry of the values divides the lanes, and not the circuits.
bool has_more_lanes(const Problem& problem, double enough, Budget& budget) {
  if (parts_of_a_side(problem, enough, budget) <= enough) return false;

  const uint32_t order = Symmetry::of(problem, budget).order();
  return order == 1 || parts_of_a_side(problem, order * enough, budget) > order * enough;
}

bool repays_reflection(const Problem& problem, Budget& budget) {
  return has_more_lanes(problem, kUsesToRepayReflection / problem.length(), budget);
}

// An exact sum takes a pass for about every third word of its bound.
bool repays_folding(const Problem& problem, const Arithmetic& arithmetic, Budget& budget) {
  const double passes = std::max(words_of_answer(problem, arithmetic) / 3, 1.0);
  const double enough = std::max(kUsesToRepayFolding / passes / problem.length(), kFewestPartsToFold);
  return has_more_lanes(problem, enough, budget);
}

// Meeting in the middle gains more than folding does, and the two together divide by 2.
std::unique_ptr<SplitPlan> folded_plan(const Problem& problem, const Arithmetic& arithmetic, Budget& budget,
                                       SplitPlan::Wishes wishes) {
  if ((problem.mirrored && wishes.modulus % 2 == 0) || !may_fold(problem)) return nullptr;
  if (budget.memory_limit() < kLeastMemoryToFold) return nullptr;
  if (!wishes.insists && !repays_folding(problem, arithmetic, budget)) return nullptr;
  if (has_unfolded_work(problem, arithmetic, budget)) return nullptr;

  wishes.folds = true;
  wishes.lanes = lanes_for(arithmetic);
  return SplitPlan::make(problem, budget, wishes);
}

bool serves(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget) {
  if (plan.is_plain()) return true;
  if (!arithmetic.is_modular() && plan.cost().largest_gain > kLargestGainInFloats) return false;
  return !has_plain_vector(plan, arithmetic, budget);
}

std::unique_ptr<SplitPlan> unfolded_plan(const Problem& problem, const Arithmetic& arithmetic, Budget& budget,
                                         SplitPlan::Wishes wishes) {
  const auto plain = [&] { return SplitPlan::make(problem, budget, wishes); };

  // A connection leaves small groups, which would make larger tiles mostly padding.
  if (!problem.connections.empty() || problem.cols < 2) return plain();

  // Limbs gain nothing from running on, since a whole row between carries leaves them fewer bits.
  const bool reflects = wishes.insists || repays_reflection(problem, budget);
  if (arithmetic.is_exact() && may_use_limbs(budget)) {
    std::unique_ptr<SplitPlan> plan = plain();
    if (!plan || !reflects || limbs_if_better(*plan, budget)) return plan;
  }

  if (lanes_for(arithmetic) == kNarrowLanes || reflects) {
    SplitPlan::Wishes refined = wishes;
    refined.lanes = lanes_for(arithmetic);
    refined.reflects = reflects;
    std::unique_ptr<SplitPlan> plan = SplitPlan::make(problem, budget, refined);
    if (plan && serves(*plan, arithmetic, budget)) return plan;
  }
  return plain();
}

}  // namespace

std::unique_ptr<SplitPlan> plan_split(const Problem& problem, const Arithmetic& arithmetic, Budget& budget,
                                      SplitPlan::Wishes wishes) {
  // The ports of a joint carry no marks.
  const auto has_marks = [](const Connection& each) {
    return each.network->count == Network::Count::marked_groups;
  };
  if (std::ranges::any_of(problem.connections, has_marks)) return nullptr;

  wishes.modulus = arithmetic.is_modular() ? arithmetic.modulus : 1;
  if (!wishes.moves_cut) {
    std::unique_ptr<SplitPlan> plan = folded_plan(problem, arithmetic, budget, wishes);
    return plan ? std::move(plan) : unfolded_plan(problem, arithmetic, budget, wishes);
  }

  // A second opinion rests on a reflection only where nothing else fits. Ranks might not all see that alike.
  try {
    return unfolded_plan(problem, arithmetic, budget, wishes);
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::memory || communicator_of(budget).size() > 1) throw;
    if (std::unique_ptr<SplitPlan> plan = folded_plan(problem, arithmetic, budget, wishes)) return plan;
    throw;
  }
}

// Limbs are a few times as fast as primes, but hold all their planes at once.
std::optional<LimbShape> limbs_if_better(const SplitPlan& plan, const Budget& budget) {
  const std::optional<LimbShape> shape = may_use_limbs(budget) ? LimbShape::of(plan) : std::nullopt;
  const bool fits = shape && shape->planes * plan.cost().bytes <= kShareForLimbs * budget.memory_left();
  return fits ? shape : std::nullopt;
}

// On average, the numbers fill half of their planes.
Effort effort_of(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget) {
  if (!arithmetic.is_exact()) return {1, plan.cost().bytes};
  if (const std::optional<LimbShape> shape = limbs_if_better(plan, budget))
    return {shape->planes / 2.0, shape->planes * plan.cost().bytes};
  return {words_of_answer(plan.problem(), arithmetic) + 2, plan.cost().bytes};
}

}  // namespace statesum::sweep
