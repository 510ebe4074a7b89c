#include "sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/platform/system.h"
#include "base/text.h"
#include "sweep/general/frontier.h"
#include "sweep/general/general.h"
#include "sweep/general/seams.h"
#include "sweep/rules/sizes.h"
#include "sweep/split/split.h"
#include "sweep/split/split_choices.h"
#include "sweep/steps/saving.h"

namespace statesum::sweep {
namespace {

// Rough costs on a current processor, which need only tell seconds from hours and the faster sweep.
constexpr double kSecondsPerVectorOperation = 2e-9;
constexpr double kSecondsPerEntry = 3e-9;
constexpr double kSecondsPerWord = 0.7e-9;
constexpr double kSecondsPerNewEntry = 40e-9;
constexpr double kSecondsPerNewLink = 150e-9;  // more, for each connection
constexpr double kBytesPerState = 100;         // in the tables of two layers, a matrix and a boundary

constexpr double kSecondsForSecondOpinion = 0.5;

constexpr uint64_t kMostCells = 1'000'000'000'000;

// With fewer states than this in a row, most lanes of the split sweep would be padding.
constexpr double kFewestStatesToSplit = 200;

// With fewer bits than this in a state, merging reflections does not repay their proof.
constexpr double kFewestBitsToMerge = 12;

// A connection sorts the parts into many small groups, so it takes more to fill the lanes.
constexpr uint32_t kNarrowestConnectionToSplit = 11;

// What a piece of a torus may take. Much less would spend more on planning than on sweeping.
constexpr double kBytesPerPiece = 8e6;

double bytes_per_state(double words) {
  return kBytesPerState + 2 * words * sizeof(uint64_t);
}

double split_seconds(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget) {
  return plan.cost().vector_operations * effort_of(plan, arithmetic, budget).passes *
         kSecondsPerVectorOperation;
}

double seconds_per_entry(double words) {
  return kSecondsPerEntry + words / 2 * kSecondsPerWord;
}

double seconds_per_new_entry(const Problem& problem) {
  return kSecondsPerNewEntry + static_cast<double>(problem.connections.size()) * kSecondsPerNewLink;
}

bool may_have_states_to_split(const Problem& problem) {
  if (!problem.connections.empty()) return problem.cols >= kNarrowestConnectionToSplit;
  return bits_in_nodes(problem) >= std::log2(kFewestStatesToSplit);
}

std::unique_ptr<SplitPlan> plan_if_better(const Problem& problem, Tally tally, const Arithmetic& arithmetic,
                                          SweepKind method, Budget& budget) {
  if (method == SweepKind::general || tally != Tally::ignored) return nullptr;
  if (arithmetic.bits > Arithmetic::kMachineBits) return nullptr;
  if (method == SweepKind::split) return plan_split(problem, arithmetic, budget, {.insists = true});
  if (!may_have_states_to_split(problem)) return nullptr;

  const bool is_second = method == SweepKind::second_opinion;
  std::unique_ptr<SplitPlan> plan = plan_split(problem, arithmetic, budget, {.moves_cut = is_second});
  if (!plan) return nullptr;

  const double entries = plan->cost().scalar_operations * problem.length() / plan->rows_to_sweep();
  const double general_seconds = entries * seconds_per_entry(words_of_answer(problem, arithmetic)) +
                                 plan->cost().states * problem.cols * seconds_per_new_entry(problem);
  const bool is_faster = split_seconds(*plan, arithmetic, budget) < general_seconds;
  const bool is_turned_down =
      is_second && general_seconds < kSecondsForSecondOpinion ? is_faster : !is_faster;
  return is_turned_down ? nullptr : std::move(plan);
}

// A sweep that is asked for by name, or that checks another, does not rest on the proof of a reflection.
Schedule general_schedule(const Problem& problem, SweepKind method, Budget& budget) {
  const bool merges = method == SweepKind::automatic && bits_in_nodes(problem) >= kFewestBitsToMerge;
  return merges ? Schedule::merging_reflections(problem, budget) : Schedule(problem, budget);
}

// Lists the states, without numbers, until the rows repeat or a few seconds' work is done.
Forecast forecast_general(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget) {
  struct Enough {};

  constexpr double kMostEntries = 4e7;
  Forecast forecast;
  double new_entries = 0;
  double row_entries = 0;  // in the largest row

  Frontier frontier(problem, general_schedule(problem, SweepKind::automatic, budget), budget);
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

  const double words = words_of_state(problem, tally, arithmetic);
  const double rows_kept = std::min(2 * row_entries * sizeof(Entry), budget.memory_limit() / 4.0);
  forecast.bytes = forecast.states * bytes_per_state(words) + rows_kept;
  forecast.seconds = new_entries * seconds_per_new_entry(problem) +
                     row_entries * problem.length() * seconds_per_entry(words);
  return forecast;
}

Forecast forecast_whole(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget) {
  const auto plan = plan_if_better(problem, tally, arithmetic, SweepKind::automatic, budget);
  if (!plan) return forecast_general(problem, tally, arithmetic, budget);

  return {.is_split = true,
          .meets_in_the_middle = plan->meets_in_the_middle(),
          .reflects = plan->reflects(),
          .folds = plan->folds(),
          .symmetries = plan->symmetries() / (plan->folds() ? 2 : 1),
          .states = plan->cost().states,
          .bytes = effort_of(*plan, arithmetic, budget).bytes,
          .seconds = split_seconds(*plan, arithmetic, budget) / budget.threads()};
}

Sums solve_piece(const Problem& piece, Tally tally, const Arithmetic& arithmetic, Budget& budget,
                 SweepKind method) {
  if (const auto plan = plan_if_better(piece, tally, arithmetic, method, budget)) {
    if (const std::optional<Quantity> sum = sweep_split(*plan, arithmetic, budget)) {
      return sum->is_zero() ? Sums{} : Sums{{*sum}};
    }
  }
  return sweep_generally(piece, general_schedule(piece, method, budget), tally, arithmetic, budget);
}

struct Cutting {
  Seams seams;
  double most_states;  // in a piece
};

// The split sweep needs one word for a state, so its pieces may have many more of them.
Cutting plan_cutting(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget,
                     SweepKind method) {
  const double general_states = kBytesPerPiece / bytes_per_state(words_of_state(problem, tally, arithmetic));
  const double split_states = kBytesPerPiece / sizeof(uint64_t);

  Cutting cutting{Seams(problem, general_states, budget), general_states};
  if (!cutting.seams.are_worth_cutting()) return cutting;

  const Problem piece = cutting.seams.large_piece(split_states).problem;
  if (plan_if_better(piece, tally, arithmetic, method, budget)) cutting.most_states = split_states;
  return cutting;
}

void add_sums(Sums& total, Sums more, Tally tally) {
  if (more.values.empty()) return;

  const bool differ = tally == Tally::largest && total.largest != more.largest;
  if (total.values.empty() || (differ && more.largest > total.largest)) {
    total = std::move(more);
  } else if (!differ) {
    total.values.resize(std::max(total.values.size(), more.values.size()));
    for (size_t index = 0; index < more.values.size(); ++index) total.values[index] += more.values[index];
  }
}

// The sum over the first pieces of a torus, which a checkpoint keeps.
class PiecesDone {
 public:
  PiecesDone(const Problem& problem, const Arithmetic& arithmetic, std::string_view details, Budget& budget)
      : checkpoint_(budget.checkpoint()), communicator_(communicator_of(budget)) {
    if (checkpoint_ == nullptr) return;
    key_ = fmt::format("pieces {} {}", fingerprint(problem), details);
    const std::optional<std::string> stored = checkpoint_->load(key_);
    if (!communicator_.all_true(stored.has_value())) return;

    RecordReader record(*stored);
    count = record.word();
    total.largest = record.word();
    total.values.resize(record.count());
    for (Quantity& value : total.values) value = read_sum(record, arithmetic);
  }

  void save_if_due() const {
    if (checkpoint_ == nullptr || !communicator_.all_true(checkpoint_->is_due())) return;
    const int64_t began = coarse_nanoseconds();
    RecordWriter record;
    record.word(count).word(total.largest).word(total.values.size());
    for (const Quantity& value : total.values) write_quantity(record, value);
    if (communicator_.rank() == 0) checkpoint_->save(key_, record.bytes());
    checkpoint_->note_saved(began);
  }

  uint64_t count = 0;
  Sums total;

 private:
  Checkpoint* checkpoint_;
  const Communicator& communicator_;
  std::string key_;
};

}  // namespace

Sums solve(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget,
           SweepKind method) {
  if (static_cast<double>(problem.length()) * problem.cols > kMostCells) {
    throw too_large(
        fmt::format("a lattice of length {} is too long to sweep", with_commas(problem.length())));
  }

  const Cutting cutting = plan_cutting(problem, tally, arithmetic, budget, method);
  if (!cutting.seams.are_worth_cutting()) return solve_piece(problem, tally, arithmetic, budget, method);

  const std::string details =
      fmt::format("{} for tally {} by method {} in {:.0f} states", name_of(arithmetic),
                  static_cast<int>(tally), static_cast<int>(method), cutting.most_states);
  PiecesDone done(problem, arithmetic, details, budget);
  uint64_t seen = 0;
  cutting.seams.for_each_piece(cutting.most_states, [&](const Problem& piece) {
    if (++seen <= done.count) return;
    add_sums(done.total, solve_piece(piece, tally, arithmetic, budget, method), tally);
    done.count = seen;
    done.save_if_due();
  });
  return std::move(done.total);
}

bool levels_off(const Problem& problem, uint64_t most_states, Budget& budget) {
  struct TooMany {};

  constexpr uint32_t kMostRows = 12;
  constexpr double kGrowthOfLevelRow = 1.1;
  Frontier frontier(problem, budget);
  const auto expect_few = [&](const Matrix& matrix) {
    if (matrix.targets > most_states) throw TooMany{};
  };
  try {
    for (uint32_t row = 0; row < std::min(problem.rows, kMostRows); ++row) {
      const uint32_t before = frontier.size();
      frontier.sweep_row(row, expect_few);
      if (row >= problem.cols && frontier.size() <= kGrowthOfLevelRow * before) return true;
    }
  } catch (const TooMany&) {
    return false;
  }
  return false;
}

Forecast forecast(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget) {
  const auto [seams, most_states] = plan_cutting(problem, tally, arithmetic, budget, SweepKind::automatic);
  const Seams::Part piece = seams.large_piece(most_states);
  Forecast result = forecast_whole(piece.problem, tally, arithmetic, budget);
  result.is_in_pieces = piece.portion.size < 1;
  result.seconds /= piece.portion.size;
  return result;
}

}  // namespace statesum::sweep
