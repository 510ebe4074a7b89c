#include "elimination/pruning.h"

#include <algorithm>
#include <deque>

#include "base/collections.h"

namespace statesum::elimination {
namespace {

class Pruner {
 public:
  Pruner(FactorGraph& graph, Budget& budget)
      : graph_(graph), budget_(budget), factors_of_(graph.sizes.size()), left_(graph.sizes) {
    for (const uint32_t size : graph.sizes) is_possible_.emplace_back(size, true);
    for (uint32_t index = 0; index < graph.factors.size(); ++index) {
      for (const Variable variable : graph.factors[index].scope) factors_of_[variable].push_back(index);
    }
  }

  void propagate() {
    const std::vector<uint32_t> all = all_indexes<uint32_t>(graph_.factors.size());
    std::deque<uint32_t> pending(all.begin(), all.end());
    std::vector<bool> is_pending(all.size(), true);
    for (; !pending.empty(); pending.pop_front()) {
      budget_.poll();
      for (const Variable variable : revise(graph_.factors[pending.front()])) {
        for (const uint32_t other : factors_of_[variable]) {
          if (!is_pending[other]) pending.push_back(other);
          is_pending[other] = true;
        }
      }
      is_pending[pending.front()] = false;
    }
  }

  void rewrite() {
    for (Factor& factor : graph_.factors) {
      budget_.poll();
      const auto is_intact = [&](Variable each) {
        return left_[each] == graph_.sizes[each] && left_[each] > 1;
      };
      if (!std::ranges::all_of(factor.scope, is_intact)) factor = restricted(factor);
    }
    graph_.sizes = left_;
    std::ranges::replace(graph_.sizes, 0U, 1U);
  }

 private:
  bool allows(const Factor& factor, std::span<const uint32_t> row) const {
    for (size_t column = 0; column < row.size(); ++column) {
      if (!is_possible_[factor.scope[column]][row[column]]) return false;
    }
    return true;
  }

  // Gives the variables that have lost a value.
  Scope revise(const Factor& factor) {
    auto is_seen = mapped(factor.scope, [&](Variable each) { return std::vector<bool>(graph_.sizes[each]); });
    for (size_t index = 0; index < factor.relation->rows(); ++index) {
      const std::span<const uint32_t> row = factor.row(index);
      if (!allows(factor, row)) continue;
      for (size_t column = 0; column < row.size(); ++column) is_seen[column][row[column]] = true;
    }

    Scope changed;
    for (size_t column = 0; column < factor.scope.size(); ++column) {
      const Variable variable = factor.scope[column];
      const auto seen =
          static_cast<uint32_t>(std::count(is_seen[column].begin(), is_seen[column].end(), true));
      if (std::exchange(left_[variable], seen) == seen) continue;
      is_possible_[variable] = std::move(is_seen[column]);
      changed.push_back(variable);
    }
    return changed;
  }

  std::vector<uint32_t> new_numbers(Variable variable) const {
    std::vector<uint32_t> numbers;
    uint32_t next = 0;
    for (const bool is_possible : is_possible_[variable]) numbers.push_back(is_possible ? next++ : 0);
    return numbers;
  }

  Factor restricted(const Factor& factor) const {
    const auto columns =
        indexes_where(factor.scope.size(), [&](size_t column) { return left_[factor.scope[column]] > 1; });
    const Scope scope = mapped(columns, [&](size_t column) { return factor.scope[column]; });
    const auto numbers = mapped(scope, [&](Variable variable) { return new_numbers(variable); });

    Relation relation = {.effects = factor.relation->effects};
    for (size_t index = 0; index < factor.relation->rows(); ++index) {
      const std::span<const uint32_t> row = factor.row(index);
      if (!allows(factor, row)) continue;
      for (size_t kept = 0; kept < columns.size(); ++kept)
        relation.values.push_back(numbers[kept][row[columns[kept]]]);
      relation.labels.push_back(factor.relation->labels[index]);
    }
    const bool is_function = factor.is_function && !scope.empty() && scope.back() == factor.scope.back();
    return {scope, std::make_shared<Relation>(std::move(relation)), is_function};
  }

  FactorGraph& graph_;
  Budget& budget_;

  // By variable.
  std::vector<std::vector<uint32_t>> factors_of_;
  std::vector<std::vector<bool>> is_possible_;
  std::vector<uint32_t> left_;
};

}  // namespace

void prune(FactorGraph& graph, Budget& budget) {
  Pruner pruner(graph, budget);
  pruner.propagate();
  pruner.rewrite();
}

}  // namespace statesum::elimination
