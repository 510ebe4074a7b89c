#include "program/containers/number_formats.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.h"
#include "program/values/errors.h"
#include "program/values/nearest_double.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"
#include "program/values/rough.h"
#include "syntax/unicode.h"

namespace statesum {
namespace {

bool has_type(const Specification& format, std::string_view types) {
  return types.find(format.type) != std::string_view::npos;
}

std::string padded(std::string_view sign, std::string_view body, const Specification& format,
                   char default_align) {
  const int64_t room =
      std::max<int64_t>(0, format.width - static_cast<int64_t>(sign.size() + count_characters(body)));
  const auto fill = [&](int64_t count) {
    std::string text;
    for (int64_t i = 0; i < count; ++i) text += format.fill;
    return text;
  };

  const char align = format.align != 0 ? format.align : default_align;
  if (align == '=') return fmt::format("{}{}{}", sign, fill(room), body);
  const int64_t before = align == '>' ? room : align == '^' ? room / 2 : 0;
  return fmt::format("{}{}{}{}", fill(before), sign, body, fill(room - before));
}

// Zeros that fill the width are grouped as digits are.
std::string grouped(std::string_view body, size_t sign_size, const Specification& format) {
  const bool is_decimal = !has_type(format, "bxXo");
  const size_t digits =
      is_decimal ? std::min(body.find_first_not_of("0123456789"), body.size()) : body.size();
  if (format.grouping == 0 || digits == 0) return std::string(body);

  const bool fills = format.fill == "0" && format.align == '=';
  const int64_t room = fills ? format.width - static_cast<int64_t>(sign_size + body.size() - digits) : 0;
  std::string text;
  for (size_t place = 0; place < digits || std::ssize(text) < room; ++place) {
    if (place > 0 && place % (is_decimal ? 3 : 4) == 0) text += format.grouping;
    text += place < digits ? body[digits - 1 - place] : '0';
  }
  std::ranges::reverse(text);
  return text.append(body.substr(digits));
}

std::string fixed_point(Store& store, Value magnitude, const Specification& format) {
  const auto places = static_cast<size_t>(format.precision.value_or(6));
  const std::string_view point = places == 0 && format.is_alternate ? "." : "";
  if (magnitude.is(Type::rough))
    return fmt::format("{:.{}f}{}", double_of_rough(magnitude) * (format.type == '%' ? 100 : 1), places,
                       point);

  const Value scale = store.integer(power(Integer(10), places + (format.type == '%' ? 2 : 0)));
  std::string digits =
      store.to_integer(cut_to_integer(store, product_of(store, magnitude, scale), ToInteger::nearest))
          .get_str();
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  if (places > 0) digits.insert(digits.size() - places, ".");
  return digits.append(point);
}

// `g`, and a precision with no type. That one keeps a decimal place, and so takes an exponent sooner.
std::string significant_digits(double number, const Specification& format) {
  const int64_t digits = std::max<int64_t>(format.precision.value_or(6), 1);
  const std::string scientific = fmt::format("{:.{}e}", number, digits - 1);
  const size_t mark = scientific.find('e');
  const int64_t exponent = std::stoi(scientific.substr(mark + 1));
  const bool is_plain = exponent >= -4 && exponent < digits - (format.type == 0 ? 1 : 0);

  std::string text =
      is_plain ? fmt::format("{:.{}f}", number, digits - 1 - exponent) : scientific.substr(0, mark);
  if (text.find('.') == std::string::npos) text += '.';
  if (!format.is_alternate) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.' && is_plain && format.type == 0) text += '0';
    if (text.back() == '.') text.pop_back();
  }
  return is_plain ? text : text + scientific.substr(mark);
}

std::string floating_point(double number, const Specification& format) {
  if (std::isinf(number)) throw unsupported("this format for a number that is too large for a float");
  if (has_type(format, "gGn") || (format.type == 0 && format.precision))
    return significant_digits(number, format);

  std::string text = format.type == 0 ? fmt::format("{}", number)
                                      : fmt::format("{:.{}e}", number, format.precision.value_or(6));
  if (text.find_first_of(".e") == std::string::npos) return text + ".0";
  if (format.is_alternate && text.find('.') == std::string::npos) text.insert(text.find('e'), ".");
  return text;
}

std::string whole_number(const Store& store, Value magnitude, const Specification& format) {
  const int base = format.type == 'b' ? 2 : format.type == 'o' ? 8 : has_type(format, "xX") ? 16 : 10;
  std::string digits = store.to_integer(magnitude).get_str(base);
  return digits.insert(0, format.least_digits - std::min(format.least_digits, digits.size()), '0');
}

std::string character_of(const Store& store, Value code, const Specification& format) {
  if (format.sign != 0 || format.is_alternate)
    throw value_error("the format code `c` takes no sign and no `#`");
  const int64_t number = expect_word(store, code, "the code");
  if (number < 0 || number > 0x10FFFF) throw raised("OverflowError", "no character has the code {}", number);
  return syntax::encoded(number);
}

// A whole float is an integer here. Only a float takes a precision, so with one it is taken for that.
bool is_written_as_integer(const Store& store, Value number, const Specification& format) {
  const bool may_be_integer = number.is_integer() && !format.precision && !format.drops_sign_of_zero;
  if (format.type == 's' || (has_type(format, "dbxXoc") && !may_be_integer))
    throw value_error("the format code `{}` does not suit {}", format.type, described(store, number));
  return may_be_integer && !has_type(format, "eEfFgG%");
}

std::string unsigned_text(Store& store, Value magnitude, const Specification& format, bool as_integer) {
  std::string text = as_integer                     ? whole_number(store, magnitude, format)
                     : magnitude.is(Type::infinity) ? "inf"
                     : has_type(format, "fF%")      ? fixed_point(store, magnitude, format)
                                               : floating_point(nearest_double(store, magnitude), format);
  if (has_type(format, "EFGX")) {
    for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
  }
  return format.type == '%' ? text + "%" : text;
}

}  // namespace

char take_one_of(std::string_view& text, std::string_view choices) {
  if (text.empty() || choices.find(text[0]) == std::string_view::npos) return 0;
  const char taken = text[0];
  text.remove_prefix(1);
  return taken;
}

int64_t take_number(std::string_view& text) {
  int64_t number = 0;
  while (const char digit = take_one_of(text, "0123456789")) {
    number = number * 10 + (digit - '0');
    if (number > 1'000'000) throw too_large("a width or precision above 1,000,000 in a format");
  }
  return number;
}

Specification parse_specification(std::string_view whole, bool for_number) {
  Specification parsed;
  std::string_view text = whole;
  const std::vector<std::string_view> characters = split_characters(text);
  const bool has_fill = characters.size() >= 2 && characters[1].find_first_of("<>^=") == 0;
  if (has_fill) {
    parsed.fill = characters[0];
    text.remove_prefix(parsed.fill.size());
  }
  parsed.align = take_one_of(text, "<>^=");
  parsed.sign = take_one_of(text, "+- ");
  parsed.drops_sign_of_zero = take_one_of(text, "z") != 0;
  parsed.is_alternate = take_one_of(text, "#") != 0;
  if (!has_fill && take_one_of(text, "0") != 0) {
    parsed.fill = "0";
    if (parsed.align == 0 && for_number) parsed.align = '=';
  }
  parsed.width = take_number(text);
  parsed.grouping = take_one_of(text, ",_");
  if (text.starts_with('.') && text.find_first_of("0123456789") == 1) {
    text.remove_prefix(1);
    parsed.precision = take_number(text);
  }
  parsed.type = take_one_of(text, "sdbxXocneEfFgG%");

  if (!text.empty()) throw unsupported(fmt::format("the format `{}`", whole));
  if (parsed.grouping != 0 && has_type(parsed, parsed.grouping == ',' ? "bxXocn" : "cn"))
    throw value_error("`{}` does not go with the format code `{}`", parsed.grouping, parsed.type);
  return parsed;
}

std::string format_number(Store& store, Value number, const Specification& format) {
  const bool as_integer = is_written_as_integer(store, number, format);
  if (format.type == 'c') return padded("", character_of(store, number, format), format, '>');

  bool negative = sign_of(store, number) < 0;
  const std::string body =
      unsigned_text(store, product_of(store, number, Value::small(negative ? -1 : 1)), format, as_integer);
  if (format.drops_sign_of_zero && body.find_first_of("123456789iI") == std::string::npos) negative = false;

  std::string sign = negative ? "-" : format.sign == '+' ? "+" : format.sign == ' ' ? " " : "";
  if (format.is_alternate && has_type(format, "bxXo")) sign += {'0', format.type};
  return padded(sign, grouped(body, sign.size(), format), format, '>');
}

std::string format_text(std::string_view text, const Specification& format) {
  if ((format.type != 0 && format.type != 's') || format.sign != 0 || format.grouping != 0 ||
      format.align == '=' || format.is_alternate || format.drops_sign_of_zero) {
    throw value_error("this format does not suit a str");
  }
  const std::vector<std::string_view> characters = split_characters(text);
  if (format.precision && *format.precision < std::ssize(characters)) {
    text = text.substr(0, characters[*format.precision].data() - text.data());
  }
  return padded("", text, format, '<');
}

}  // namespace statesum
