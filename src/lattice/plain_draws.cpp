#include "lattice/plain_draws.h"

#include <cmath>

#include "lattice/graphs/drawn_runs.h"
#include "lattice/graphs/eliminating.h"
#include "lattice/graphs/linked_draws.h"
#include "lattice/graphs/rows.h"
#include "lattice/swept_rows.h"
#include "lattice/tracer/tracer.h"

namespace statesum::lattice {
namespace {

// Rows with fewer bits than this are eliminated sooner than a sweep is planned.
constexpr double kBitsWorthSweeping = 11;

bool is_worth_sweeping(Trace& trace, const Board& board) {
  double bits = 0;
  for (const Trace::Unknown& unknown : trace.unknowns)
    bits += std::log2(trace.gates->values(unknown.term).size());
  return bits / static_cast<double>(board.lines()) >= kBitsWorthSweeping;
}

}  // namespace

bool may_trace(const Shortcuts& shortcuts, const Query* query) {
  return shortcuts.has(Shortcut::elimination) && shortcuts.has(Shortcut::tracing) &&
         (query == nullptr || (query->goal == Query::Goal::none && query->sweep != Query::Sweep::none));
}

PlainDraws::PlainDraws(Instance& instance, const Query* query, uint64_t most_steps)
    : query_(query == nullptr ? Query{.statistic = Query::Statistic::distribution} : *query),
      session_(instance.program()) {
  trace(instance, most_steps);
  if (query == nullptr) ask_for_explanation();
  try {
    plan();
  } catch (const Failure& failure) {
    // The tracer knows fewer types than the machine, so only Python's other exceptions are sure to be real.
    const bool is_in_doubt = failure.exception().empty() || failure.exception() == "TypeError";
    if (failure.kind() == Failure::Kind::fault && is_in_doubt) throw Declined{failure.in_brief()};
    throw;
  }
}

// The tracer also tries combinations that no run has, so a failure here proves nothing about the model.
void PlainDraws::trace(Instance& instance, uint64_t most_steps) {
  instance.start();
  instance.store().freeze();
  session_.runtime.seen = instance.machine().runtime().seen;
  const Shortcuts shortcuts = instance.machine().runtime().shortcuts;
  session_.trace.may_pool = shortcuts.has(Shortcut::pools);
  session_.trace.pools_only_many = shortcuts.has(Shortcut::patience);
  try {
    Tracer(session_, {.has_gates = true, .most_steps = most_steps}, {query_, instance.gives_value()})
        .trace(instance.machine().stack());
  } catch (const WrongGuess&) {
    throw Declined{"this needs an order or an object that is not kept", session_.span};
  } catch (const PrecisionLost&) {
    throw Declined{"real numbers cannot be told apart"};
  } catch (const Failure& failure) {
    if (failure.is_time_or_memory() || failure.kind() == Failure::Kind::interrupted) throw;
    throw Declined{failure.in_brief()};
  }
}

// An explanation is of the sum for the successes, or else for the mean, or else for the distribution.
void PlainDraws::ask_for_explanation() {
  Trace& trace = session_.trace;
  if (trace.terms.is_boolean(trace.outcome)) {
    query_.statistic = Query::Statistic::successes;
  } else if (trace.terms.is_number(trace.outcome)) {
    query_.statistic = Query::Statistic::moments;
  }
  trace.faults.clear();
}

void PlainDraws::plan() {
  Trace& trace = session_.trace;
  if (!trace.linkages.empty()) {
    method_ = std::make_unique<SweptRows>(trace, line_up(trace, query_.takes_other_route), query_);
    is_sweep_ = true;
    return;
  }

  const std::optional<Layout> rows = find_rows(trace, query_.measure);
  try {
    is_sweep_ = rows && (query_.sweep != Query::Sweep::automatic || is_worth_sweeping(trace, rows->board));
    if (is_sweep_) method_ = std::make_unique<SweptRows>(trace, *rows, query_);
  } catch (const Declined&) {
    is_sweep_ = false;
  }
  if (is_sweep_) return;

  auto eliminating = std::make_unique<Eliminating>(trace, query_);
  cost_ = eliminating->cost();
  method_ = std::move(eliminating);
}

bool PlainDraws::has_picture() const {
  return lattice::has_picture(session_.trace);
}

}  // namespace statesum::lattice
