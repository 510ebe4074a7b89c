#include "elimination/join_tree.h"

#include <algorithm>
#include <deque>

#include "base/collections.h"

namespace statesum::elimination {
namespace {

constexpr double kRowsPerJoin = 30;  // what setting one up costs

// Factors that each drop many rows seldom do so independently, and a large region would then seem to have
// none. So a table is taken to have at least this power of its combinations.
constexpr double kLeastFill = 0.75;

// A bucket with fewer combinations is not worth arranging.
constexpr double kSmallBucket = 256;

// Choosing the next table of a bucket takes the square of their number.
constexpr size_t kMostTablesCompared = 300;

// Small tables are joined to each other first, to spare passes over a large one, while they stay this small.
constexpr double kLargestGroup = 4096;
constexpr double kShareForGroup = 1.0 / 16;

Scope union_of(const Scope& a, const Scope& b) {
  Scope both;
  both.reserve(a.size() + b.size());
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

class TreeBuilder {
 public:
  TreeBuilder(const FactorGraph& graph, std::optional<Variable> kept)
      : graph_(graph),
        mentions_(graph.sizes.size()),
        tables_with_(graph.sizes.size()),
        factors_at_(graph.sizes.size()) {
    tree_.cost = 0;
    tree_.unit = graph.factors.size();
    tables_.reserve(2 * graph.factors.size() + 2);
    for (const Factor& factor : graph.factors) {
      Table& table = tables_.emplace_back(Table{factor.scope, static_cast<double>(factor.relation->rows())});
      std::ranges::sort(table.scope);
      expect_to_fit(table.scope);
      for (const Variable variable : table.scope) ++mentions_[variable];
      offer(tables_.size() - 1);
    }
    tables_.push_back({.rows = 1, .is_used = true});

    for (uint32_t factor = 0; factor < tree_.unit; ++factor) {
      const Scope& scope = tables_[factor].scope;
      const auto degree = [&](Variable variable) { return mentions_[variable]; };
      if (!scope.empty()) factors_at_[std::ranges::min(scope, {}, degree)].push_back(factor);
    }
    if (kept) ++mentions_[*kept];
  }

  double cost() const { return tree_.cost; }

  void eliminate(Variable variable) {
    std::vector<uint32_t> bucket;
    for (const uint32_t table : std::exchange(tables_with_[variable], {})) take(table, bucket);
    if (bucket.empty()) return;

    add_filters(bucket);
    offer(bucket.size() == 1 ? join(bucket[0], tree_.unit) : join_all(std::move(bucket)));
  }

  // What is left are the sums of independent parts. They are multiplied in pairs, since they may be long.
  JoinTree finish() && {
    std::deque<uint32_t> parts = {tree_.unit};
    for (uint32_t table = 0; table < tables_.size(); ++table) {
      if (!tables_[table].is_used) parts.push_back(table);
    }
    if (parts.size() == 1) parts.push_back(tree_.unit);
    for (; parts.size() > 1; parts.erase(parts.begin(), parts.begin() + 2))
      parts.push_back(join(parts[0], parts[1]));
    return std::move(tree_);
  }

 private:
  struct Table {
    Scope scope;  // ascending
    double rows = 0;
    bool is_used = false;
  };

  double combinations(const Scope& scope) const {
    double count = 1;
    for (const Variable variable : scope) count *= graph_.sizes[variable];
    return count;
  }

  void expect_to_fit(const Scope& scope) {
    int bits = 0;
    for (const Variable variable : scope) bits += bits_for(graph_.sizes[variable]);
    if (bits > kKeyBits) tree_.cost = HUGE_VAL;
  }

  void offer(uint32_t table) {
    for (const Variable variable : tables_[table].scope) tables_with_[variable].push_back(table);
  }

  void take(uint32_t table, std::vector<uint32_t>& bucket) {
    if (!std::exchange(tables_[table].is_used, true)) bucket.push_back(table);
  }

  // A factor whose variables are all in the bucket anyway can only drop rows, and the sooner the better.
  void add_filters(std::vector<uint32_t>& bucket) {
    Scope all;
    for (const uint32_t table : bucket)
      all.insert(all.end(), tables_[table].scope.begin(), tables_[table].scope.end());
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    if (combinations(all) < kSmallBucket) return;

    for (const Variable variable : all) {
      std::erase_if(factors_at_[variable], [&](uint32_t factor) {
        if (!tables_[factor].is_used && std::ranges::includes(all, tables_[factor].scope))
          take(factor, bucket);
        return tables_[factor].is_used;
      });
    }
  }

  // The rows of a join before anything is summed out.
  double matches(const Table& a, const Table& b) const {
    double shared = 1;
    for (const Variable variable : b.scope) {
      if (std::ranges::binary_search(a.scope, variable)) shared *= graph_.sizes[variable];
    }
    return std::max(1.0, a.rows * b.rows / shared);
  }

  // From the largest table, always adding the one that leaves the fewest rows.
  uint32_t join_all(std::vector<uint32_t> bucket) {
    const auto rows_of = [&](uint32_t table) { return tables_[table].rows; };
    std::ranges::stable_sort(bucket, {}, rows_of);
    uint32_t whole = take_last(bucket);
    if (bucket.size() > kMostTablesCompared) {
      for (const uint32_t table : bucket) whole = join(whole, table);
      return whole;
    }

    while (!bucket.empty()) {
      const auto best = std::ranges::min_element(
          bucket, {}, [&](uint32_t table) { return matches(tables_[whole], tables_[table]); });
      const uint32_t next = *best;
      bucket.erase(best);
      whole = join(whole, grouped(next, whole, bucket));
    }
    return whole;
  }

  // Joins to `group` those of the bucket that bring `whole` no further variable.
  uint32_t grouped(uint32_t group, uint32_t whole, std::vector<uint32_t>& bucket) {
    const Scope reach = union_of(tables_[whole].scope, tables_[group].scope);
    const double room = std::min(kLargestGroup, kShareForGroup * tables_[whole].rows);
    std::erase_if(bucket, [&](uint32_t table) {
      const bool fits = std::ranges::includes(reach, tables_[table].scope) &&
                        matches(tables_[group], tables_[table]) <= std::max(room, tables_[group].rows);
      if (fits) group = join(group, table);
      return fits;
    });
    return group;
  }

  uint32_t join(uint32_t left, uint32_t right) {
    const Table& a = tables_[left];
    const Table& b = tables_[right];
    for (const Table* each : {&a, &b}) {
      for (const Variable variable : each->scope) --mentions_[variable];
    }
    Scope scope = union_of(a.scope, b.scope);
    std::erase_if(scope, [&](Variable variable) { return mentions_[variable] == 0; });
    for (const Variable variable : scope) ++mentions_[variable];

    const double made =
        std::clamp(std::pow(combinations(scope), kLeastFill), matches(a, b), std::max(1.0, a.rows * b.rows));
    const double rows = std::min(made, combinations(scope));
    tree_.cost += kRowsPerJoin + a.rows + b.rows + made;
    tree_.most_rows = std::max(tree_.most_rows, rows);
    tree_.width = std::max(tree_.width, scope.size());
    expect_to_fit(scope);

    tables_[left].is_used = tables_[right].is_used = true;
    tree_.joins.push_back({left, right, scope});
    tables_.push_back({std::move(scope), rows});
    return tables_.size() - 1;
  }

  const FactorGraph& graph_;
  JoinTree tree_;
  std::vector<Table> tables_;

  // By variable.
  std::vector<uint32_t> mentions_;                  // in tables that have not been joined
  std::vector<std::vector<uint32_t>> tables_with_;  // some of them are used
  std::vector<std::vector<uint32_t>> factors_at_;   // each factor is at its rarest variable
};

}  // namespace

// By Strahler numbers, so that a tree of n joins holds at most log2(n) + 2 tables at once.
std::vector<uint32_t> JoinTree::sequence() const {
  std::vector<uint32_t> needs(root() + 1);
  for (size_t index = 0; index < joins.size(); ++index) {
    const auto [least, most] = std::minmax(needs[joins[index].left], needs[joins[index].right]);
    needs[table_of(index)] = std::max(most, least + 1);
  }

  // Backwards: a join, then its lighter branch, then its heavier.
  std::vector<uint32_t> found;
  for (std::vector<uint32_t> pending = {root()}; !pending.empty();) {
    const uint32_t table = take_last(pending);
    if (table <= unit) continue;
    const Join& join = joins[found.emplace_back(table - unit - 1)];
    const bool is_left_heavier = needs[join.left] >= needs[join.right];
    pending.push_back(is_left_heavier ? join.left : join.right);
    pending.push_back(is_left_heavier ? join.right : join.left);
  }
  std::ranges::reverse(found);
  return found;
}

JoinTree make_join_tree(const FactorGraph& graph, std::vector<Variable> order, std::optional<Variable> kept,
                        double most_cost, Budget& budget) {
  TreeBuilder builder(graph, kept);
  for (const Variable variable : order) {
    budget.poll();
    if (builder.cost() >= most_cost) return {.order = std::move(order)};
    if (variable != kept) builder.eliminate(variable);
  }
  JoinTree tree = std::move(builder).finish();
  tree.order = std::move(order);
  return tree;
}

}  // namespace statesum::elimination
