// A Python value in 64 bits.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace statesum {

enum class Type : uint8_t {
  // Held in the value itself.
  integer,  // up to 63 bits
  unbound,  // no value: an unassigned variable, or an argument that was left out
  none,
  boolean,
  ellipsis,
  infinity,
  rough,  // a float of a simulated run; see rough.h
  builtin,
  marker,  // the machine's own signs, which a model never sees
  card,    // an item of a shuffled list that nobody has looked at; see cards.h

  token,    // a drawn value that has only been compared with others of its kind; see tokens.h
  alike,    // one of several values that nothing has told apart; see classes.h
  spent,    // stands where a list had an item that is not read again; see scans.h
  unknown,  // see unknown.h
  // These three and the last seven stand in for what a script's trials leave; see script/values/stand_in.h.
  statistic,
  tally,
  index,

  // Interned, with contents that are not values.
  big_integer,
  fraction,
  real,
  string,

  // An Object. The comments give its items.
  tuple,
  frozenset,  // in ascending order
  range,      // start, stop, step
  slice,      // start, stop, step
  module,     // its name
  linear,     // a sum of counters whose values the state leaves out; see linear.h
  function,   // the defaults, then the cells; `tag` is the code
  method,     // the function, the receiver
  list,
  deque,       // `extra` is the maximum length
  set,         // in ascending order
  dict,        // key, value, key, value... in the order of insertion; `extra` is a defaultdict's factory
  view,        // the dict
  cell,        // a variable that a closure shares
  iterator,    // the source and the position; for a generator its registers, with the site in `tag`
  uniform,     // the pool that holds the ends of u, then scale and offset of `scale * u + offset`
  pool,        // what is still undecided about a shuffle or a uniform
  lattice,     // a grid, a tiling or a set of edges; see views.h
  history,     // what still matters of a list or a string that only grows; see history.h
  numeral,     // a wide draw that is made a digit at a time, or its text; see numerals.h
  bit_set,     // a set or a list of flags whose bits are a table's coordinate; see bit_sets.h
  call_table,  // the results of a cached function; see call_tables.h
  user_class,  // name, value, name, value...; `extra` is its name
  instance,    // the same; `extra` is its class
  array,       // numpy's; see containers/arrays.h
  scalar,      // one of numpy's numbers; see scalars.h
  exception,   // its type and its message
  record,      // an instance that is known by its contents alone; see records.h
  increment,
  sink,
  bins,
  sample,
  histogram,
  phrase,
  figure,  // a number as a script shows it: the number or None, then its text
};

// Numbers have one form each, and immutable values are interned, so for those equal bits mean equal values.
// The converse fails only where True meets 1: see Store::key.
//
// An integer is its value times two. Anything else is odd: [payload:56][on the heap:1][type:6][1].
class Value {
 public:
  static constexpr int64_t kLargestSmall = (int64_t{1} << 62) - 1;

  constexpr Value() : Value(of(Type::unbound)) {}

  static constexpr Value from_bits(uint64_t bits) { return Value(bits); }
  static constexpr Value of(Type type, uint64_t payload = 0) {
    return Value(payload << 8 | static_cast<uint64_t>(type) << 1 | 1);
  }
  static constexpr Value on_heap(Type type, uint64_t index) {
    return Value(of(type, index).bits_ | kHeapBit);
  }

  static constexpr bool fits(int64_t number) {
    return number >= -kLargestSmall - 1 && number <= kLargestSmall;
  }
  static constexpr Value small(int64_t number) { return Value(static_cast<uint64_t>(number) << 1); }
  static constexpr Value boolean(bool truth) { return of(Type::boolean, truth ? 1 : 0); }
  static constexpr Value none() { return of(Type::none); }
  static constexpr Value infinity(int sign) { return of(Type::infinity, sign < 0 ? 1 : 0); }

  constexpr uint64_t bits() const { return bits_; }
  constexpr uint64_t payload() const { return bits_ >> 8; }
  constexpr Type type() const { return is_small() ? Type::integer : static_cast<Type>(bits_ >> 1 & 63); }

  constexpr bool is(Type wanted) const {
    return wanted == Type::integer ? is_small() : (bits_ & 127) == of(wanted).bits_;
  }
  constexpr bool is_small() const { return (bits_ & 1) == 0; }
  constexpr bool is_bound() const { return !is(Type::unbound); }
  constexpr bool is_on_heap() const { return (bits_ & (kHeapBit | 1)) == (kHeapBit | 1); }

  // Means the same in every state, so it may stand in an interned value.
  constexpr bool is_constant() const {
    return is_small() ||
           (!is_on_heap() && (type() < Type::card || type() > Type::index) && !is(Type::linear));
  }

  // Booleans count as integers, as in Python.
  constexpr bool is_word() const { return is_small() || is(Type::boolean); }
  constexpr bool is_integer() const { return is_word() || is(Type::big_integer); }
  constexpr bool is_rational() const { return is_integer() || is(Type::fraction); }
  constexpr bool is_finite() const { return is_rational() || is(Type::real) || is(Type::rough); }
  constexpr bool is_number() const { return is_finite() || is(Type::infinity); }
  constexpr bool is_amount() const { return is_finite() || is(Type::linear); }  // what a counter may hold
  constexpr bool is_set() const { return is(Type::set) || is(Type::frozenset); }
  constexpr bool is_object() const { return type() >= Type::tuple; }

  constexpr int64_t as_small() const { return static_cast<int64_t>(bits_) >> 1; }
  constexpr int64_t as_word() const { return is_small() ? as_small() : static_cast<int64_t>(payload()); }

  constexpr bool operator==(const Value&) const = default;

 private:
  static constexpr uint64_t kHeapBit = 128;

  explicit constexpr Value(uint64_t bits) : bits_(bits) {}

  uint64_t bits_;
};

inline constexpr Value kZero = Value::small(0);
inline constexpr Value kOne = Value::small(1);

using Values = std::vector<Value>;
using ValueSpan = std::span<const Value>;

}  // namespace statesum
