#include "lattice/graphs/circuit.h"

#include <algorithm>
#include <map>

#include "base/collections.h"
#include "lattice/graphs/aggregates.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;
using Role = Circuit::Role;

// An aggregate of no more parts is taken to be local, and is combined in the order of the code.
constexpr size_t kFewParts = 8;

class CircuitBuilder {
 public:
  CircuitBuilder(Runs& runs, const Summand& summand, const Guide* guide)
      : runs_(runs),
        summand_(summand),
        terms_(runs.trace.terms),
        gates_(runs.gates),
        store_(terms_.store()),
        guide_(guide) {}

  Circuit build() && {
    const Asked& asked = summand_.asked;
    Values unknowns = runs_.counts_draws() ? mapped(runs_.trace.unknowns, &Trace::Unknown::term) : Values();
    std::erase_if(unknowns, [&](Value unknown) { return stand_in(unknown).is_bound(); });
    for (const Values* roots :
         {&summand_.conditions, &summand_.weights, &asked.amounts, &asked.watched, &std::as_const(unknowns)})
      std::ranges::for_each(*roots, [&](Value root) { count_uses(root); });
    count_uses(asked.kept);

    for (const Value condition : summand_.conditions) add_reader(Role::condition, condition);
    for (const Value weight : summand_.weights) add_reader(Role::weight, weight);
    for (const Value amount : asked.amounts) add_reader(Role::amount, amount);
    for (const Value term : asked.watched) circuit_.watches.push_back(add_reader(Role::watch, term));
    if (is_term(asked.kept)) circuit_.kept = use(node_of(asked.kept));
    for (const Value unknown : unknowns) node_of(unknown);
    while (!unweighed_.empty()) add_reader(Role::weight, take_last(unweighed_));

    circuit_.watches.insert(circuit_.watches.end(), watched_parts_.begin(), watched_parts_.end());
    return std::move(circuit_);
  }

 private:
  struct Seen {
    uint32_t uses = 0;
    std::optional<uint32_t> node;
    Value weight;  // of an unknown
  };

  struct Pending {
    Value term;
    bool is_open = false;
    std::optional<Aggregate> aggregate;
  };

  Value stand_in(Value term) const {
    if (summand_.stand_ins.empty()) return {};
    const auto found = summand_.stand_ins.find(index_of(term));
    return found == summand_.stand_ins.end() ? Value() : found->second;
  }

  void count_uses(Value root) {
    for (Values pending = {root}; !pending.empty();) {
      store_.budget().poll();
      const Value next = take_last(pending);
      if (!is_term(next) || seen_[index_of(next)].uses++ > 0) continue;
      if (stand_in(next).is_bound()) {
        pending.push_back(stand_in(next));
        continue;
      }
      pending.insert(pending.end(), terms_[next].operands.begin(), terms_[next].operands.end());
      if (terms_.is(next, Kind::unknown))
        pending.push_back(seen_[index_of(next)].weight = runs_.weight_of(next));
    }
  }

  uint32_t use(uint32_t node) {
    ++circuit_.nodes[node].uses;
    return node;
  }

  uint32_t add(Circuit::Node node) {
    const std::optional<uint32_t> time = is_term(node.term) ? join_of(node.term) : std::nullopt;
    for (const uint32_t input : node.inputs) {
      if (!time) node.time = std::max(node.time, circuit_.nodes[input].time);
      use(input);
    }
    node.time = std::max(node.time, time.value_or(0));
    circuit_.nodes.push_back(std::move(node));
    return circuit_.nodes.size() - 1;
  }

  std::optional<uint32_t> join_of(Value term) const {
    if (guide_ == nullptr) return std::nullopt;
    const auto found = guide_->joins.find(index_of(term));
    return found == guide_->joins.end() ? std::nullopt : std::optional(found->second);
  }

  // A node that gives `function` of a term or a constant, as a value of that domain.
  Circuit::Node reading(Role role, Value term, Value input, Value domain,
                        const std::function<Value(Value)>& function) {
    const Values options = is_term(input) ? gates_.values(input) : Values{input};
    const auto entry_of = [&](Value option) { return find_in(store_, domain, function(option)).value_or(0); };
    Circuit::Node node = {
        role, term, domain, {}, gates_.tables().intern({domain, mapped(options, entry_of)})};
    if (is_term(input)) node.inputs.push_back(node_of(input));
    return node;
  }

  uint32_t add_reader(Role role, Value term) {
    const Value domain = is_term(term) ? gates_.domain(term) : make_domain(store_, {term});
    if (!is_term(term)) return add(reading(role, term, term, domain, std::identity()));
    if (!identities_.contains(domain.bits()))
      identities_[domain.bits()] =
          gates_.tables().intern({domain, all_indexes<uint32_t>(gates_.values(term).size())});
    return add({role, term, domain, {node_of(term)}, identities_[domain.bits()]});
  }

  // Without recursion, since a chain of terms may be as long as the model's loop.
  uint32_t node_of(Value root) {
    const auto is_single = [&](Value term) {
      return seen_[index_of(term)].uses == 1 && !stand_in(term).is_bound();
    };
    for (std::vector<Pending> pending = {{root}}; !pending.empty();) {
      store_.budget().poll();
      Pending& top = pending.back();
      if (!is_term(top.term) || seen_[index_of(top.term)].node) {
        pending.pop_back();
      } else if (std::exchange(top.is_open, true)) {
        const Pending done = take_last(pending);
        const uint32_t node =
            done.aggregate ? add_aggregate(done.term, *done.aggregate) : add_plain(done.term);
        seen_[index_of(done.term)].node = node;
      } else if (stand_in(top.term).is_bound()) {
        pending.push_back({stand_in(top.term)});
      } else {
        top.aggregate = Aggregate::of(terms_, top.term, is_single);
        const Values inputs = top.aggregate ? top.aggregate->parts() : gates_.inputs(top.term);
        for (const Value input : inputs | std::views::reverse) pending.push_back({input});
      }
    }
    return *seen_[index_of(root)].node;
  }

  uint32_t add_plain(Value term) {
    if (stand_in(term).is_bound())
      return add(reading(Role::gate, term, stand_in(term), gates_.domain(term), std::identity()));
    if (terms_.is(term, Kind::unknown)) {
      unweighed_.push_back(seen_[index_of(term)].weight);
      return add({Role::free, term, gates_.domain(term)});
    }
    const auto inputs =
        mapped(gates_.inputs(term), [&](Value input) { return *seen_[index_of(input)].node; });
    return add({Role::gate, term, gates_.domain(term), inputs, gates_.table(term).value()});
  }

  uint32_t add_aggregate(Value term, const Aggregate& aggregate) {
    const Values& parts = aggregate.parts();
    const bool is_long = parts.size() > kFewParts;
    if (is_long && guide_ == nullptr) {
      circuit_.is_complete = false;
      for (const Value part : parts) {
        if (is_term(part)) watched_parts_.push_back(add_reader(Role::watch, part));
      }
      return add({Role::free, term, gates_.domain(term)});
    }

    // What has been combined so far, by the join that it has come to.
    std::multimap<uint32_t, Value> totals;
    for (size_t part = 0; part < parts.size(); ++part) {
      const bool has_join = is_long && is_term(parts[part]);
      totals.emplace(has_join ? circuit_.nodes[node_of(parts[part])].time : 0, aggregate.leaf(part));
    }
    while (totals.size() > 1) climb(totals, aggregate, is_long);

    const auto [time, all] = *totals.begin();
    Circuit::Node node = reading(Role::gate, term, all, gates_.domain(term),
                                 [&](Value each) { return aggregate.finish(each); });
    node.time = time;
    return add(std::move(node));
  }

  // The earliest total takes in another at its join, or else moves up.
  void climb(std::multimap<uint32_t, Value>& totals, const Aggregate& aggregate, bool is_guided) {
    store_.budget().poll();
    auto first = totals.extract(totals.begin());
    auto& [join, second] = *totals.begin();
    if (first.key() < join) {
      first.key() = guide_->parents[first.key()];
      totals.insert(std::move(first));
      return;
    }

    for (const Value total : {first.mapped(), second}) {
      if (!is_guided || !is_term(total)) continue;
      const uint32_t node = node_of(total);
      circuit_.nodes[node].time = std::max(circuit_.nodes[node].time, join);
    }
    second = aggregate.combined(first.mapped(), second);
  }

  Runs& runs_;
  const Summand& summand_;
  Terms& terms_;
  Gates& gates_;
  Store& store_;
  const Guide* guide_;

  Circuit circuit_;
  std::unordered_map<uint32_t, Seen> seen_;           // by term
  std::unordered_map<uint64_t, TableId> identities_;  // by domain
  Values unweighed_;
  std::vector<uint32_t> watched_parts_;
};

}  // namespace

Circuit make_circuit(Runs& runs, const Summand& summand, const Guide* guide) {
  return CircuitBuilder(runs, summand, guide).build();
}

}  // namespace statesum::lattice
