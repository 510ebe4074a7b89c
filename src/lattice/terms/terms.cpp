#include "lattice/terms/terms.h"

#include <algorithm>
#include <unordered_set>

#include "base/collections.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

constexpr uint32_t kLargestSize = 1 << 30;
constexpr int kDeepestTerm = 2000;

// How many operands one branch of an `if` may add to a total, for the total to stay a sum.
constexpr int kLongestExtension = 32;

bool is_associative(Kind kind) {
  return kind == Kind::sum || kind == Kind::product || kind == Kind::maximum || kind == Kind::minimum ||
         kind == Kind::both;
}

Value identity_of(Kind kind) {
  switch (kind) {
    case Kind::sum:
      return Value::small(0);
    case Kind::product:
      return Value::small(1);
    case Kind::maximum:
      return Value::infinity(-1);
    case Kind::minimum:
      return Value::infinity(1);
    default:
      return kTrue;
  }
}

}  // namespace

bool Terms::are_stretched_together(ValueSpan values) const {
  const Term term = summary_of(values);
  return term.reads_repeated_row && term.last_cell - term.first_cell > stretch_.reach;
}

Value Terms::add(Term term) {
  if (size_ % kBlock == 0) blocks_.emplace_back().reserve(kBlock);
  blocks_.back().push_back(std::move(term));
  return make_symbol(Symbol::term, size_++);
}

Value Terms::of(Diagram diagram) {
  if (diagrams_.is_constant(diagram)) return diagrams_.value(diagram);

  const auto [entry, is_new] = by_diagram_.try_emplace(diagram, make_symbol(Symbol::term, size()));
  if (is_new) {
    Term& term = edit(add({}));
    term.sorts = diagrams_.sorts(diagram);
    term.first_cell = diagrams_.first_cell(diagram);
    term.last_cell = diagrams_.last_cell(diagram);
    term.diagram = diagram;

    const auto is_repeated = [&](uint32_t cell) {
      return stretch_.first_cell <= cell && cell < stretch_.end_cell;
    };
    term.reads_repeated_row =
        stretch_.copies > 1 && std::ranges::any_of(diagrams_.cells(diagram), is_repeated);
  }
  return entry->second;
}

Term Terms::summary_of(ValueSpan operands) const {
  Term term{.size = 0};
  for (const Value operand : operands) {
    if (!is_term(operand)) continue;
    const Term& part = (*this)[operand];
    term.reads_repeated_row |= part.reads_repeated_row;
    term.first_cell = std::min(term.first_cell, part.first_cell);
    term.last_cell = std::max(term.last_cell, part.last_cell);
    term.size = std::min(term.size + part.size, kLargestSize);
  }
  return term;
}

Value Terms::make(Kind kind, Values operands, uint8_t sorts) {
  Term term = summary_of(operands);
  term.kind = kind;
  term.sorts = sorts;
  term.operands = std::move(operands);
  return add(std::move(term));
}

// The larger operand comes first, so a total that grows is a chain of first operands.
Value Terms::join(Kind kind, Value a, Value b) {
  if (!is_term(a) && !is_term(b)) return evaluate({.kind = kind}, std::array{a, b});
  if (!is_term(a) || (is_term(b) && (*this)[b].size > (*this)[a].size)) std::swap(a, b);

  const bool is_arithmetic = kind == Kind::sum || kind == Kind::product;
  const uint8_t result = is_arithmetic ? uint8_t{kNumber} : sorts(a);
  if (b == identity_of(kind) && sorts(a) == result) return a;
  return make(kind, {a, b}, result);
}

// Two variables that keep the same running extreme get one term, so a comparison of one tells about both.
Value Terms::extreme(Kind kind, Value a, Value b) {
  const auto [entry, is_new] = extremes_.try_emplace({kind, a.bits(), b.bits()});
  if (is_new) entry->second = join(kind, a, b);
  return entry->second;
}

Value Terms::repeated(Value a) {
  const Value result = make(Kind::repeated, {a}, kNumber);
  Term& term = edit(result);
  term.reads_repeated_row = true;
  term.first_cell = 0;
  term.last_cell = Diagrams::kNoCell;
  return result;
}

Value Terms::exponential(Function function, Value exponent) {
  const Value result = deferred(std::move(function), {exponent}, kNumber);
  edit(result).kind = Kind::exponential;
  return result;
}

Value Terms::deferred(Function function, Values operands, uint8_t sorts) {
  const Value result = make(Kind::call, std::move(operands), sorts);
  edit(result).function = &functions_.emplace_back(std::move(function));
  return result;
}

Value Terms::leaf(Kind kind, Values operands, uint8_t sorts) {
  return add({.kind = kind, .sorts = sorts, .operands = std::move(operands)});
}

Value Terms::connection(const std::shared_ptr<const sweep::Network>& network, uint32_t cap) {
  const auto [entry, is_new] =
      connections_.try_emplace({network.get(), cap}, make_symbol(Symbol::term, size()));
  if (is_new) {
    add({.kind = Kind::connection,
         .sorts = kNumber,
         .first_cell = 0,
         .last_cell = Diagrams::kNoCell,
         .network = network,
         .cap = cap,
         .failed_limit = SIZE_MAX});
  }
  return entry->second;
}

Value Terms::negation(Value a) {
  if (!is_term(a)) return Value::boolean(a == kFalse);
  if (!(*this)[a].negation.is_bound()) {
    const Value result = make(Kind::negation, {a}, kBoolean);
    edit(a).negation = result;
    edit(result).negation = a;
  }
  return (*this)[a].negation;
}

Value Terms::both(Value a, Value b) {
  if (a == kFalse || b == kFalse || (is_term(a) && (*this)[a].negation == b)) return kFalse;
  return a == b ? a : join(Kind::both, a, b);
}

Value Terms::choice(Value condition, Value if_true, Value if_false) {
  if (condition == kTrue || if_true == if_false) return if_true;
  if (condition == kFalse) return if_false;
  if (const auto result = boolean_choice(condition, if_true, if_false)) return *result;
  if (const auto result = accumulating_choice(condition, if_true, if_false)) return *result;

  // Early returns of one value share one condition, however many there are.
  if (is(if_true, Kind::choice) && !is_term(if_false)) return choice(negation(condition), if_false, if_true);
  if (is(if_false, Kind::choice)) {
    const Values inner = (*this)[if_false].operands;
    if (inner[1] == if_true) return choice(either(condition, inner[0]), if_true, inner[2]);
    if (inner[2] == if_true) return choice(either(condition, negation(inner[0])), if_true, inner[1]);
  }
  return make(Kind::choice, {condition, if_true, if_false}, sorts(if_true) | sorts(if_false));
}

std::optional<Value> Terms::boolean_choice(Value condition, Value if_true, Value if_false) {
  if (!is_boolean(if_true) || !is_boolean(if_false)) return std::nullopt;

  const Value opposite = negation(condition);
  if (if_true == kTrue || if_true == condition) return either(condition, if_false);
  if (if_true == kFalse || if_true == opposite) return both(opposite, if_false);
  if (if_false == kTrue || if_false == opposite) return either(opposite, if_true);
  if (if_false == kFalse || if_false == condition) return both(condition, if_true);

  // `if c: ok = ok and x`
  if (const auto more = beyond(if_true, if_false, Kind::both)) return both(if_false, either(opposite, *more));
  if (const auto more = beyond(if_false, if_true, Kind::both)) return both(if_true, either(condition, *more));
  return std::nullopt;
}

// `if c: total += x` adds `x if c else 0`.
std::optional<Value> Terms::accumulating_choice(Value condition, Value if_true, Value if_false) {
  for (const Kind kind : {Kind::sum, Kind::product}) {
    Value base = if_true;
    for (int steps = 0; steps < kLongestExtension && is_term(base) && sorts(base) == kNumber; ++steps) {
      if (const auto other = beyond(if_false, base, kind)) {
        return join(kind, base, choice(condition, *beyond(if_true, base, kind), *other));
      }
      if (!is(base, kind)) break;
      base = (*this)[base].operands[0];
    }
  }
  return std::nullopt;
}

std::optional<Value> Terms::beyond(Value term, Value base, Kind kind) {
  Values extension;
  while (term != base) {
    if (!is(term, kind) || !is_term(base) || index_of(term) < index_of(base)) return std::nullopt;
    if (extension.size() == kLongestExtension) return std::nullopt;
    const Values& operands = (*this)[term].operands;
    const bool base_is_second = operands[1] == base;
    extension.push_back(operands[base_is_second ? 0 : 1]);
    term = operands[base_is_second ? 1 : 0];
  }

  Value joined = identity_of(kind);
  for (const Value operand : extension) joined = join(kind, joined, operand);
  return joined;
}

Values Terms::flatten(Value value, Kind kind) const {
  Values found;
  Values pending = {value};
  std::unordered_set<uint64_t> seen;
  while (!pending.empty()) {
    const Value next = take_last(pending);
    if (!seen.insert(next.bits()).second) continue;
    if (is(next, kind)) {
      pending.insert(pending.end(), (*this)[next].operands.rbegin(), (*this)[next].operands.rend());
    } else {
      found.push_back(next);
    }
  }
  return found;
}

Value Terms::evaluate(const Term& term, ValueSpan operands) const {
  switch (term.kind) {
    case Kind::sum:
      return sum_of(store_, operands[0], operands[1]);
    case Kind::product:
      return product_of(store_, operands[0], operands[1]);
    case Kind::maximum:
      return operands[compare_numbers(store_, operands[0], operands[1]) < 0 ? 1 : 0];
    case Kind::minimum:
      return operands[compare_numbers(store_, operands[0], operands[1]) > 0 ? 1 : 0];
    case Kind::both:
      return operands[0] == kTrue ? operands[1] : kFalse;
    case Kind::negation:
      return Value::boolean(operands[0] == kFalse);
    case Kind::choice:
      return operands[operands[0] == kTrue ? 1 : 2];
    case Kind::clamp:
      if (compare_numbers(store_, operands[0], operands[1]) < 0) return operands[1];
      return operands[compare_numbers(store_, operands[0], operands[2]) > 0 ? 2 : 0];
    case Kind::remainder:
      return calculate(store_, Operator::modulo, operands[0], operands[1]);
    default:
      return (*term.function)(operands);
  }
}

Fold Terms::fold_of(const Term& term) const {
  const auto step = [this, &term](Value a, Value b) { return evaluate(term, std::array{a, b}); };
  return {identity_of(term.kind), term.kind == Kind::both ? kFalse : Value(), step};
}

// Follows the chain of first operands back to the last one that has been worked out.
// It gives nothing if one on the way was already too large.
std::optional<Values> Terms::open_operands(Value term, size_t limit) const {
  const Kind kind = (*this)[term].kind;
  Values operands;
  operands.reserve(2);
  do {
    operands.push_back((*this)[term].operands[1]);
    term = (*this)[term].operands[0];
    if (is_term(term) && !(*this)[term].diagram && (*this)[term].failed_limit >= limit) return std::nullopt;
  } while (is(term, kind) && !(*this)[term].diagram);
  operands.push_back(term);
  return operands;
}

std::optional<Diagram> Terms::work_out(Value value, size_t limit, int depth) {
  if (!is_term(value)) return diagrams_.constant(value);
  Term& term = edit(value);
  if (term.diagram) return term.diagram;
  if (limit <= term.failed_limit || depth > kDeepestTerm || is_stretched(value)) return std::nullopt;
  term.failed_limit = limit;

  if (term.kind == Kind::negation && !diagrams_.watcher()) {
    const std::optional<Diagram> operand = work_out(term.operands[0], limit, depth + 1);
    return term.diagram = operand ? apply_logic(term, std::array{*operand}, limit) : std::nullopt;
  }

  const std::optional<Values> parts = is_associative(term.kind) ? open_operands(value, limit) : term.operands;
  if (!parts) return std::nullopt;

  std::vector<Diagram> operands;
  operands.reserve(parts->size());
  for (const Value operand : *parts) {
    const std::optional<Diagram> diagram = work_out(operand, limit, depth + 1);
    if (!diagram) return std::nullopt;
    operands.push_back(*diagram);
  }

  const bool is_logical = term.kind == Kind::both && operands.size() == 2 && !diagrams_.watcher();
  term.diagram = is_logical ? apply_logic(term, operands, limit) : apply(term, std::move(operands), limit);
  return term.diagram;
}

std::optional<Diagram> Terms::apply(const Term& term, std::vector<Diagram> operands, size_t limit) {
  if (is_associative(term.kind)) return diagrams_.fold(std::move(operands), fold_of(term), limit);
  return diagrams_.combine(operands, [&](ValueSpan values) { return evaluate(term, values); }, limit);
}

// Each branch of a model takes its test apart and puts it together again, so most of these are known.
std::optional<Diagram> Terms::apply_logic(const Term& term, std::span<const Diagram> operands, size_t limit) {
  constexpr Diagram kNot = ~Diagram{0};
  const auto key_of = [](Diagram a, Diagram b) { return uint64_t{std::min(a, b)} << 32 | std::max(a, b); };

  // A tiny result is found again sooner than it is looked up.
  const Diagram first = operands[0];
  const std::optional<Diagram> tiny = term.kind == Kind::negation
                                          ? diagrams_.tiny_negation(first)
                                          : diagrams_.tiny_conjunction(first, operands[1]);
  if (tiny) return tiny;

  const uint64_t key = key_of(first, term.kind == Kind::negation ? kNot : operands[1]);
  if (const auto known = known_logic_.find(key); known != known_logic_.end()) return known->second;

  const std::optional<Diagram> result = apply(term, {operands.begin(), operands.end()}, limit);
  if (!result) return std::nullopt;

  known_logic_[key] = *result;
  if (term.kind == Kind::negation) {
    known_logic_[key_of(*result, kNot)] = first;
    known_logic_[key_of(*result, first)] = diagrams_.constant(kFalse);
  }
  return result;
}

}  // namespace statesum::lattice
