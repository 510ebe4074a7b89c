// Python's three ways of formatting text.
#pragma once

#include <string>

#include "program/values/store.h"

namespace statesum {

// format(value, specification), as in an f-string.
std::string format_value(Store& store, Value value, std::string_view specification);

// pattern % arguments
std::string format_percent(Store& store, std::string_view pattern, Value arguments);

// pattern.format(*positional, **named), where `named` is a dict.
std::string format_braces(Store& store, std::string_view pattern, ValueSpan positional, Value named);

}  // namespace statesum
