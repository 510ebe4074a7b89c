// What is known about each function of Python's library, whether or not statesum can run it.
//
// The analyses rest on these records and on nothing else about a name. A function that has none may change
// all that it can reach, may draw, may raise and may never return.
#pragma once

#include <cstdint>
#include <string_view>

#include "program/bytecode/facts.h"

namespace statesum {

struct Traits {
  // What the result is, and so what it shares with the arguments.
  enum class Result : uint8_t {
    none,
    boolean,
    integer,
    number,
    text,
    total,      // the sum of the first argument's items and the other arguments
    item,       // an item of the first argument, or one of the others
    extreme,    // an item of the only argument, or one of several
    range,      // an unchanging sequence of integers
    texts,      // a new list of strings
    items,      // a new container of the arguments' items
    copy,       // the same, of the first argument's kind
    rows,       // a new container of tuples of the arguments' items
    mapped,     // a new container of what the function among the arguments gives
    mapping,    // a new dict of whatever the arguments hold, and of counts
    nest,       // new containers, to any depth, of whatever the arguments hold
    lattice,    // the same, but they cannot be changed
    clone,      // a nest that shares nothing, unless the arguments hold more than containers
    any,        // such a nest, or any part of it or of the arguments
    array,      // a number, or a new array
    sized,      // a number or an item, unless there is a size: then a new array
    generator,  // of random numbers, with the functions of its module as methods
    wrapper,    // a callable that passes its arguments on to the function that it was given
    property,
    variables,  // a dict whose entries are the variables themselves
    inert,      // an object that statesum lacks, which changes nothing of the model's
    table,      // an unknown object that shares only the arrays and instances within the arguments
    foreign,    // an unknown object that shares the arguments

    // Each of these has a rule of its own, in analysis/points_to_reflection.cpp.
    type_test,  // a truth about the first argument's type
    type,       // that type
    parent,     // as `super()` gives
    attribute,  // of the first argument, by a name that is given, or else a default
    has_attribute,
    sets_attribute,
    operation,    // what an operator gives
    indexed,      // what the second argument has under the first
    getter,       // a function that takes the items or the attributes that its arguments name
    base,         // a class that only serves as a base
    enumeration,  // such a base, or a new class with members
    tuple_class,  // such a base, or a new class of named tuples
    data_class,   // the class that it is given, with an initializer
    field,        // of a data class
    replaced,     // a copy of a data class's instance, with some new fields
    exposed,      // a nest of what the fields hold
    parser,       // of a command line. It keeps the arguments of its methods.
    options,      // what that finds
  };

  enum Flag : uint32_t {
    draws = 1 << 0,
    weighs = 1 << 1,  // or drops the run
    seeds = 1 << 2,
    exits = 1 << 3,
    reaches_all = 1 << 4,  // it may use any variable

    changes_first = 1 << 5,
    stores = 1 << 6,        // it puts the other arguments into the first
    stores_items = 1 << 7,  // or what those hold
    may_give_first = 1 << 8,

    calls = 1 << 9,        // the functions among its arguments
    only_moves = 1 << 10,  // it does not look into its arguments' items
    shows = 1 << 11,       // it only makes text of its arguments
    lazy = 1 << 12,        // the result is an iterator or a view, which does the work when it is read
    endless = 1 << 13,     // and that may have no end
    has_factory = 1 << 14,
    caches = 1 << 15,
    plots = 1 << 16,  // its result keeps nothing of the model's

    is_value = 1 << 17,  // it is no function, but a constant or an attribute
    is_command_line = 1 << 18,
    repeats = 1 << 19,     // its result has as many equal items as its first argument says
    sets_names = 1 << 20,  // of a module, the built-ins or the model
    prints = 1 << 21,
    asks = 1 << 22,
    gives_iterators = 1 << 23,  // which move on with the result
    gives_bar = 1 << 24,        // a progress bar, or where a loop takes it at once, what the result says
    is_of_bar = 1 << 25,        // a method of one, which takes any arguments
    reads_fields = 1 << 26,     // of the instances within its arguments
    changes_arrays = 1 << 27,   // nothing else is known, but that it leaves Python's own containers alone
  };

  // The arguments with which it cannot raise.
  enum class Safe : uint8_t {
    never,
    nothing,
    one,
    always,
    numbers,
    iterables,
    sized,
    number_items,
    text_items,
    pattern
  };

  Result result = Result::none;
  uint32_t flags = 0;
  Safe safe = Safe::never;

  // A further argument by position is numpy's `out`, or for Result::sized the size.
  uint8_t most_arguments = UINT8_MAX;

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

// For "random.choice", or ".append" for that method of any built-in type. Null if nothing is known. Every
// method that changes or shares a number, a string or one of Python's containers has a record.
const Traits* traits_of(std::string_view name);

// Whether an import of the module works wherever the model may run.
bool is_always_installed(std::string_view module);

// Whether it only speeds a program up or shows its progress, so that a stand-in for it must do the same.
bool is_optional_helper(std::string_view module);

}  // namespace statesum
