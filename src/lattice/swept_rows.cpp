#include "lattice/swept_rows.h"

#include <cmath>

#include "base/collections.h"
#include "lattice/diagnosis.h"
#include "lattice/explain.h"
#include "lattice/graphs/drawn_runs.h"
#include "lattice/graphs/linked_draws.h"
#include "lattice/paths/natives.h"
#include "lattice/planning/faults.h"
#include "lattice/planning/orientation.h"
#include "lattice/terms/declined.h"
#include "program/model/outcomes.h"

namespace statesum::lattice {

SweptRows::SweptRows(Trace& trace, Layout layout, const Query& query)
    : trace_(trace), query_(query), layout_(std::move(layout)), without_cells_(query) {
  without_cells_.wants_cells = false;
  const size_t conditions = trace.conditions.size();
  try {
    prepare();
  } catch (const Declined&) {
    trace.conditions.resize(conditions);
    throw;
  }
}

void SweptRows::prepare() {
  // A torus or a wide rule keeps up to that many lines. Rules that keep more are no rules on rows.
  constexpr double kMostLines = 3.5;

  options_ = lay_out(trace_, layout_, query_.measure);
  place_networks(trace_, layout_, options_);
  if (const std::optional<Failure> fault = find_fault(trace_)) throw Failure(*fault);
  summation_.emplace(trace_, without_cells_);
  if (trace_.linkages.empty() &&
      frontier_bits(plan().problem()) >
          kMostLines * static_cast<double>(layout_.board.width()) * std::log2(options_[0].size()))
    throw Declined{"the rules reach far"};

  Terms& terms = trace_.terms;
  if (query_.wants_cells && !trace_.cells) throw Declined{"no run succeeds"};
  for (const Value cell : query_.wants_cells ? trace_.cells->values : Values()) {
    const std::optional<Diagram> diagram = terms.work_out(cell, terms.quick_limit());
    if (!diagram || terms.diagrams().cells(*diagram).size() > 1) throw Declined{"a cell is not one draw"};
    cells_.push_back(cell.is_bound() ? diagram : std::nullopt);
  }
}

Totals SweptRows::solve(const Arithmetic& arithmetic) {
  if (query_.wants_cells && arithmetic.is_modular()) throw NoInverse{};
  Totals totals = sum_with_diagnosis(trace_, *summation_, arithmetic);
  if (query_.wants_cells && !totals.successes.is_zero()) weigh_cells(totals, arithmetic);
  if (query_.measure != Measure::runs) totals.extreme_weight.reset();
  return totals;
}

void SweptRows::weigh_cells(Totals& totals, const Arithmetic& arithmetic) const {
  Store& store = trace_.terms.store();
  const Diagrams& diagrams = trace_.terms.diagrams();
  const std::vector<std::vector<Quantity>> weights = plan().weigh_choices(arithmetic);
  const int64_t cols = trace_.cells->cols;
  totals.links = trace_.cells->links;
  totals.cells.assign(trace_.cells->rows, std::vector<std::vector<Totals::Share>>(cols));

  for (int64_t index = 0; index < std::ssize(cells_); ++index) {
    if (!cells_[index]) continue;
    const uint32_t cell = diagrams.is_constant(*cells_[index]) ? 0 : diagrams.first_cell(*cells_[index]);
    for (uint32_t choice = 0; choice < weights[cell].size(); ++choice) {
      const Value value = thawed(store, diagrams.value(diagrams.given(*cells_[index], cell, choice)));
      totals.cells[index / cols][index % cols].push_back(
          {freeze_outcome(store, value), weights[cell][choice]});
    }
  }
}

std::vector<SampledRun> SweptRows::sample(std::span<Dice> dice, const Arithmetic& arithmetic) {
  std::vector<SampledRun> runs;
  for (const std::vector<uint32_t>& choices : plan().sample_choices(dice, arithmetic)) {
    const Values values = mapped(std::views::iota(int64_t{0}, std::ssize(options_)), [&](int64_t unknown) {
      return options_[unknown][choices[layout_.cells[unknown]]];
    });
    runs.push_back(run_with(trace_, values, dice[runs.size()]));
  }
  return runs;
}

std::vector<Passage> SweptRows::explain(bool /*with_table*/) {
  return {describe_sweep(trace_, *summation_)};
}

Work SweptRows::work() const {
  return {route(), std::exp2(frontier_bits(plan().problem()))};
}

}  // namespace statesum::lattice
