#include "program/cards/cards.h"

#include <algorithm>

#include "base/invariant.h"
#include "program/values/card_handles.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

Value binomial_coefficient(Store& store, int64_t n, int64_t k) {
  if (k == 1 || k == n) return Value::small(k == n ? 1 : n);

  constexpr uint64_t kBinomialMemo = 300;
  Store::Memo& memo = store.memo(kBinomialMemo, Value::small(n), Value::small(k));
  if (memo.operation != kBinomialMemo || memo.left != Value::small(n) || memo.right != Value::small(k)) {
    Integer ways;
    mpz_bin_uiui(ways.get_mpz_t(), n, k);
    memo = {kBinomialMemo, Value::small(n), Value::small(k), store.integer(ways)};
  }
  return memo.result;
}

void drop_empty_kinds(Values& kinds) {
  size_t kept = 0;
  for (size_t i = 0; i < kinds.size(); i += 2) {
    if (kinds[i + 1] == Value::small(0)) continue;
    kinds[kept++] = kinds[i];
    kinds[kept++] = kinds[i + 1];
  }
  kinds.resize(kept);
}

}  // namespace

void offer_card(Store& store, Value card, Draw& draw) {
  const Values& kinds = store.items(pool_of(card));
  const Value size = Value::small(static_cast<int64_t>(pool_size(store, pool_of(card))));
  draw.reset_to_settle(Type::card, kinds.size() / 2);
  draw.subject = card;
  for (size_t i = 1; i < kinds.size(); i += 2) draw.chances.push_back(quotient_of(store, kinds[i], size));
}

Value take_card(Store& store, Value card, uint64_t option) {
  Values& kinds = store.edit(pool_of(card)).items;
  const Value face = kinds[2 * option];
  kinds[2 * option + 1] = Value::small(kinds[2 * option + 1].as_small() - 1);
  drop_empty_kinds(kinds);
  return face;
}

bool offer_hand(Store& store, ValueSpan cards, Draw& draw) {
  STATESUM_INVARIANT(cards.size() < pool_size(store, pool_of(cards[0])) &&
                     std::ranges::is_sorted(cards, {}, &Value::bits));
  constexpr size_t kLargestTable = 1 << 22;
  const Values& kinds = store.items(pool_of(cards[0]));
  const size_t kind_count = kinds.size() / 2;
  const size_t row = cards.size() + 1;
  if (kind_count * row > kLargestTable) return false;

  std::vector<uint64_t>& hands = draw.hands;
  hands.assign((kind_count + 1) * row, 0);
  hands[kind_count * row] = 1;
  for (size_t kind = kind_count; kind-- > 0;) {
    const auto available = static_cast<size_t>(kinds[2 * kind + 1].as_small());
    for (size_t wanted = 0; wanted < row; ++wanted) {
      uint64_t& ways = hands[kind * row + wanted];
      for (size_t taken = 0; taken <= std::min(wanted, available); ++taken) {
        ways = std::min(kMostOptions, ways + hands[(kind + 1) * row + wanted - taken]);
      }
    }
  }

  draw.reset_to_settle(Type::card, hands[cards.size()]);
  draw.subject = cards[0];
  draw.items.assign(cards.begin(), cards.end());
  return draw.count < kMostOptions;
}

void take_hand(Store& store, const Draw& draw, uint64_t option, Settlement& result) {
  const Value old_pool = pool_of(draw.items[0]);
  const auto size = static_cast<int64_t>(pool_size(store, old_pool));
  const Value new_pool = store.allocate(Type::pool);
  store.edit(new_pool).tag = store.object(old_pool).tag;
  store.edit(new_pool).flavor = store.object(old_pool).flavor;
  Values& kinds = store.edit(old_pool).items;
  Values& hand = store.edit(new_pool).items;

  const size_t row = draw.items.size() + 1;
  size_t wanted = draw.items.size();
  Value ways = Value::small(1);
  for (size_t kind = 0; wanted > 0; ++kind) {
    // The options are ordered by how many of this kind they take.
    const uint64_t* rest = &draw.hands[(kind + 1) * row];
    int64_t taken = 0;
    for (; option >= rest[wanted]; --wanted, ++taken) option -= rest[wanted];
    if (taken == 0) continue;

    const int64_t available = kinds[2 * kind + 1].as_small();
    ways = product_of(store, ways, binomial_coefficient(store, available, taken));
    hand.insert(hand.end(), {kinds[2 * kind], Value::small(taken)});
    kinds[2 * kind + 1] = Value::small(available - taken);
  }
  drop_empty_kinds(kinds);
  result.chance = quotient_of(store, ways, binomial_coefficient(store, size, std::ssize(draw.items)));
  result.from = draw.items;
  for (size_t serial = 0; serial < draw.items.size(); ++serial)
    result.to.push_back(make_card(new_pool.payload(), serial));
}

Values deal_cards(Store& store, Values items, size_t count, Site site) {
  STATESUM_INVARIANT(count <= items.size() && std::ranges::none_of(items, is_card));
  std::ranges::sort(items, {}, &Value::bits);
  Values kinds;
  for (auto run = items.begin(); run != items.end();) {
    const auto next = std::find_if(run, items.end(), [&](Value item) { return item != *run; });
    kinds.insert(kinds.end(), {*run, Value::small(next - run)});
    run = next;
  }

  const Value pool = store.allocate(Type::pool, kinds);
  store.edit(pool).tag = site;
  Values cards(count);
  for (size_t serial = 0; serial < count; ++serial) cards[serial] = make_card(pool.payload(), serial);
  return cards;
}

bool holds_pool(Store& store) {
  for (uint32_t index = store.base_size(); index < store.heap_size(); ++index) {
    if (store.heap_object(index).type == Type::pool) return true;
  }
  return false;
}

size_t pool_size(const Store& store, Value pool) {
  const Values& kinds = store.items(pool);
  size_t size = 0;
  for (size_t i = 1; i < kinds.size(); i += 2) size += kinds[i].as_small();
  return size;
}

void append_pool_items(const Store& store, Value pool, Values& out) {
  const Values& kinds = store.items(pool);
  for (size_t i = 0; i < kinds.size(); i += 2) out.insert(out.end(), kinds[i + 1].as_small(), kinds[i]);
}

CardsFound find_cards(const Store& store, const Values& items) {
  CardsFound found;
  for (const Value item : items) {
    if (!is_card(item)) continue;
    found.by_pool[pool_of(item).payload()].push_back(item);
    found.are_listed &= is_listed(store.object(pool_of(item)));
  }
  for (auto& [pool, cards] : found.by_pool) {
    std::ranges::sort(cards, {}, &Value::bits);
    if (const auto twin = std::ranges::adjacent_find(cards); twin != cards.end()) found.repeated = *twin;
  }
  return found;
}

}  // namespace statesum
