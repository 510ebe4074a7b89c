// Writes the machine's state as a short string of bytes, and reads it back.
//
// Two runs with the same future should get the same bytes. So a state holds the live registers only, and
// numbers the objects that they lead to in the order in which it meets them, which keeps sharing and forgets
// addresses. Frozen objects are named, not written. Counters become slots, lists whose order is not
// needed are sorted, those that only grow become histories, and tokens are renamed in order.
#pragma once

#include <unordered_map>

#include "base/buffer.h"
#include "process/states/counter_growth.h"
#include "process/states/integer_states.h"
#include "program/machine/machine.h"

namespace statesum {

// What the state leaves to the edge that leads to it, for one of its slots.
struct SlotInput {
  Value value;  // a number, or a linear value in the slots of the state before
  CounterId counter;

  bool operator==(const SlotInput&) const = default;
};

class StateCodec : private Renaming {
 public:
  explicit StateCodec(Machine& machine);

  struct Options {
    bool with_counters = true;
    Operand pinned = kNoOperand;  // a register of the top frame that must stay in the state
  };

  // Appends the bytes. It may reorder and drop what no run could tell, so the machine must not run on
  // afterwards.
  void encode(Buffer<char>& out, Options options);

  // About the last `encode`.
  const std::vector<SlotInput>& slots() const { return slots_; }
  bool met_clock() const { return met_clock_; }

  // A slot that is given a value holds that, in place of an unknown of its own.
  void decode(std::string_view bytes, ValueSpan given = {});

  // A state is *flat* if it is one frame that holds only constants, frozen objects and counters. These quick
  // twins need no machine. Each gives up on any other state, and `encode_flat` then writes nothing.
  const Program::Location* place_of_flat(std::string_view bytes) const;
  bool decode_flat(std::string_view bytes, Value* registers);
  bool encode_flat(Buffer<char>& out, const Frame& frame, const Value* registers, Options options);

  // Reads any state up to the first value of its bottom frame, and gives what those values are.
  std::span<const LiveRegister> read_bottom_frame(const char*& in, Site& site) {
    const bool is_alone = read_varint(in) == 1;
    site = static_cast<Site>(read_varint(in));
    const bool is_about_to_run =
        is_alone || static_cast<Frame::Purpose>(read_varint(in)) == Frame::Purpose::retry;
    const Program::Location& place = machine_.program().place(site);
    return fields_of({place.code, place.pc}, is_about_to_run);
  }

  // The same, for the state that the machine is in.
  std::span<const LiveRegister> fields_of_bottom_frame() {
    return fields_of(stack_.frames[0],
                     stack_.frames.size() == 1 || stack_.frames[1].purpose == Frame::Purpose::retry);
  }

  // For the flat states at which that frame is about to run. Each begins with the header.
  IntegerStates integer_states(const Frame& frame, std::span<const char> header, const Value* example) {
    return {header, frame.site(), fields_of(frame, true), example};
  }

 private:
  struct Visit {
    uint32_t round = 0;
    uint32_t number = 0;
  };

  struct Group {
    Value name;
    uint32_t size = 0;
    std::vector<uint32_t> numbers;  // by serial, plus 1
    bool is_closed = false;
  };

  using Field = LiveRegister;

  void fold_tail_calls();
  const std::vector<Field>& fields_of(const Frame& frame, bool is_about_to_run) {
    const size_t index = 2 * size_t{frame.site()} + (is_about_to_run ? 1 : 0);
    if (index >= fields_.size() || !fields_[index]) add_fields(index, find_fields(frame, is_about_to_run));
    return *fields_[index];
  }

  void add_fields(size_t index, std::vector<Field> fields);
  std::vector<Field> find_fields(const Frame& frame, bool is_about_to_run) const;
  bool write_flat(char*& out, Value value, const Register& info, bool is_pinned);
  void write_frame(const Frame& frame, bool is_top);
  void write_register(const Frame& frame, uint32_t reg, bool is_top);
  bool becomes_slot(Value value, CounterId counter);
  void write_slot(Value value, CounterId counter);
  void write_residue(Value value, CounterId counter, int64_t modulus);
  void write_value(Value value);
  void write_special(Value value);
  void write_number(uint64_t number);
  uint32_t index_of(Value object) final;
  uint32_t number_of(Value group, uint32_t serial) final;
  static uint32_t number_in(Group& known, uint32_t serial);
  bool is_shared_later(Value list) const;
  void write_objects();
  size_t write_cards(ValueSpan items);
  void write_object(Object& object);
  bool keeps_histories() const {
    return options_.with_counters && machine_.runtime().shortcuts.has(Shortcut::histories);
  }
  bool becomes_history(const Object& object) const;
  void write_variable(Value value, std::optional<CounterId> counter);
  void write_scalar(Value scalar, CounterId counter);
  void reject_counters_that_may_wrap(const Object& object);
  std::optional<CounterId> counter_of_item(const Object& object, size_t place) const;
  void forget_what_is_not_read(Object& object);
  void sort_tokens(std::span<Value> items);
  Group& group_named(Value name);
  void write_loop_sources();

  Value read_value();
  Value read_linear(Value written);
  Value next_slot(CounterId counter);
  void read_objects();
  void read_items(Values& items);

  Machine& machine_;
  Store& store_;
  Stack& stack_;
  const Guesses& guesses_;
  CounterGrowth growth_;
  std::vector<uint32_t> varying_globals_;
  std::vector<std::optional<CounterId>> global_counters_;  // by global
  std::vector<std::optional<std::vector<Field>>> fields_;  // two for each site

  Buffer<char>* out_ = nullptr;
  Options options_;
  std::vector<SlotInput> slots_;
  bool met_clock_ = false;

  uint32_t round_ = 0;
  std::vector<Visit> visits_;  // by heap index
  std::vector<uint32_t> queue_;
  size_t written_objects_ = 0;
  std::vector<Group> groups_;  // those beyond `group_count_` are kept for their allocated memory
  size_t group_count_ = 0;
  std::vector<Value*> loop_sources_;

  const char* in_ = nullptr;
  std::vector<std::pair<CounterId, Value>> slot_values_;
  uint32_t slots_read_ = 0;
  ValueSpan given_;
};

}  // namespace statesum
