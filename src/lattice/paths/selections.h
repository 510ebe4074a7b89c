// A *selection* stands for one of several values that no term can hold, such as the row `table[a]` of a list
// of lists. It is a term that gives the number of the value. An instruction that reads it is run once for
// each, on the object itself, so sharing and changes mean what they do in Python.
#pragma once

#include <unordered_map>

#include "lattice/terms/calls.h"

namespace statesum::lattice {

constexpr bool is_selection(Value value) {
  return is_symbol(value, Symbol::selection);
}

class Selections {
 public:
  explicit Selections(Terms& terms) : terms_(terms) {}

  // Either value may be a selection itself.
  Value choice(Value condition, Value if_true, Value if_false) {
    const Value if_true_number = number_of(if_true);
    Value number = terms_.choice(condition, if_true_number, number_of(if_false));
    if (terms_.gates != nullptr) number = compacted(terms_, number);
    return is_term(number) ? make_symbol(Symbol::selection, index_of(number)) : option(number);
  }

  static Value term_of(Value selection) { return make_symbol(Symbol::term, index_of(selection)); }

  // For one of the values of that term.
  Value option(Value number) const { return options_[number.as_small()]; }

 private:
  Value number_of(Value value) {
    if (is_selection(value)) return term_of(value);

    const auto [entry, is_new] = numbers_.try_emplace(value.bits(), std::ssize(options_));
    if (is_new) options_.push_back(value);
    return Value::small(entry->second);
  }

  Terms& terms_;
  Values options_;
  std::unordered_map<uint64_t, int64_t> numbers_;
};

}  // namespace statesum::lattice
