#include "process/tables/planner.h"

#include <cmath>
#include "base/collections.h"
#include "engine/growth.h"

namespace statesum::tables {
namespace {

using table::Move;
using table::RowId;

// A run here costs as much as several of the machine's quickest edges, which are those of states without
// objects.
constexpr double kFreeRuns = 1500;
constexpr double kEdgesPerRun = 12;
constexpr double kCostWithObjects = 3;
constexpr double kVisitsPerRun = 32;

// The machine has windows for a wider draw and intervals for one that is only compared. It applies the edges
// of a clock far more quickly than it finds them.
constexpr int64_t kWidestCounted = 256;
constexpr double kShareInClock = 1.0 / 64;

// Beyond these, exponential growth is left to the machine, which has guesses against it.
constexpr size_t kFewRows = 2000;

// Rows that multiply faster in one layer would use up the runs before their growth shows.
constexpr size_t kFastestGrowth = 8;

constexpr int64_t kLongestRow = int64_t{1} << 32;

template <class Item>
uint32_t number_of(StateTable& numbers, const std::vector<uint64_t>& key, std::vector<Item>& items,
                   Item item) {
  const uint32_t number =
      numbers.intern({reinterpret_cast<const char*>(key.data()), key.size() * sizeof(uint64_t)});
  if (number == items.size()) items.push_back(std::move(item));
  return number;
}

class Planner {
 public:
  Planner(Exploration& exploration, Layout& layout, bool keeps_counters, double most_runs)
      : store_(exploration.store()),
        budget_(store_.budget()),
        walker_(exploration, layout, keeps_counters),
        free_runs_(is_patient(exploration.instance().machine().runtime()) ? kFreeRuns : 20 * kFreeRuns),
        most_runs_(most_runs),
        label_numbers_(budget_),
        scale_numbers_(budget_) {}

  RowGraph run() {
    walker_.start();
    rows_.push_back({.extent = {0, 0}});
    take_ways(0);
    Growth growth;
    while (!queue_.empty()) {
      const size_t most_rows = std::max(kFewRows, kFastestGrowth * rows_.size());
      for (const RowId id : std::exchange(queue_, {})) {
        rows_[id].is_queued = false;
        extend(id);
        if (rows_.size() > most_rows && !std::isinf(most_runs_)) throw OutOfRuns{};
      }
      growth.add_layer(rows_.size());
      if (rows_.size() > kFewRows && growth.is_exponential()) throw Declined{"its rows grow exponentially"};
    }

    graph_.rows = mapped(rows_, &Row::extent);
    for (Move& move : graph_.moves) move.sources = reached_sources(move);
    std::erase_if(graph_.moves, [](const Move& move) { return move.sources.is_empty(); });
    return std::move(graph_);
  }

 private:
  // A move whose sources the row does not yet span.
  struct OpenMove {
    uint32_t move;
    float edges_per_source;
    int64_t sources_counted = 0;
  };

  struct Row {
    Extent extent;
    std::vector<Branch> branches;  // that it does not reach so far
    std::vector<OpenMove> open;
    bool is_queued = false;
    bool is_begun = false;
  };

  // Follows the branches and the moves as far as the row now reaches.
  void extend(RowId id) {
    budget_.progress("planning the table", static_cast<double>(rows_.size()));
    std::vector<OpenMove> open = std::exchange(rows_[id].open, {});
    for (const OpenMove& move : open) spread(move);

    std::vector<Branch>& pending = walker_.branches;
    pending.assign(rows_[id].branches.begin(), rows_[id].branches.end());
    if (!std::exchange(rows_[id].is_begun, true)) pending.emplace_back();
    unreached_.clear();
    while (!pending.empty()) {
      const Branch branch = take_last(pending);
      const Extent reached = branch.part.guard.clip(branch.part.points & rows_[id].extent);
      ++visits_;
      if (reached.is_empty()) {
        unreached_.push_back(branch);
        continue;
      }
      walker_.follow(id, branch, reached.low);
      take_ways(id);
    }
    rows_[id].branches.assign(unreached_.begin(), unreached_.end());
    expect_gain();
  }

  void take_ways(RowId id) {
    rows_.resize(walker_.row_count());
    for (Way& way : walker_.ways) {
      const Extent reached = way.move.sources & rows_[id].extent;
      const int64_t widest = way.move.is_window() ? kWidestCounted : 1;
      const auto options = static_cast<float>(std::min(way.options.image(reached).high, widest));
      const int guarded_bits = std::popcount(static_cast<uint64_t>(way.scale.guard.mask)) +
                               (way.scale.guard.ones == Guard::kAnyOnes ? 0 : 4);
      const float edges_per_source = std::ldexp(options, -guarded_bits);
      const Move move = move_of(way);
      if (add_to_twin(move)) {
        count_edges(static_cast<double>(reached.size()) * edges_per_source);
      } else {
        graph_.moves.push_back(move);
        spread({static_cast<uint32_t>(graph_.moves.size() - 1), edges_per_source});
      }
    }
    walker_.ways.clear();
    budget_.poll();
    expect_gain();
  }

  // Neighboring options often go the same way.
  bool add_to_twin(Move move) {
    constexpr int kMostLookedAt = 8;
    const RowGraph::Label label = graph_.labels[move.weight];
    for (Move& twin : graph_.moves | std::views::reverse | std::views::take(kMostLookedAt)) {
      move.weight = twin.weight;
      if (move != twin || graph_.labels[twin.weight].values != label.values) continue;
      twin.weight = label_of(sum_of(store_, label.weight, graph_.labels[twin.weight].weight), label.values);
      return true;
    }
    return false;
  }

  uint32_t label_of(Value weight, Values values) {
    key_.assign(1, weight.bits());
    for (const Value value : values) key_.push_back(value.bits());
    return number_of(label_numbers_, key_, graph_.labels, {weight, std::move(values)});
  }

  // What does not differ from point to point goes into the weight.
  Move move_of(Way& way) {
    table::Scale& scale = way.scale;
    const bool is_one_point = way.move.sources.size() == 1;
    const auto take_if_fixed = [&](Affine& form, Operator operation) {
      if (form.slope != 0 && !is_one_point) return;
      const Value number = store_.integer(std::exchange(form, {0, 1})(way.move.sources.low));
      if (number != kOne) way.weight = calculate(store_, operation, way.weight, number);
    };
    for (Affine& factor : scale.factors) take_if_fixed(factor, Operator::multiply);
    take_if_fixed(scale.divisor, Operator::divide);
    std::erase(scale.factors, Affine{0, 1});

    Move move = way.move;
    move.weight = label_of(way.weight, std::move(way.values));
    if (scale.is_only_guard() && scale.guard.is_trivial()) return move;

    key_.clear();
    for (const int64_t word : {scale.guard.mask, scale.guard.bits, int64_t{scale.guard.ones},
                               scale.divisor.slope, scale.divisor.offset})
      key_.push_back(word);
    for (const Affine factor : scale.factors)
      key_.insert(key_.end(), {uint64_t(factor.slope), uint64_t(factor.offset)});
    move.scale = number_of(scale_numbers_, key_, graph_.scales, std::move(scale));
    return move;
  }

  Extent reached_sources(const Move& move) const {
    const Extent sources = move.sources & rows_[move.from].extent;
    return move.scale == Move::kUnscaled ? sources : graph_.scales[move.scale].guard.clip(sources);
  }

  void spread(OpenMove open) {
    ++visits_;
    Move move = graph_.moves[open.move];
    const Extent possible = std::exchange(move.sources, reached_sources(move));
    if (!move.sources.is_empty()) {
      const bool is_guarded = move.scale != Move::kUnscaled && !graph_.scales[move.scale].guard.is_trivial();
      if (move.from == move.to && !is_guarded) run_to_ends(move, possible);
      if (move.to < Way::kDropped) reach(move.to, move.targets());
    }

    count_edges(static_cast<double>(move.sources.size() - open.sources_counted) * open.edges_per_source);
    open.sources_counted = move.sources.size();
    if (move.sources != possible) rows_[move.from].open.push_back(open);
  }

  // A step along its own row can be taken again and again.
  static void run_to_ends(Move& move, Extent possible) {
    if (move.last.slope == 1 && move.last.offset > 0) move.sources.high = possible.high;
    if (move.first.slope == 1 && move.first.offset < 0) move.sources.low = possible.low;
  }

  void reach(RowId id, Extent points) {
    Row& row = rows_[id];
    if (std::exchange(row.extent, row.extent | points) == row.extent) return;
    if (row.extent.size() > kLongestRow || std::max(-row.extent.low, row.extent.high) > table::kFar / 2)
      throw Declined{"a row has no end, or is too long"};
    if (!std::exchange(row.is_queued, true)) queue_.push_back(id);
  }

  void count_edges(double edges) {
    const bool has_objects = store_.heap_size() > store_.base_size();
    edges_ += edges * (walker_.has_met_clock() ? kShareInClock : 1) * (has_objects ? kCostWithObjects : 1);
  }

  void expect_gain() const {
    const double runs = static_cast<double>(walker_.runs()) + visits_ / kVisitsPerRun;
    if (runs > most_runs_) throw OutOfRuns{};
    if (runs > free_runs_ + edges_ / kEdgesPerRun)
      throw Declined{"its rows are short, or are read a point at a time"};
  }

  Store& store_;
  Budget& budget_;
  Walker walker_;
  double free_runs_;
  double most_runs_;
  RowGraph graph_;
  StateTable label_numbers_;
  StateTable scale_numbers_;

  std::vector<Row> rows_;
  std::vector<RowId> queue_;
  std::vector<Branch> unreached_;
  std::vector<uint64_t> key_;
  double visits_ = 0;
  double edges_ = 0;
};

}  // namespace

RowGraph plan_rows(Exploration& exploration, Layout& layout, bool keeps_counters, double most_runs) {
  return Planner(exploration, layout, keeps_counters, most_runs).run();
}

}  // namespace statesum::tables
