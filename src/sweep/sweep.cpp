#include "sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/text.h"
#include "sweep/frontier.h"
#include "sweep/general.h"
#include "sweep/split.h"

namespace statesum::sweep {
namespace {

// Rough costs on a current processor, which need only tell seconds from hours and the faster sweep.
constexpr double kSecondsPerVectorOperation = 2e-9;
constexpr double kSecondsPerEntry = 3e-9;
constexpr double kSecondsPerWord = 0.7e-9;
constexpr double kSecondsPerNewEntry = 40e-9;
constexpr double kBytesPerState = 100;  // in the tables of two layers, a matrix and a boundary

constexpr uint64_t kMostCells = 1'000'000'000'000;

// With fewer states than this in a row, most lanes of the split sweep would be padding.
constexpr double kFewestStatesToSplit = 200;

// The words that an exact answer has at most: each cell multiplies it by its choices and its heaviest moves.
double words_of_answer(const Problem& problem, const Arithmetic& arithmetic) {
  if (arithmetic.kind != Arithmetic::Kind::exact) return 1;

  std::vector<double> table_bits;
  for (const Table& table : problem.tables) {
    uint64_t bits = 1;
    for (const Move& move : table.moves) {
      bits = std::max(bits, bit_length(problem.effects[move.effect].weight.exact()));
    }
    table_bits.push_back(bits - 1.0);
  }

  double bits = 0;
  for (const uint32_t choices : problem.choices) bits += std::log2(std::max(choices, 1U));
  for (const Rule& rule : problem.rules) {
    for (const Read& read : rule) bits += table_bits[read.table];
  }
  return std::ceil((bits + 1) * problem.length() / std::max(problem.rows, 1U) / 64);
}

double split_seconds(const SplitPlan& plan, const Arithmetic& arithmetic) {
  const bool is_exact = arithmetic.kind == Arithmetic::Kind::exact;
  const double passes = is_exact ? words_of_answer(plan.problem(), arithmetic) + 2 : 1;
  return plan.cost().vector_operations * passes * kSecondsPerVectorOperation;
}

double seconds_per_entry(double words) {
  return kSecondsPerEntry + words / 2 * kSecondsPerWord;
}

std::unique_ptr<SplitPlan> plan_if_better(const Problem& problem, Tally tally, const Arithmetic& arithmetic,
                                          Method method, Budget& budget) {
  if (method == Method::general || tally != Tally::ignored) return nullptr;
  if (arithmetic.bits > Arithmetic::kMachineBits) return nullptr;
  if (method == Method::split) return SplitPlan::make(problem, budget, true);
  if (bits_in_nodes(problem) < std::log2(kFewestStatesToSplit)) return nullptr;

  std::unique_ptr<SplitPlan> plan = SplitPlan::make(problem, budget);
  if (!plan) return nullptr;

  const double entries = plan->cost().scalar_operations * problem.length() / plan->rows_to_sweep();
  const double general_seconds = entries * seconds_per_entry(words_of_answer(problem, arithmetic)) +
                                 plan->cost().states * problem.cols * kSecondsPerNewEntry;
  return split_seconds(*plan, arithmetic) < general_seconds ? std::move(plan) : nullptr;
}

// The numbers that each state holds.
double lanes_of(const Problem& problem, Tally tally) {
  if (tally != Tally::series) return tally == Tally::moments ? 3 : 1;

  double lanes = 0;
  for (const Rule& rule : problem.rules) {
    uint64_t most = 0;
    for (const Read& read : rule) {
      for (const Move& move : problem.tables[read.table].moves) {
        most = std::max(most, problem.effects[move.effect].tally);
      }
    }
    lanes += most;
  }
  for (const Connection& connection : problem.connections) {
    const double ticks = std::min<uint64_t>(connection.network->most(), connection.rule.cap);
    lanes += ticks * problem.effects[connection.rule.tick].tally;
  }
  return 1 + std::min<double>(lanes * problem.length() / std::max(problem.rows, 1U), problem.last_tally);
}

// Lists the states, without numbers, until the rows repeat or a few seconds' work is done.
Forecast forecast_general(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget) {
  struct Enough {};

  constexpr double kMostEntries = 4e7;
  Forecast forecast;
  double new_entries = 0;
  double row_entries = 0;  // in the largest row

  Frontier frontier(problem, budget);
  try {
    for (uint32_t row = 0; row < problem.rows; ++row) {
      double entries = 0;
      frontier.sweep_row(row, [&](const Matrix& matrix) {
        entries += matrix.entries.size();
        row_entries = std::max(row_entries, entries);
        forecast.states = std::max<uint64_t>(forecast.states, matrix.targets);
        if (new_entries + entries > kMostEntries) throw Enough{};
      });
      if (!frontier.is_steady()) new_entries += entries;
    }
  } catch (const Enough&) {
    forecast.is_lower_bound = true;
  }

  const double words_per_number = arithmetic.kind == Arithmetic::Kind::bounded ? 3 : 1;
  const double words = words_per_number * words_of_answer(problem, arithmetic) * lanes_of(problem, tally);
  const double rows_kept = std::min(2 * row_entries * sizeof(Entry), budget.memory_limit() / 4.0);
  forecast.bytes = forecast.states * (kBytesPerState + 2 * words * sizeof(uint64_t)) + rows_kept;
  forecast.seconds =
      new_entries * kSecondsPerNewEntry + row_entries * problem.length() * seconds_per_entry(words);
  return forecast;
}

}  // namespace

double bits_in_nodes(const Problem& problem) {
  std::vector<double> bits(problem.rows + 1);
  for (const Rule& rule : problem.rules) {
    for (size_t index = 0; index + 1 < rule.size(); ++index) {
      const double own = std::log2(std::max(problem.tables[rule[index].table].nodes_after, 1U));
      const uint32_t end = rule[index + 1].cell / problem.cols;
      for (uint32_t row = rule[index].cell / problem.cols; row < end; ++row) bits[row] += own;
    }
  }
  return std::ranges::max(bits);
}

Sums solve(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget, Method method) {
  if (static_cast<double>(problem.length()) * problem.cols > kMostCells) {
    throw too_large(
        fmt::format("a lattice of length {} is too long to sweep", with_commas(problem.length())));
  }

  if (const auto plan = plan_if_better(problem, tally, arithmetic, method, budget)) {
    if (const std::optional<Quantity> sum = sweep_split(*plan, arithmetic, budget)) {
      return sum->is_zero() ? Sums{} : Sums{{*sum}};
    }
  }
  return sweep_generally(problem, tally, arithmetic, budget);
}

Forecast forecast(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget) {
  const auto plan = plan_if_better(problem, tally, arithmetic, Method::automatic, budget);
  if (!plan) return forecast_general(problem, tally, arithmetic, budget);

  return {.is_split = true,
          .meets_in_the_middle = plan->meets_in_the_middle(),
          .states = plan->cost().states,
          .bytes = plan->cost().bytes,
          .seconds = split_seconds(*plan, arithmetic) / budget.threads()};
}

}  // namespace statesum::sweep
