#include "elimination/summing.h"

#include <algorithm>
#include <unordered_map>

#include "base/collections.h"
#include "elimination/joining.h"

namespace statesum::elimination {
namespace {

// Runs the joins from the leaves to the root.
template <class Semiring>
class UpwardPass {
 public:
  using Number = Semiring::Number;
  using Numbers = std::vector<Number>;

  UpwardPass(const Problem& problem, Semiring semiring, bool keeps_all)
      : problem_(problem),
        tree_(problem.tree),
        semiring_(std::move(semiring)),
        keeps_all_(keeps_all),
        results_(tree_.joins.size()) {
    Joiner joiner(problem.graph, problem.budget);
    double done = 0;
    for (const uint32_t join : tree_.sequence()) {
      problem.budget.progress("eliminating", done++, static_cast<double>(results_.size()));
      run(joiner, join);
    }
  }

  const std::vector<uint64_t>& final_keys() const { return results_.back().rows.keys; }
  const std::vector<Match>& matches(size_t join) const { return results_[join].matches; }
  const Numbers& numbers(uint32_t table) {
    return table > tree_.unit ? result_at(table).numbers : leaf_at(table).numbers;
  }

 private:
  struct Leaf {
    Numbers numbers;
    bool has_no_effect = true;
  };

  struct Result {
    Rows rows;
    Numbers numbers;
    std::vector<Match> matches;
  };

  Result& result_at(uint32_t table) { return results_[table - tree_.unit - 1]; }

  const Leaf& leaf_at(uint32_t table) {
    static const Effects kNone = {{}};
    const Effects& effects = table == tree_.unit ? kNone : *problem_.graph.factors[table].relation->effects;
    const auto [entry, is_new] = leaves_.try_emplace(&effects);
    for (const Effect& effect : is_new ? std::span(effects) : std::span<const Effect>()) {
      entry->second.numbers.push_back(semiring_.from(effect));
      entry->second.has_no_effect &= effect.weight.is_one() && effect.amount.is_zero();
    }
    return entry->second;
  }

  bool has_no_effect(uint32_t table) { return table <= tree_.unit && leaf_at(table).has_no_effect; }

  Rows take_rows(uint32_t table) {
    if (table > tree_.unit) return std::move(result_at(table).rows);
    return table == tree_.unit ? Rows{.keys = {0}} : rows_of(problem_.graph.factors[table], problem_.graph);
  }

  void run(Joiner& joiner, uint32_t index) {
    const JoinTree::Join& join = tree_.joins[index];
    const Numbers& left = numbers(join.left);
    const Numbers& right = numbers(join.right);
    const bool is_left_plain = has_no_effect(join.left);
    const bool is_right_plain = has_no_effect(join.right);

    Result& result = results_[index];
    const auto accumulate = [&](std::span<const Match> matches, size_t rows) {
      if (rows > result.numbers.capacity())
        problem_.budget.reserve(2.0 * rows * sizeof(Number), "a table of the elimination");
      result.numbers.resize(rows);
      for (const Match& match : matches) {
        if (is_left_plain || is_right_plain) {
          semiring_.add(result.numbers[match.row], is_right_plain ? left[match.left] : right[match.right]);
        } else {
          semiring_.add_product(result.numbers[match.row], left[match.left], right[match.right]);
        }
      }
      if (keeps_all_) result.matches.insert(result.matches.end(), matches.begin(), matches.end());
    };
    result.rows = joiner.join(take_rows(join.left), take_rows(join.right), join.scope, std::cref(accumulate));

    for (const uint32_t table : {join.left, join.right}) {
      if (table > tree_.unit && !keeps_all_) result_at(table) = {};
    }
  }

  const Problem& problem_;
  const JoinTree& tree_;
  Semiring semiring_;
  bool keeps_all_;
  std::vector<Result> results_;  // by join
  std::unordered_map<const Effects*, Leaf> leaves_;
};

// No result has more bits: each value of a free variable may take the largest weight of each factor.
double bits_of_sums(const Problem& problem, Tally tally) {
  constexpr size_t kBitsOfDouble = 1000;
  const FactorGraph& graph = problem.graph;
  std::vector<uint32_t> sizes = graph.sizes;
  std::unordered_map<const Effects*, std::pair<double, double>> largest;  // weight and amount
  double bits = 0;
  double amounts = 1;
  for (const Factor& factor : graph.factors) {
    if (factor.is_function) sizes[factor.scope.back()] = 1;
    const Effects& effects = *factor.relation->effects;
    const auto [entry, is_new] = largest.try_emplace(&effects, 1, 0);
    auto& [weight, amount] = entry->second;
    for (const Effect& effect : is_new ? std::span(effects) : std::span<const Effect>()) {
      if (std::max(bit_length(effect.weight.exact()), bit_length(effect.amount.exact())) > kBitsOfDouble)
        return HUGE_VAL;
      weight = std::max(weight, effect.weight.exact().get_d());
      amount = std::max(amount, effect.amount.exact().get_d());
    }
    bits += std::log2(weight);
    amounts += amount;
  }
  for (const uint32_t size : sizes) bits += std::log2(size);
  const int order = tally == Tally::moments ? 2 : tally == Tally::mean ? 1 : 0;
  return std::min(bits, problem.most_bits) + order * std::log2(amounts);
}

template <class Work>
auto with_weights(const Problem& problem, Tally tally, Work work) {
  const Arithmetic& arithmetic = problem.arithmetic;
  if (arithmetic.is_modular()) return work(Weights<ModularArithmetic>{ModularArithmetic(arithmetic.modulus)});
  if (arithmetic.is_in_machine_floats()) return work(Weights<WideFloatArithmetic>());
  if (arithmetic.is_bounded()) return work(Weights<IntervalArithmetic>{IntervalArithmetic(arithmetic.bits)});
  const double bits = bits_of_sums(problem, tally) + 1;
  if (bits < WrappingArithmetic<2>::kBits) return work(Weights<WrappingArithmetic<2>>());
  if (bits < WrappingArithmetic<4>::kBits) return work(Weights<WrappingArithmetic<4>>());
  return work(Weights<WholeArithmetic>());
}

template <class Semiring>
std::map<uint32_t, Sums> sum_in(const Problem& problem, const Semiring& semiring) {
  UpwardPass pass(problem, semiring, false);
  std::map<uint32_t, Sums> sums;
  for (size_t row = 0; row < pass.final_keys().size(); ++row)
    sums[pass.final_keys()[row]] = semiring.sums(pass.numbers(problem.tree.root())[row]);
  return sums;
}

// Reverse-mode differentiation: a row's *outside* weight is that of all ways to complete it to a run.
template <class Context>
auto weigh_in(const Problem& problem, const Weights<Context>& weights, std::span<const uint32_t> factors) {
  using Outside = std::vector<std::optional<typename Context::Number>>;
  const JoinTree& tree = problem.tree;
  UpwardPass pass(problem, weights, true);
  std::vector<Outside> outside(tree.root() + 1);
  outside.back().assign(pass.final_keys().size(), weights.from({}));

  for (size_t index = tree.joins.size(); index-- > 0;) {
    const Outside above = std::exchange(outside[tree.table_of(index)], {});
    const auto pass_down = [&](uint32_t table, uint32_t Match::* own, uint32_t partner,
                               uint32_t Match::* other) {
      problem.budget.poll();
      const auto& beside = pass.numbers(partner);
      outside[table].resize(pass.numbers(table).size());
      for (const Match& match : pass.matches(index)) {
        if (!above[match.row]) continue;
        auto& sum = outside[table][match.*own];
        weights.add_product(sum ? *sum : sum.emplace(), *above[match.row], beside[match.*other]);
      }
    };
    pass_down(tree.joins[index].left, &Match::left, tree.joins[index].right, &Match::right);
    pass_down(tree.joins[index].right, &Match::right, tree.joins[index].left, &Match::left);
  }

  return mapped(factors, [&](uint32_t factor) {
    std::map<uint32_t, Quantity> by_label;
    for (uint32_t label = 0; label < outside[factor].size(); ++label) {
      if (const auto& rest = outside[factor][label])
        by_label[label] = weights.sums(*rest).weight * weights.sums(pass.numbers(factor)[label]).weight;
    }
    return by_label;
  });
}

// The matches that lead to one row.
struct Origins {
  std::vector<Match> matches;
  std::optional<Lottery> lottery;
};

template <class Context>
std::vector<std::vector<uint32_t>> sample_in(const Problem& problem, const Weights<Context>& weights,
                                             std::span<Dice> dice) {
  const JoinTree& tree = problem.tree;
  UpwardPass pass(problem, weights, true);
  if (pass.final_keys().empty()) return {};

  problem.budget.reserve(4.0 * tree.root() * static_cast<double>(dice.size()), "holding the samples");
  std::vector rows(dice.size(), std::vector<uint32_t>(tree.root() + 1));  // by sample and table
  for (size_t index = tree.joins.size(); index-- > 0;) {
    const JoinTree::Join& join = tree.joins[index];
    const auto weight_of = [&](const Match& match) {
      typename Context::Number product = {};
      weights.add_product(product, pass.numbers(join.left)[match.left],
                          pass.numbers(join.right)[match.right]);
      return weights.sums(product).weight.bounds();
    };

    std::unordered_map<uint32_t, Origins> origins;
    for (const std::vector<uint32_t>& sample : rows) origins.try_emplace(sample[tree.table_of(index)]);
    for (const Match& match : pass.matches(index)) {
      if (const auto wanted = origins.find(match.row); wanted != origins.end())
        wanted->second.matches.push_back(match);
    }

    for (size_t sample = 0; sample < rows.size(); ++sample) {
      problem.budget.poll();
      auto& [matches, lottery] = origins[rows[sample][tree.table_of(index)]];
      if (!lottery && matches.size() > 1) lottery.emplace(mapped(matches, weight_of));
      const Match& match = matches[lottery ? lottery->winner(dice[sample].roll()) : 0];
      rows[sample][join.left] = match.left;
      rows[sample][join.right] = match.right;
    }
  }
  for (std::vector<uint32_t>& sample : rows) sample.resize(tree.unit);
  return rows;
}

}  // namespace

std::map<uint32_t, Sums> sum_runs(const Problem& problem, Tally tally) {
  return with_weights(problem, tally, [&]<class Context>(const Weights<Context>& weights) {
    if (tally == Tally::moments) return sum_in(problem, Moments<Context, 2>{weights});
    if (tally == Tally::mean) return sum_in(problem, Moments<Context, 1>{weights});
    return tally == Tally::largest ? sum_in(problem, Largest<Context>{weights}) : sum_in(problem, weights);
  });
}

std::vector<std::map<uint32_t, Quantity>> weigh_labels(const Problem& problem,
                                                       std::span<const uint32_t> factors) {
  return with_weights(problem, Tally::ignored,
                      [&](const auto& weights) { return weigh_in(problem, weights, factors); });
}

std::vector<std::vector<uint32_t>> sample_labels(const Problem& problem, std::span<Dice> dice) {
  if (problem.arithmetic.is_in_machine_floats())
    return sample_in(problem, Weights<WideFloatArithmetic>(), dice);
  return sample_in(problem, Weights<IntervalArithmetic>{IntervalArithmetic(problem.arithmetic.bits)}, dice);
}

}  // namespace statesum::elimination
