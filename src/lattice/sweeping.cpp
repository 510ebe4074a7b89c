#include "lattice/sweeping.h"

#include <cmath>

#include <fmt/format.h>

#include "lattice/diagnosis.h"
#include "lattice/explain.h"
#include "lattice/planning/faults.h"
#include "lattice/planning/orientation.h"
#include "lattice/sampled_runs.h"
#include "lattice/tracer/tracer.h"

namespace statesum::lattice {

Sweeping::Sweeping(Instance& instance, const Query* query)
    : instance_(instance),
      only_explains_(query == nullptr),
      query_(query == nullptr ? Query{.statistic = Query::Statistic::distribution} : *query),
      session_(instance.program()) {}

// The tracer also tries combinations that no run has, so a failure there proves nothing about the model.
void Sweeping::prepare(Approach approach) {
  std::optional<Failure> fault;
  Diagrams& diagrams = session_.terms.diagrams();
  diagrams.limit_edges(approach.most_edges);
  try {
    Tracer(session_, approach, {query_, instance_.gives_value()}).trace(instance_.machine().stack());
    if (only_explains_) ask_for_successes();
    if (approach.events == nullptr) fault = find_fault(session_.trace);
    if (!fault) summation_.emplace(session_.trace, query_);
  } catch (const Declined& declined) {
    declined_ = declined;
  } catch (const WrongGuess&) {
    declined_ = {"the model changes a value that was built before it was called"};
  } catch (Failure& failure) {
    diagnose_tracing(failure, session_.trace);
    if (failure.kind() != Failure::Kind::fault && failure.kind() != Failure::Kind::size) throw;
    declined_ = {failure.message()};
  }
  edges_followed_ = approach.most_edges - diagrams.edges_left();
  diagrams.limit_edges(UINT64_MAX);
  if (fault) throw Failure(*fault);
}

Totals Sweeping::solve(const Arithmetic& arithmetic) {
  return sum_with_diagnosis(session_.trace, *summation_, arithmetic);
}

Work Sweeping::work() const {
  return {route() + (board().extra_lines > 0 ? ", shortened" : ""), std::exp2(frontier_bits(problem()))};
}

std::vector<SampledRun> Sweeping::sample(std::span<Dice> dice, const Arithmetic& arithmetic) {
  try {
    return sampled_runs_of(session_.trace, session_.store,
                           summation_->plans()[0].sample_choices(dice, arithmetic));
  } catch (Failure& failure) {
    diagnose_sweep(failure, session_.trace, problem(), false);
    throw;
  }
}

std::vector<Passage> Sweeping::explain(bool with_table) {
  std::vector<Passage> passages;
  if (with_table) passages = tabulate_lines(session_.trace, summation_->plans()[0]);
  passages.insert(passages.begin(), describe_sweep(session_.trace, *summation_));
  if (number_) {
    add_cost("`mean` and `variance`", Query::Statistic::moments, passages[0]);
    add_cost("`dist`", Query::Statistic::distribution, passages[0]);
  }
  return passages;
}

// A statistic of the outcome needs a sweep of its own, often a much larger one than the count.
void Sweeping::add_cost(std::string_view questions, Query::Statistic statistic, Passage& passage) {
  Trace& trace = session_.trace;
  const Query query{.statistic = statistic};
  const Scoped outcome(trace.outcome, *number_);
  try {
    passage.lines.push_back(describe_cost(questions, trace, Summation(trace, query)));
  } catch (const Declined&) {
    passage.lines.push_back(fmt::format("{}: cannot be swept", questions));
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::interrupted || failure.kind() == Failure::Kind::time) throw;
    passage.lines.push_back(fmt::format("{}: {}", questions, failure.message()));
  }
}

// An explanation is of the sweep that counts the successes, or else the kept runs.
void Sweeping::ask_for_successes() {
  Trace& trace = session_.trace;
  query_.statistic = Query::Statistic::successes;
  if (!trace.terms.is_boolean(trace.outcome)) {
    if (trace.terms.is_number(trace.outcome)) number_ = trace.outcome;
    trace.outcome = kTrue;
  }
  trace.faults.clear();
}

}  // namespace statesum::lattice
