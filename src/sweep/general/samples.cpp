#include "sweep/general/samples.h"

#include <algorithm>
#include <numeric>

#include "base/collections.h"
#include "sweep/general/forwards.h"
#include "sweep/general/seams.h"

namespace statesum::sweep {
namespace {

// One sample, on its way from the last cell to the first.
struct Walker {
  Dice* dice;
  std::vector<uint32_t>* choices;
  size_t place = 0;  // in the vector after the next cell
};

template <ArithmeticContext Context>
class WalkBack {
 public:
  WalkBack(const Problem& problem, const std::vector<Quantity>& by_tally, Context context, int bits,
           Budget& budget)
      : context_(context),
        bits_(bits),
        lanes_(by_tally.size()),
        budget_(budget),
        forwards_(problem, lanes_, context, budget) {
    for (size_t lane = 0; lane < forwards_.at_end().size(); ++lane)
      by_tally_.push_back(bounds_of(forwards_.at_end()[lane]) * by_tally[lane].bounds(bits));
  }

  Interval total() const { return std::accumulate(by_tally_.begin(), by_tally_.end(), Interval()); }

  // The total must be above 0.
  void lead(std::vector<Walker> walkers) const {
    const Lottery tallies(by_tally_);
    for (Walker& walker : walkers) walker.place = tallies.winner(walker.dice->roll());
    forwards_.retrace([&](uint32_t cell, const Vector& before) { step_back(cell, before, walkers); });
  }

 private:
  using Vector = typename Forwards<Context>::Vector;

  // The moves that lead to one place.
  struct Junction {
    std::vector<size_t> sources;
    std::vector<uint32_t> choices;
    std::vector<Interval> weights;
  };

  Interval bounds_of(const typename Context::Number& number) const {
    return context_.to_quantity(number).bounds(bits_);
  }

  // A matrix is sorted by its sources, so all walkers share one search of it.
  void step_back(uint32_t cell, const Vector& before, std::vector<Walker>& walkers) const {
    constexpr uint32_t kDeserted = ~uint32_t{0};
    std::vector<uint32_t> junction_at(forwards_.matrix(cell).targets * lanes_, kDeserted);
    std::vector<Junction> junctions;
    for (const Walker& walker : walkers) {
      if (junction_at[walker.place] != kDeserted) continue;
      junction_at[walker.place] = junctions.size();
      junctions.emplace_back();
    }

    forwards_.for_each_move(cell, [&](size_t from, size_t to, EffectId effect) {
      if (junction_at[to] == kDeserted) return;
      Junction& junction = junctions[junction_at[to]];
      junction.sources.push_back(from);
      junction.choices.push_back(forwards_.choice(effect));
      junction.weights.push_back(bounds_of(context_.multiply(before[from], forwards_.weight(effect))));
    });

    const std::vector<Lottery> lotteries =
        mapped(junctions, [](const Junction& junction) { return Lottery(junction.weights); });

    for (Walker& walker : walkers) {
      budget_.poll();
      const uint32_t index = junction_at[walker.place];
      const size_t move = lotteries[index].winner(walker.dice->roll());
      (*walker.choices)[cell] = junctions[index].choices[move];
      walker.place = junctions[index].sources[move];
    }
  }

  Context context_;
  int bits_;
  size_t lanes_;
  Budget& budget_;
  Forwards<Context> forwards_;
  std::vector<Interval> by_tally_;  // the weight of all runs with it
};

// A torus comes in pieces. Each walker then draws its piece first, which takes one more sweep of them all.
template <ArithmeticContext Context>
bool lead_through_pieces(const Problem& problem, const std::vector<Quantity>& by_tally,
                         const std::vector<Walker>& walkers, Context context, int bits, Budget& budget) {
  const auto swept = [&](const Problem& piece) { return WalkBack(piece, by_tally, context, bits, budget); };
  const double most_states = kNumbersPerPiece / by_tally.size();
  const Seams seams(problem, most_states, budget);
  if (!seams.are_worth_cutting()) {
    const WalkBack whole = swept(problem);
    if (!whole.total().is_zero()) whole.lead(walkers);
    return !whole.total().is_zero();
  }

  std::vector<Interval> totals;
  seams.for_each_piece(most_states, [&](const Problem& piece) { totals.push_back(swept(piece).total()); });
  if (std::ranges::all_of(totals, &Interval::is_zero)) return false;

  const Lottery pieces(totals);
  std::vector<std::vector<Walker>> by_piece(totals.size());
  for (const Walker& walker : walkers) by_piece[pieces.winner(walker.dice->roll())].push_back(walker);

  auto own = by_piece.begin();
  seams.for_each_piece(most_states, [&](const Problem& piece) {
    if (!own->empty()) swept(piece).lead(*own);
    ++own;
  });
  return true;
}

}  // namespace

std::vector<std::vector<uint32_t>> sample_choices(Problem problem, const std::vector<Quantity>& by_tally,
                                                  std::span<Dice> dice, const Arithmetic& arithmetic,
                                                  Budget& budget) {
  budget.reserve(static_cast<double>(dice.size()) * problem.choices.size() * sizeof(uint32_t), "the samples");
  report_choices(problem);

  std::vector choices(dice.size(), std::vector<uint32_t>(problem.choices.size()));
  std::vector<Walker> walkers;
  walkers.reserve(dice.size());
  for (size_t index = 0; index < dice.size(); ++index) walkers.push_back({&dice[index], &choices[index]});

  const bool has_runs = with_context(arithmetic, [&](auto context) {
    return lead_through_pieces(problem, by_tally, walkers, context, arithmetic.bits, budget);
  });
  if (!has_runs) choices.clear();
  return choices;
}

}  // namespace statesum::sweep
