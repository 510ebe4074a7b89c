#include "elimination/ordering.h"

#include <algorithm>

#include "base/collections.h"
#include "elimination/pruning.h"

namespace statesum::elimination {
namespace {

// What trying one order costs for each factor, in rows of a join.
constexpr double kRowsPerFactor = 250;

// The search may cost this share of the best sum.
constexpr double kShareForSearch = 0.15;

constexpr int kMostTries = 400;
constexpr int kTriesWithoutHope = 8;
constexpr double kWorthOfSweep = 4;

class Search {
 public:
  Search(FactorGraph& graph, const Wishes& wishes, Budget& budget)
      : graph_(graph), wishes_(wishes), budget_(budget) {}

  JoinTree run() && {
    if (graph_.factors.empty()) return make_join_tree(graph_, {}, std::nullopt, HUGE_VAL, budget_);
    if (!wishes_.hint.empty()) consider(wishes_.hint, false);
    if (is_worth_more()) consider_greedy({});
    if (wishes_.prefers_sweep) consider_sweep(factors_by_last_variable(graph_));

    // No order gets below a few times the rows of the factors, and nor does pruning.
    constexpr double kRowsPerRow = 30;
    if (!is_worth_more() || best_.cost < kRowsPerRow * graph_.rows()) return std::move(best_);

    prune(graph_, budget_);
    score_ = HUGE_VAL;
    consider(std::exchange(best_, {}).order, is_best_a_sweep_);
    for (int attempt = 0; attempt < (std::isinf(score_) ? kTriesWithoutHope : kMostTries) && is_worth_more();
         ++attempt) {
      try_next(attempt);
    }
    return std::move(best_);
  }

 private:
  bool is_worth_more() const {
    const double one_try = kRowsPerFactor * static_cast<double>(graph_.factors.size());
    return tries_ == 0 || tries_ * one_try < kShareForSearch * best_.cost;
  }

  void try_next(int attempt) {
    constexpr double kNoise = 0.3;
    if (attempt == 0) return consider_greedy({.by_fill = true});
    if (attempt == 1) return consider_sweep(factors_by_last_variable(graph_));
    if (attempt == 2) return consider_sweep(all_indexes<uint32_t>(graph_.factors.size()));
    if (attempt == 3) return consider_greedy({});

    if (attempt % 4 < 2) {
      // Where one sweep ends is far out, and so a good place for another to begin.
      const uint32_t first = attempt % 8 < 4 ? dice_.below(graph_.factors.size()) : far_factor_;
      const std::vector<uint32_t> factors = factors_by_growth(graph_, first, attempt % 2 == 0, budget_);
      far_factor_ = factors.back();
      return consider_sweep(factors);
    }

    // Every other one keeps the beginning of the best order, and tries to improve on its end.
    const bool keeps_start = attempt % 2 == 0 && std::isfinite(score_);
    const Order prefix(best_.order.begin(),
                       best_.order.begin() + (keeps_start ? dice_.below(best_.order.size()) : 0));
    consider_greedy({.by_fill = true, .noise = kNoise, .prefix = prefix});
  }

  void consider_greedy(const Greed& greed) { consider(greedy_order(graph_, greed, dice_, budget_), false); }
  void consider_sweep(const std::vector<uint32_t>& factors) { consider(sweep_order(graph_, factors), true); }

  void consider(Order order, bool is_sweep) {
    ++tries_;
    const double worth = is_sweep && wishes_.prefers_sweep ? kWorthOfSweep : 1;
    JoinTree tree = make_join_tree(graph_, std::move(order), wishes_.kept, score_ * worth, budget_);
    if (tree.cost / worth >= score_ && !best_.order.empty()) return;
    score_ = tree.cost / worth;
    best_ = std::move(tree);
    is_best_a_sweep_ = is_sweep;
  }

  FactorGraph& graph_;
  const Wishes& wishes_;
  Budget& budget_;
  Dice dice_ = Dice(0, 0);

  JoinTree best_;
  double score_ = HUGE_VAL;
  bool is_best_a_sweep_ = false;
  int tries_ = 0;
  uint32_t far_factor_ = 0;
};

}  // namespace

JoinTree plan_joins(FactorGraph& graph, const Wishes& wishes, Budget& budget) {
  return Search(graph, wishes, budget).run();
}

}  // namespace statesum::elimination
