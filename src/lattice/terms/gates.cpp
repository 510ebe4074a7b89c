// Domains, and the tables of noted terms.
#include "lattice/terms/gates.h"

#include <algorithm>

#include "base/collections.h"
#include "lattice/terms/declined.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

// A sum of no more additions than this gets a table for each.
constexpr int kShortSum = 3;

constexpr double kMostValues = 2e6;
constexpr int kDeepestGiven = 300;
constexpr int kDepthOfSum = 100;  // so that only the last few additions are looked into

uint8_t sorts_of(const Values& values) {
  uint8_t sorts = 0;
  for (const Value value : values) sorts |= sort_of(value);
  return sorts;
}

}  // namespace

Gates::Gates(Terms& terms)
    : terms_(terms),
      store_(terms.store()),
      tables_(store_),
      booleans_(make_domain(store_, {kTrue})),
      gate_ids_(store_.budget()),
      recipes_(store_.budget()),
      noted_ids_(store_.budget()) {
  terms.gates = this;
}

Gates::Node& Gates::edit(Value term) {
  if (index_of(term) >= nodes_.size()) nodes_.resize(terms_.size());
  return nodes_[index_of(term)];
}

Value Gates::unknown(Value domain) {
  const Value term = terms_.leaf(Kind::unknown, {}, sorts_of(store_.items(domain)));
  edit(term).domain = domain;
  return term;
}

// A test of tests that only one combination passes, or fails, can then be taken apart like any other.
std::optional<Value> Gates::as_conjunction(const Table& table, const Values& operands) {
  if (table.domain != booleans_ ||
      !std::ranges::all_of(operands, [&](Value operand) { return domain(operand) == booleans_; }))
    return std::nullopt;

  const Values truths = store_.items(booleans_);
  for (const uint32_t rare : {0U, 1U}) {
    if (std::ranges::count(table.entries, rare) != 1) continue;
    const size_t entry = std::ranges::find(table.entries, rare) - table.entries.begin();
    Value all = kTrue;
    for (size_t place = 0; place < operands.size(); ++place) {
      const bool holds = truths[(entry >> (operands.size() - 1 - place)) & 1] == kTrue;
      all = terms_.both(all, holds ? operands[place] : terms_.negation(operands[place]));
    }
    return truths[rare] == kTrue ? all : terms_.negation(all);
  }
  return std::nullopt;
}

Value Gates::gate(const Reduced& shape, const Values& inputs) {
  const Table& table = tables_[shape.table];
  const Values operands = mapped(shape.inputs, [&](uint32_t place) { return inputs[place]; });
  if (operands.empty()) return store_.items(table.domain)[table.entries[0]];
  if (operands.size() == 1 && domain(operands[0]) == table.domain) {
    if (std::ranges::equal(table.entries, std::views::iota(size_t{0}, table.entries.size())))
      return operands[0];
    if (table.domain == booleans_) return terms_.negation(operands[0]);
  }

  if (const std::optional<Value> conjunction = as_conjunction(table, operands)) return *conjunction;

  std::vector<uint32_t> key = mapped(operands, index_of);
  key.push_back(shape.table);
  const uint32_t id = gate_ids_.intern(bytes_of(key));
  if (id < gates_.size()) return gates_[id];

  const Value term = terms_.leaf(Kind::gate, operands, sorts_of(store_.items(table.domain)));
  edit(term) = {table.domain, shape.table};
  terms_.define(term, [this, term](ValueSpan values) { return evaluate(term, values); });
  return gates_.emplace_back(term);
}

Values Gates::inputs(Value term) const {
  return terms_.is(term, Kind::gate) ? terms_[term].operands : cut_at(terms_[term].operands).inputs;
}

// Without recursion, since a chain of noted terms may be as long as the model's loop.
Value Gates::domain(Value term) {
  if (has_domain(term)) return nodes_[index_of(term)].domain;
  if (terms_.is_boolean(term)) return booleans_;
  const auto lacks_domain = [&](Value each) {
    return is_term(each) && !terms_.is_boolean(each) && !has_domain(each);
  };

  for (Values pending = {term}; !pending.empty();) {
    store_.budget().poll();
    const Value next = pending.back();
    const size_t size = pending.size();
    const bool is_long = is_long_sum(next);
    if (is_long) {
      const LinearForm form = linear_form(terms_, next, lacks_domain);
      for (const LinearForm::Part& part : form.parts) {
        if (lacks_domain(part.term)) pending.push_back(part.term);
      }
      if (pending.size() > size) continue;
      if (const std::optional<Extent> range = extent(form)) edit(next).domain = domain_of(*range);
    }
    if (!has_domain(next))
      std::ranges::copy_if(terms_[next].operands, std::back_inserter(pending), lacks_domain);
    if (pending.size() > size) continue;
    if (!has_domain(next)) define(next);
    pending.pop_back();
  }
  return node(term).domain;
}

std::optional<TableId> Gates::table(Value term) {
  if (has_domain(term)) return node(term).table;
  if (terms_.is_boolean(term)) {
    define(term);
  } else {
    domain(term);
  }
  return node(term).table;
}

void Gates::define(Value term) {
  const Term& noted = terms_[term];
  if (noted.kind == Kind::connection) {
    const Value counts = up_to(static_cast<int64_t>(std::min<uint64_t>(noted.network->most(), noted.cap)));
    edit(term).domain = counts;
    return;
  }

  const Cut cut = cut_at(noted.operands);
  std::vector<uint64_t> key = {static_cast<uint64_t>(noted.kind), std::bit_cast<uintptr_t>(noted.function)};
  for (const Value operand : noted.operands) {
    key.push_back(is_term(operand) ? domain(operand).bits() : operand.bits());
    key.push_back(is_term(operand) ? slot_of(cut, operand) + 1 : 0);
  }

  std::optional<uint32_t> id = noted_ids_.find(bytes_of(key));
  if (!id) {
    const auto function = [&](ValueSpan operands) { return terms_.evaluate(noted, operands); };
    noted_tables_.push_back(tables_.intern(tables_.of_results(results_over(cut, function, noted.operands))));
    id = noted_ids_.intern(bytes_of(key));
  }
  edit(term) = {tables_[noted_tables_[*id]].domain, noted_tables_[*id]};
}

bool Gates::is_long_sum(Value value) const {
  int additions = 0;
  for (Values pending = {value}; !pending.empty() && additions <= kShortSum;) {
    const Value next = take_last(pending);
    if (!is_linear(terms_, next) || node(next).table || (next != value && has_domain(next))) continue;
    const Values& operands = terms_[next].operands;
    additions += is_term(operands[1]) ? 1 : 0;
    pending.insert(pending.end(), operands.begin(), operands.end());
  }
  return additions > kShortSum;
}

std::optional<Extent> Gates::extent(Value term, const Rational& coefficient) {
  const Values& all = values(term);
  const auto [entry, is_new] = extents_.try_emplace(domain(term).bits());
  if (is_new && std::ranges::all_of(all, &Value::is_rational)) {
    const Rational first = store_.to_rational(all[0]);
    Extent& own = entry->second.emplace(Extent{first, first, 0});
    for (const Value value : all) {
      const Rational number = store_.to_rational(value);
      own = {std::min(own.low, number), std::max(own.high, number), common_unit(own.step, number - first)};
    }
  }
  if (!entry->second) return std::nullopt;

  const auto& [low, high, step] = *entry->second;
  if (coefficient > 0) return Extent{coefficient * low, coefficient * high, coefficient * step};
  return Extent{coefficient * high, coefficient * low, -coefficient * step};
}

std::optional<Extent> Gates::extent(const LinearForm& form) {
  if (!form.constant.is_rational()) return std::nullopt;
  Extent sum = {store_.to_rational(form.constant), store_.to_rational(form.constant), 0};
  for (const auto& [term, coefficient] : form.parts) {
    store_.budget().poll();
    const std::optional<Extent> part = extent(term, coefficient);
    if (!part) return std::nullopt;
    sum = {sum.low + part->low, sum.high + part->high, common_unit(sum.step, part->step)};
  }
  return sum;
}

// Unbound if they are too many, as for the digits of a number. The sum's tables may then still be small.
Value Gates::domain_of(const Extent& extent) {
  if (extent.step != 0 && (extent.high - extent.low) / extent.step > kMostValues) return {};
  Values all = {store_.rational(extent.low)};
  const Value step = store_.rational(extent.step);
  for (const Value high = store_.rational(extent.high); all.back() != high;)
    all.push_back(sum_of(store_, all.back(), step));
  return make_domain(store_, std::move(all));
}

std::optional<Extent> Gates::extent_of_long_sum(Value term) {
  if (!is_long_sum(term)) return std::nullopt;
  return extent(linear_form(terms_, term, [&](Value each) { return !has_domain(each); }));
}

Value Gates::clamped(Value value, Value bound) {
  std::optional<Extent> range = extent_of_long_sum(value);
  if (!range) return value;
  if (range->step == 0) return store_.rational(range->low);

  // The nearest values on both sides of the bound.
  const Rational steps = (store_.to_rational(bound) - range->low) / range->step;
  const auto within = [&](const Integer& count) {
    return std::clamp<Rational>(range->low + count * range->step, range->low, range->high);
  };
  *range = {within(ceil_of(steps) - 1), within(floor_of(steps) + 1), range->step};
  if (range->low == range->high) return store_.rational(range->low);

  const Value term =
      terms_.leaf(Kind::clamp, {value, store_.rational(range->low), store_.rational(range->high)}, kNumber);
  const Value few = domain_of(*range);
  edit(term).domain = few;
  return term;
}

Value Gates::confined(Value sum, Value domain) {
  if (!is_term(sum)) return sum;
  const auto [low, high] = std::ranges::minmax(
      store_.items(domain), [&](Value a, Value b) { return compare_numbers(store_, a, b) < 0; });
  const Value term = terms_.leaf(Kind::clamp, {sum, low, high}, kNumber);
  edit(term).domain = domain;
  return term;
}

Value Gates::up_to(int64_t most) {
  return make_domain(store_, mapped(std::views::iota(int64_t{0}, most + 1), &Value::small));
}

Value Gates::reduced(Value value, Value modulus) {
  if (!modulus.is_small() || modulus.as_small() <= 1) return value;
  const std::optional<Extent> range = extent_of_long_sum(value);
  if (!range || !is_whole(range->low) || !is_whole(range->step) ||
      range->high - range->low < modulus.as_small())
    return value;

  const Value remainders = domain_of({0, store_.to_rational(modulus) - 1, 1});
  if (!remainders.is_bound()) return value;
  const Value term = terms_.leaf(Kind::remainder, {value, modulus}, kNumber);
  edit(term).domain = remainders;
  return term;
}

Value Gates::given(Value value, Value known, Value option, int depth) {
  if (value == known) return option;
  if (!is_term(value) || index_of(value) < index_of(known) || depth > kDeepestGiven) return value;

  const Values operands = terms_[value].operands;
  const auto operand = [&](size_t index, int steps) {
    return given(operands[index], known, option, depth + steps);
  };
  switch (terms_[value].kind) {
    case Kind::gate:
      return operands == Values{known} ? evaluate(value, {&option, 1}) : value;
    case Kind::negation: {
      const Value inner = operand(0, 1);
      return is_term(inner) ? value : terms_.negation(inner);
    }
    case Kind::both: {
      const Value second = operand(1, kDepthOfSum);
      const Value first = second == kFalse ? kFalse : operand(0, 1);
      return first == kFalse || (first == kTrue && second == kTrue) ? first : value;
    }
    case Kind::choice: {
      const Value condition = given(operands[0], known, option, std::max(depth, kDepthOfSum) + 1);
      return is_term(condition) ? value : operand(condition == kTrue ? 1 : 2, 1);
    }
    case Kind::sum: {
      const Values parts = {operand(0, kDepthOfSum), operand(1, kDepthOfSum)};
      return parts == operands ? value : terms_.sum(parts[0], parts[1]);
    }
    default:
      return value;
  }
}

Value Gates::evaluate(Value term, ValueSpan operands) {
  if (!terms_.is(term, Kind::gate)) return terms_.evaluate(terms_[term], operands);

  size_t entry = 0;
  for (size_t place = 0; place < operands.size(); ++place) {
    const Value own = domain(terms_[term].operands[place]);
    const std::optional<uint32_t> index = find_in(store_, own, operands[place]);
    if (!index) throw Declined{"real numbers have been rounded in two ways"};
    entry = entry * tables_.size_of(own) + *index;
  }
  const Table& table = tables_[*node(term).table];
  return store_.items(table.domain)[table.entries[entry]];
}

}  // namespace statesum::lattice
