#include "engine/clock/clock.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/failure.h"
#include "base/platform/threads.h"
#include "engine/clock/residue_layers.h"
#include "engine/clock/scaled_doubles.h"
#include "engine/clock/whole_layers.h"

namespace statesum {
namespace {

// Two layers of weights in any arithmetic. It is the slow twin of ScaledDoubles, ResidueLayers and
// WholeLayers.
template <ArithmeticContext Context>
class Layers {
 public:
  using Number = typename Context::Number;

  // How many sources are worth handing to another thread.
  static constexpr uint64_t kShare = std::is_trivially_copyable_v<Number> ? 1 << 13 : 1 << 9;

  Layers(Context context, const PassPlan& plan, const ClockProblem& problem, Budget& budget)
      : context_(context),
        plan_(plan),
        budget_(budget),
        weights_(problem.weights.size()),
        totals_(problem.outputs.size()) {
    for (std::vector<Number>& layer : layers_) layer.resize(plan.rows.size());

    std::vector<bool> is_seen(weights_.size());
    for (const PassPlan::Term& term : plan.terms) {
      const Quantity& weight = problem.weights[term.label];
      if (!is_seen[term.label] && !weight.is_one()) weights_[term.label] = context.from(weight);
      is_seen[term.label] = true;
    }
  }

  void pull(uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer) {
    const std::vector<Number>& from = layers_[from_layer];
    const uint32_t* source = plan_.sources.data() + plan_.rows[begin].first_source;
    for (uint32_t row = begin; row < end; ++row) {
      if (row % 256 == 255) budget_.poll();
      Number total{};
      for (uint32_t term = plan_.rows[row].first_term; term < plan_.rows[row + 1].first_term; ++term) {
        const auto [label, count] = plan_.terms[term];
        Number sum{};
        for (uint32_t i = 0; i < count; ++i) context_.add(weights_[label] ? sum : total, from[*source++]);
        if (weights_[label]) context_.add(total, context_.multiply(sum, *weights_[label]));
      }
      layers_[to_layer][row] = std::move(total);
    }
  }

  void inject(uint32_t row, size_t layer, const Quantity& weight) {
    context_.add(layers_[layer][row], context_.from(weight));
  }
  void collect(size_t output, uint32_t row, size_t layer) {
    context_.add(totals_[output], layers_[layer][row]);
  }
  static bool finish_pass() { return true; }
  Quantity total(size_t output) const { return context_.to_quantity(totals_[output]); }

 private:
  Context context_;
  const PassPlan& plan_;
  Budget& budget_;
  std::vector<std::optional<Number>> weights_;  // nothing for 1
  std::array<std::vector<Number>, 2> layers_;
  std::vector<Number> totals_;
};

// The outputs that have a row, by row, so that those among a range of rows are a range too.
struct Tap {
  uint32_t row;
  size_t output;
};

std::vector<Tap> find_taps(const PassPlan& plan, const ClockProblem& problem) {
  std::vector<Tap> taps;
  for (size_t output = 0; output < problem.outputs.size(); ++output) {
    const uint32_t row = plan.row_of[problem.outputs[output]];
    if (row != PassPlan::kNoRow)
      taps.push_back({row, problem.pools.empty() ? output : problem.pools[output]});
  }
  std::ranges::sort(taps, {}, &Tap::row);
  return taps;
}

// Deals a block's rows out to the threads. A row's sum does not depend on which thread takes it.
class RowDealer {
 public:
  RowDealer(const PassPlan& plan, const Budget& budget)
      : plan_(plan), threads_(budget.threads()), pool_(threads_) {}

  template <class AnyLayers>
  void pull(AnyLayers& layers, uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer) {
    const uint64_t shares =
        (plan_.rows[end].first_source - plan_.rows[begin].first_source) / AnyLayers::kShare;
    shares_done_ += shares;
    const uint64_t parts = shares_done_ < kSharesBeforeThreads ? 1 : std::min<uint64_t>(shares, threads_);
    if (parts <= 1) return layers.pull(begin, end, from_layer, to_layer);

    // A thread keeps its part from pass to pass, and so finds it in its own cache.
    const auto border = [&](uint64_t part) {
      return static_cast<uint32_t>(begin + (end - begin) * part / parts);
    };
    pool_.for_each_pinned(
        parts, [&](uint64_t part) { layers.pull(border(part), border(part + 1), from_layer, to_layer); });
  }

 private:
  // Starting the threads takes about as long as this many.
  static constexpr uint64_t kSharesBeforeThreads = 100;

  const PassPlan& plan_;
  int threads_;
  ThreadPool pool_;
  uint64_t shares_done_ = 0;
};

// Gives nothing if the layers stop being sound.
template <class AnyLayers>
std::optional<std::vector<Quantity>> step_through(AnyLayers& layers, const PassPlan& plan,
                                                  const ClockProblem& problem, Budget& budget) {
  std::vector<TimedInflow> waiting(problem.inflows.begin(), problem.inflows.end());
  std::erase_if(waiting,
                [&](const TimedInflow& inflow) { return plan.row_of[inflow.node] == PassPlan::kNoRow; });
  std::ranges::sort(waiting, {}, &TimedInflow::passes);
  const std::vector<Tap> taps = find_taps(plan, problem);
  RowDealer dealer(plan, budget);

  const uint64_t last_time = plan.busy_passes();
  for (uint64_t time = 0; time <= last_time; ++time) {
    budget.progress("stepping the loop", static_cast<double>(time), static_cast<double>(last_time));
    const size_t now = time % 2;
    const bool is_over = time == plan.passes;

    for (const PassPlan::Block& block : plan.phases[time % plan.phases.size()]) {
      if (is_over && !block.is_heads) break;
      const auto [begin, end] = plan.active_rows(block, time);
      dealer.pull(layers, begin, end, block.is_heads ? 1 - now : now, now);

      for (; block.is_heads && !waiting.empty() && waiting.back().passes == plan.passes - time;
           waiting.pop_back()) {
        layers.inject(plan.row_of[waiting.back().node], now, waiting.back().weight);
      }
      if (block.is_heads != is_over) continue;
      for (auto tap = std::ranges::lower_bound(taps, begin, {}, &Tap::row);
           tap != taps.end() && tap->row < end; ++tap) {
        layers.collect(tap->output, tap->row, now);
      }
    }
    if (!layers.finish_pass()) return std::nullopt;
  }

  std::vector<bool> is_tapped(problem.outputs.size());
  for (const Tap& tap : taps) is_tapped[tap.output] = true;

  std::vector<Quantity> totals(is_tapped.size());
  for (const size_t output : marked_nodes(is_tapped)) totals[output] = layers.total(output);
  return totals;
}

void expect_feasible(const PassPlan& plan) {
  constexpr double kMostSteps = 1e14;
  const auto passes = static_cast<double>(plan.busy_passes());
  if (passes * static_cast<double>(plan.sources.size() + 100) > kMostSteps) {
    throw too_large(fmt::format("stepping this loop {:.3g} times would take days", passes))
        .help("for the limit as the loop grows without bound, give its length as inf");
  }
}

// A plan takes about as long as a few dozen passes, so a second one is only risked for a long loop.
PassPlan plan_for_vectors(const ClockProblem& problem) {
  constexpr uint64_t kFewestPasses = 100;
  const auto is_long = [](const TimedInflow& inflow) { return inflow.passes >= kFewestPasses; };
  if (!problem.positions.empty() && std::ranges::any_of(problem.inflows, is_long)) {
    PassPlan plan(problem, PassPlan::Order::by_position);
    if (plan.is_regular()) return plan;
  }
  return PassPlan(problem);
}

// Whatever an infinite inflow reaches is infinite. Bounds tell exactly where that is, since they never
// underflow.
std::vector<Quantity> run_with_infinities(const ClockProblem& problem, const Arithmetic& arithmetic,
                                          Budget& budget) {
  std::vector<TimedInflow> finite;
  std::vector<TimedInflow> marked;
  std::ranges::partition_copy(problem.inflows, std::back_inserter(marked), std::back_inserter(finite),
                              &Quantity::is_infinite, &TimedInflow::weight);
  for (TimedInflow& inflow : marked) inflow.weight = 1;

  std::vector<Quantity> totals = run_clock(
      {problem.graph, problem.is_head, problem.weights, finite, problem.outputs}, arithmetic, budget);
  const std::vector<Quantity> reached =
      run_clock({problem.graph, problem.is_head, problem.weights, marked, problem.outputs},
                Arithmetic::bounded(), budget);
  for (size_t i = 0; i < totals.size(); ++i) {
    if (!reached[i].is_zero()) totals[i] = Quantity::infinity();
  }
  return totals;
}

}  // namespace

std::vector<Quantity> run_clock(const ClockProblem& problem, const Arithmetic& arithmetic, Budget& budget) {
  if (std::ranges::any_of(problem.inflows, &Quantity::is_infinite, &TimedInflow::weight))
    return run_with_infinities(problem, arithmetic, budget);

  budget.reserve(28.0 * static_cast<double>(problem.graph.edge_count()) + 132.0 * problem.graph.size(),
                 "stepping the loop");
  const PassPlan plan = arithmetic.is_in_machine_floats() ? plan_for_vectors(problem) : PassPlan(problem);
  expect_feasible(plan);

  if (arithmetic.is_in_machine_floats()) {
    ScaledDoubles doubles(plan, problem);
    if (doubles.expected_width() <= arithmetic.tolerance) {
      if (auto totals = step_through(doubles, plan, problem, budget)) return std::move(*totals);
    }
  }
  if (arithmetic.is_modular()) {
    ResidueLayers residues(ModularArithmetic(arithmetic.modulus), plan, problem);
    return *step_through(residues, plan, problem, budget);
  }
  if (arithmetic.is_exact()) {
    const std::optional<ClearedPass> cleared = clear_denominators(plan, problem.weights);
    if (cleared && WholeLayers::suit(plan, *cleared)) {
      WholeLayers whole(plan, *cleared, problem, budget);
      return *step_through(whole, plan, problem, budget);
    }
  }
  return with_context(arithmetic, [&](auto context) {
    Layers layers(context, plan, problem, budget);
    return *step_through(layers, plan, problem, budget);
  });
}

}  // namespace statesum
