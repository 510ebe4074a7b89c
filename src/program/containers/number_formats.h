// The format specification of Python, and what it makes of one number or string.
#pragma once

#include <optional>
#include <string>

#include "program/values/store.h"

namespace statesum {

// [[fill]align][sign][z][#][0][width][grouping][.precision][type]
struct Specification {
  std::string_view fill = " ";
  char align = 0;
  char sign = 0;
  bool drops_sign_of_zero = false;
  bool is_alternate = false;
  char grouping = 0;
  char type = 0;
  int64_t width = 0;
  std::optional<int64_t> precision;
  size_t least_digits = 0;  // the precision of `%d`
};

// Takes the first character off the text if it is one of `choices`, and gives 0 otherwise.
char take_one_of(std::string_view& text, std::string_view choices);

// Takes the digits off the front of the text. Without any it gives 0.
int64_t take_number(std::string_view& text);

Specification parse_specification(std::string_view whole, bool for_number);

std::string format_number(Store& store, Value number, const Specification& format);
std::string format_text(std::string_view text, const Specification& format);

}  // namespace statesum
