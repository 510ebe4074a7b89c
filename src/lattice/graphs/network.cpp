#include "lattice/graphs/network.h"

#include <algorithm>

#include "base/collections.h"
#include "elimination/ordering.h"
#include "lattice/graphs/fusing.h"
#include "numbers/powers.h"

namespace statesum::lattice {
namespace {

using elimination::Variable;
using Role = Circuit::Role;

bool drops_run(Role role, Value result) {
  return (role == Role::condition || role == Role::weight) && (result == kFalse || result == kZero);
}

// By the latest draw that each depends on, so that a gate comes as soon as it can be known.
std::vector<uint32_t> variables_in_order(const Circuit& circuit) {
  std::vector<uint32_t> latest;
  for (const Circuit::Node& node : circuit.nodes) {
    uint32_t own = node.role == Role::free ? index_of(node.term) : 0;
    for (const uint32_t input : node.inputs) own = std::max(own, latest[input]);
    latest.push_back(own);
  }
  std::vector<uint32_t> nodes = indexes_where<uint32_t>(latest.size(), [&](uint32_t node) {
    return circuit.nodes[node].is_variable() && circuit.nodes[node].is_needed();
  });
  std::ranges::stable_sort(nodes, {}, [&](uint32_t node) { return latest[node]; });
  return nodes;
}

std::optional<Pools::Chances> exact_chances(Runs& draws, Relations& relations, Value term) {
  constexpr double kMostCost = 1e7;
  const Network network(draws, relations, {.kept = term});
  if (network.tree().cost > kMostCost || network.has_reals()) return std::nullopt;
  return mapped(network.distribution(Arithmetic::exact()),
                [](const Network::Share& share) { return std::pair(share.value, share.weight.exact()); });
}

}  // namespace

Relations::Relations(Trace& trace)
    : pools(trace, [this](Runs& draws, Value term) { return exact_chances(draws, *this, term); }),
      store_(trace.terms.store()),
      tables_(trace.gates->tables()),
      ids_(store_.budget()) {}

elimination::Effects Relations::effects_of(Role role, Value domain, Entry& entry) const {
  const Values& values = store_.items(domain);
  elimination::Effects effects(role == Role::gate ? 1 : values.size());
  if (role != Role::weight && role != Role::amount) return effects;

  Rational unit = 0;
  for (const Value value : values) {
    if (value.is_rational()) unit = common_unit(unit, store_.to_rational(value));
    entry.has_reals |= !value.is_rational();
  }
  if (role == Role::weight && unit != 0) entry.unit = unit;
  for (size_t index = 0; index < values.size(); ++index)
    (role == Role::weight ? effects[index].weight : effects[index].amount) =
        store_.to_quantity(values[index]) / entry.unit;
  return effects;
}

const Relations::Entry& Relations::of(Role role, TableId table, const std::vector<uint32_t>& sizes) {
  std::vector<uint32_t> key = sizes;
  key.insert(key.end(), {static_cast<uint32_t>(role), table});
  if (const std::optional<uint32_t> known = ids_.find(bytes_of(key))) return entries_[*known];

  Entry entry;
  const auto& [domain, results] = tables_[table];
  elimination::Relation relation = {
      .effects = std::make_shared<elimination::Effects>(effects_of(role, domain, entry))};
  const Values& values = store_.items(domain);
  std::vector<uint32_t> row(sizes.size());
  for (const uint32_t result : results) {
    if (!drops_run(role, values[result])) {
      relation.values.insert(relation.values.end(), row.begin(), row.end());
      if (role == Role::gate) relation.values.push_back(result);
      relation.labels.push_back(role == Role::gate ? 0 : result);
    }
    for (size_t column = row.size(); column-- > 0;) {
      if (++row[column] < sizes[column]) break;
      row[column] = 0;
    }
  }

  entry.relation = std::make_shared<elimination::Relation>(std::move(relation));
  ids_.intern(bytes_of(key));
  return entries_.emplace_back(std::move(entry));
}

Network::Network(Runs& runs, Relations& relations, const Asked& asked, bool takes_other_order)
    : store_(runs.trace.terms.store()),
      terms_(runs.trace.terms),
      kept_(asked.kept),
      watched_(asked.watched.size()) {
  constexpr double kCheapSum = 3e7;
  const std::optional<Summand> pooled = relations.pools.pooled(runs, asked);
  if (pooled) plan(*pooled, runs, relations, takes_other_order);
  const double cost = tree_.cost;

  // Sorted draws are all tied to each other.
  const bool is_sorted = pooled && !runs.trace.sortings.empty();
  const std::optional<Summand> plain =
      cost > kCheapSum && !is_sorted ? relations.pools.plain(runs, asked) : std::nullopt;
  if (plain) plan(*plain, runs, relations, takes_other_order);
  if (tree_.cost > cost) plan(*pooled, runs, relations, takes_other_order);
}

void Network::plan(const Summand& summand, Runs& runs, Relations& relations, bool takes_other_order) {
  notes_ = summand.notes;
  is_chance_ = runs.measure == Measure::chance && runs.weights().empty();
  elimination::Wishes wishes;
  take(make_circuit(runs, summand, nullptr), runs, relations);
  if (!circuit_.is_complete) {
    tree_ = elimination::plan_joins(graph_, {.prefers_sweep = true}, store_.budget());
    if (std::isinf(tree_.cost)) return;
    const Guide first = guide();
    take(make_circuit(runs, summand, &first), runs, relations);

    // Of a join's variables, the totals go first.
    wishes.hint = all_indexes<Variable>(nodes_.size());
    std::ranges::stable_sort(wishes.hint, {}, [&](Variable variable) {
      const Circuit::Node& node = circuit_.nodes[nodes_[variable]];
      return std::pair(node.time, first.joins.contains(index_of(node.term)));
    });
  }

  if (circuit_.kept) wishes.kept = variables_[*circuit_.kept];
  wishes.prefers_sweep = takes_other_order;
  tree_ = elimination::plan_joins(graph_, wishes, store_.budget());
}

void Network::take(Circuit circuit, Runs& runs, Relations& relations) {
  Tables& tables = runs.gates.tables();
  fuse_gates(circuit, tables, store_.budget());
  circuit_ = std::move(circuit);
  graph_ = {};
  scale_.clear();

  nodes_ = variables_in_order(circuit_);
  variables_.assign(circuit_.nodes.size(), 0);
  factors_.assign(circuit_.nodes.size(), 0);
  for (const uint32_t node : nodes_) {
    variables_[node] = graph_.sizes.size();
    graph_.sizes.push_back(tables.size_of(circuit_.nodes[node].domain));
  }

  // A gate that nothing uses still counts among the uses of its inputs, though it gives no factor.
  std::vector<bool> is_read(circuit_.nodes.size());
  for (const Circuit::Node& node : circuit_.nodes) {
    for (const uint32_t input : node.inputs) is_read[input] = is_read[input] || node.is_needed();
  }

  // A free variable is summed over even if nothing reads it. The kept one gets its values as labels.
  for (uint32_t index = 0; index < circuit_.nodes.size(); ++index) {
    store_.budget().poll();
    const Circuit::Node& node = circuit_.nodes[index];
    if (node.role != Role::free && node.is_needed()) add_factor(node, index, !runs.measure, relations);
    if (index != circuit_.kept && (node.role != Role::free || is_read[index])) continue;
    const TableId identity = tables.intern({node.domain, all_indexes<uint32_t>(tables.size_of(node.domain))});
    add_factor({Role::watch, node.term, node.domain, {index}, identity}, index, false, relations);
  }
}

void Network::add_factor(const Circuit::Node& node, uint32_t index, bool only_exists, Relations& relations) {
  elimination::Scope scope = mapped(node.inputs, [&](uint32_t input) { return variables_[input]; });
  const Role role = only_exists && node.role == Role::weight ? Role::condition : node.role;
  const Relations::Entry& entry = relations.of(
      role, node.table, mapped(scope, [&](Variable variable) { return graph_.sizes[variable]; }));
  if (entry.unit != 1) ++scale_[&entry];
  has_reals_ |= entry.has_reals;

  // That is all there is to the weight of a fair draw.
  if (role == Role::weight && scope.empty() && !entry.has_reals && entry.relation->rows() == 1 &&
      (*entry.relation->effects)[entry.relation->labels[0]].weight.is_one())
    return;
  if (role == Role::gate) scope.push_back(variables_[index]);
  factors_[index] = graph_.factors.size();
  graph_.factors.push_back({std::move(scope), entry.relation, role == Role::gate});
}

// Where a part of the graph is done, the next such join stands for the one above. Totals then pass from part
// to part, which costs less than adding two large ones.
Guide Network::guide() const {
  const auto last = static_cast<uint32_t>(tree_.joins.size() - 1);
  std::vector<uint32_t> above(tree_.root() + 1, last);
  Guide found;
  for (uint32_t join = 0; join <= last; ++join) {
    for (const uint32_t table : {tree_.joins[join].left, tree_.joins[join].right}) {
      above[table] = join;
      if (table == tree_.unit) continue;
      const auto& scope =
          table < tree_.unit ? graph_.factors[table].scope : tree_.joins[table - tree_.unit - 1].scope;
      for (const Variable variable : scope)
        found.joins[index_of(circuit_.nodes[nodes_[variable]].term)] = join;
    }
  }

  found.parents.resize(last + 1);
  for (uint32_t join = last + 1, next_done = last; join-- > 0;) {
    const bool is_done = tree_.joins[join].scope.empty();
    found.parents[join] = is_done ? next_done : above[tree_.table_of(join)];
    if (is_done) next_done = join;
  }
  for (const uint32_t watch : std::span(circuit_.watches).subspan(watched_))
    found.joins[index_of(circuit_.nodes[watch].term)] = above[factors_[watch]];
  return found;
}

Values Network::order() const {
  Values unknowns =
      mapped(tree_.order, [&](Variable variable) { return circuit_.nodes[nodes_[variable]].term; });
  std::erase_if(unknowns, [&](Value term) { return !terms_.is(term, Term::Kind::unknown); });
  return unknowns;
}

// In pairs, since many different fractions make a long product.
Quantity Network::scale(const Arithmetic& arithmetic) const {
  std::map<Rational, uint64_t> exponents;
  for (const auto& [entry, count] : scale_) exponents[entry->unit] += count;

  std::deque<Quantity> powers = {1};
  for (const auto& [base, exponent] : exponents)
    powers.push_back(raised_to(base, gmp_word(exponent), arithmetic));
  for (; powers.size() > 1; powers.erase(powers.begin(), powers.begin() + 2))
    powers.push_back(powers[0] * powers[1]);
  return powers[0];
}

// A chance is at most 1, so its whole weights add up to at most the inverse of their scale.
elimination::Problem Network::problem(const Arithmetic& arithmetic) const {
  const auto log2_of = [](const Integer& number) {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, number.get_mpz_t());
    return std::log2(mantissa) + static_cast<double>(exponent);
  };
  double bits = 0;
  for (const auto& [entry, count] : scale_)
    bits += static_cast<double>(count) * (log2_of(entry->unit.get_den()) - log2_of(entry->unit.get_num()));
  return {graph_, tree_, arithmetic, store_.budget(), is_chance_ ? bits : HUGE_VAL};
}

std::optional<elimination::Sums> Network::sum(const Arithmetic& arithmetic, elimination::Tally tally) const {
  const std::map<uint32_t, elimination::Sums> found = elimination::sum_runs(problem(arithmetic), tally);
  if (found.empty()) return std::nullopt;
  const Quantity factor = scale(arithmetic);
  const auto& [weight, first, second, largest] = found.begin()->second;
  return elimination::Sums{factor * weight, factor * first, factor * second, largest};
}

// Pruning numbers the values anew, but keeps the labels.
std::vector<Network::Share> Network::distribution(const Arithmetic& arithmetic) const {
  const std::map<uint32_t, elimination::Sums> found =
      elimination::sum_runs(problem(arithmetic), elimination::Tally::ignored);
  const Quantity factor = found.empty() ? 1 : scale(arithmetic);
  return mapped(found, [&](const auto& each) {
    if (!circuit_.kept) return Share{kept_, factor * each.second.weight};
    const uint32_t label = graph_.factors[factors_[*circuit_.kept]].relation->labels[each.first];
    return Share{store_.items(circuit_.nodes[*circuit_.kept].domain)[label], factor * each.second.weight};
  });
}

std::vector<std::vector<Network::Share>> Network::marginals(const Arithmetic& arithmetic) const {
  const auto factors = mapped(circuit_.watches, [&](uint32_t watch) { return factors_[watch]; });
  const auto weights = elimination::weigh_labels(problem(arithmetic), factors);
  return mapped(std::views::iota(size_t{0}, weights.size()), [&](size_t index) {
    const Values& values = store_.items(circuit_.nodes[circuit_.watches[index]].domain);
    return mapped(weights[index], [&](const auto& each) { return Share{values[each.first], each.second}; });
  });
}

std::vector<Values> Network::sample(std::span<Dice> dice, const Arithmetic& arithmetic) const {
  return mapped(elimination::sample_labels(problem(arithmetic), dice),
                [&](const std::vector<uint32_t>& labels) {
                  return mapped(circuit_.watches, [&](uint32_t watch) {
                    return store_.items(circuit_.nodes[watch].domain)[labels[factors_[watch]]];
                  });
                });
}

}  // namespace statesum::lattice
