#include "program/undecided/history_kind.h"

#include <algorithm>

#include "program/operations/builtin.h"
#include "program/undecided/history.h"
#include "program/values/orders.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

using Part = HistoryRule::Part;

// A history counts many values only for a long loop. For a short one, the sorted list is as small.
constexpr uint64_t kPassesWorthCounting = 100;
constexpr size_t kMostCounted = 256;
constexpr size_t kLongestTail = 24;

// Each part that is asked for is kept from now on, unless that would be nearly the whole list again.
void revise(const WrongGuess& guess, const Revision& revision) {
  HistoryRule& rule = revision.guesses.histories[guess.subject];

  rule.keep(guess.part);
  rule.tail = std::max<size_t>(rule.tail, *guess.number);
  if (guess.part == Part::histogram) rule.counted.clear();
  if (guess.part == Part::histogram && guess.value.is(Type::string))
    rule.parts &= ~(1U << static_cast<int>(Part::sum));
  if (guess.part == Part::count) rule.counted.push_back(guess.value);

  const bool is_long = revision.longest_clock >= kPassesWorthCounting;
  if (rule.tail > kLongestTail || (guess.part == Part::histogram && !is_long) ||
      rule.counted.size() >
          (is_long || rule.keeps(Part::histogram) ? kMostCounted : HistoryRule::kFewCounted)) {
    rule.keep(Part::everything);
  }
  while (rule.counters.size() < 2 + rule.counted.size()) {
    rule.counters.push_back(static_cast<CounterId>(revision.counters.size()));
    revision.counters.push_back({"a total over a list", false});
  }
}

// Whether the parts that are kept would be the same for any order of the items. Of True and 1 the first
// stays.
bool ignores_order(const HistoryRule& rule) {
  return rule.tail == 0 &&
         std::ranges::none_of(std::array{Part::text, Part::members, Part::largest, Part::smallest},
                              [&](Part part) { return rule.keeps(part); });
}

}  // namespace

namespace {

class Histories : public Undecided {
 public:
  bool settle(Runtime& runtime, Value history, Need /*need*/) const override {
    reject_history(runtime.store, history);
  }

  Value binary(Runtime& runtime, Operator operation, Value left, Value right) const override {
    if (operation != Operator::add) return {};
    const Store& store = runtime.store;

    if (left.is(Type::history) && store.object(left).flavor == Flavor::text)
      return history_extend(runtime, left, right);
    if (left.is(Type::list) && right.is(Type::history) &&
        ignores_order(runtime.guesses.history(store.object(right).tag)))
      std::swap(left, right);
    if (!left.is(Type::history) || !right.is(Type::list)) return {};
    return history_extend(runtime, history_copy(runtime, left), right);
  }

  Value magnitude(Runtime& runtime, Value history) const override { return history_length(runtime, history); }

  Value item(Runtime& runtime, Value history, Value index) const override {
    return history_item(runtime, history, bare(runtime.store, index));
  }

  Value holds(Runtime& runtime, Value history, Value item) const override {
    return history_holds(runtime, history, item);
  }
  Value append(Runtime& runtime, Value history, Value item) const override {
    return history_append(runtime, history, item);
  }
  Value extend(Runtime& runtime, Value history, Value items) const override {
    return history_extend(runtime, history, items);
  }

  Value call(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments, size_t position,
             Need need) const override {
    if (need == Need::nothing || !arguments[position].is(Type::history)) return {};
    return call_on_history(runtime, builtin.name, arguments, position);
  }

  bool has_methods() const override { return true; }
  void check_fault(Store& store, ValueSpan /*held*/) const override { expect_no_histogram(store); }
  void withdraw(const WrongGuess& guess, const Revision& revision) const override { revise(guess, revision); }
};

}  // namespace

const Undecided& history_kind() {
  static const Histories kKind;
  return kKind;
}

}  // namespace statesum
