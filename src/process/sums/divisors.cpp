#include "process/sums/divisors.h"

#include "process/sums/summing.h"

namespace statesum {
namespace {

constexpr size_t kMostDivisors = 16;
constexpr uint64_t kMostStatesForDivisors = 1'000'000;

std::optional<Rational> fixed_outcome(Exploration& exploration, const Query& query) {
  try {
    if (!exploration.explore(kMostStatesForDivisors)) return std::nullopt;
    const Totals totals = sum_up(exploration, query, nullptr, std::nullopt, Arithmetic::exact()).totals;

    const auto& [sum, sum_of_squares] = totals.parts[0];
    const bool is_finite = totals.kept.is_exact() && sum.is_exact() && sum_of_squares.is_exact();
    if (!is_finite || totals.kept.is_zero() || sum * sum != sum_of_squares * totals.kept) return std::nullopt;
    return (sum / totals.kept).exact();
  } catch (const NeedsBounds&) {
    return std::nullopt;
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault && failure.kind() != Failure::Kind::size) throw;
    return std::nullopt;
  }
}

}  // namespace

bool measure_divisor(Exploration& exploration) {
  Guesses& guesses = exploration.instance().guesses();
  if (guesses.divisors.size() == kMostDivisors) return false;

  const Query query = {.question = "mean",
                       .statistic = Query::Statistic::moments,
                       .measure = exploration.instance().machine().runtime().mode.measure,
                       .is_share = true,
                       .wants_squares = true};
  const Query* asked = exploration.ask_instead(&query);
  guesses.measures_divisor = true;
  std::optional<Rational> divisor;
  try {
    divisor = fixed_outcome(exploration, query);
  } catch (Failure& failure) {
    // The exploration must not be left with a query that is about to go.
    exploration.diagnose(failure);
    exploration.ask_instead(asked);
    throw;
  }
  guesses.measures_divisor = false;
  exploration.ask_instead(asked);

  if (divisor) guesses.divisors.push_back(exploration.store().rational(*divisor));
  return divisor.has_value();
}

}  // namespace statesum
