#include "sweep/general/marginals.h"

#include "sweep/general/forwards.h"
#include "sweep/general/seams.h"

namespace statesum::sweep {
namespace {

using Weights = std::vector<std::vector<Quantity>>;

// A move's runs weigh the ways to get to it, times its own weight, times the ways to finish after it.
template <ArithmeticContext Context>
void add_weights(const Problem& problem, const std::vector<Quantity>& by_tally, Context context,
                 Budget& budget, Weights& total) {
  using Vector = typename Forwards<Context>::Vector;
  const Forwards<Context> forwards(problem, by_tally.size(), context, budget);

  Vector ahead(forwards.at_end().size());
  for (size_t lane = 0; lane < ahead.size(); ++lane) {
    if (!by_tally[lane].is_zero()) ahead[lane] = context.from(by_tally[lane]);
  }

  forwards.retrace([&](uint32_t cell, const Vector& behind) {
    Vector earlier = forwards.zeros(forwards.matrix(cell).sources);
    Vector sums(problem.choices[cell]);
    forwards.for_each_move(cell, [&](size_t from, size_t to, EffectId effect) {
      const auto rest = context.multiply(ahead[to], forwards.weight(effect));
      context.add(earlier[from], rest);
      context.add(sums[forwards.choice(effect)], context.multiply(behind[from], rest));
    });
    ahead = std::move(earlier);

    for (size_t choice = 0; choice < sums.size(); ++choice)
      total[cell][choice] += context.to_quantity(sums[choice]);
  });
}

}  // namespace

Weights weigh_choices(Problem problem, const std::vector<Quantity>& by_tally, const Arithmetic& arithmetic,
                      Budget& budget) {
  if (problem.choices.empty()) return {};
  report_choices(problem);

  Weights total;
  for (const uint32_t choices : problem.choices) total.emplace_back(choices);

  const double most_states = kNumbersPerPiece / by_tally.size();
  Seams(problem, most_states, budget).for_each_piece(most_states, [&](const Problem& piece) {
    with_context(arithmetic, [&](auto context) { add_weights(piece, by_tally, context, budget, total); });
  });
  return total;
}

}  // namespace statesum::sweep
