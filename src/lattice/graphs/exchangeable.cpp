#include "lattice/graphs/exchangeable.h"

#include <algorithm>
#include <unordered_set>

#include "base/collections.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

// Sums that share their starts make the parts grow as a square.
constexpr size_t kMostParts = 500'000;
constexpr size_t kMostValues = 4096;

struct TooManyParts {};

// The unit that each term reads, and its column.
class LocalTerms {
 public:
  explicit LocalTerms(Runs& runs) : runs_(runs), terms_(runs.trace.terms), store_(terms_.store()) {
    for (const Trace::Deal& deal : runs.trace.deals) {
      for (const Value card : deal.cards) deals_[index_of(card)] = &deal;
    }
  }

  const Trace::Deal* deal_of(Value unit) const {
    const auto found = deals_.find(index_of(unit));
    return found == deals_.end() ? nullptr : found->second;
  }

  // Unbound unless the term is local. Without recursion, since a chain may be as long as the model's loop.
  Value unit_of(Value root) {
    const auto is_open = [&](Value value) { return is_term(value) && !known_.contains(index_of(value)); };
    for (Values pending = {root}; !pending.empty();) {
      store_.budget().poll();
      const Value next = pending.back();
      const size_t size = pending.size();
      if (is_open(next)) std::ranges::copy_if(terms_[next].operands, std::back_inserter(pending), is_open);
      if (pending.size() > size) continue;
      if (is_open(next)) known_[index_of(next)] = study(next);
      pending.pop_back();
    }
    return is_term(root) ? known_[index_of(root)].unit : Value();
  }

  Value column_of(Value local) { return known_[index_of(local)].column; }

 private:
  struct Local {
    Value unit;
    Value column;
  };

  bool is_unit(Value unknown) {
    const Trace::Unknown* draw = runs_.draw_of(unknown);
    if (draw == nullptr) return true;
    return !is_term(draw->law) && draw->is_drawn == kTrue &&
           runs_.gates.values(unknown).size() <= kMostValues &&
           std::ranges::all_of(store_.items(store_.items(draw->law)[1]), &Value::is_rational);
  }

  Local study(Value term) {
    if (terms_.is(term, Kind::unknown))
      return is_unit(term) ? Local{term, runs_.gates.domain(term)} : Local();

    Value unit;
    const Term& whole = terms_[term];
    std::vector<uint64_t> recipe = {static_cast<uint64_t>(whole.kind),
                                    std::bit_cast<uintptr_t>(whole.function),
                                    whole.kind == Kind::gate ? *runs_.gates.table(term) : 0};
    for (const Value operand : whole.operands) {
      const Local own = is_term(operand) ? known_[index_of(operand)] : Local{unit, operand};
      if (is_term(operand) && (!own.unit.is_bound() || (unit.is_bound() && own.unit != unit))) return {};
      unit = own.unit;
      const bool is_indexed = is_term(operand) && whole.kind == Kind::gate;
      recipe.insert(recipe.end(),
                    {own.column.bits(), is_indexed ? runs_.gates.domain(operand).bits() : is_term(operand)});
    }
    if (!unit.is_bound()) return {};
    const auto [entry, is_new] = columns_.try_emplace(std::move(recipe));
    if (is_new) entry->second = work_out(term, runs_.gates.values(unit).size());
    return {unit, entry->second};
  }

  Value work_out(Value term, size_t size) {
    const auto value_at = [&](size_t row) {
      return runs_.gates.evaluate(term, mapped(terms_[term].operands, [&](Value operand) {
                                    return is_term(operand) ? store_.items(column_of(operand))[row] : operand;
                                  }));
    };
    return store_.constant(Type::tuple, mapped(all_indexes<size_t>(size), value_at));
  }

  Runs& runs_;
  Terms& terms_;
  Store& store_;
  std::unordered_map<uint32_t, const Trace::Deal*> deals_;
  std::unordered_map<uint32_t, Local> known_;
  std::map<std::vector<uint64_t>, Value> columns_;
};

class Survey {
 public:
  Survey(Runs& runs, LocalTerms& locals, const std::set<size_t>& closed)
      : runs_(runs), terms_(runs.trace.terms), store_(terms_.store()), locals_(locals) {
    for (const size_t sorting : closed) {
      for (const Value place : runs.trace.sortings[sorting].ascending) {
        if (is_term(place)) sortings_[index_of(place)] = sorting;
      }
    }
  }

  Exchangeable run(const Asked& asked) {
    add_parts({Reading::Kind::both}, runs_.assumptions.conditions());
    add_parts({Reading::Kind::sum}, asked.amounts);
    for (const Values* roots : {&runs_.weights(), &asked.watched})
      pending_.insert(pending_.end(), roots->begin(), roots->end());
    pending_.push_back(asked.kept);
    for (const Trace::Unknown& unknown : runs_.trace.unknowns) {
      if (runs_.counts_draws() && !locals_.unit_of(unknown.term).is_bound()) pending_.push_back(unknown.term);
    }
    while (!pending_.empty()) visit(take_last(pending_));
    form_groups();
    return std::move(found_);
  }

  bool has_read(Value unknown) const {
    return seen_.contains(index_of(unknown)) || readings_.contains(index_of(unknown));
  }

 private:
  void visit(Value term) {
    store_.budget().poll();
    if (!is_term(term) || !seen_.insert(index_of(term)).second) return;
    if (const auto sorting = sortings_.find(index_of(term)); sorting != sortings_.end())
      return visit_sorting(sorting->second);
    if (locals_.unit_of(term).is_bound()) return add_parts({Reading::Kind::alone, term}, {term});

    const Kind kind = terms_[term].kind;
    if (is_linear(terms_, term)) return visit_sum(term);
    if (kind == Kind::both || kind == Kind::maximum || kind == Kind::minimum) {
      const auto own = kind == Kind::both      ? Reading::Kind::both
                       : kind == Kind::maximum ? Reading::Kind::maximum
                                               : Reading::Kind::minimum;
      return add_parts({own, term}, terms_.flatten(term, kind));
    }
    pending_.insert(pending_.end(), terms_[term].operands.begin(), terms_[term].operands.end());
    if (kind == Kind::unknown) pending_.push_back(runs_.weight_of(term));
  }

  void visit_sum(Value sum) {
    const LinearForm form = linear_form(terms_, sum, [](Value /*term*/) { return true; });
    Values parts = mapped(form.parts, [&](const LinearForm::Part& part) {
      return terms_.product(part.term, store_.rational(part.coefficient));
    });
    parts.push_back(form.constant);
    add_parts({.kind = Reading::Kind::sum, .term = sum, .has_cancelled = form.has_cancelled}, parts);
  }

  void visit_sorting(size_t sorting) {
    if (!visited_sortings_.insert(sorting).second) return;
    const Values& keys = runs_.trace.sortings[sorting].keys;
    if (std::ranges::all_of(keys, [&](Value key) { return locals_.unit_of(key).is_bound(); })) {
      add_parts({Reading::Kind::sorting, Value(), sorting}, keys);
    } else {
      found_.private_sortings.push_back(sorting);
    }
  }

  // A multiple of a term that is no sum is a part like any other.
  void add_other(Reading& reading, Value part) {
    reading.others.push_back(part);
    const bool is_multiple = reading.kind == Reading::Kind::sum && reading.term.is_bound() &&
                             terms_.is(part, Kind::product) && is_linear(terms_, part);
    pending_.push_back(is_multiple ? terms_[part].operands[0] : part);
  }

  void add_parts(Reading reading, const Values& parts) {
    parts_ += parts.size();
    if (parts_ > kMostParts) throw TooManyParts{};
    for (const Value part : parts) {
      const Value unit = locals_.unit_of(part);
      if (!unit.is_bound()) {
        add_other(reading, part);
        continue;
      }
      auto& [column, own] = reading.parts[index_of(unit)];
      column =
          own.empty() ? locals_.column_of(part) : combined(reading.kind, column, locals_.column_of(part));
      own.push_back(part);
    }
    for (const auto& [unit, entry] : reading.parts)
      readings_[unit].emplace_back(found_.readings.size(), entry.first.bits());
    found_.readings.push_back(std::move(reading));
  }

  Value combined(Reading::Kind kind, Value a, Value b) {
    const Kind own = kind == Reading::Kind::sum       ? Kind::sum
                     : kind == Reading::Kind::both    ? Kind::both
                     : kind == Reading::Kind::minimum ? Kind::minimum
                                                      : Kind::maximum;
    return store_.constant(Type::tuple, mapped(all_indexes<size_t>(store_.items(a).size()), [&](size_t row) {
                             return terms_.evaluate({.kind = own},
                                                    std::array{store_.items(a)[row], store_.items(b)[row]});
                           }));
  }

  void form_groups() {
    std::map<std::tuple<const Trace::Deal*, uint64_t, Signature>, size_t> numbers;
    for (const auto& [index, signature] : readings_) {
      const Value unit = make_symbol(Symbol::term, index);
      const Trace::Deal* deal = locals_.deal_of(unit);
      const Value law = deal != nullptr ? deal->law : runs_.draw_of(unit)->law;
      const auto [entry, is_new] = numbers.try_emplace({deal, law.bits(), signature}, found_.groups.size());
      if (is_new) {
        const auto columns = mapped(
            signature, [](const auto& each) { return std::pair(each.first, Value::from_bits(each.second)); });
        found_.groups.push_back({{}, law, deal, columns});
      }
      found_.groups[entry->second].units.push_back(unit);
    }
  }

  using Signature = std::vector<std::pair<size_t, uint64_t>>;

  Runs& runs_;
  Terms& terms_;
  Store& store_;
  LocalTerms& locals_;
  std::unordered_map<uint32_t, size_t> sortings_;  // by the terms of their places

  Exchangeable found_;
  Values pending_;
  std::unordered_set<uint32_t> seen_;
  std::set<size_t> visited_sortings_;
  std::map<uint32_t, Signature> readings_;  // by unit
  size_t parts_ = 0;
};

// Whether no draw behind a key is a card, is read by the sum, or is taken already. It takes them.
bool take_draws(Value key, Runs& draws, const Survey& survey, std::unordered_set<uint32_t>& taken) {
  const Terms& terms = draws.trace.terms;
  std::unordered_set<uint32_t> seen;
  for (Values pending = {key}; !pending.empty();) {
    terms.store().budget().poll();
    const Value next = take_last(pending);
    if (!is_term(next) || !seen.insert(index_of(next)).second) continue;
    pending.insert(pending.end(), terms[next].operands.begin(), terms[next].operands.end());
    if (!terms.is(next, Kind::unknown)) continue;
    if (draws.draw_of(next) == nullptr || survey.has_read(next) || !taken.insert(index_of(next)).second)
      return false;
    pending.push_back(draws.weight_of(next));
  }
  return true;
}

// A group can be drawn in one order only.
std::optional<size_t> unfit_sorting(const Exchangeable& found, Runs& runs, Runs& draws,
                                    const Survey& survey) {
  for (const Group& group : found.groups) {
    bool is_sorted = false;
    for (const auto& [number, column] : group.columns) {
      const Reading& reading = found.readings[number];
      if (reading.kind != Reading::Kind::sorting) continue;
      if (std::exchange(is_sorted, true) ||
          group.units.size() != runs.trace.sortings[reading.sorting].keys.size())
        return reading.sorting;
    }
  }

  std::unordered_set<uint32_t> taken;
  for (const size_t sorting : found.private_sortings) {
    const auto is_private = [&](Value key) { return take_draws(key, draws, survey, taken); };
    if (runs.counts_draws() || !std::ranges::all_of(runs.trace.sortings[sorting].keys, is_private))
      return sorting;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Exchangeable> find_exchangeable(Runs& runs, Runs& draws, const Asked& asked,
                                              std::set<size_t>& closed) {
  LocalTerms locals(runs);
  try {
    while (true) {
      Survey survey(runs, locals, closed);
      Exchangeable found = survey.run(asked);
      const std::optional<size_t> unfit = unfit_sorting(found, runs, draws, survey);
      if (!unfit) return found;
      closed.erase(*unfit);
    }
  } catch (const TooManyParts&) {
    return std::nullopt;
  }
}

}  // namespace statesum::lattice
