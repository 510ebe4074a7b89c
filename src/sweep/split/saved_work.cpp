#include "sweep/split/saved_work.h"

#include "sweep/split/pass_names.h"
#include "sweep/split/passes.h"
#include "sweep/split/saved_vector.h"

namespace statesum::sweep {
namespace {

// No more ranks than this are expected to have had a prime's pass under way.
constexpr int kMostOpenPasses = 256;

bool has_sum(const Checkpoint& checkpoint, const PassNames& names, std::string_view pass) {
  return checkpoint.has("sum " + names.of_sum(pass));
}

bool has_vector(const Checkpoint& checkpoint, const PassNames& names, std::string_view pass,
                VectorForm form) {
  return std::ranges::any_of(names.of_vectors(pass, form),
                             [&](const std::string& name) { return SavedVector::exists(checkpoint, name); });
}

// Whether `holds(pass)` for any pass of the arithmetic, on any rank.
bool in_any_pass(const PassNames& names, const Arithmetic& arithmetic, const Budget& budget,
                 const auto& holds) {
  bool found = holds(name_of_pass(arithmetic));

  // The passes go in order, so a saved vector is among the first that have no saved sum.
  uint64_t prime = kAbovePrimes;
  for (int open = 0; arithmetic.is_exact() && !found && open < kMostOpenPasses;) {
    prime = prime_below(prime);
    const std::string pass = name_of_pass(Arithmetic::modular(prime));
    found = holds(pass);
    open += has_sum(*budget.checkpoint(), names, pass) ? 0 : 1;
  }
  return !communicator_of(budget).all_true(!found);
}

}  // namespace

bool has_plain_vector(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget) {
  if (budget.checkpoint() == nullptr) return false;
  const PassNames names(plan);
  return in_any_pass(names, arithmetic, budget, [&](const std::string& pass) {
    return has_vector(*budget.checkpoint(), names, pass, {});
  });
}

bool has_unfolded_work(const Problem& problem, const Arithmetic& arithmetic, Budget& budget) {
  constexpr std::array<VectorForm, 4> kForms = {
      {{kWideLanes, false}, {kWideLanes, true}, {kNarrowLanes, false}, {kNarrowLanes, true}}};

  const Checkpoint* checkpoint = budget.checkpoint();
  if (checkpoint == nullptr) return false;
  const PassNames names(problem, SplitPlan::cut_for(problem, {}),
                        symmetry_of_all_rows(problem, budget).order());

  return in_any_pass(names, arithmetic, budget, [&](const std::string& pass) {
    const auto has_form = [&](VectorForm form) { return has_vector(*checkpoint, names, pass, form); };
    return has_sum(*checkpoint, names, pass) || std::ranges::any_of(kForms, has_form);
  });
}

}  // namespace statesum::sweep
