#include "sweep/split/split_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/failure.h"
#include "base/text.h"
#include "sweep/circuits/half_row.h"
#include "sweep/steps/saving.h"
#include "sweep/symmetry/fold.h"

namespace statesum::sweep {
namespace {

// A tile, its entries in the two tables of tiles, and one in the list of vacant ones.
double bytes_per_tile(uint32_t lanes) {
  return words_in_tile(lanes) * sizeof(uint64_t) + 3 * sizeof(uint32_t);
}

// A plan leaves some memory for buffers, unless it is tiny.
constexpr double kShareOfMemory = 0.9;
constexpr double kSmallPlan = 1 << 20;

// A connection can leave groups so small that their tiles would take more memory than the general sweep.
constexpr uint64_t kMostWordsPerState = 20;

// Beyond this the groups are so small that the smaller tiles of wide lanes take less.
constexpr uint64_t kMostNarrowWordsPerState = 4;

// On average, a folded plan's circuits must each serve this many parts to repay their compiling.
constexpr uint64_t kFewestLanesWhenFolded = 50;

// Below this many states to follow, a plan is cheap whether it pays or not.
constexpr double kCheapWork = 1e5;

Halves halves_for(const Problem& problem, uint32_t cut, bool reflects, const Symmetry& symmetry,
                  Budget& budget) {
  if (reflects && cut == problem.cols / 2) {
    if (std::optional<Halves> halves = Halves::reflected(problem, symmetry, budget))
      return std::move(*halves);
  }
  return Halves::plain(problem, cut, symmetry, budget);
}

bool only_renames(const HalfRow& half_row) {
  return std::ranges::all_of(half_row.tasks, [](const auto& task) { return task.circuit.only_renames; });
}

}  // namespace

Symmetry symmetry_of_all_rows(const Problem& problem, Budget& budget) {
  Symmetry symmetry = Symmetry::of(problem, budget);
  if (symmetry.order() == 1 || problem.extra_rows == 0) return symmetry;

  const Schedule schedule(problem, symmetry, budget);
  const uint32_t row = problem.repeated_row;
  if (row + 1 < problem.rows && schedule.kind_of(row) == schedule.kind_of(row + 1)) return symmetry;
  return Symmetry::none(problem);
}

class SplitPlan::Builder {
 public:
  struct DoesNotPay {};

  Builder(SplitPlan& plan, Budget& budget, Wishes wishes)
      : plan_(plan),
        problem_(plan.problem_),
        budget_(budget),
        wishes_(wishes),
        communicator_(communicator_of(budget)),
        threads_(budget.threads()),
        halves_(halves_for(problem_, plan.cut_, wishes.reflects, plan.symmetry_, budget)),
        parts_{first_layer(budget), first_layer(budget), first_layer(budget)} {}

  void build() {
    plan_.row_kinds_ = halves_.row_kinds();
    plan_.reflected_rows_ = halves_.reflected_rows();
    layout_ = plan_.start_ =
        intern({.resting = {{0}}, .moving = {{0}}, .links = {{{0, 0}}}, .lanes = wishes_.lanes});

    plan_.meets_ = try_meeting();

    // At an even length, meeting takes a second copy of the vector. Without room for it, all rows are swept.
    const bool copies = plan_.meets_ && problem_.length() % 2 == 0;
    if (copies && fit_among_ranks(2)) return;
    if (copies) plan_.meets_ = false;

    if (!plan_.meets_) plan_until(problem_.length());
    if (!fit_among_ranks(1)) reserve();
  }

 private:
  // Ranks that each hold a whole vector need not talk, so the vector is sharded only if it has to be.
  bool fit_among_ranks(int copies) {
    for (const int ranks : {wishes_.shards ? communicator_.size() : 1, communicator_.size()}) {
      plan_.is_sharded_ = ranks > 1;
      plan_.cost_.tiles = 1;
      for (const auto& [key, half_row] : plan_.half_rows_)
        plan_.cost_.tiles = std::max(plan_.cost_.tiles, half_row.tiles_needed_by(ranks));

      count_bytes(copies);
      if (communicator_.all_true(plan_.cost_.bytes < kSmallPlan ||
                                 plan_.cost_.bytes <= kShareOfMemory * budget_.memory_left()))
        return true;
    }
    return false;
  }

  // Let f(k) be the vector after k rows. With mirrored rules the ways to finish from a state are the ways to
  // reach it from the far end, so the answer is the sum of f(a) f(length + 1 - a) / f(1) over the states.
  // Where the first row only renames, f(1) is 1. For that sum under a symmetry, see meeting.h.
  bool try_meeting() {
    const uint64_t length = problem_.length();
    if (!problem_.mirrored || length < 4 || std::gcd(wishes_.modulus, plan_.symmetries()) > 1) return false;

    plan_until(1);
    const HalfRow& left = plan_.half_row(plan_.start_, 0, kLeft);
    if (!only_renames(left) || !only_renames(plan_.half_row(left.after, 0, kRight))) return false;

    plan_until((length + 1) / 2);
    const Layout* kept = layout_;
    if (!knows_orbits()) return false;

    plan_until(length / 2 + 1);
    if (layout_ != kept || !knows_orbits()) return false;

    plan_.meetings_ = problem_.is_folded ? meet_by_orbits(*layout_, parts_after_row(), plan_.symmetry_)
                                         : meet_tile_by_tile(*layout_);
    return true;
  }

  // Only a folded plan sorts its groups by the elements that fix their parts. In any other that would change
  // the order of a vector, which checkpoints hold.
  bool knows_orbits() const {
    return problem_.is_folded || (!has_fixed_part_[kLeft] && !has_fixed_part_[kRight]);
  }

  std::array<PartsAndNodes, 3> parts_after_row() const {
    const auto of = [&](int part) {
      const Step& last = halves_.step(part, problem_.given_row(row_ - 1), problem_.cols - 1);
      return PartsAndNodes{parts_[part], last.nodes_after};
    };
    return {of(kLeft), of(kRight), of(kCrossing)};
  }

  // Once the repeated row comes back to a layout, its whole periods are skipped.
  void plan_until(uint64_t end) {
    const uint64_t repeats_end = std::min(end, problem_.repeated_row + problem_.extra_rows + 1);
    plan_.stops_.push_back(end);
    std::map<std::pair<const Layout*, int>, std::pair<uint64_t, Cost>> seen;
    Cost& cost = plan_.cost_;

    while (row_ < end) {
      if (row_ >= problem_.repeated_row && row_ < repeats_end) {
        const auto [first_row, first_cost] =
            seen.try_emplace({layout_, plan_.first_side(row_)}, row_, cost).first->second;
        if (const uint64_t period = row_ - first_row; period > 0) {
          const uint64_t periods = (repeats_end - 1 - row_) / period;
          cost.vector_operations += periods * (cost.vector_operations - first_cost.vector_operations);
          cost.scalar_operations += periods * (cost.scalar_operations - first_cost.scalar_operations);
          cost.bits_gained += periods * (cost.bits_gained - first_cost.bits_gained);
          row_ += periods * period;
          seen.clear();
        }
      }
      for (int side = plan_.first_side(row_); side <= kRight; ++side) plan_half(side);
      ++row_;
    }
  }

  void plan_half(int side) {
    const auto [entry, is_new] = plan_.half_rows_.try_emplace(plan_.key_of(layout_, row_, side));
    HalfRow& half_row = entry->second;
    const bool runs_on = entry->first.next_kind.has_value();
    if (is_new) {
      compile(half_row, side, runs_on);
      make_room_for(half_row);
    }

    plan_.cost_.vector_operations += half_row.vector_operations;
    plan_.cost_.scalar_operations += half_row.scalar_operations * plan_.symmetries();
    plan_.cost_.bits_gained += std::log2(half_row.gain);
    has_fixed_part_[runs_on ? kLeft : side] = half_row.has_fixed_part;
    layout_ = half_row.after;
  }

  uint32_t first_col(int side) const { return side == kLeft ? 0 : plan_.cut_; }
  uint32_t last_col(int side) const { return (side == kLeft ? plan_.cut_ : problem_.cols) - 1; }

  // `make` is `Joint::before` or `Joint::after`.
  Joint joint_at(const auto& make, int side, uint32_t row, uint32_t col) const {
    return make(side == kLeft ? Side::left : Side::right, halves_.step(side, row, col),
                halves_.step(kCrossing, row, col), plan_.symmetry_);
  }

  void compile(HalfRow& half_row, int side, bool runs_on) {
    uint32_t row = problem_.given_row(row_);
    HalfRowCompiler compiler(*layout_, {&parts_[side], &parts_[kCrossing]},
                             joint_at(Joint::before, side, row, first_col(side)), threads_, budget_);
    const double sharing = layout_->states() / std::max(compiler.work_per_cell(), 1.0);
    add_cells(compiler, side, row, sharing);

    if (runs_on) {
      compiler.reflect(halves_.reflection_after(row), parts_[kLeft]);
      side = kLeft;
      row = problem_.given_row(row_ + 1);
      add_cells(compiler, side, row, sharing);
    }
    half_row.after =
        intern(compiler.finish(half_row, joint_at(Joint::after, side, row, last_col(side)), plan_.effects_));

    // Numbers the right parts before the right half meets them in some other order.
    if (side == kLeft && row < halves_.reflected_rows())
      reflect_groups(half_row.after->resting, halves_.reflection_after(row)[kLeft], parts_[kLeft],
                     parts_[kRight]);
  }

  // Compiling costs as much as the general sweep, unless each circuit is shared by several lanes.
  void add_cells(HalfRowCompiler& compiler, int side, uint32_t row, double sharing) {
    std::vector<double> sizes;
    for (uint32_t col = first_col(side); col <= last_col(side); ++col) {
      compiler.add_cell(halves_.step(side, row, col), halves_.step(kCrossing, row, col), problem_.tables,
                        plan_.effects_);
      sizes.push_back(compiler.layer_size());
      if (row == 0 && side == kLeft) check_first_row(sizes);
      if (!wishes_.insists && row_ > 0 && sharing < 2 && compiler.work_per_cell() > kCheapWork)
        throw DoesNotPay{};
    }
  }

  void make_room_for(const HalfRow& half_row) {
    Cost& cost = plan_.cost_;
    cost.states = std::max(cost.states, half_row.after->states());
    cost.tiles = std::max(cost.tiles, half_row.tiles_needed_by(communicator_.size()));
    cost.largest_gain = std::max(cost.largest_gain, half_row.gain);
    for (const HalfRow::Task& task : half_row.tasks) {
      cost.slots = std::max(cost.slots, task.circuit.slots);
      cost.outputs = std::max<uint32_t>(cost.outputs, task.circuit.outputs.size());
    }
    count_bytes(1);
    if (is_mostly_padding() || folds_in_vain(*half_row.after)) throw DoesNotPay{};
    reserve();
  }

  // The first row ends in as many states as any other.
  bool folds_in_vain(const Layout& layout) {
    if (!wishes_.folds || layout_ == plan_.start_) return false;
    if (row_ == 0) states_after_first_row_ = layout.states();
    if (layout.states() > wishes_.most_growth * std::max<uint64_t>(states_after_first_row_, 1)) return true;

    uint64_t inputs = 0;
    for (size_t group = 0; group < layout.resting.size(); ++group)
      inputs += layout.tiles_per_strip(group) * layout.lanes;
    return !wishes_.insists && plan_.cost_.states < kFewestLanesWhenFolded * inputs;
  }

  bool is_mostly_padding() const {
    const Cost& cost = plan_.cost_;
    if (cost.bytes <= kSmallPlan) return false;

    const uint64_t words = cost.tiles * words_in_tile(wishes_.lanes);
    if (wishes_.lanes == kNarrowLanes) return row_ > 0 && words > kMostNarrowWordsPerState * cost.states;
    return !wishes_.insists && !problem_.connections.empty() && words > kMostWordsPerState * cost.states;
  }

  // On a very wide lattice even half a row is too much to list, so the growth of the states is extrapolated.
  // That is only an estimate, and refuses nothing that comes within a wide margin of fitting.
  void check_first_row(const std::vector<double>& sizes) const {
    constexpr double kMargin = 1000;
    const size_t window = problem_.is_folded ? 3 : 6;
    if (sizes.size() <= window || sizes.back() < kCheapWork) return;

    const auto rest = std::span(problem_.choices).first(problem_.cols).subspan(sizes.size());
    const double cells_left = std::ranges::count_if(rest, [](uint32_t choices) { return choices > 1; });
    const double growth = std::log10(sizes.back() / sizes[sizes.size() - 1 - window]) / window;
    const double digits = std::log10(sizes.back()) + cells_left * growth;
    if (digits < std::log10(kMargin * budget_.memory_limit() * communicator_.size())) return;

    throw Failure(
        Failure::Kind::memory,
        fmt::format("a frontier of {} cells has about 10**{:.0f} states, far too many for {} of memory",
                    plan_.width_, digits, size_in_words(budget_.memory_limit())));
  }

  void count_bytes(int copies) {
    Cost& cost = plan_.cost_;
    const double slot_bytes =
        static_cast<double>(cost.slots) * kLineWords * sizeof(uint64_t) * budget_.threads();
    cost.bytes = static_cast<double>(cost.tiles) * copies * bytes_per_tile(wishes_.lanes) + slot_bytes;
    if (cost.tiles >> 31 != 0) throw too_large("the frontier has more than 2**37 states for each rank");
  }

  void reserve() const {
    budget_.reserve(plan_.cost_.bytes, fmt::format("{}a frontier of {} states",
                                                   communicator_.size() > 1 ? "each rank's shard of " : "",
                                                   with_commas(plan_.cost_.states)));
  }

  const Layout* intern(Layout layout) { return &*plan_.layouts_.insert(std::move(layout)).first; }

  SplitPlan& plan_;
  const Problem& problem_;
  Budget& budget_;
  Wishes wishes_;
  const Communicator& communicator_;
  ThreadPool threads_;

  Halves halves_;
  std::array<StateTable, 3> parts_;

  uint64_t row_ = 0;
  const Layout* layout_ = nullptr;
  uint64_t states_after_first_row_ = 0;
  std::array<bool, 2> has_fixed_part_{};  // by side, in that layout
};

SplitPlan::SplitPlan(const Problem& problem, std::optional<Problem> folded, Budget& budget)
    : folded_(std::move(folded)),
      problem_(folded_ ? *folded_ : problem),
      width_(problem.cols),
      effects_(problem_.effects),
      symmetry_(symmetry_of_all_rows(problem_, budget)) {}

// The left half's circuit also holds the rules that cross the cut, so a folded one gets the fewer cells.
uint32_t SplitPlan::cut_for(const Problem& problem, Wishes wishes) {
  const uint32_t middle = wishes.folds ? (problem.cols - 1) / 4 : problem.cols / 2;
  return wishes.moves_cut && middle > 1 ? middle - 1 : std::max(middle, 1U);
}

std::unique_ptr<SplitPlan> SplitPlan::make(const Problem& problem, Budget& budget, Wishes wishes) {
  if (problem.cols < (wishes.folds ? 3 : 2)) return nullptr;
  std::unique_ptr<SplitPlan> plan(
      new SplitPlan(problem, wishes.folds ? folded(problem, budget) : std::nullopt, budget));
  if (wishes.folds && (!plan->folds() || plan->problem_.mirrored != problem.mirrored)) return nullptr;

  plan->cut_ = cut_for(problem, wishes);
  try {
    Builder(*plan, budget, wishes).build();
  } catch (const Builder::DoesNotPay&) {
    return nullptr;
  }
  return plan;
}

const HalfRow& SplitPlan::half_row(const Layout* before, uint64_t row, int side) const {
  return half_rows_.at(key_of(before, row, side));
}

SplitPlan::Key SplitPlan::key_of(const Layout* before, uint64_t row, int side) const {
  Key key = {before, row_kinds_[problem_.given_row(row)], side};
  if (side == kRight && runs_on(row)) key.next_kind = row_kinds_[problem_.given_row(row + 1)];
  return key;
}

}  // namespace statesum::sweep
