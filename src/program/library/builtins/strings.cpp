// Strings. Methods that depend on Unicode's tables of letters take ASCII only.
#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text.h"
#include "program/containers/attributes.h"
#include "program/containers/formatting.h"
#include "program/containers/indexing.h"
#include "program/containers/sequences.h"
#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"
#include "syntax/unicode.h"

namespace statesum {
namespace {

// Each character of which `isspace` holds.
constexpr std::string_view kWhitespace =
    " \t\n\r\f\v\x1c\x1d\x1e\x1f\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008"
    "\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000";
constexpr size_t kNowhere = std::string_view::npos;

std::string_view text_of(const Store& store, Value value) {
  if (!value.is(Type::string)) throw type_error("a str is needed here, not {}", described(store, value));
  return store.text(value);
}

std::string_view text_at(const Call& call, size_t index) {
  return text_of(call.store, call[index]);
}

std::string ascii_receiver(const Call& call) {
  const std::string_view text = text_at(call, 0);
  if (count_characters(text) != text.size()) throw unsupported("this method on text that is not ASCII");
  return std::string(text);
}

// The receiver between the `start` and `end` arguments, with the number of characters before it.
struct Window {
  std::string_view text;
  int64_t offset;
  bool exists;  // false if it starts after its end, where not even "" is found
};

Window window(const Call& call) {
  const auto size = static_cast<int64_t>(count_characters(text_at(call, 0)));
  if (!call.has(2) && !call.has(3)) return {text_at(call, 0), 0, true};

  const int64_t start = resolve_slice(call.store, size, call[2], Value()).start;
  const int64_t end = resolve_slice(call.store, size, Value(), call[3]).count;
  const bool past_end = call.has(2) && expect_word(call.store, call[2], "start") > size;
  const Value slice =
      call.store.immutable(Type::slice, std::array{Value::small(start), Value::small(end), Value::none()});
  return {call.store.text(get_item(call.store, call[0], slice)), start, start <= end && !past_end};
}

template <bool kFromRight, bool kMustBeThere>
Value find(const Call& call) {
  const Window part = window(call);
  const size_t place = kFromRight ? part.text.rfind(text_at(call, 1)) : part.text.find(text_at(call, 1));
  if (part.exists && place != kNowhere) {
    return Value::small(part.offset + static_cast<int64_t>(count_characters(part.text.substr(0, place))));
  }
  if (kMustBeThere)
    throw value_error("{} is not in {}", brief(call.store, call[1]), brief(call.store, call[0]));
  return Value::small(-1);
}

Value count_substrings(const Call& call) {
  const Window part = window(call);
  const std::string_view wanted = text_at(call, 1);
  if (wanted.empty())
    return Value::small(part.exists ? static_cast<int64_t>(count_characters(part.text)) + 1 : 0);

  int64_t found = 0;
  for (size_t at = 0; (at = part.text.find(wanted, at)) != kNowhere; at += wanted.size()) ++found;
  return Value::small(found);
}

template <bool kAtEnd>
Value has_affix(const Call& call) {
  const Window part = window(call);
  const Values affixes = call[1].is(Type::tuple) ? call.store.items(call[1]) : Values{call[1]};
  return Value::boolean(std::ranges::any_of(affixes, [&](Value affix) {
    const std::string_view wanted = text_of(call.store, affix);
    return part.exists && (kAtEnd ? part.text.ends_with(wanted) : part.text.starts_with(wanted));
  }));
}

Value join(const Call& call) {
  Values parts = elements(call.store, call[1]);
  for (Value& part : parts) part = plain_of(call.store, part);
  const std::string_view separator = text_at(call, 0);
  double size = -static_cast<double>(separator.size());
  for (const Value part : parts)
    size += static_cast<double>(text_of(call.store, part).size() + separator.size());
  call.store.expect_items(size);

  std::string text;
  for (size_t i = 0; i < parts.size(); ++i)
    text.append(i == 0 ? "" : separator).append(call.store.text(parts[i]));
  return call.store.string(text);
}

std::string_view first_character(std::string_view text) {
  return {text.begin(), std::find_if(text.begin() + 1, text.end(), starts_character)};
}

std::string_view last_character(std::string_view text) {
  return {std::find_if(text.rbegin(), text.rend() - 1, starts_character).base() - 1, text.end()};
}

bool is_space(std::string_view character) {
  return kWhitespace.find(character) != kNowhere;
}

// The number of bytes at the start of the text that are whitespace, or that are not.
size_t run_length(std::string_view text, bool of_spaces) {
  std::string_view rest = text;
  while (!rest.empty() && is_space(first_character(rest)) == of_spaces)
    rest.remove_prefix(first_character(rest).size());
  return text.size() - rest.size();
}

Value split(const Call& call) {
  std::string_view rest = text_at(call, 0);
  const bool by_whitespace = !call.has(1);
  const std::string_view separator = by_whitespace ? "" : text_at(call, 1);
  if (!by_whitespace && separator.empty()) throw value_error("split() cannot take an empty separator");

  Values parts;
  for (int64_t splits_left = expect_word(call.store, call.get_or(2, Value::small(-1)), "maxsplit");;
       --splits_left) {
    if (by_whitespace) rest.remove_prefix(run_length(rest, true));
    if (by_whitespace && rest.empty()) break;

    const size_t end = splits_left == 0 ? kNowhere
                       : by_whitespace  ? run_length(rest, false)
                                        : rest.find(separator);
    parts.push_back(call.store.string(rest.substr(0, end)));
    if (end == kNowhere) break;
    rest.remove_prefix(end + separator.size());
  }
  return call.store.list(parts);
}

Value is_all_space(const Call& call) {
  const std::string_view text = text_at(call, 0);
  return Value::boolean(!text.empty() && run_length(text, true) == text.size());
}

template <bool kLeft, bool kRight>
Value strip(const Call& call) {
  const std::string_view unwanted = call.has(1) ? text_at(call, 1) : kWhitespace;
  std::string_view text = text_at(call, 0);
  const auto is_unwanted = [&](std::string_view character) { return unwanted.find(character) != kNowhere; };

  while (kLeft && !text.empty() && is_unwanted(first_character(text)))
    text.remove_prefix(first_character(text).size());
  while (kRight && !text.empty() && is_unwanted(last_character(text)))
    text.remove_suffix(last_character(text).size());
  return call.store.string(text);
}

Value replace(const Call& call) {
  std::string_view rest = text_at(call, 0);
  const std::string_view old_text = text_at(call, 1);
  if (old_text.empty()) throw unsupported("replacing the empty string");

  std::string result;
  int64_t left = expect_word(call.store, call.get_or(3, Value::small(-1)), "count");
  for (size_t at = 0; left != 0 && (at = rest.find(old_text)) != kNowhere; --left) {
    const size_t size = result.size() + at + text_at(call, 2).size();
    if (size > std::min<size_t>(result.capacity(), kMostItems))
      call.store.expect_items(static_cast<double>(size));
    result.append(rest.substr(0, at)).append(text_at(call, 2));
    rest.remove_prefix(at + old_text.size());
  }
  return call.store.string(result.append(rest));
}

template <int (*kConvert)(int)>
Value convert_case(const Call& call) {
  std::string text = ascii_receiver(call);
  std::ranges::transform(text, text.begin(), kConvert);
  return call.store.string(text);
}

template <int (*kTest)(int)>
Value is_all(const Call& call) {
  const std::string text = ascii_receiver(call);
  return Value::boolean(!text.empty() && std::ranges::all_of(text, kTest));
}

Value code_point(const Call& call) {
  const std::string_view text = text_at(call, 0);
  if (count_characters(text) != 1)
    throw type_error("ord() takes one character, not {}", brief(call.store, call[0]));

  int64_t code = static_cast<unsigned char>(text[0]) & (text.size() == 1 ? 0x7F : 0x7F >> text.size());
  for (const char byte : text.substr(1)) code = code << 6 | (byte & 0x3F);
  return Value::small(code);
}

Value character(const Call& call) {
  const int64_t code = expect_word(call.store, call[0], "the argument of chr()");
  if (!std::in_range<int32_t>(code)) throw unsupported("chr() of a number this large");
  if (code < 0 || code > 0x10FFFF)
    throw value_error("no character has the number {}", brief(call.store, call[0]));

  return call.store.string(syntax::encoded(code));
}

}  // namespace

Builtins string_builtins() {
  return {
      {"builtins.str", "object?",
       [](const Call& call) {
         if (may_hold_instances(call.store, call[0])) return call.runtime.defer("texts._str", call.arguments);
         return call.store.string(call[0].is_bound() ? str_in_model(call.store, call[0]) : "");
       }},
      {"builtins.repr", "object",
       [](const Call& call) {
         if (may_hold_instances(call.store, call[0]))
           return call.runtime.defer("texts._repr", call.arguments);
         return call.store.string(repr_in_model(call.store, call[0]));
       },
       kTakesNumpy},
      {"builtins.format", "value format_spec?",
       [](const Call& call) {
         if (may_hold_instances(call.store, call[0]))
           return call.runtime.defer("texts._format",
                                     std::array{call[0], call.get_or(1, call.store.string(""))});
         return call.store.string(
             format_value(call.store, call[0], call[1].is_bound() ? text_at(call, 1) : ""));
       }},
      {"builtins.ord", "character", code_point},
      {"builtins.chr", "number", character},

      {"str.find", "self sub start? end?", find<false, false>},
      {"str.rfind", "self sub start? end?", find<true, false>},
      {"str.index", "self sub start? end?", find<false, true>},
      {"str.rindex", "self sub start? end?", find<true, true>},
      {"str.count", "self sub start? end?", count_substrings},
      {"str.startswith", "self prefix start? end?", has_affix<false>},
      {"str.endswith", "self suffix start? end?", has_affix<true>},
      {"str.join", "self iterable", join},
      {"str.split", "self sep? maxsplit?", split},
      {"str.strip", "self chars?", strip<true, true>},
      {"str.lstrip", "self chars?", strip<true, false>},
      {"str.rstrip", "self chars?", strip<false, true>},
      {"str.replace", "self old new count?", replace},
      {"str.upper", "self", convert_case<toupper>},
      {"str.lower", "self", convert_case<tolower>},
      {"str.isdigit", "self", is_all<isdigit>},
      {"str.isdecimal", "self", is_all<isdigit>},
      {"str.isnumeric", "self", is_all<isdigit>},
      {"str.isalpha", "self", is_all<isalpha>},
      {"str.isalnum", "self", is_all<isalnum>},
      {"str.isspace", "self", is_all_space},
      {"str._format", "self positional named",
       [](const Call& call) {
         if (may_hold_instances(call.store, call[1]) || may_hold_instances(call.store, call[2]))
           return call.runtime.defer("texts._braces", call.arguments);
         return call.store.string(
             format_braces(call.store, text_at(call, 0), call.store.items(call[1]), call[2]));
       }},
  };
}

}  // namespace statesum
