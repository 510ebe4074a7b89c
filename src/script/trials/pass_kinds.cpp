#include "script/trials/pass_kinds.h"

#include "program/containers/indexing.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "program/undecided/linear.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum::script {
namespace {

class PassKind : public StandIn {
 public:
  PassKind(Context& context, CurrentPass& pass) : context_(context), store_(context.store), pass_(pass) {}

 protected:
  Value unknown_for(Runtime& /*runtime*/, Value /*value*/) const override { return context_.drawn(); }

  Habit& habit_of(uint32_t column) const { return *pass_.trial().columns[column].habit; }
  bool is_from_shares(Value value) const {
    return value.is(Type::increment) && store_.items(value)[0].is(Type::none);
  }

  // A tally that gains the same in each pass has few values, and that can only be seen if they are in the
  // state.
  Value make_increment(Value column, Value amount, Value key = Value()) const {
    const Value increment = store_.allocate(Type::increment, std::array{column, amount, key});
    const Habit* habit = column.is_small() && !key.is_bound() ? &habit_of(column.as_small()) : nullptr;
    if (habit == nullptr || habit->varies || habit->constant == kZero)
      store_.edit(increment).counter = context_.program.counter_named("a tally") + 1;
    return increment;
  }

  Context& context_;
  Store& store_;
  CurrentPass& pass_;
};

// Also for statistics. In a loop over a sample, as for its variance, a share may be calculated with. What
// that is added to then has a limit, but no known mean.
class Tallies : public PassKind {
 public:
  using PassKind::PassKind;

  Value binary(Runtime& runtime, Operator operation, Value left, Value right) const override {
    // The sum would be of that small type too, and wrap round.
    if (is_narrow(scalar_kind_of(store_, left)) || is_narrow(scalar_kind_of(store_, right))) return {};
    left = bare(store_, left);
    right = bare(store_, right);
    if (operation == Operator::add && !is_tally(left)) std::swap(left, right);
    if (!is_tally(left)) return with_shares(runtime, operation, left, right);

    if (is_tally(right)) unknown_for(runtime, right);
    if (operation != Operator::add && operation != Operator::subtract) return {};
    if (!runtime.settle(right, Need::number)) return runtime.wait();
    if (is_token(right)) reject_token(right);

    const uint32_t column = column_of(left);
    const Value amount = number_in(right);
    if (habit_of(column).role == Role::forgotten || !(amount.is_amount() || amount.is(Type::uniform)))
      return {};
    habit_of(column).has_limits |= amount != right;
    if (!pass_.counts(column)) return left;

    const Value key = left.is(Type::increment) ? store_.items(left)[2] : Value();
    return make_increment(Value::small(column),
                          apply_binary(runtime, operation, amount_of(store_, left), as_number(amount)), key);
  }

 private:
  bool has_known_type(Value value) const override {
    return !value.is(Type::tally) || habit_of(index_of(value)).role != Role::forgotten;
  }

  bool is_tally(Value value) const {
    return value.is(Type::tally) || (value.is(Type::increment) && !is_from_shares(value));
  }
  uint32_t column_of(Value tally) const {
    return tally.is(Type::tally) ? index_of(tally) : store_.items(tally)[0].as_small();
  }

  Value number_in(Value value) const {
    if (is_from_shares(value)) return amount_of(store_, value);
    const bool reads_samples = pass_.trial().sample || !pass_.trial().indexed.empty();
    const bool is_share = value.is(Type::statistic) && reads_samples &&
                          context_.statistics[value].form == Statistic::Form::share &&
                          context_.statistics.limit_of(value).is_number();
    return is_share ? context_.statistics.limit_of(value) : value;
  }

  Value with_shares(Runtime& runtime, Operator operation, Value left, Value right) const {
    const Value a = number_in(left);
    const Value b = number_in(right);
    const bool is_smooth = operation <= Operator::multiply ||
                           (operation == Operator::power && right.is_small() && right.as_small() > 0) ||
                           (operation == Operator::divide && b.is_finite() && sign_of(store_, b) != 0);
    return is_smooth && a.is_amount() && b.is_amount()
               ? make_increment(Value::none(), apply_binary(runtime, operation, a, b))
               : Value();
  }

  Value serve(Runtime& /*runtime*/, const Builtin& builtin, std::span<Value> arguments,
              size_t position) const override {
    const Value value = arguments[position];
    return builtin.name == "builtins.float" && !value.is(Type::tuple) && has_known_type(value) ? value
                                                                                               : Value();
  }

  Value unknown_for(Runtime& /*runtime*/, Value value) const override {
    if (is_tally(value) && pass_.is_last()) note_read(pass_.trial(), column_of(value));
    return context_.drawn();
  }
};

class Indexes : public PassKind {
 public:
  using PassKind::PassKind;

  Value binary(Runtime& /*runtime*/, Operator operation, Value left, Value right) const override {
    if (operation == Operator::add && right.is(Type::index)) std::swap(left, right);
    const bool shifts = (operation == Operator::add || operation == Operator::subtract) &&
                        left.is(Type::index) && right.is_small();
    if (!shifts || std::abs(right.as_small()) + std::abs(offset_of(left)) >= kIndexBias) return {};
    return index_with_offset(offset_of(left) +
                             (operation == Operator::add ? right.as_small() : -right.as_small()));
  }

 private:
  // A loop that has trials of its own, and reads its variable, is a sweep of a parameter.
  Value unknown_for(Runtime& /*runtime*/, Value /*value*/) const override {
    pass_.trial().uses_index = true;
    if (pass_.trial().has_long_loop) throw NotATrial{};
    return context_.drawn();
  }
};

class Sinks : public PassKind {
 public:
  using PassKind::PassKind;

  Value append(Runtime& runtime, Value sink, Value item) const override {
    if (item.is(Type::unknown)) context_.give_up(item);
    if (item.is(Type::tally) || item.is(Type::index) || (item.is(Type::increment) && !is_from_shares(item)))
      runtime.settle(item, Need::identity);

    Object& object = store_.edit(sink);
    Habit& habit = habit_of(object.tag);
    const Value number = bare(store_, item);
    habit.has_others_than_numbers |= type_name(store_, number) != "int" &&
                                     type_name(store_, number) != "float" && !number.is(Type::boolean);
    habit.has_objects |= number.is_on_heap() || number.is(Type::card);

    if (pass_.keeps_items(object.tag)) {
      if (object.items[kSinkItems].is(Type::none)) object.items[kSinkItems] = store_.list({});
      append_items(store_, object.items[kSinkItems], {&item, 1});
    }
    if (pass_.counts(object.tag)) {
      object.items[kSinkCount] = apply_binary(runtime, Operator::add, object.items[kSinkCount], kOne);
      object.items[kSinkFewCount] =
          Value::small(std::min<int64_t>(object.items[kSinkFewCount].as_small() + 1, 2));
    }
    return Value::none();
  }

  Value extend(Runtime& runtime, Value sink, Value items) const override {
    if (!runtime.settle(items, Need::items)) return runtime.wait();
    for (const Value item : elements(store_, items)) append(runtime, sink, item);
    return sink;
  }

  Value binary(Runtime& runtime, Operator operation, Value left, Value right) const override {
    if (operation != Operator::add || !left.is(Type::sink) || !right.is(Type::list)) return {};
    const Value longer = shallow_copy(store_, left);
    if (Value& items = store_.edit(longer).items[kSinkItems]; items.is(Type::list))
      items = shallow_copy(store_, items);
    return extend(runtime, longer, right);
  }

  bool has_methods() const override { return true; }

 private:
  Value serve(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments,
              size_t position) const override {
    if (position != 0 || !arguments[0].is(Type::sink)) return {};
    if (builtin.name == "sequence.append") return append(runtime, arguments[0], arguments[1]);
    return builtin.name == "sequence.extend" ? add_all_items(runtime, arguments[0], arguments[1]) : Value();
  }
};

// Earlier passes may have added any key. So to ask for one is a draw, whose two answers must come to the
// same.
class Bins : public PassKind {
 public:
  using PassKind::PassKind;

  Value item(Runtime& runtime, Value bins, Value key) const override {
    if (!settle_key(runtime, bins, key)) return runtime.wait();
    if (store_.object(bins).flavor == Flavor::default_dict) entry(bins, key);
    if (store_.object(bins).flavor != Flavor::plain) return tally_under(bins, key);

    const Value is_there = holds(runtime, bins, key);
    if (is_there == Value::boolean(false)) throw key_error(store_, key);
    return is_signal(is_there) ? is_there : tally_under(bins, key);
  }

  Value holds(Runtime& runtime, Value bins, Value key) const override {
    if (!settle_key(runtime, bins, key)) return runtime.wait();
    if (store_.object(bins).extra == key) return Value::boolean(false);
    if (place_of(bins, key) || was_there(bins, key)) return Value::boolean(true);
    if (store_.object(bins).extra.is_bound()) give_up(runtime, bins);

    runtime.pending.draw.reset_to_settle(Type::bins, 2);
    runtime.pending.draw.kind = Draw::Kind::indifference;
    runtime.pending.draw.items = {bins, key};
    return kDraws;
  }

  void choose(Store& store, const Draw& draw, uint64_t option, Settlement& result) const override {
    result.chance = kOne;
    if (option == 0) {
      entry(draw.items[0], draw.items[1]);
    } else {
      store.edit(draw.items[0]).extra = draw.items[1];
    }
  }

  Value set_item(Runtime& runtime, Value bins, Value key, Value item) const override {
    if (!settle_key(runtime, bins, key)) return runtime.wait();
    item = bare(store_, item);
    const Object& object = store_.object(bins);
    const bool is_own = item.is(Type::increment) && store_.items(item)[0] == Value::small(object.tag);
    // A counter that is held twice across a draw is no longer known to be one number.
    if (is_own && key.is(Type::linear) && store_.items(item)[2] != key) reject_counter(store_, key);
    if (is_own ? store_.items(item)[2] != key : object.extra != key || !item.is_amount()) return {};

    entry(bins, key) = !pass_.counts(object.tag) ? kZero : is_own ? amount_of(store_, item) : as_number(item);
    if (object.extra == key) store_.edit(bins).extra = Value();
    return Value::none();
  }

  bool has_methods() const override { return true; }

 private:
  // A counter may stay one as the only key, so that keys without end need no states.
  bool settle_key(Runtime& runtime, Value bins, Value& key) const {
    key = bare(store_, key);
    const Object& object = store_.object(bins);
    const bool had_keys =
        !pass_.trial().before.heap[pass_.trial().columns[object.tag].location.owner].items.empty();
    for (const Value other : {object.extra, object.items.empty() ? Value() : object.items[0]}) {
      if (other.is(Type::linear) && other != key) reject_counter(store_, other);
      if (key.is(Type::linear) && ((other.is_bound() && other != key) || had_keys))
        reject_counter(store_, key);
    }
    if (key.is(Type::linear)) return true;

    if (!runtime.settle(key, Need::everything)) return false;
    if (is_token(key)) reject_token(key);
    key = hashable(store_, key);
    return true;
  }

  bool is_same_key(Value a, Value b) const {
    return a == b || (a.is_constant() && b.is_constant() && store_.key(a) == store_.key(b));
  }

  bool was_there(Value bins, Value key) const {
    const Trial& trial = pass_.trial();
    const Values& entries = trial.before.heap[trial.columns[store_.object(bins).tag].location.owner].items;
    for (size_t place = 0; place < entries.size(); place += 2) {
      if (is_same_key(entries[place], key)) return true;
    }
    return false;
  }

  std::optional<size_t> place_of(Value bins, Value key) const {
    const Values& entries = store_.items(bins);
    for (size_t place = 0; place < entries.size(); place += 2) {
      if (is_same_key(entries[place], key)) return place + 1;
    }
    return std::nullopt;
  }

  // The entries are in the order of their keys' bits, so that runs merge.
  Value& entry(Value bins, Value key) const {
    Values& entries = store_.edit(bins).items;
    if (const std::optional<size_t> place = place_of(bins, key)) return entries[*place];
    auto place = entries.begin();
    while (place != entries.end() && place->bits() < key.bits()) place += 2;
    return entries.insert(place, {key, kZero})[1];
  }

  Value tally_under(Value bins, Value key) const {
    const std::optional<size_t> place = place_of(bins, key);
    return make_increment(Value::small(store_.object(bins).tag), place ? store_.items(bins)[*place] : kZero,
                          key);
  }

  Value serve(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments,
              size_t position) const override {
    const bool inserts = builtin.name == "dict.setdefault";
    if (position != 0 || !arguments[0].is(Type::bins)) return {};
    if (builtin.name == "dict.keys") return arguments[0];
    if (!inserts && builtin.name != "dict.get") return {};

    Value key = arguments[1];
    if (!settle_key(runtime, arguments[0], key)) return runtime.wait();
    if (arguments[2] != kZero) {
      const Value is_there = inserts ? Value() : holds(runtime, arguments[0], key);
      if (is_there == Value::boolean(false)) return arguments[2].is_bound() ? arguments[2] : Value::none();
      if (is_there != Value::boolean(true)) return is_there;
    }
    if (inserts) entry(arguments[0], key);
    return tally_under(arguments[0], key);
  }
};

class Samples : public PassKind {
 public:
  using PassKind::PassKind;

  Value item(Runtime& /*runtime*/, Value sample, Value index) const override {
    if (!sample.is(Type::sample) || !index.is(Type::index) ||
        !context_.is_regular(Sample::of(store_, sample)))
      return {};
    const Values& items = store_.items(pass_.items_at(Sample::of(store_, sample), index));
    // Only a simulation has seen that each trial gives one.
    if (items.size() != 1) throw NotATrial{};
    return items[0];
  }

 private:
  Value serve(Runtime& /*runtime*/, const Builtin& builtin, std::span<Value> arguments,
              size_t /*position*/) const override {
    if (builtin.name != "builtins.len" || !arguments[0].is(Type::sample)) return {};
    const Sample sample = Sample::of(store_, arguments[0]);
    return context_.is_regular(sample) ? sample.passes : Value();
  }
};

}  // namespace

std::vector<std::unique_ptr<StandIn>> install_pass_kinds(Overseer& overseer, Context& context,
                                                         CurrentPass& pass) {
  std::vector<std::unique_ptr<StandIn>> kinds;
  const auto add = [&](std::unique_ptr<StandIn> kind, std::initializer_list<Type> types) {
    for (const Type type : types) install(overseer, type, *kind);
    kinds.push_back(std::move(kind));
  };

  add(std::make_unique<Tallies>(context, pass), {Type::tally, Type::increment, Type::statistic});
  add(std::make_unique<Indexes>(context, pass), {Type::index});
  add(std::make_unique<Sinks>(context, pass), {Type::sink});
  add(std::make_unique<Bins>(context, pass), {Type::bins});
  add(std::make_unique<Samples>(context, pass), {Type::sample, Type::histogram, Type::phrase});
  return kinds;
}

}  // namespace statesum::script
