// Calls: choosing the inputs of a gate, and filling in its table.
#include <algorithm>
#include <cmath>

#include "base/collections.h"
#include "lattice/terms/declined.h"
#include "lattice/terms/gates.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

// A table of this size is worth having for the sake of fewer inputs. It shows what they have in common.
constexpr double kSmallTable = 256;
constexpr double kLargestForFacts = 1 << 16;

constexpr size_t kFewSteps = 8;
constexpr size_t kStepsPerOperand = 4;
constexpr uint32_t kLargestCollapsed = 12;

bool is_logical(Kind kind) {
  return kind == Kind::both || kind == Kind::negation || kind == Kind::choice;
}

void insert_term(Values& ascending, Value value) {
  if (!is_term(value)) return;
  const auto place = std::ranges::lower_bound(ascending, index_of(value), {}, index_of);
  if (place == ascending.end() || *place != value) ascending.insert(place, value);
}

}  // namespace

double Gates::combinations(const Values& inputs) {
  double count = 1;
  for (const Value input : inputs) count *= tables_.size_of(domain(input));
  return count;
}

Gates::Cut Gates::cut_at(ValueSpan operands) const {
  Cut cut;
  for (const Value operand : operands) insert_term(cut.inputs, operand);
  return cut;
}

// Replaces the latest input that has a table by its own inputs, unless it is before `floor`.
bool Gates::deepen(Cut& cut, uint32_t floor) {
  for (size_t place = cut.inputs.size(); place-- > 0;) {
    const Value term = cut.inputs[place];
    if (index_of(term) < floor) break;
    if (!table(term)) continue;
    cut.inputs.erase(cut.inputs.begin() + static_cast<ptrdiff_t>(place));
    cut.inner.push_back(term);
    for (const Value operand : terms_[term].operands) insert_term(cut.inputs, operand);
    return true;
  }
  return false;
}

// With `opens_noted`, no input may be a conjunction, a negation or a choice. There may then be no such cut.
Gates::Cut Gates::best_cut(ValueSpan operands, bool opens_noted) {
  const auto is_noted = [&](Value term) { return opens_noted && is_logical(terms_[term].kind); };
  Cut cut = cut_at(operands);
  Cut best = cut;
  double best_size = std::ranges::any_of(cut.inputs, is_noted) ? HUGE_VAL : combinations(cut.inputs);

  const size_t steps =
      kFewSteps + kStepsPerOperand * (opens_noted ? terms_[operands[0]].size : cut.inputs.size());
  const size_t most_inputs = cut.inputs.size() + (opens_noted ? kLargestCollapsed : 2);
  for (size_t step = 0; step < steps && cut.inputs.size() <= most_inputs && deepen(cut, 0); ++step) {
    if (std::ranges::any_of(cut.inputs, is_noted)) continue;
    const double size = combinations(cut.inputs);
    const bool is_better = cut.inputs.size() < best.inputs.size() ? size <= std::max(best_size, kSmallTable)
                           : cut.inputs.size() == best.inputs.size() ? size <= best_size
                                                                     : size < best_size / 2;
    if (is_better) std::tie(best, best_size) = std::pair(cut, size);
  }
  return best;
}

uint32_t Gates::slot_of(const Cut& cut, Value term) {
  const auto input = std::ranges::find(cut.inputs, term);
  if (input != cut.inputs.end()) return input - cut.inputs.begin();
  return cut.inputs.size() + (cut.inner.end() - std::ranges::find(cut.inner, term) - 1);
}

Wiring Gates::wiring_of(const Cut& cut) {
  Wiring wiring = {mapped(cut.inputs, [&](Value input) { return tables_.size_of(domain(input)); })};
  for (const Value term : cut.inner | std::views::reverse)
    wiring.steps.push_back(
        {*table(term), mapped(inputs(term), [&](Value input) { return slot_of(cut, input); })});
  return wiring;
}

// The function is called once for each combination of the operands that occurs.
Values Gates::results_over(const Cut& cut, const Function& function, ValueSpan operands) {
  const Wiring wiring = wiring_of(cut);
  if (wiring.combinations() > kMostEntries) throw Declined{"this needs the values of too many draws at once"};
  const std::vector<Column> columns = tables_.run(wiring);

  const auto places = indexes_where(operands.size(), [&](size_t place) { return is_term(operands[place]); });
  const auto own_columns =
      mapped(places, [&](size_t place) { return &columns[slot_of(cut, operands[place])]; });
  const auto options = mapped(places, [&](size_t place) { return &values(operands[place]); });

  Values arguments(operands.begin(), operands.end());
  Values results(static_cast<size_t>(wiring.combinations()));
  StateTable seen(store_.budget());
  Values distinct;
  for (size_t row = 0; row < results.size(); ++row) {
    if (row % 64 == 0) store_.budget().poll();
    for (size_t index = 0; index < places.size(); ++index)
      arguments[places[index]] = (*options[index])[(*own_columns[index])[row]];
    const size_t id = cut.inner.empty() ? row : seen.intern(bytes_of(arguments));
    if (id == distinct.size()) distinct.push_back(function(arguments));
    results[row] = distinct[id];
  }
  return results;
}

Gates::Tabulation Gates::shapes_of(Values results, const Catcher& catcher,
                                   const std::vector<uint32_t>& sizes) {
  Tabulation tabulation;
  for (size_t index = 0; index < catcher.failures().size(); ++index) {
    const auto is_it = [&](Value result) {
      return Value::boolean(result == make_symbol(Symbol::conflict, index));
    };
    tabulation.faults.emplace_back(tables_.reduced(tables_.of_results(mapped(results, is_it)), sizes),
                                   catcher.failures()[index]);
  }

  const auto filler = std::ranges::find_if_not(results, Catcher::is_failure);
  if (filler == results.end()) return tabulation;
  std::ranges::replace_if(results, Catcher::is_failure, Value(*filler));
  tabulation.value = tables_.reduced(tables_.of_results(results), sizes);
  return tabulation;
}

const Gates::Tabulation& Gates::tabulate(const Cut& cut, const Function& function, ValueSpan operands,
                                         Recipe recipe) {
  const Wiring wiring = wiring_of(cut);
  std::vector<uint64_t> key = {uint64_t{recipe.variant} << 8 | static_cast<uint8_t>(recipe.kind),
                               recipe.detail.bits()};
  wiring.describe(key);
  for (const Value operand : operands) {
    key.push_back(is_term(operand) ? domain(operand).bits() : operand.bits());
    key.push_back(is_term(operand) ? slot_of(cut, operand) + 1 : 0);
  }
  if (const std::optional<uint32_t> known = recipes_.find(bytes_of(key))) return tabulations_[*known];

  Catcher catcher(function);
  unnamed_ = shapes_of(results_over(cut, std::ref(catcher), operands), catcher, wiring.sizes);
  if (recipe.kind == Recipe::Kind::unnamed) return unnamed_;
  recipes_.intern(bytes_of(key));
  return tabulations_.emplace_back(std::move(unnamed_));
}

Applied Gates::apply(const Function& function, const Values& operands, Recipe recipe) {
  const Cut cut = best_cut(operands, false);
  const Tabulation& tabulation = tabulate(cut, function, operands, recipe);

  Applied applied = {tabulation.value ? gate(*tabulation.value, cut.inputs) : Value()};
  for (const auto& [shape, failure] : tabulation.faults)
    applied.faults.push_back({gate(shape, cut.inputs), failure});
  return applied;
}

// Bounds that cannot decide a comparison are the one failure that such a function has.
Value Gates::safe_value(const Cut& cut, const Function& function, ValueSpan operands, Recipe recipe) {
  const Tabulation& tabulation = tabulate(cut, function, operands, recipe);
  if (!tabulation.faults.empty()) throw Declined{tabulation.faults[0].second.message()};
  return gate(*tabulation.value, cut.inputs);
}

Value Gates::apply_safe(const Function& function, const Values& operands, Recipe recipe) {
  return safe_value(best_cut(operands, false), function, operands, recipe);
}

Value Gates::tabulated(const Function& function, const Values& operands, Recipe recipe) {
  return safe_value(cut_at(operands), function, operands, recipe);
}

Value Gates::collapsed(Value term) {
  if (!is_term(term) || !is_logical(terms_[term].kind) || terms_[term].size > kLargestCollapsed) return term;
  const Cut cut = best_cut({&term, 1}, true);
  if (cut.inner.empty() || (cut.inputs.size() > 1 && combinations(cut.inputs) > kSmallTable)) return term;

  const auto itself = [](ValueSpan values) { return values[0]; };
  const Reduced& shape = *tabulate(cut, itself, {&term, 1}, {Recipe::Kind::itself}).value;
  return shape.inputs.size() <= 1 ? gate(shape, cut.inputs) : term;
}

Value Gates::narrowed(Value term, ValueSpan facts) {
  const Values& options = values(term);
  std::vector<bool> is_possible(options.size(), true);
  for (const Value fact : facts) {
    Cut cut = cut_at(std::array{term, fact});
    const uint32_t floor = std::min(index_of(term) + 1, index_of(fact));
    for (size_t step = 0; step < 2 * kFewSteps && deepen(cut, floor);) ++step;
    if (combinations(cut.inputs) > kLargestForFacts) continue;

    const std::vector<Column> columns = tables_.run(wiring_of(cut));
    const Column& own = columns[slot_of(cut, term)];
    const Column& holds = columns[slot_of(cut, fact)];
    std::vector<bool> is_seen(options.size());
    for (size_t row = 0; row < own.size(); ++row) {
      if (holds[row] != 0 && is_possible[own[row]]) is_seen[own[row]] = true;
    }
    is_possible = std::move(is_seen);
  }

  Values left;
  Column entries;
  for (size_t index = 0; index < options.size(); ++index) {
    entries.push_back(is_possible[index] ? left.size() : 0);
    if (is_possible[index]) left.push_back(options[index]);
  }
  if (left.empty() || left.size() == options.size()) return term;
  if (left.size() == 1) return left[0];
  return gate({tables_.intern({store_.tuple(left), std::move(entries)}), {0}}, {term});
}

}  // namespace statesum::lattice
