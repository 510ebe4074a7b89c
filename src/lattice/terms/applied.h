// What comes of calling a function on terms.
#pragma once

#include <algorithm>
#include <vector>

#include "lattice/terms/terms.h"

namespace statesum::lattice {

struct Applied {
  struct Fault {
    Value condition;
    Failure failure;
  };

  // Where a fault's condition holds, the value means nothing. It is unbound if every combination fails.
  Value value;
  std::vector<Fault> faults;
};

// The name of a function, under which its tables are remembered. Equal recipes must mean equal functions.
struct Recipe {
  enum class Kind : uint8_t {
    unnamed,
    // Of the tracer. A variant says which operator or built-in.
    itself,
    unary,
    binary,
    in_place,
    comparison,
    comparison_of_numbers,
    builtin,
    law,
    truth,
    is_option,
    item,
    member,
    scalar,
    bare,
    matching,
    sorting,
    // Of uniforms.
    root,
    crossings,
    whole_part,
    law_of_piece,
    piece_of_interval,
    // Of circuits.
    chance,
    power,
    amount,
    scaled,
    aggregate,
    pooled,
  };

  Kind kind = Kind::unnamed;
  uint32_t variant = 0;
  Value detail;  // a constant
};

// Turns each distinct failure of a function into a value.
class Catcher {
 public:
  explicit Catcher(Function function) : function_(std::move(function)) {}

  const std::vector<Failure>& failures() const { return failures_; }

  static bool is_failure(Value result) { return is_symbol(result, Symbol::conflict); }

  Value operator()(ValueSpan arguments) {
    try {
      return function_(arguments);
    } catch (const Failure& failure) {
      if (failure.kind() != Failure::Kind::fault) throw;
      const size_t index =
          std::ranges::find(failures_, failure.message(), &Failure::message) - failures_.begin();
      if (index == failures_.size()) failures_.push_back(failure);
      return make_symbol(Symbol::conflict, index);
    }
  }

 private:
  Function function_;
  std::vector<Failure> failures_;
};

}  // namespace statesum::lattice
