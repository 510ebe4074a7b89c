#include "lattice/diagnosis.h"

#include <fmt/format.h>
#include <cmath>
#include "base/text.h"
#include "lattice/planning/orientation.h"

namespace statesum::lattice {
namespace {

// Up to here, a sweep's cost lies in its length and not in its states.
constexpr double kNarrowFrontierBits = 10;

std::string lattice_in_words(const Trace& trace) {
  if (!trace.linkages.empty()) {
    return fmt::format("`{}`, with {} draws", shortened(trace.board_span.text(), 48),
                       with_commas(trace.board.lines()));
  }
  return fmt::format("`{}`, with {} lines of {} cells", shortened(trace.board_span.text(), 48),
                     with_commas(trace.board.lines() + trace.board.extra_lines),
                     with_commas(trace.board.width()));
}

std::string warning_for_sweep(const Trace& trace, const sweep::Problem& problem) {
  constexpr double kWideFrontierBits = 24;
  constexpr int64_t kLeastWidth = 8;  // a narrower one may be swept sooner than it is measured
  if (trace.board.width() < kLeastWidth || !trace.board_span) return "";

  const double bits = frontier_bits(problem);
  if (bits < kWideFrontierBits) return "";
  return fmt::format(
      "the states grow exponentially: up to {:.3g} times as many with each cell across {}, at line {}; "
      "`explain` says what that will cost",
      std::exp2(bits / static_cast<double>(trace.board.width())), lattice_in_words(trace),
      trace.board_span.line());
}

}  // namespace

void diagnose_tracing(Failure& failure, const Trace& trace) {
  if (!failure.is_time_or_memory() || !failure.begin_diagnosis()) return;
  if (!trace.board_span) {
    failure.note("the run had not yet drawn its lattice, so the cost lies in plain code");
    return;
  }
  failure.at(trace.board_span)
      .note(fmt::format("the sweep had not begun: the model's code was being turned into rules for {}",
                        lattice_in_words(trace)))
      .help("make the lattice smaller, or let each test read fewer cells");
}

void diagnose_sweep(Failure& failure, const Trace& trace, const sweep::Problem& problem, bool is_exact) {
  if (!failure.is_time_or_memory() || !failure.begin_diagnosis()) return;

  failure.at(trace.board_span).note("it was sweeping " + lattice_in_words(trace));
  if (!trace.linkages.empty()) {
    failure.help(
        "the states grow exponentially with the vertices that it takes to cut the network in two; "
        "`explain` gives their number");
  } else if (frontier_bits(problem) > kNarrowFrontierBits || !problem.connections.empty()) {
    failure.help("the states grow exponentially with the lattice's shorter side, so make that side smaller");
  } else {
    failure.help("make the lattice smaller");
  }
  if (is_exact && failure.kind() == Failure::Kind::time)
    failure.help("exact numbers grow long, so --float or --mod may be far cheaper");
}

Totals sum_with_diagnosis(Trace& trace, const Summation& summation, const Arithmetic& arithmetic) {
  Budget& budget = trace.terms.store().budget();
  const sweep::Problem& problem = summation.plans()[0].problem();
  const Scoped caution = budget.with_caution(budget.wants_warning() ? warning_for_sweep(trace, problem) : "");
  try {
    return summation.solve(arithmetic);
  } catch (Failure& failure) {
    if (failure.kind() != Failure::Kind::interrupted) failure.at(trace.board_span);
    diagnose_sweep(failure, trace, problem, arithmetic.is_exact());
    throw;
  }
}

}  // namespace statesum::lattice
