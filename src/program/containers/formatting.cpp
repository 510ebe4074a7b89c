#include "program/containers/formatting.h"

#include <algorithm>
#include <cctype>

#include "program/containers/indexing.h"
#include "program/containers/mappings.h"
#include "program/containers/number_formats.h"
#include "program/containers/sequences.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// No code of the model's or the prelude's can be called from here.
Value item_for_format(Store& store, Value container, Value key) {
  const bool calls_factory = container.is(Type::dict) &&
                             store.object(container).flavor == Flavor::default_dict &&
                             !dict_get(store, container, key);
  if (calls_factory || !has_length(container)) {
    throw unsupported(fmt::format("looking up {} in {} from within a format", brief(store, key),
                                  described(store, container)))
        .help("use an f-string");
  }
  return get_item(store, container, key);
}

// `s`, `r` or `a`
std::string converted_to_text(const Store& store, Value value, char conversion) {
  std::string text = conversion == 's' ? str_in_model(store, value) : repr_in_model(store, value);
  if (conversion == 'a' && std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; }))
    throw unsupported("ascii() of text that is not ASCII");
  return text;
}

// A script's estimate is no integer, whatever a run would have had in its place. Without a number it is text.
std::string format_figure(Store& store, Value figure, Specification format) {
  const Value number = store.items(figure)[0];
  if (!number.is_number() || format.type == 's' || (format.type == 0 && !format.precision)) {
    const char align = format.align == 0 || format.align == '=' ? '>' : format.align;
    return format_text(store.text(store.items(figure)[1]), {.align = align, .width = format.width});
  }
  const bool needs_integer = std::string_view("bcdiuoxXn").find(format.type) != std::string_view::npos;
  if (format.type == 'i' || format.type == 'u') format.type = 'd';
  if (needs_integer) format.precision.reset();
  return format_number(store, needs_integer ? cut_to_integer(store, number, ToInteger::nearest) : number,
                       format);
}

class PercentFormatter {
 public:
  PercentFormatter(Store& store, std::string_view pattern, Value arguments)
      : store_(store),
        rest_(pattern),
        arguments_(arguments),
        values_(arguments.is(Type::tuple) ? store.items(arguments) : Values{arguments}) {}

  std::string text() {
    std::string text;
    for (size_t mark = 0; (mark = rest_.find('%')) != std::string_view::npos;) {
      text += rest_.substr(0, mark);
      rest_.remove_prefix(mark + 1);
      text += take_one_of(rest_, "%") != 0 ? "%" : conversion();
    }
    if (used_ < values_.size() && !has_mapping())
      throw type_error("not all arguments are used by the format string");
    return text.append(rest_);
  }

 private:
  // Python takes these for mappings, whose entries need not be used.
  bool has_mapping() const {
    return arguments_.is(Type::dict) || arguments_.is(Type::list) || arguments_.is(Type::range) ||
           arguments_.is(Type::array) || arguments_.is(Type::instance);
  }

  Value next_value() {
    if (used_ == values_.size()) throw type_error("not enough arguments for the format string");
    return values_[used_++];
  }

  // The entry takes the place of all the arguments.
  void read_key() {
    if (!has_mapping()) throw type_error("a format with `%(name)` needs a dict");
    const size_t close = rest_.find_first_of("()");
    if (close == std::string_view::npos || rest_[close] == '(') throw unsupported("this kind of `%` format");
    values_ = {item_for_format(store_, arguments_, store_.string(rest_.substr(0, close)))};
    used_ = 0;
    rest_.remove_prefix(close + 1);
  }

  int64_t read_size() {
    if (take_one_of(rest_, "*") == 0) return take_number(rest_);
    const Value given = next_value();
    store_.scalar_guesses().note_telling_use();
    if (given.is(Type::scalar)) throw type_error("`*` in a format needs one of Python's integers");

    const int64_t size = expect_word(store_, given, "the value for `*`");
    if (std::abs(size) > 1'000'000) throw too_large("a width or precision above 1,000,000 in a format");
    return size;
  }

  Specification read_specification() {
    Specification format = {.align = '>'};
    bool zeros = false;
    while (const char flag = take_one_of(rest_, "-+ 0#")) {
      if (flag == '-') format.align = '<';
      if (flag == '+' || (flag == ' ' && format.sign == 0)) format.sign = flag;
      zeros |= flag == '0';
      format.is_alternate |= flag == '#';
    }
    const int64_t width = read_size();
    format.width = std::abs(width);
    if (width < 0) format.align = '<';
    if (take_one_of(rest_, ".") != 0) format.precision = std::max<int64_t>(read_size(), 0);
    take_one_of(rest_, "hlL");

    if (rest_.empty()) throw value_error("the format string ends within a `%` format");
    format.type = take_one_of(rest_,
                              "srac"
                              "diuxXo"
                              "eEfFgG");
    if (format.type == 0) throw unsupported("this kind of `%` format");
    if (zeros && format.align != '<' &&
        std::string_view("srac").find(format.type) == std::string_view::npos) {
      format.fill = "0";
      format.align = '=';
    }
    return format;
  }

  std::string conversion() {
    if (take_one_of(rest_, "(") != 0) read_key();
    const Specification format = read_specification();
    const Value value = next_value();

    Specification plain = {.align = format.align, .width = format.width};
    if (format.type == 'c') return character(bare(store_, value), plain);
    if (format.type != 's' && format.type != 'r' && format.type != 'a') return number(value, format);
    plain.precision = format.precision;
    return format_text(converted_to_text(store_, value, format.type), plain);
  }

  std::string character(Value value, Specification format) {
    if (value.is(Type::string) && store_.characters(value) == 1)
      return format_text(store_.text(value), format);
    expect_integer(store_, value, "the value for %c, unless it is one character,");
    format.type = 'c';
    return format_number(store_, value, format);
  }

  std::string number(Value value, Specification format) {
    if (value.is(Type::figure)) return format_figure(store_, value, format);
    value = expect_number(store_, bare(store_, value), fmt::format("the value for %{}", format.type));
    if (std::string_view("eEfFgG").find(format.type) != std::string_view::npos)
      return format_number(store_, value, format);

    if (format.type == 'i' || format.type == 'u') format.type = 'd';
    if (format.type != 'd') expect_integer(store_, value, "the value");
    if (value.is(Type::infinity)) throw unsupported("infinity as the value for %d");
    format.least_digits = std::exchange(format.precision, std::nullopt).value_or(0);
    return format_number(store_, cut_to_integer(store_, value, ToInteger::toward_zero), format);
  }

  Store& store_;
  std::string_view rest_;
  Value arguments_;
  Values values_;
  size_t used_ = 0;
};

class BraceFormatter {
 public:
  BraceFormatter(Store& store, ValueSpan positional, Value named)
      : store_(store), positional_(positional), named_(named) {}

  std::string text(std::string_view pattern, int depth) {
    std::string text;
    for (size_t mark = 0; (mark = pattern.find_first_of("{}")) != std::string_view::npos;) {
      const char brace = pattern[mark];
      text += pattern.substr(0, mark);
      pattern.remove_prefix(mark + 1);
      if (take_one_of(pattern, {&brace, 1}) != 0) {
        text += brace;
        continue;
      }
      if (brace == '}') throw value_error("a single `}}` in a format string");
      if (depth > 1) throw value_error("the fields of this format string are nested too deeply");
      text += field(take_field(pattern), depth);
    }
    return text.append(pattern);
  }

 private:
  // Up to the brace that closes it.
  static std::string_view take_field(std::string_view& pattern) {
    int open = 1;
    for (size_t place = 0; place < pattern.size(); ++place) {
      open += pattern[place] == '{' ? 1 : pattern[place] == '}' ? -1 : 0;
      if (open == 0) return std::exchange(pattern, pattern.substr(place + 1)).substr(0, place);
    }
    throw value_error("a single `{{` in a format string");
  }

  static bool is_numeral(std::string_view name) {
    return std::ranges::all_of(name, [](unsigned char c) { return std::isdigit(c) != 0; });
  }

  static Failure odd_field(std::string_view field) {
    return unsupported(fmt::format("the field `{{{}}}` in str.format", field)).help("use an f-string");
  }

  Value argument(std::string_view name) {
    if (!is_numeral(name)) return get_item(store_, named_, store_.string(name));

    has_numbered_ |= !name.empty();
    const size_t index = name.empty() ? next_automatic_++ : take_number(name);
    if (has_numbered_ && next_automatic_ > 0)
      throw value_error("format() cannot mix `{{}}` with numbered fields");
    if (index >= positional_.size()) throw raised("IndexError", "format() has no argument number {}", index);
    return positional_[index];
  }

  // name[key]...[!conversion][:specification]
  std::string field(std::string_view whole, int depth) {
    const std::string_view name = whole.substr(0, whole.find_first_of(".[!:{"));
    std::string_view rest = whole.substr(name.size());
    Value value = argument(name);
    while (take_one_of(rest, "[") != 0) {
      const size_t close = rest.find_first_of("]{}");
      if (close == 0 || close == std::string_view::npos || rest[close] != ']') throw odd_field(whole);
      std::string_view key = std::exchange(rest, rest.substr(close + 1)).substr(0, close);
      value = item_for_format(store_, value,
                              is_numeral(key) ? Value::small(take_number(key)) : store_.string(key));
    }
    if (take_one_of(rest, "!") != 0) {
      const char conversion = take_one_of(rest, "sra");
      if (conversion == 0) throw odd_field(whole);
      value = store_.string(converted_to_text(store_, value, conversion));
    }
    if (!rest.empty() && take_one_of(rest, ":") == 0) throw odd_field(whole);
    return format_value(store_, value, text(rest, depth + 1));
  }

  Store& store_;
  ValueSpan positional_;
  Value named_;
  size_t next_automatic_ = 0;
  bool has_numbered_ = false;
};

}  // namespace

std::string format_value(Store& store, Value value, std::string_view specification) {
  if (specification.empty()) return str_in_model(store, value);
  value = bare(store, value);
  if (value.is(Type::figure)) return format_figure(store, value, parse_specification(specification, true));
  if (value.is_number()) return format_number(store, value, parse_specification(specification, true));
  if (value.is(Type::string))
    return format_text(store.text(value), parse_specification(specification, false));
  if (value.is(Type::uniform)) throw unsupported("a format for this number");
  throw type_error("{} takes no format", described(store, value)).with_help("convert it first: str(...)");
}

std::string format_percent(Store& store, std::string_view pattern, Value arguments) {
  return PercentFormatter(store, pattern, arguments).text();
}

std::string format_braces(Store& store, std::string_view pattern, ValueSpan positional, Value named) {
  return BraceFormatter(store, positional, named).text(pattern, 0);
}

}  // namespace statesum
