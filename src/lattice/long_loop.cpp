#include "lattice/long_loop.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

// What the variable is to hold from now on, if it is a total that has grown.
std::optional<Value> grown_total(Session& session, Value before, Value after) {
  Terms& terms = session.terms;
  if (!is_term(before) || !is_term(after)) return std::nullopt;

  // Repeating these changes nothing but the cells that they cover.
  if (terms.beyond(after, before, Kind::both)) return after;
  if (terms.is_boolean(before) && terms.is_boolean(after) &&
      terms.beyond(terms.negation(after), terms.negation(before), Kind::both)) {
    return after;
  }

  if (const auto added = terms.beyond(after, before, Kind::sum)) {
    return session.in_repeated_line ? terms.sum(before, terms.repeated(*added)) : after;
  }
  if (const auto factor = terms.beyond(after, before, Kind::product); factor && is_term(*factor)) {
    return session.in_repeated_line ? terms.product(before, terms.repeated(*factor)) : after;
  }
  return std::nullopt;
}

}  // namespace

void expect_steady(Session& session, const Heap& before, Path& after) {
  struct Change {
    uint32_t record;
    size_t index;
    Value value;
  };

  const auto decline = [&] { session.decline("a loop over a long lattice carries more than totals along"); };
  std::vector<Change> changes;
  before.compare(after.heap, [&](uint32_t id, const Record& old, const Record& now) {
    if (old.is_conflicted != now.is_conflicted || old.pc != now.pc || old.code != now.code) decline();
    if (old.items.size() != now.items.size() || old.present != now.present) decline();

    for (size_t index = 0; index < now.items.size(); ++index) {
      if (old.items[index] == now.items[index]) continue;
      if (now.code != nullptr && !now.code->is_live(now.pc, static_cast<Operand>(index))) continue;
      const std::optional<Value> total = grown_total(session, old.items[index], now.items[index]);
      if (!total) decline();
      changes.push_back({id, index, *total});
    }
  });
  for (const Change& change : changes) after.heap.edit(change.record).items[change.index] = change.value;
}

}  // namespace statesum::lattice
