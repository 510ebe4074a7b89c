#include "program/cards/classes.h"

#include <algorithm>

#include "base/collections.h"
#include "base/scoped.h"
#include "program/containers/attributes.h"
#include "program/values/card_handles.h"

namespace statesum {
namespace {

// Each operation is run for each member, or each pair of them.
constexpr size_t kMostMembers = 512;

// A Type::alike names a constant with these. The members and images are tuples of packed values.
enum AlikePlace : size_t { kDealer, kMembers, kImages };

const Values& parts_of(const Store& store, Value alike) {
  return store.items(Value::of(Type::tuple, alike.payload()));
}

// The image itself, if there is only one.
Value make_alike(Store& store, Value dealer, Value members, const Values& images) {
  if (std::ranges::count(images, images[0]) == std::ssize(images)) return Store::unpacked(images[0]);

  const auto is_own_key = [&](Value image) { return !image.is(Type::marker) && store.key(image) == image; };
  const Value parts =
      store.constant(Type::tuple, std::array{dealer, members, store.constant(Type::tuple, images)},
                     std::ranges::all_of(images, is_own_key) ? kAllOwnKeys : 0);
  return Value::of(Type::alike, parts.payload());
}

const ClassRule& rule_of(const Guesses& guesses, Site dealer) {
  static const ClassRule kOneClass;
  const auto known = guesses.classes.find(dealer);
  return known == guesses.classes.end() ? kOneClass : known->second;
}

uint32_t label_of(const ClassRule& rule, Value member) {
  const auto label = rule.labels.find(member.bits());
  return label == rule.labels.end() ? 0 : label->second;
}

// A run's own iterators, arrays and stand-ins may change by being read.
bool is_only_read(const Store& store, Value operand) {
  return is_alike(operand) || (store.is_fixed(operand) && !operand.is(Type::marker)) ||
         operand.is(Type::list) || operand.is(Type::tuple) || operand.is(Type::dict) || operand.is(Type::set);
}

Value for_each_from(Runtime& runtime, std::span<Value> operands, const std::function<Value()>& operation) {
  Store& store = runtime.store;
  const auto place = std::ranges::find_if(operands, is_alike);
  if (place == operands.end()) return operation();

  const Values& parts = parts_of(store, *place);
  Values results;
  for (const Value image : store.items(parts[kImages])) {
    const Scoped member(*place, Store::unpacked(image));
    const Value result = for_each_from(runtime, operands, operation);
    if (result == kDraws) return result;
    if (!result.is_bound() || result.is(Type::marker) || !store.is_fixed(result)) return {};
    results.push_back(Store::packed(result));
  }
  return make_alike(store, parts[kDealer], parts[kMembers], results);
}

class AlikeValues : public Undecided {
 public:
  bool settle(Runtime& runtime, Value alike, Need /*need*/) const override {
    if (!runtime.mode.spares_classes) split(alike);
    return true;
  }

  // A fault's message shows real values.
  void check_fault(Store& /*store*/, ValueSpan held) const override {
    if (const auto alike = std::ranges::find_if(held, is_alike); alike != held.end()) split(*alike);
  }

  void withdraw(const WrongGuess& guess, const Revision& revision) const override {
    const Values& parts = parts_of(revision.store, guess.value);
    const Values& members = revision.store.items(parts[kMembers]);
    const Values& images = revision.store.items(parts[kImages]);
    ClassRule& rule = revision.guesses.classes[parts[kDealer].as_small()];
    ++rule.splits;

    std::map<uint64_t, uint32_t> labels;  // by image
    for (size_t index = 0; index < members.size(); ++index) {
      const auto [entry, is_new] = labels.try_emplace(images[index].bits(), rule.last_label + 1);
      if (is_new) ++rule.last_label;
      rule.labels[members[index].bits()] = entry->second;
    }
  }

  Description describe(const Store& /*store*/, Value /*alike*/) const override {
    return {"classes of values that nothing tells apart", ""};
  }

  [[noreturn]] static void split(Value alike) {
    throw WrongGuess{.kind = WrongGuess::Kind::value_is_read, .type = Type::alike, .value = alike};
  }
};

}  // namespace

void group_into_classes(Runtime& runtime, Object& pool) {
  Store& store = runtime.store;
  const ClassRule& rule = rule_of(runtime.guesses, pool.tag);
  pool.flavor = Flavor::classed;
  if (!runtime.shortcuts.has(Shortcut::classes) || rule.splits > ClassRule::kMostSplits ||
      pool.items.size() > 2 * kMostMembers ||
      !std::ranges::all_of(pool.items, [&](Value item) { return store.is_fixed(item); }))
    return;

  std::map<uint32_t, std::pair<Values, int64_t>>
      classes;  // by label: the members, and how many cards they are
  for (size_t index = 0; index < pool.items.size(); index += 2) {
    const Value member = Store::packed(pool.items[index]);
    auto& [members, count] = classes[label_of(rule, member)];
    members.push_back(member);
    count += pool.items[index + 1].as_small();
  }

  std::map<uint64_t, int64_t> counts;
  for (const auto& [label, entry] : classes) {
    const auto& [members, count] = entry;
    counts[make_alike(store, Value::small(pool.tag), store.constant(Type::tuple, members), members).bits()] =
        count;
  }
  pool.items.clear();
  for (const auto& [bits, count] : counts)
    pool.items.insert(pool.items.end(), {Value::from_bits(bits), Value::small(count)});
}

std::vector<DrawnClass> classes_of_draw(Runtime& runtime, const Values& options, Site dealer) {
  Store& store = runtime.store;
  const ClassRule& rule = rule_of(runtime.guesses, dealer);
  if (rule.splits > ClassRule::kMostSplits || options.size() > kMostMembers) return {};

  std::map<uint32_t, std::vector<size_t>> places;  // by label
  for (size_t option = 0; option < options.size(); ++option)
    places[label_of(rule, options[option])].push_back(option);
  if (places.size() == options.size()) return {};

  return mapped(places | std::views::values, [&](const std::vector<size_t>& own) {
    Values members = mapped(own, [&](size_t option) { return options[option]; });
    std::ranges::sort(members, {}, &Value::bits);
    members.erase(std::ranges::unique(members).begin(), members.end());
    return DrawnClass{make_alike(store, Value::small(dealer), store.constant(Type::tuple, members), members),
                      own};
  });
}

bool class_equals(Runtime& runtime, Value alike, Value other) {
  std::array operands = {alike, other};
  Value result = for_each_member(runtime, operands, [&] {
    const bool is_plain = !has_special_methods(operands[0]) && !has_special_methods(operands[1]);
    return is_plain ? Value::boolean(equals(runtime.store, operands[0], operands[1])) : Value();
  });
  if (!result.is_bound()) result = alike;
  if (is_alike(result)) AlikeValues::split(result);
  return result == Value::boolean(true);
}

Value for_each_member(Runtime& runtime, std::span<Value> operands, const std::function<Value()>& operation) {
  if (std::ranges::count_if(operands, is_alike) > 2 ||
      !std::ranges::all_of(operands, [&](Value operand) { return is_only_read(runtime.store, operand); }))
    return {};

  try {
    return for_each_from(runtime, operands, operation);
  } catch (const Failure& failure) {
    // It may be the fault of only some members.
    if (failure.kind() != Failure::Kind::fault) throw;
    return {};
  }
}

const Undecided& class_kind() {
  static const AlikeValues kKind;
  return kKind;
}

}  // namespace statesum
