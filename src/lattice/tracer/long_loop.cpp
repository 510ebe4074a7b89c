#include "lattice/tracer/long_loop.h"

#include <algorithm>
#include <set>
#include "base/collections.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

void gather_cells(Session& session, Value item, std::set<uint32_t>& cells) {
  if (is_term(item)) {
    cells.insert(session.terms[item].first_cell);
  } else if (item.is(Type::tuple)) {
    for (const Value part : session.store.items(item)) gather_cells(session, part, cells);
  }
}

// An amount is repeated by moving it along the lattice, which is wrong for any cell that stays where it is.
void expect_own_cells(Session& session, Value amount, Value item) {
  std::set<uint32_t> own;
  gather_cells(session, item, own);

  std::set<uint32_t> seen;
  for (Values pending = {amount}; !pending.empty();) {
    const Value next = take_last(pending);
    if (!is_term(next) || !seen.insert(index_of(next)).second) continue;

    const Term& term = session.terms[next];
    const bool is_foreign = term.kind == Kind::repeated || term.kind == Kind::connection ||
                            (term.kind == Kind::diagram &&
                             !std::ranges::includes(own, session.terms.diagrams().cells(*term.diagram)));
    if (is_foreign) session.decline("a loop over a long lattice adds or weighs by more than its own item");
    pending.insert(pending.end(), term.operands.begin(), term.operands.end());
  }
}

// What the variable is to hold from now on, if it is a total that has grown.
std::optional<Value> grown_total(Session& session, Value before, Value after, Value item) {
  Terms& terms = session.terms;
  if (!is_term(before) || !is_term(after)) return std::nullopt;

  // Repeating these changes nothing but the cells that they cover.
  if (terms.beyond(after, before, Kind::both)) return after;
  if (terms.is_boolean(before) && terms.is_boolean(after) &&
      terms.beyond(terms.negation(after), terms.negation(before), Kind::both)) {
    return after;
  }

  if (const auto added = terms.beyond(after, before, Kind::sum)) {
    expect_own_cells(session, *added, item);
    return session.in_repeated_line ? terms.sum(before, terms.repeated(*added)) : after;
  }
  if (const auto factor = terms.beyond(after, before, Kind::product); factor && is_term(*factor)) {
    expect_own_cells(session, *factor, item);
    return session.in_repeated_line ? terms.product(before, terms.repeated(*factor)) : after;
  }
  return std::nullopt;
}

}  // namespace

void expect_steady(Session& session, const BeforeItem& before, Path& after) {
  struct Change {
    uint32_t record;
    size_t index;
    Value value;
  };

  const auto decline = [&] { session.decline("a loop over a long lattice carries more than totals along"); };
  std::vector<Change> changes;
  before.heap.compare(after.heap, [&](uint32_t id, const Record& old, const Record& now) {
    if (old.is_conflicted != now.is_conflicted || old.pc != now.pc || old.code != now.code) decline();
    if (old.items.size() != now.items.size() || old.present != now.present) decline();

    for (size_t index = 0; index < now.items.size(); ++index) {
      if (old.items[index] == now.items[index]) continue;
      if (now.code != nullptr && !now.code->is_live(now.pc, static_cast<Operand>(index))) continue;
      const std::optional<Value> total =
          grown_total(session, old.items[index], now.items[index], before.item);
      if (!total) decline();
      changes.push_back({id, index, *total});
    }
  });
  for (const Change& change : changes) after.heap.edit(change.record).items[change.index] = change.value;

  for (const Trace::Weight& weight : std::span(session.trace.weights).subspan(before.weights))
    expect_own_cells(session, weight.factor, before.item);
}

}  // namespace statesum::lattice
