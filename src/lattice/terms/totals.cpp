#include "lattice/terms/totals.h"

#include <algorithm>
#include <map>

#include "lattice/terms/gates.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

// Leaves room to multiply the tallies of several totals together.
constexpr uint64_t kMostTallyBits = 56;

// A count in the frontier's state multiplies the states, so a larger one is better left to the tally.
constexpr int kMostCheapCap = 4;
constexpr int kMostCap = 100'000;

// A term's coefficient on the lattice that was traced, and on the true one with its repeated rows.
struct Coefficient {
  Rational traced;
  Rational whole;
};

// Pushes coefficients from the latest term down to the diagrams, so that a shared term is visited once.
class Expansion {
 public:
  explicit Expansion(Terms& terms) : terms_(terms), store_(terms.store()) {}

  bool expand(Value number) {
    if (!add(number, {1, 1})) return false;
    while (!pending_.empty()) {
      store_.budget().poll();
      const auto latest = pending_.extract(std::prev(pending_.end()));
      if (!take_apart(make_symbol(Symbol::term, latest.key()), latest.mapped())) return false;
    }
    return true;
  }

  const Rational& constant() const { return constant_; }
  const std::map<Diagram, Rational>& diagrams() const { return diagrams_; }
  const std::vector<Total::Count>& counts() const { return counts_; }

 private:
  bool add(Value value, const Coefficient& coefficient) {
    if (is_term(value)) {
      Coefficient& sum = pending_[index_of(value)];
      sum = {sum.traced + coefficient.traced, sum.whole + coefficient.whole};
    } else if (value.is_rational()) {
      constant_ += store_.to_rational(value) * coefficient.whole;
    }
    return is_term(value) || value.is_rational();
  }

  bool take_apart(Value value, const Coefficient& coefficient) {
    const Values& operands = terms_[value].operands;
    if (terms_.is(value, Kind::sum)) return add(operands[0], coefficient) && add(operands[1], coefficient);
    if (terms_.is(value, Kind::repeated)) {
      return add(operands[0],
                 {coefficient.traced, coefficient.whole * Integer(gmp_word(terms_.stretch().copies))});
    }
    if (terms_.is(value, Kind::product) && operands[1].is_rational()) {
      const Rational factor = store_.to_rational(operands[1]);
      return add(operands[0], {coefficient.traced * factor, coefficient.whole * factor});
    }

    if (terms_.is(value, Kind::connection)) {
      if (coefficient.traced > 0) counts_.push_back({&terms_[value], coefficient.traced});
      return coefficient.traced >= 0;
    }

    const std::optional<Diagram> diagram = terms_.work_out(value, Terms::kPatientLimit);
    if (!diagram) return false;
    if (terms_.diagrams().is_constant(*diagram)) return add(terms_.diagrams().value(*diagram), coefficient);
    diagrams_[*diagram] += coefficient.traced;
    return true;
  }

  Terms& terms_;
  Store& store_;
  std::map<uint32_t, Coefficient> pending_;
  std::map<Diagram, Rational> diagrams_;
  std::vector<Total::Count> counts_;
  Rational constant_;
};

// The total, from a tally whose parts are added up by that fold.
std::optional<Value> fold_tally(Terms& terms, const Total& total, const Fold& fold) {
  Store& store = terms.store();
  Diagrams& diagrams = terms.diagrams();

  std::vector<Diagram> parts;
  for (const Total::Part& part : total.parts) {
    const auto tally = [&](ValueSpan values) { return Value::small(total.tally_of(store, part, values[0])); };
    parts.push_back(*diagrams.combine({&part.diagram, 1}, tally, SIZE_MAX));
  }

  const std::optional<Diagram> tally = diagrams.fold(std::move(parts), fold, Terms::kPatientLimit);
  if (!tally) return std::nullopt;
  const auto value = [&](ValueSpan values) { return store.rational(total.value_at(values[0].as_small())); };
  return terms.of(*diagrams.combine({&*tally, 1}, value, SIZE_MAX));
}

// A longer lattice reaches any cap.
uint64_t largest_count(const Terms& terms, const Term& connection) {
  if (terms.stands_for_longer && connection.cap != sweep::CountRule::kNoCap) return connection.cap;
  return std::min<uint64_t>(connection.network->most(), connection.cap);
}

}  // namespace

uint64_t Total::tally_of(const Store& store, const Part& part, Value value) const {
  const Rational tally = (store.to_rational(value) * part.coefficient - part.least) / unit;
  return tally.get_num().get_ui();
}

uint64_t copies_of(Terms& terms, Diagram diagram) {
  const Stretch& stretch = terms.stretch();
  const uint32_t cell = terms.diagrams().first_cell(diagram);
  return stretch.first_cell <= cell && cell < stretch.end_cell ? stretch.copies : 1;
}

Value capped(Terms& terms, Value value, Value bound) {
  if (!bound.is_rational()) return value;
  if (terms.gates != nullptr && !terms.is(value, Kind::connection)) return terms.gates->clamped(value, bound);
  const Rational limit = terms.store().to_rational(bound);

  if (terms.is(value, Kind::connection) && limit < (terms.stands_for_longer ? kMostCap : kMostCheapCap)) {
    const uint32_t cap = limit < 0 ? 1 : floor_of(limit).get_ui() + 1;
    return terms.connection(terms[value].network, std::min(cap, terms[value].cap));
  }
  if (!terms.stands_for_longer || !terms.is(value, Kind::sum) || terms[value].diagram) return value;

  const std::optional<Total> total = as_total(terms, value);
  if (!total || !total->counts.empty()) return value;
  terms.on_reliance(limit - total->offset, Terms::Reliance::sign);
  const Integer cap = std::max<Integer>(floor_of((limit - total->offset) / total->unit) + 1, 0);
  if (cap > kMostCap) return value;

  const auto add = [most = cap.get_si()](Value a, Value b) {
    return Value::small(std::min<int64_t>(a.as_small() + b.as_small(), most));
  };
  return fold_tally(terms, *total, {Value::small(0), Value::small(cap.get_si()), add}).value_or(value);
}

Value reduced(Terms& terms, Value value, Value modulus) {
  if (terms.gates != nullptr) return terms.gates->reduced(value, modulus);
  if (!terms.stands_for_longer || !terms.is(value, Kind::sum)) return value;
  if (!modulus.is_small() || modulus.as_small() <= 0 || modulus.as_small() > kMostCap) return value;

  std::optional<Total> total = as_total(terms, value);
  if (!total || !total->counts.empty() || !is_whole(total->unit)) return value;
  total->offset -= floor_of(total->offset / gmp_word(modulus.as_small())) * gmp_word(modulus.as_small());
  terms.on_reliance(total->offset, Terms::Reliance::value);

  const auto add = [modulus](Value a, Value b) {
    return Value::small((a.as_small() + b.as_small()) % modulus.as_small());
  };
  return fold_tally(terms, *total, {Value::small(0), Value(), add}).value_or(value);
}

std::optional<Total> as_total(Terms& terms, Value number) {
  Expansion expansion(terms);
  if (!expansion.expand(number)) return std::nullopt;

  Total total{.offset = expansion.constant()};
  Rational unit = 0;
  Rational range = 0;
  for (const auto& [diagram, coefficient] : expansion.diagrams()) {
    if (coefficient == 0) continue;

    std::vector<Rational> values;
    for (const Value value : terms.diagrams().values(diagram)) {
      if (!value.is_rational()) return std::nullopt;
      values.emplace_back(terms.store().to_rational(value) * coefficient);
    }
    std::ranges::sort(values);
    for (const Rational& value : values) unit = common_unit(unit, value - values.front());

    const Integer copies = gmp_word(copies_of(terms, diagram));
    total.offset += values.front() * copies;
    range += (values.back() - values.front()) * copies;
    total.parts.push_back({diagram, coefficient, values.front()});
  }

  total.counts = expansion.counts();
  for (const auto& [term, coefficient] : total.counts) {
    unit = common_unit(unit, coefficient);
    range += coefficient * Integer(gmp_word(largest_count(terms, *term)));
  }

  if (unit != 0) total.unit = unit;
  total.largest_tally = Rational(range / total.unit).get_num();
  if (bit_length(total.largest_tally) > kMostTallyBits) return std::nullopt;
  return total;
}

}  // namespace statesum::lattice
