#include "program/containers/formatting.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "program/containers/indexing.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// [[fill]align][sign][0][width][grouping][.precision][type]
struct Specification {
  std::string_view fill = " ";
  char align = 0;
  char sign = 0;
  char grouping = 0;
  char type = 0;
  int64_t width = 0;
  std::optional<int64_t> precision;
};

// Takes the first character off the text if it is one of `choices`, and gives 0 otherwise.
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
  if (!has_fill && take_one_of(text, "0") != 0) {
    parsed.fill = "0";
    if (parsed.align == 0 && for_number) parsed.align = '=';
  }
  parsed.width = take_number(text);
  parsed.grouping = take_one_of(text, ",_");
  if (take_one_of(text, ".") != 0) parsed.precision = take_number(text);
  parsed.type = take_one_of(text, "sdbxXof%");

  const bool odd_grouping =
      parsed.grouping != 0 &&
      (parsed.fill == "0" || std::string_view("bxXo").find(parsed.type) != std::string_view::npos);
  if (!text.empty() || odd_grouping) throw unsupported(fmt::format("the format `{}`", whole));
  return parsed;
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

std::string grouped(std::string digits, char separator) {
  for (size_t end = digits.size(); separator != 0 && end > 3; end -= 3) digits.insert(end - 3, 1, separator);
  return digits;
}

std::string fixed_point(Store& store, Value magnitude, const Specification& format) {
  const auto places = static_cast<size_t>(format.precision.value_or(6));
  const Value scale = store.integer(power(Integer(10), places + (format.type == '%' ? 2 : 0)));
  std::string digits =
      store.to_integer(cut_to_integer(store, product_of(store, magnitude, scale), ToInteger::nearest))
          .get_str();
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');

  const size_t point = digits.size() - places;
  return grouped(digits.substr(0, point), format.grouping) + (places > 0 ? "." : "") + digits.substr(point) +
         (format.type == '%' ? "%" : "");
}

std::string format_number(Store& store, Value number, const Specification& format) {
  const bool negative = sign_of(store, number) < 0;
  const Value magnitude = product_of(store, number, Value::small(negative ? -1 : 1));
  const std::string_view sign = negative ? "-" : format.sign == '+' ? "+" : format.sign == ' ' ? " " : "";
  if (format.type == 'f' || format.type == '%')
    return padded(sign, fixed_point(store, magnitude, format), format, '>');

  if (format.type == 0 && (format.precision || !number.is_integer())) {
    throw unsupported("this format for a number").help("give it a type, as in `.3f`");
  }
  if (!number.is_integer() || format.precision || format.type == 's') {
    throw value_error("the format code `{}` does not suit {}", format.type, described(store, number));
  }
  const int base = format.type == 'b'   ? 2
                   : format.type == 'o' ? 8
                   : format.type == 'x' ? 16
                   : format.type == 'X' ? -16
                                        : 10;
  return padded(sign, grouped(store.to_integer(magnitude).get_str(base), format.grouping), format, '>');
}

std::string format_text(std::string_view text, const Specification& format) {
  if ((format.type != 0 && format.type != 's') || format.sign != 0 || format.grouping != 0 ||
      format.align == '=') {
    throw value_error("this format does not suit a str");
  }
  const std::vector<std::string_view> characters = split_characters(text);
  if (format.precision && *format.precision < std::ssize(characters)) {
    text = text.substr(0, characters[*format.precision].data() - text.data());
  }
  return padded("", text, format, '<');
}

// Reads one conversion from just after its `%`.
std::string format_conversion(Store& store, std::string_view& pattern, Value value) {
  Specification format = {.align = '>'};
  bool zeros = false;
  while (const char flag = take_one_of(pattern, "-+ 0")) {
    if (flag == '-') format.align = '<';
    if (flag == '0') zeros = true;
    if (flag == '+' || (flag == ' ' && format.sign == 0)) format.sign = flag;
  }
  format.width = take_number(pattern);
  if (take_one_of(pattern, ".") != 0) format.precision = take_number(pattern);

  const char type = take_one_of(pattern, "srdifxXo");
  if (type == 0 || (format.precision && type != 'f' && type != 's' && type != 'r')) {
    throw unsupported("this kind of `%` format");
  }
  if (type == 's' || type == 'r') {
    format.sign = 0;
    return format_text(type == 's' ? str_in_model(store, value) : repr_in_model(store, value), format);
  }

  if (zeros && format.align != '<') format = {"0", '=', format.sign, 0, 0, format.width, format.precision};
  format.type = type == 'i' ? 'd' : type;
  value = expect_number(store, bare(store, value), fmt::format("the value for %{}", type));
  if (value.is(Type::infinity)) throw unsupported("a format for this number");
  if (format.type != 'd' && format.type != 'f') expect_integer(store, value, "the value");
  return format_number(
      store, format.type == 'd' ? cut_to_integer(store, value, ToInteger::toward_zero) : value, format);
}

}  // namespace

std::string format_value(Store& store, Value value, std::string_view specification) {
  if (specification.empty()) return str_in_model(store, value);
  value = bare(store, value);
  if (value.is_finite()) return format_number(store, value, parse_specification(specification, true));
  if (value.is(Type::string))
    return format_text(store.text(value), parse_specification(specification, false));
  if (value.is(Type::infinity) || value.is(Type::uniform)) throw unsupported("a format for this number");
  throw type_error("{} takes no format", described(store, value)).with_help("convert it first: str(...)");
}

std::string format_percent(Store& store, std::string_view pattern, Value arguments) {
  const Values values = arguments.is(Type::tuple) ? store.items(arguments) : Values{arguments};
  size_t used = 0;
  std::string text;
  for (size_t mark = 0; (mark = pattern.find('%')) != std::string_view::npos;) {
    text += pattern.substr(0, mark);
    pattern.remove_prefix(mark + 1);
    if (take_one_of(pattern, "%") != 0) {
      text += '%';
      continue;
    }
    if (pattern.empty()) throw value_error("the format string ends in `%`");
    if (used == values.size()) throw type_error("not enough arguments for the format string");
    text += format_conversion(store, pattern, values[used++]);
  }
  // Python takes these for mappings, whose entries need not be used.
  const bool may_be_unused =
      arguments.is(Type::dict) || arguments.is(Type::list) || arguments.is(Type::range);
  if (used < values.size() && !may_be_unused)
    throw type_error("not all arguments are used by the format string");
  return text.append(pattern);
}

std::string format_braces(Store& store, std::string_view pattern, ValueSpan positional, Value named) {
  size_t next_automatic = 0;
  bool has_numbered = false;
  std::string text;
  for (size_t mark = 0; (mark = pattern.find_first_of("{}")) != std::string_view::npos;) {
    const char brace = pattern[mark];
    text += pattern.substr(0, mark);
    pattern.remove_prefix(mark + 1);
    if (take_one_of(pattern, {&brace, 1}) != 0) {
      text += brace;
      continue;
    }

    const size_t close = pattern.find('}');
    if (brace == '}' || close == std::string_view::npos)
      throw value_error("a single `{}` in a format string", brace);
    const std::string_view field = pattern.substr(0, close);
    pattern.remove_prefix(close + 1);

    const size_t colon = std::min(field.find(':'), field.size());
    std::string_view name = field.substr(0, colon);
    if (name.find_first_of(".[!{") != std::string_view::npos) {
      throw unsupported(fmt::format("the field `{{{}}}` in str.format", field)).help("use an f-string");
    }

    Value value;
    if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0) {
      has_numbered |= !name.empty();
      const size_t index = name.empty() ? next_automatic++ : take_number(name);
      if (!name.empty()) throw unsupported(fmt::format("the field `{{{}}}` in str.format", field));
      if (has_numbered && next_automatic > 0)
        throw value_error("format() cannot mix `{{}}` with numbered fields");
      if (index >= positional.size()) throw raised("IndexError", "format() has no argument number {}", index);
      value = positional[index];
    } else {
      value = get_item(store, named, store.string(name));
    }
    text += format_value(store, value, field.substr(std::min(colon + 1, field.size())));
  }
  return text.append(pattern);
}

}  // namespace statesum
