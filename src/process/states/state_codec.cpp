// The layout is: the number of frames; for each its site, its purpose and its live registers; the globals
// that vary; the objects; the sources of loops over lists; any further objects.
#include "process/states/state_codec.h"

#include <algorithm>

#include "base/invariant.h"
#include "process/states/varints.h"
#include "program/cards/card_kind.h"
#include "program/cards/ranks.h"
#include "program/cards/scans.h"
#include "program/cards/token_pools.h"
#include "program/operations/slots.h"
#include "program/undecided/coordinates.h"
#include "program/undecided/history.h"
#include "program/undecided/linear.h"
#include "program/undecided/open_length.h"
#include "program/undecided/residues.h"
#include "program/values/card_handles.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// Stands in a loop's source and position while they wait to be written.
constexpr Value kWrittenLater = Value::of(Type::marker, 7);

// Among an object's items: that many more cards follow, each with the next serial. No marker in a run has a
// payload that large.
constexpr uint64_t kMoreCards = uint64_t{1} << 32;

// A linear value is written as its slot's counter. One in the length alone is the same in every state, and is
// written as it is, with this bit set.
constexpr uint64_t kWrittenWhole = uint64_t{1} << 55;

// A counter that keeps its remainder has that above it, plus 1.
constexpr int kResidueShift = 32;

// An object's header.
constexpr int kFlagBits = 4;
constexpr int kTypeBits = 6;
constexpr uint64_t kHasExtra = 1;
constexpr uint64_t kIsScrambled = 2;
constexpr uint64_t kHasCounter = 4;
constexpr uint64_t kIsSealed = 8;

const OperandList* tail_call_of(const Frame& frame) {
  const Instruction& instruction = frame.instruction();
  if (instruction.op != Op::call || !frame.code->lists[instruction.c].is_tail) return nullptr;
  return &frame.code->lists[instruction.c];
}

// Sorting by bits must not be able to change which of two equal items comes first.
bool can_scramble(const Store& store, const Values& items) {
  return items.size() > 1 && are_ties_alike(store, items);
}

}  // namespace

StateCodec::StateCodec(Machine& machine)
    : machine_(machine),
      store_(machine.store()),
      stack_(machine.stack()),
      guesses_(machine.runtime().guesses),
      growth_(store_) {
  for (uint32_t global = 0; global < stack_.globals.size(); ++global) {
    if (guesses_.varies(global)) varying_globals_.push_back(global);
    global_counters_.push_back(
        machine.program().find_counter(store_.string(machine.program().global_names()[global])));
  }
}

inline void StateCodec::write_number(uint64_t number) {
  out_->truncate(write_varint(out_->extend(kLongestVarint), number) - out_->data());
}

inline void StateCodec::write_value(Value value) {
  if (value.is_constant()) {
    write_number(zigzag(value));
  } else {
    write_special(value);
  }
}

void StateCodec::encode(Buffer<char>& out, Options options) {
  out_ = &out;
  options_ = options;
  slots_.clear();
  met_clock_ = false;
  queue_.clear();
  written_objects_ = 0;
  group_count_ = 0;
  loop_sources_.clear();
  if (++round_ == 0) {
    visits_.clear();
    round_ = 1;
  }

  if (stack_.frames.size() > 1) fold_tail_calls();
  write_number(stack_.frames.size());
  for (const Frame& frame : stack_.frames) write_frame(frame, &frame == &stack_.frames.back());
  for (const uint32_t global : varying_globals_)
    write_variable(stack_.globals[global], global_counters_[global]);
  if (queue_.empty() && loop_sources_.empty()) return;

  write_objects();
  write_loop_sources();
  write_objects();
}

// In a recursion, a frame that will only pass its call's result on is dropped, and one that will only add to
// it hands its addend to a frame below that does the same. That turns the recursion into a cycle.
void StateCodec::fold_tail_calls() {
  std::vector<Frame>& frames = stack_.frames;
  for (size_t level = 0; level + 1 < frames.size(); ++level) {
    const Frame frame = frames[level];
    const OperandList* call = tail_call_of(frame);
    if (call == nullptr || frames[level + 1].purpose != Frame::Purpose::result ||
        frames[level + 1].code->is_prelude)
      continue;
    if (std::ranges::count(frames, frame.code, &Frame::code) < 2) continue;

    if (call->addend != kNoOperand) {
      const OperandList* below =
          level > 0 && frame.purpose == Frame::Purpose::result ? tail_call_of(frames[level - 1]) : nullptr;
      if (below == nullptr || below->addend == kNoOperand) continue;
      Value& sum = stack_.at(frames[level - 1], below->addend);
      const Value addend = stack_.at(frame, call->addend);
      if (!sum.is_amount() || !addend.is_amount()) continue;
      if (addend.is(Type::boolean)) store_.scalar_guesses().note_telling_use();
      sum = sum.is_finite() && addend.is_finite() ? sum_of(store_, sum, addend)
                                                  : calculate_linear(store_, Operator::add, sum, addend);
    }
    frames[level + 1].purpose = frame.purpose;
    frames.erase(frames.begin() + static_cast<ptrdiff_t>(level--));
  }
}

void StateCodec::add_fields(size_t index, std::vector<Field> fields) {
  if (index >= fields_.size()) fields_.resize(index + 1);
  fields_[index] = std::move(fields);
}

std::vector<StateCodec::Field> StateCodec::find_fields(const Frame& frame, bool is_about_to_run) const {
  std::vector<Field> fields;
  for (const uint32_t reg :
       is_about_to_run ? frame.code->live[frame.pc] : machine_.program().live_while_waiting(frame.site())) {
    const Register& info = frame.code->registers[reg];
    const CounterRule rule =
        info.counter ? guesses_.counter(*info.counter) : CounterRule{CounterRule::Kind::never};
    const bool needs_checks = rule.kind == CounterRule::Kind::always ||
                              rule.kind == CounterRule::Kind::modulo ||
                              info.role == Register::Role::loop_position;
    fields.push_back({reg,
                      needs_checks                            ? INT64_MAX
                      : rule.kind == CounterRule::Kind::below ? rule.threshold
                                                              : INT64_MIN,
                      rule.kind == CounterRule::Kind::above ? rule.threshold : INT64_MAX});
  }
  return fields;
}

// The reader needs a frame's purpose before the registers of the frame below, so it is written with that one.
void StateCodec::write_frame(const Frame& frame, bool is_top) {
  write_number(frame.site());
  if (!is_top) write_number(static_cast<uint64_t>((&frame)[1].purpose));
  if (frame.purpose == Frame::Purpose::item) write_value(frame.generator);

  const Value* const registers = stack_.registers.data() + frame.base;
  for (const Field& field : fields_of(frame, is_top || (&frame)[1].purpose == Frame::Purpose::retry)) {
    const Value value = registers[field.reg];
    if (value.is_small() && value.as_small() >= field.lowest && value.as_small() <= field.highest) {
      write_number(zigzag(value));
    } else {
      write_register(frame, field.reg, is_top);
    }
  }
}

void StateCodec::write_register(const Frame& frame, uint32_t reg, bool is_top) {
  Value* const place = &stack_.registers[frame.base + reg];
  const Register& info = frame.code->registers[reg];
  const bool is_pinned = is_top && options_.pinned == static_cast<Operand>(reg);
  if (info.counter && !is_pinned) return write_variable(*place, info.counter);

  if (info.role == Register::Role::loop_source) {
    met_clock_ |= *place == kClock;
    if (place->is(Type::list) && !store_.is_frozen(*place) && !is_shared_later(*place)) {
      loop_sources_.push_back(place);
      return write_value(kWrittenLater);
    }
  }
  const bool is_written_later = !loop_sources_.empty() && loop_sources_.back() + 1 == place;
  write_value(is_written_later ? Value::small(0) : *place);
}

inline bool StateCodec::becomes_slot(Value value, CounterId counter) {
  const CounterRule rule = guesses_.counter(counter);
  if (rule.kind == CounterRule::Kind::never || !options_.with_counters) return false;
  if (value.is(Type::linear) && first_counter(store_, value) == kUnknown) return false;
  if (rule.kind == CounterRule::Kind::always) return value.is_amount() && !value.is(Type::boolean);
  if (rule.kind == CounterRule::Kind::modulo) return value.is_small() || value.is(Type::linear);
  if (is_in_coordinates(store_, value)) return false;

  const int side = rule.kind == CounterRule::Kind::above ? 1 : -1;
  if (value.is_small()) return (value.as_small() - rule.threshold) * side > 0;
  if (value.is(Type::linear)) return true;
  return value.is_rational() && !value.is(Type::boolean) &&
         compare_numbers(store_, value, Value::small(rule.threshold)) == side;
}

// `counter` is that of the place, if something is added to it.
void StateCodec::write_variable(Value value, std::optional<CounterId> counter) {
  if (counter && becomes_slot(value, *counter)) return write_slot(value, *counter);
  if (counter && value.is(Type::scalar)) return write_scalar(value, *counter);

  const uint32_t tag =
      counter && value.is(Type::string) && keeps_histories() ? history_tag_of_text(*counter) : 0;
  write_value(may_be_forgotten(guesses_, tag) ? history_of_text(machine_.runtime(), value, tag) : value);
}

// A scalar that is added to is written as an object of its own, whose item is the counter.
void StateCodec::write_scalar(Value scalar, CounterId counter) {
  const Value number = bare(store_, scalar);
  const uint32_t kind = store_.object(scalar).tag;
  if (!becomes_slot(number, counter)) return write_value(store_.immutable(Type::scalar, {&number, 1}, kind));

  const Value holder = store_.allocate(Type::scalar, {&number, 1});
  store_.edit(holder).tag = kind;
  store_.edit(holder).counter = counter + 1;
  write_value(holder);
}

// Any list may be that of an array.
void StateCodec::reject_counters_that_may_wrap(const Object& object) {
  const bool is_whole_scalar = object.type == Type::scalar && ScalarKind{object.tag} == ScalarKind::whole;
  if (!is_whole_scalar && object.type != Type::list) return;

  for (const Value item : object.items) {
    if (!item.is(Type::linear)) continue;
    const CounterId counter = object.counter != 0 ? object.counter - 1 : first_counter(store_, item);
    if (growth_.is_fast(item, counter)) reject_counter(store_, item);
  }
}

bool StateCodec::becomes_history(const Object& object) const {
  return object.type == Type::list && !is_indexed_by_tokens(object) && keeps_histories() &&
         may_be_forgotten(guesses_, object.tag) && !waits_for_cards(guesses_, object);
}

std::optional<CounterId> StateCodec::counter_of_item(const Object& object, size_t place) const {
  if (object.type == Type::history) return counter_at(guesses_, object, place);

  const bool is_value = object.type == Type::list || object.type == Type::scalar || place % 2 == 1;
  if (!is_value || object.scrambled || object.items[place].is(Type::string)) return std::nullopt;
  if (object.counter != 0) return object.counter - 1;
  return machine_.program().find_counter(object.items[place - 1]);
}

StateCodec::Group& StateCodec::group_named(Value name) {
  const size_t index =
      std::ranges::find(groups_.begin(), groups_.begin() + group_count_, name, &Group::name) -
      groups_.begin();
  if (index == groups_.size()) groups_.emplace_back();
  Group& group = groups_[index];
  if (index == group_count_) {
    ++group_count_;
    group.name = name;
    group.size = 0;
    group.numbers.clear();
    group.is_closed = false;
  }
  return group;
}

inline uint32_t StateCodec::number_in(Group& known, uint32_t serial) {
  if (serial >= known.numbers.size()) known.numbers.resize(2 * size_t{serial} + 1);
  if (known.numbers[serial] == 0) {
    if (known.is_closed) reject_token(make_token(known.name, 0));
    known.numbers[serial] = ++known.size;
  }
  return known.numbers[serial] - 1;
}

uint32_t StateCodec::number_of(Value group, uint32_t serial) {
  return number_in(group_named(group), serial);
}

// For items whose order means nothing, and that are sorted by their bits. The commonest new token gets the
// next name.
void StateCodec::sort_tokens(std::span<Value> items) {
  std::vector<std::pair<ptrdiff_t, Value>> runs;
  for (auto run = items.begin(); run != items.end();) {
    const auto next = std::find_if(run, items.end(), [&](Value item) { return item != *run; });
    if (is_token(*run)) runs.emplace_back(run - next, *run);
    run = next;
  }

  std::ranges::stable_sort(runs, {}, &std::pair<ptrdiff_t, Value>::first);
  const auto renamed = [&](Value token) {
    return machine_.runtime().kind_of(token)->canonical(token, *this);
  };
  for (const auto& [count, token] : runs) renamed(token);
  std::ranges::sort(items, {}, [&](Value item) { return (is_token(item) ? renamed(item) : item).bits(); });
}

// A slot promises what its counter's rule says, so a linear value must be known to keep that promise.
void StateCodec::write_slot(Value value, CounterId counter) {
  STATESUM_INVARIANT(value.is_amount());
  const CounterRule rule = guesses_.counter(counter);
  if (rule.kind == CounterRule::Kind::modulo) return write_residue(value, counter, rule.modulus);
  if (value.is(Type::linear) && rule.kind != CounterRule::Kind::always) {
    const int side = rule.kind == CounterRule::Kind::above ? 1 : -1;
    const std::optional<Value> bound = linear_bound(store_, guesses_, value, side);
    if (!bound || compare_numbers(store_, *bound, Value::small(rule.threshold)) == -side) {
      // The likelier culprit is another counter that was added to this one.
      const std::vector<LinearTerm> terms = linear_form(store_, value).terms;
      const auto other =
          std::ranges::find_if(terms, [&](const LinearTerm& term) { return term.counter != counter; });
      throw counter_is_read(other == terms.end() ? counter : other->counter);
    }
  }
  growth_.note(value, counter);
  slots_.push_back({value, counter});
  write_number(zigzag(Value::of(Type::linear, counter)));
}

// A remainder that moves with a table's coordinates is for the table to take apart.
void StateCodec::write_residue(Value value, CounterId counter, int64_t modulus) {
  uint64_t payload = counter;
  if (!has_coordinate(store_, value)) {
    const Value residue = residue_of(machine_.runtime(), value, modulus);
    if (!residue.is_small()) throw counter_is_read(counter);
    payload |= static_cast<uint64_t>(residue.as_small() + 1) << kResidueShift;
    value = quotient_beyond(store_, value, residue, modulus);
  }
  growth_.note(value, counter);
  slots_.push_back({value, counter});
  write_number(zigzag(Value::of(Type::linear, payload)));
}

void StateCodec::write_special(Value value) {
  if (value.is(Type::linear) && first_counter(store_, value) >= kLength)
    return write_number(zigzag(Value::of(Type::linear, value.payload() | kWrittenWhole)));
  if (value.is(Type::linear)) return write_slot(value, first_counter(store_, value));

  if (!value.is_on_heap()) {
    value = machine_.runtime().kind_of(value)->canonical(value, *this);
  } else if (!store_.is_frozen(value)) {
    value =
        Value::on_heap(becomes_history(store_.object(value)) ? Type::history : value.type(), index_of(value));
  }
  write_number(zigzag(value));
}

uint32_t StateCodec::index_of(Value object) {
  if (visits_.size() < store_.heap_size()) visits_.resize(store_.heap_size());
  Visit& seen = visits_[object.payload()];
  if (seen.round != round_) {
    seen = {round_, static_cast<uint32_t>(queue_.size())};
    queue_.push_back(static_cast<uint32_t>(object.payload()));
  }
  return store_.base_size() + seen.number;
}

// Whether the list could lead to itself or to another loop's list, by the objects that it holds.
bool StateCodec::is_shared_later(Value list) const {
  const auto may_lead_on = [](Value item) { return item.is_on_heap() || item.is(Type::card); };
  Value last_pool;
  return std::ranges::any_of(store_.items(list), [&](Value item) {
    if (item.is_on_heap())
      return !item.is(Type::tuple) || std::ranges::any_of(store_.items(item), may_lead_on);
    return item.is(Type::card) && std::exchange(last_pool, pool_of(item)) != pool_of(item) &&
           std::ranges::any_of(store_.items(last_pool), &Value::is_on_heap);
  });
}

void StateCodec::write_objects() {
  for (; written_objects_ < queue_.size(); ++written_objects_) {
    const uint32_t index = queue_[written_objects_];
    if (index >= store_.base_size()) {
      write_object(store_.heap_object(index));
      continue;
    }

    // Writing may sort an object, and one of the base must be as it was if the exploration starts again.
    Object copy = store_.heap_object(index);
    write_object(copy);
  }
  write_number(0);
}

void StateCodec::forget_what_is_not_read(Object& object) {
  Values& items = object.items;
  if (is_indexed_by_tokens(object)) {
    // A token that is met after this would have lost its slot.
    Group& group = group_named(object.extra);
    if (std::exchange(group.is_closed, true)) reject_token(make_token(object.extra, 0));
    return rename_slots(store_, object, group.numbers);
  }

  if (object.type == Type::pool) prepare_pool(machine_.runtime(), object);
  if (guesses_.is_bold() && (object.type == Type::list || object.type == Type::tuple))
    forget_scanned_items(machine_.runtime(), object);

  if (object.type == Type::list && object.tag != 0 && !object.scrambled)
    object.scrambled = can_scramble(store_, items);
  if ((object.type == Type::list && object.scrambled) || gives_tokens(object)) {
    std::ranges::sort(items, {}, &Value::bits);
    if (std::ranges::any_of(items, is_token)) sort_tokens(items);
  } else if (object.type == Type::set && !items.empty() && is_token(items[0])) {
    sort_tokens({items.begin(), std::ranges::find_if_not(items, is_token)});
  }
}

void StateCodec::write_object(Object& object) {
  if (becomes_history(object)) {
    Object history = history_of_list(machine_.runtime(), object);
    return write_object(history);
  }

  if (store_.scalar_guesses().has_scalars()) reject_counters_that_may_wrap(object);
  forget_what_is_not_read(object);

  const uint64_t kind =
      static_cast<uint64_t>(object.flavor) << kTypeBits | static_cast<uint64_t>(object.type);
  write_number(kind << kFlagBits | (object.counter != 0 ? kHasCounter : 0) |
               (object.scrambled ? kIsScrambled : 0) | (object.is_sealed ? kIsSealed : 0) |
               (object.extra.is_bound() ? kHasExtra : 0));
  write_number(object.tag);
  if (object.counter != 0) write_number(object.counter);
  if (object.extra.is_bound()) write_value(object.extra);

  write_number(object.items.size());
  const bool has_counters = object.counter != 0 || object.type == Type::history ||
                            object.type == Type::instance || object.type == Type::user_class;
  for (size_t place = 0; place < object.items.size(); ++place) {
    if (has_counters) {
      write_variable(object.items[place], counter_of_item(object, place));
    } else if (object.items[place].is(Type::card)) {
      place += write_cards(ValueSpan(object.items).subspan(place)) - 1;
    } else {
      write_value(object.items[place]);
    }
  }
}

// A deck that is yet to be read takes a few bytes, however long it is. Gives how many it has written.
size_t StateCodec::write_cards(ValueSpan items) {
  const Undecided& kind = *machine_.runtime().kind_of(items[0]);
  const Value first = kind.canonical(items[0], *this);
  write_number(zigzag(first));

  size_t count = 1;
  Group* const group = is_ranked(items[0]) ? nullptr : &group_named(pool_of(items[0]));
  const auto comes_next = [&](Value card) {
    if (!card.is(Type::card) || pool_of(card) != pool_of(items[0])) return false;
    if (group == nullptr || is_ranked(card))
      return kind.canonical(card, *this) == Value::of(Type::card, first.payload() + count);
    return number_in(*group, serial_of(card)) == serial_of(first) + count;
  };
  while (count < items.size() && comes_next(items[count])) ++count;
  if (count > 1) write_number(zigzag(Value::of(Type::marker, kMoreCards + count - 1)));
  return count;
}

// Where nothing but a loop holds a list, the items that the loop has passed can never be read again.
void StateCodec::write_loop_sources() {
  for (Value* loop : loop_sources_) {
    const bool is_held = loop[0].payload() < visits_.size() && visits_[loop[0].payload()].round == round_;
    const bool has_twin =
        std::ranges::count(loop_sources_, loop[0], [](const Value* other) { return *other; }) > 1;
    if (is_held || has_twin || store_.object(loop[0]).scrambled) {
      write_value(loop[0]);
      write_value(loop[1]);
      continue;
    }

    const Values& items = store_.items(loop[0]);
    write_value(store_.list(ValueSpan(items).subspan(std::min<size_t>(loop[1].as_small(), items.size()))));
    write_value(Value::small(0));
  }
}

inline Value StateCodec::read_value() {
  const Value value = unzigzag(read_varint(in_));
  return value.is(Type::linear) ? read_linear(value) : value;
}

Value StateCodec::read_linear(Value written) {
  const uint64_t payload = written.payload();
  if ((payload & kWrittenWhole) != 0) return Value::of(Type::linear, payload & ~kWrittenWhole);

  const auto counter = static_cast<CounterId>(payload);
  const Value slot = next_slot(counter);
  const auto residue = static_cast<int64_t>(payload >> kResidueShift) - 1;
  return residue < 0 ? slot
                     : with_quotient(store_, Value::small(residue), slot, guesses_.counter(counter).modulus);
}

Value StateCodec::next_slot(CounterId counter) {
  const uint32_t slot = slots_read_++;
  if (slot < given_.size() && given_[slot].is_bound()) return given_[slot];
  if (slot >= slot_values_.size()) slot_values_.resize(slot + 1);
  if (slot_values_[slot].first != counter || !slot_values_[slot].second.is_bound()) {
    slot_values_[slot] = {counter, slot_value(store_, slot, counter)};
  }
  return slot_values_[slot].second;
}

void StateCodec::decode(std::string_view bytes, ValueSpan given) {
  const Scoped giving(given_, given);
  in_ = bytes.data();
  slots_read_ = 0;
  stack_.frames.clear();
  stack_.registers.clear();
  store_.drop_state();
  machine_.runtime().weight = Value::small(1);

  std::vector<size_t> waiting_loops;
  auto purpose = Frame::Purpose::result;
  for (uint64_t frames_left = read_varint(in_); frames_left-- > 0;) {
    const auto site = static_cast<Site>(read_varint(in_));
    const Program::Location& place = machine_.program().place(site);
    Frame& frame = stack_.push(*place.code, purpose);
    frame.pc = place.pc;
    if (frames_left > 0) purpose = static_cast<Frame::Purpose>(read_varint(in_));
    if (frame.purpose == Frame::Purpose::item) frame.generator = read_value();

    for (const Field& field : fields_of(frame, frames_left == 0 || purpose == Frame::Purpose::retry)) {
      const Value value = stack_.registers[frame.base + field.reg] = read_value();
      if (value == kWrittenLater) waiting_loops.push_back(frame.base + field.reg);
    }
  }
  for (const uint32_t global : varying_globals_) stack_.globals[global] = read_value();
  if (in_ == bytes.data() + bytes.size()) return;

  read_objects();
  for (const size_t loop : waiting_loops) {
    stack_.registers[loop] = read_value();
    stack_.registers[loop + 1] = read_value();
  }
  read_objects();
  STATESUM_INVARIANT(in_ == bytes.data() + bytes.size());
}

void StateCodec::read_objects() {
  while (const uint64_t header = read_varint(in_)) {
    const auto type = static_cast<Type>(header >> kFlagBits & ((1U << kTypeBits) - 1));
    Object& object =
        store_.edit(store_.allocate(type, {}, static_cast<Flavor>(header >> (kFlagBits + kTypeBits))));
    object.scrambled = (header & kIsScrambled) != 0;
    object.is_sealed = (header & kIsSealed) != 0;
    object.tag = static_cast<uint32_t>(read_varint(in_));
    if ((header & kHasCounter) != 0) object.counter = static_cast<uint32_t>(read_varint(in_));
    if ((header & kHasExtra) != 0) object.extra = read_value();

    object.items.resize(read_varint(in_));
    read_items(object.items);
  }
}

void StateCodec::read_items(Values& items) {
  for (size_t place = 0; place < items.size();) {
    const Value item = read_value();
    if (!item.is(Type::marker) || place == 0 || !items[place - 1].is(Type::card) ||
        item.payload() <= kMoreCards) {
      items[place++] = item;
      continue;
    }
    for (uint64_t left = item.payload() - kMoreCards; left > 0; --left, ++place)
      items[place] = Value::of(Type::card, items[place - 1].payload() + 1);
  }
}

}  // namespace statesum
