#include "program/undecided/bit_sets.h"

#include <algorithm>

#include "program/operations/builtin.h"
#include "program/operations/operators.h"
#include "program/undecided/coordinates.h"

namespace statesum {
namespace {

class Bits {
 public:
  Bits(Runtime& runtime, Value handle)
      : runtime_(runtime), coordinates_(*runtime.mode.coordinates), object_(runtime.store.edit(handle)) {}

  bool is_set() const { return object_.flavor == Flavor::keys; }
  Value operator[](BitSetPlace place) const { return object_.items[place]; }

  int bit_of_member(Value member) const {
    if (!is_set()) reject_coordinate();
    return coordinates_.bit_of_member(member);
  }

  int bit_of_index(Value index) const {
    const int64_t size = is_set() ? 0 : object_.items[kSizePlace].as_small();
    if (!index.is_small() || index.as_small() < -size || index.as_small() >= size) reject_coordinate();
    return static_cast<int>((index.as_small() + size) % size);
  }

  bool has(int bit) const { return masked(Operator::bit_and, int64_t{1} << bit) != kZero; }
  int64_t ones() const { return coordinates_.count_ones(object_.items[kBitsPlace]); }

  Value put(int bit, bool is_on) {
    const int64_t mask = int64_t{1} << bit;
    object_.items[kBitsPlace] = is_on ? masked(Operator::bit_or, mask) : masked(Operator::bit_and, ~mask);
    return Value::none();
  }

 private:
  Value masked(Operator operation, int64_t mask) const {
    return apply_binary(runtime_, operation, object_.items[kBitsPlace], Value::small(mask));
  }

  Runtime& runtime_;
  Coordinates& coordinates_;
  Object& object_;
};

Value call_on_set(Bits set, std::string_view name, ValueSpan arguments) {
  if (name == "builtins.len") return Value::small(set.ones());
  if (name != "set.add" && name != "set.discard" && name != "set.remove") return {};

  const int bit = set.bit_of_member(arguments[1]);
  return name == "set.remove" && !set.has(bit) ? Value() : set.put(bit, name == "set.add");
}

Value call_on_flags(Bits flags, std::string_view name, ValueSpan arguments) {
  const int64_t size = flags[kSizePlace].as_small();
  if (name == "builtins.len") return flags[kSizePlace];
  if (name == "builtins.sum" && !arguments[1].is_bound()) return Value::small(flags.ones());
  if (name == "builtins.all") return Value::boolean(flags.ones() == size);
  if (name == "builtins.any") return Value::boolean(flags.ones() > 0);
  return {};
}

class BitSets : public Undecided {
 public:
  bool settle(Runtime& /*runtime*/, Value /*value*/, Need /*need*/) const override { reject_coordinate(); }

  Value magnitude(Runtime& runtime, Value value) const override {
    const Bits bits(runtime, value);
    return bits[bits.is_set() ? kBitsPlace : kSizePlace];
  }

  Value holds(Runtime& runtime, Value container, Value item) const override {
    if (!runtime.settle(item, Need::identity)) return runtime.wait();
    const Bits set(runtime, container);
    return Value::boolean(set.has(set.bit_of_member(item)));
  }

  Value item(Runtime& runtime, Value container, Value index) const override {
    const Bits flags(runtime, container);
    return flags[flags.has(flags.bit_of_index(index)) ? kSetPlace : kClearPlace];
  }

  Value set_item(Runtime& runtime, Value container, Value index, Value item) const override {
    Bits flags(runtime, container);
    const int bit = flags.bit_of_index(index);
    if (item != flags[kClearPlace] && item != flags[kSetPlace]) reject_coordinate();
    return flags.put(bit, item == flags[kSetPlace]);
  }

  // These would be taken for the real thing by whatever has no rule for them.
  Value append(Runtime& /*runtime*/, Value /*container*/, Value /*item*/) const override {
    reject_coordinate();
  }
  Value extend(Runtime& /*runtime*/, Value /*container*/, Value /*items*/) const override {
    reject_coordinate();
  }

  Value call(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments, size_t position,
             Need /*need*/) const override {
    if (position > 0 || !arguments[0].is(Type::bit_set)) reject_coordinate();
    const Bits bits(runtime, arguments[0]);
    const Value result = (bits.is_set() ? call_on_set : call_on_flags)(bits, builtin.name, arguments);
    if (!result.is_bound()) reject_coordinate();
    return result;
  }

  bool has_methods() const override { return true; }
  void check_fault(Store& /*store*/, ValueSpan held) const override {
    if (std::ranges::count(held, Type::bit_set, &Value::type) > 0) reject_coordinate();
  }
};

}  // namespace

std::optional<std::pair<Value, Value>> flag_values(const Object& list) {
  if (list.type != Type::list || list.tag != 0 || list.counter != 0 || list.extra.is_bound() ||
      list.items.empty() || list.items.size() > kMostBits)
    return std::nullopt;

  const auto values = list.items[0].is_small() ? std::pair(kZero, kOne)
                                               : std::pair(Value::boolean(false), Value::boolean(true));
  const auto is_flag = [&](Value item) { return item == values.first || item == values.second; };
  return std::ranges::all_of(list.items, is_flag) ? std::optional(values) : std::nullopt;
}

const Undecided& bit_set_kind() {
  static const BitSets kKind;
  return kKind;
}

}  // namespace statesum
