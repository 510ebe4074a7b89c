#include "program/cards/scans.h"

#include <algorithm>

#include "program/cards/cards.h"
#include "program/cards/ranks.h"
#include "program/values/card_handles.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// A shorter list is more likely a record than a row of draws.
constexpr size_t kShortestScanned = 4;
constexpr size_t kWidestWindow = 12;
constexpr size_t kKeepsAll = SIZE_MAX;

class SpentItems : public Undecided {
 public:
  bool settle(Runtime& /*runtime*/, Value mark, Need /*need*/) const override { reject(mark, 0); }

  // A fault's message shows the items, and it may even be the mark's doing.
  void check_fault(Store& /*store*/, ValueSpan held) const override {
    if (const auto mark = std::ranges::find(held, Type::spent, &Value::type); mark != held.end())
      reject(*mark, kWidestWindow);
  }

  void withdraw(const WrongGuess& guess, const Revision& revision) const override {
    size_t& window = revision.guesses.scans[guess.subject];
    window = std::max<size_t>(window, *guess.number) >= kWidestWindow ? kKeepsAll : window + 1;
  }

 private:
  [[noreturn]] static void reject(Value mark, int64_t too_narrow) {
    throw WrongGuess{WrongGuess::Kind::value_is_read, static_cast<Site>(mark.payload()), Type::spent,
                     too_narrow};
  }
};

}  // namespace

void forget_scanned_items(const Runtime& runtime, Object& list) {
  Values& items = list.items;
  if (items.size() < kShortestScanned || list.tag != 0 || !runtime.shortcuts.has(Shortcut::scans)) return;

  const auto first_card =
      std::ranges::find_if(items, [](Value item) { return is_card(item) && !is_ranked(item); });
  const auto site =
      static_cast<Site>(first_card != items.end()  ? runtime.store.object(pool_of(*first_card)).tag
                        : items[0].is(Type::spent) ? items[0].payload()
                                                   : 0);
  if (site == 0) return;

  const auto rule = runtime.guesses.scans.find(site);
  const size_t window = rule == runtime.guesses.scans.end() ? 0 : rule->second;
  const auto passed = static_cast<size_t>(first_card - items.begin());
  for (Value& item : std::span(items).first(passed - std::min(window, passed))) {
    if (item.is_constant() || is_token(item) || item.is(Type::alike) || item.is(Type::linear) ||
        is_card(item))
      item = Value::of(Type::spent, site);
  }
}

const Undecided& spent_kind() {
  static const SpentItems kKind;
  return kKind;
}

}  // namespace statesum
