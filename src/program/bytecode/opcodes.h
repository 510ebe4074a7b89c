// The instructions of the machine. No switch over them has a `default`, so the compiler finds each that lacks
// a new one.
#pragma once

#include <cstdint>
#include <string_view>

#include "program/containers/indexing.h"
#include "program/containers/sequences.h"

namespace statesum {

// `to` is the register that is written. `a` and `b` are operands that are read. `c` is what the comment says.
enum class Op : uint8_t {
  move,            // to = a
  check_bound,     // a must have a value
  load_global,     // to = global c
  store_global,    // global c = a
  make_cell,       // to = a cell that holds a
  load_cell,       // to = the contents of a
  store_cell,      // the contents of a = b
  binary,          // to = a ? b, for the Operator in `variant`
  in_place,        // the same for an augmented assignment
  unary,           // to = ?a, for the character in `variant`; '!' is `not`
  compare,         // to = a ? b, for the Comparison in `variant`
  get_item,        // to = a[b]
  set_item,        // a[b] = operand c
  delete_item,     // del a[b]
  get_attribute,   // to = a.b, where b is a constant string
  set_attribute,   // a.b = operand c, or `del` if that is unbound
  count_items,     // the numbers in the list or dict a are the counter c
  build,           // to = a container of the Type in `variant`, or a joined string, from operand list c
  append,          // adds b to the list or set a
  extend,          // adds the items of b to the list or dict a
  unpack,          // the registers of list c = the items of a; `variant` - 1 is the starred one
  make_function,   // to = a closure of the code that constant a names, with operand list c as defaults and
                   // cells
  call,            // to = a(operand list c)
  call_method,     // to = a.b(operand list c)
  jump,            // to instruction c
  branch,          // to instruction c if the truth of a is `variant`
  branch_compare,  // to instruction c unless a ? b, for the Comparison in `variant`
  begin_loop,      // registers to, to + 1 and to + 2 = the source, position and order guess for a loop over a
  next_item,       // to = the next item of the loop in registers a and a + 1, or else go to instruction c
  pass_order,      // the list a is scrambled if the order guess b is a site
  return_value,    // a
  yield_value,     // a
  fail,            // throws failure c
};

// What an instruction's `c` is.
enum class ThirdField : uint8_t {
  unused,
  operand,
  list_read,
  list_written,
  target,
  global,
  counter,
  failure
};

struct OpInfo {
  std::string_view name;
  ThirdField c = ThirdField::unused;
  bool falls_through = true;
};

constexpr OpInfo info_of(Op op) {
  // clang-format off
  switch (op) {
    case Op::move: return {"move"};
    case Op::check_bound: return {"check_bound"};
    case Op::load_global: return {"load_global", ThirdField::global};
    case Op::store_global: return {"store_global", ThirdField::global};
    case Op::make_cell: return {"make_cell"};
    case Op::load_cell: return {"load_cell"};
    case Op::store_cell: return {"store_cell"};
    case Op::binary: return {"binary"};
    case Op::in_place: return {"in_place"};
    case Op::unary: return {"unary"};
    case Op::compare: return {"compare"};
    case Op::get_item: return {"get_item"};
    case Op::set_item: return {"set_item", ThirdField::operand};
    case Op::delete_item: return {"delete_item"};
    case Op::get_attribute: return {"get_attribute"};
    case Op::set_attribute: return {"set_attribute", ThirdField::operand};
    case Op::count_items: return {"count_items", ThirdField::counter};
    case Op::build: return {"build", ThirdField::list_read};
    case Op::append: return {"append"};
    case Op::extend: return {"extend"};
    case Op::unpack: return {"unpack", ThirdField::list_written};
    case Op::make_function: return {"make_function", ThirdField::list_read};
    case Op::call: return {"call", ThirdField::list_read};
    case Op::call_method: return {"call_method", ThirdField::list_read};
    case Op::jump: return {"jump", ThirdField::target, false};
    case Op::branch: return {"branch", ThirdField::target};
    case Op::branch_compare: return {"branch_compare", ThirdField::target};
    case Op::begin_loop: return {"begin_loop"};
    case Op::next_item: return {"next_item", ThirdField::target};
    case Op::pass_order: return {"pass_order"};
    case Op::return_value: return {"return_value", ThirdField::unused, false};
    case Op::yield_value: return {"yield_value"};
    case Op::fail: return {"fail", ThirdField::failure, false};
  }
  // clang-format on
  return {};
}

constexpr bool jumps(Op op) {
  return info_of(op).c == ThirdField::target;
}

}  // namespace statesum
