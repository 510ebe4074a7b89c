#include "program/operations/arrangements.h"

#include <algorithm>

#include "program/values/numeric.h"
#include "program/values/orders.h"

namespace statesum {
namespace {

// A search in the true order could stop early, which is better than listing more.
constexpr size_t kMostArrangements = 5000;

// The items are sorted. The first `fixed` are arranged, and the others stay sorted. False if they are too
// many.
bool arrange(Store& store, Values items, size_t fixed, size_t length, Values& found) {
  if (fixed == length) {
    found.push_back(store.tuple(ValueSpan(items).first(length)));
    return found.size() <= kMostArrangements;
  }
  for (size_t next = fixed; next < items.size(); ++next) {
    if (next > fixed && items[next] == items[fixed]) continue;
    std::swap(items[fixed], items[next]);
    if (!arrange(store, items, fixed + 1, length, found)) return false;
  }
  return true;
}

}  // namespace

Value arrangements_of(Store& store, Value list, int64_t length) {
  constexpr int64_t kLongest = 64;
  Values items = store.items(list);
  std::ranges::sort(items, {}, &Value::bits);
  Values found;
  if (length < 0 || length > kLongest || !std::ranges::all_of(items, &Value::is_constant) ||
      (length <= std::ssize(items) && !arrange(store, items, 0, length, found)))
    expect_order(store, list);

  const Value iterator = store.allocate(Type::iterator, std::array{store.tuple(found), kZero});
  inherit_scrambling(store, iterator, list);
  return iterator;
}

// What a search leaves of it would depend on the order, so it stays scrambled, with nothing to give.
Value take_arrangements(Store& store, Value source) {
  if (!source.is(Type::iterator) || !is_scrambled(store, source) || store.items(source).empty())
    return source;
  const Value list = store.list(store.items(store.items(source)[0]));
  inherit_scrambling(store, list, source);
  store.edit(source).items.clear();
  return list;
}

}  // namespace statesum
