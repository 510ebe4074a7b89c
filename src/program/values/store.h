// Where values keep their contents: constants for good, and the heap for one run.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/budget.h"
#include "base/failure.h"
#include "base/scoped.h"
#include "base/word_index.h"
#include "engine/state_table.h"
#include "numbers/gmp_word.h"
#include "numbers/quantity.h"
#include "program/values/scalar_guesses.h"
#include "program/values/value.h"

namespace statesum {

constexpr uint64_t kMostItems = 100'000'000;
constexpr uint64_t kMostIntegerBits = uint64_t{1} << 30;

// The kinds within a Type.
enum class Flavor : uint8_t {
  plain,
  counter,
  default_dict,
  keys,
  values,
  items,
  generator,
  running_generator,
  text,
  tallied,
  sealed,
  ordered_dict,
  // Of pools; see cards/cards.h.
  classed,
  postponed,
  of_tokens,
  sorted,
  interval,
  ranked,
};

// Everything composite is a row of values, so one piece of code copies, writes and reads them all.
struct Object {
  Type type = Type::list;
  Flavor flavor = Flavor::plain;

  // For a list or dict: its true order has been forgotten. `tag` is then the site that guessed it would not
  // matter. A list with a tag that is not scrambled yet will be, when it is next written into a state.
  bool scrambled = false;
  // An item of a script's sample. The store notes if it is changed.
  bool is_sealed = false;
  uint32_t tag = 0;

  // For a list or dict: if not 0, its numbers are counters, and this is their CounterId plus 1.
  uint32_t counter = 0;

  Value extra;
  Values items;

  bool operator==(const Object&) const = default;
};

// What values need to know of the program that runs. The machine provides it.
class Host {
 public:
  virtual ~Host() = default;
  // A tuple of the classes that have records. It is a global of the run, since a class may change.
  virtual Value record_classes() = 0;
  virtual void set_record_classes(Value classes) = 0;
  virtual bool is_of_library(Value function) const = 0;
  virtual bool is_made_once(Value function) const = 0;

  // The serials of the domain's tokens are below this. One that has dropped out of use still stands for a
  // value of its own.
  virtual uint64_t tokens_in_use(Value domain) = 0;

  // The distinct cards of the pool that the run holds, in the order of their bits.
  virtual Values cards_in_use(Value pool) = 0;
};

class Store {
 public:
  explicit Store(Budget& budget);

  Budget& budget() const { return *budget_; }
  Host& host() const { return *host_; }
  void set_host(Host& host) { host_ = &host; }
  ScalarGuesses& scalar_guesses() const { return scalar_guesses_; }

  // Constants. Each gives the one form that its value has: a whole fraction is an integer.
  Value integer(int64_t number) {
    return Value::fits(number) ? Value::small(number) : integer(Integer(gmp_word(number)));
  }
  Value integer(const Integer& number);
  Value rational(const Rational& number);
  Value real(const Interval& bounds);
  Value number(const Quantity& quantity);
  Value string(std::string_view text);

  // See unknown.h.
  Value unknown(Failure cause) {
    causes_.push_back(std::move(cause));
    return Value::of(Type::unknown, causes_.size() - 1);
  }
  const Failure& cause_of(Value unknown) const { return causes_[unknown.payload()]; }

  // Interned if all its items are constants, and otherwise on the heap. So is a tuple or a scalar with a
  // rough number, which would never be met again.
  Value immutable(Type type, ValueSpan items, uint32_t tag = 0);

  // Interned. No item may be on the heap.
  Value constant(Type type, ValueSpan items, uint32_t tag = 0);

  Value tuple(ValueSpan items) { return immutable(Type::tuple, items); }
  Value pair(Value first, Value second) { return tuple(std::array{first, second}); }

  Integer to_integer(Value value) const;
  Rational to_rational(Value value) const;
  Quantity to_quantity(Value value) const;
  double to_double(Value number) const;  // within its last bit; infinite if it is too large
  std::string_view text(Value value) const { return strings_[value.payload()].text; }
  size_t characters(Value value) const { return strings_[value.payload()].characters; }

  // The constant that stands for all constants equal to this one: the same, with 1 for True, 0 for False,
  // numpy's scalars bare, and records as the plain values that they equal.
  Value key(Value value) const;

  // How deeply the constant is nested.
  int depth(Value value) const { return value.is_object() ? constants_[value.payload()]->depth : 0; }

  // References stay valid while other values are made.
  const Object& object(Value value) const {
    return value.is_on_heap() ? heap_[value.payload()]->object : constants_[value.payload()]->object;
  }
  const Values& items(Value value) const { return object(value).items; }

  Value allocate(Type type, ValueSpan items = {}, Flavor flavor = Flavor::plain);
  Value list(ValueSpan items) { return allocate(Type::list, items); }

  // Throws WrongGuess for a frozen object.
  Object& edit(Value value);

  // Refuses a container above the size limit, or one that memory cannot hold.
  void expect_items(double count) const;

  // Maps the keys of a large dict to their positions. It covers the first `size()` keys, and `edit_keys`
  // drops it.
  WordIndex& key_index(Value dict) const { return heap_[dict.payload()]->index; }

  // For a change that a loop over the container could not follow: a dict or set loses a member, or a deque
  // changes its ends. The machine then asks which container that was.
  Object& edit_keys(Value container);
  Value take_reshaped() { return std::exchange(reshaped_, Value()); }

  // The heap has a base, which is built before the first draw, and above it the objects of the current state.
  // A frozen object of the base is shared by all states, and is left out of their keys.
  uint32_t base_size() const { return base_size_; }
  uint32_t heap_size() const { return heap_size_; }
  Object& heap_object(uint32_t index) { return heap_[index]->object; }
  bool is_frozen(Value value) const { return heap_[value.payload()]->frozen; }

  // Whether it is the same in every state. `packed` lets such a value stand in a constant.
  bool is_fixed(Value value) const { return value.is_constant() || (value.is_on_heap() && is_frozen(value)); }
  static Value packed(Value fixed) {
    return fixed.is_on_heap() ? Value::of(Type::marker, fixed.bits()) : fixed;
  }
  static Value unpacked(Value value) {
    return value.is(Type::marker) ? Value::from_bits(value.payload()) : value;
  }

  // Makes the whole heap the base.
  void freeze();

  // Unfreezes an object, the objects that lead to it, and theirs: a table's rows tend to change together.
  void thaw(std::span<const uint32_t> indexes);

  void drop_state() {
    heap_size_ = base_size_;
    reshaped_ = Value();
  }

  // Before the freeze only: frees for reuse the objects that the roots do not lead to.
  void collect_garbage(ValueSpan roots);

  // For a pause. False while little has been made since the last collection, beside what that had to go
  // through.
  bool is_worth_collecting();

  bool take_broken_seal() { return std::exchange(has_broken_seal_, false); }

  // While it lasts, the store has another heap, which starts empty, and another budget.
  class Interlude;

  // Remembers recent results of operations on constants, which saves most of the work on fractions.
  struct Memo {
    uint64_t operation = 0;
    Value left;
    Value right;
    Value result;
  };
  Memo& memo(uint64_t operation, Value left, Value right);

 private:
  struct Text {
    std::string text;
    size_t characters;
  };

  struct Constant {
    Object object;
    Value key;
    int depth = 0;
  };

  struct HeapObject {
    Object object;
    bool frozen = false;
    WordIndex index;
  };

  template <class Item, class Same>
  uint32_t intern(std::deque<Item>& pool, Type type, uint64_t hash, Same same);

  std::vector<bool> reachable(std::vector<uint32_t> pending) const;

  Budget* budget_;
  Host* host_ = nullptr;
  mutable ScalarGuesses scalar_guesses_;

  std::deque<Rational> rationals_;
  std::deque<Interval> reals_;
  std::deque<Text> strings_;
  std::deque<Failure> causes_;
  std::unordered_multimap<uint64_t, uint32_t> by_hash_;

  StateTable constant_ids_;
  std::vector<std::unique_ptr<Constant>> constants_;
  std::string scratch_key_;
  std::vector<Memo> memos_;

  // Objects beyond `heap_size_` are kept for their allocated memory.
  std::vector<std::unique_ptr<HeapObject>> heap_;
  std::vector<uint32_t> free_indexes_;
  uint32_t heap_size_ = 0;
  uint32_t base_size_ = 0;
  Value reshaped_;
  bool has_broken_seal_ = false;
  uint64_t allocations_ = 0;  // since the last collection
  uint64_t pauses_to_skip_ = 0;
};

class Store::Interlude : Pinned {
 public:
  Interlude(Store& store, Budget& budget) : store_(store), budget_(&budget) { exchange(); }
  ~Interlude() { exchange(); }

 private:
  void exchange();

  Store& store_;
  Budget* budget_;
  Host* host_ = store_.host_;
  ScalarGuesses scalar_guesses_;
  std::vector<std::unique_ptr<HeapObject>> heap_;
  std::vector<uint32_t> free_indexes_;
  uint32_t heap_size_ = 0;
  uint32_t base_size_ = 0;
  Value reshaped_;
};

// Python's name for the value's type.
std::string_view type_name(const Store& store, Value value);

}  // namespace statesum
