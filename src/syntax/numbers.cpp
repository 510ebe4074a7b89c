#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "syntax/literals.h"
#include "syntax/unicode.h"

namespace statesum::syntax {
namespace {

// Changing base takes quadratic time.
constexpr size_t kMostDigitsInOtherBases = 10'000;

[[noreturn]] void fail_number(Span span, std::string help) {
  throw SyntaxError{span, fmt::format("`{}` is not a valid number", shortened(span.text(), 40)),
                    std::move(help)};
}

std::string without_underscores(const std::string& literal, int base, Span span) {
  std::string digits;
  for (size_t i = 0; i < literal.size(); ++i) {
    if (literal[i] != '_') {
      digits += literal[i];
      continue;
    }
    const bool after_digit = digit_value(literal[i - 1]) < base || (base != 10 && i == 2);
    if (!after_digit || digit_value(literal[i + 1]) >= base)
      fail_number(span, "`_` may only stand between digits");
  }
  return digits;
}

std::string in_decimal(std::string_view digits, int base, Span span) {
  const auto is_valid = [&](char c) { return digit_value(c) < base; };
  if (digits.empty() || !std::ranges::all_of(digits, is_valid)) {
    fail_number(span, fmt::format("its prefix asks for digits in base {}", base));
  }
  if (digits.size() > kMostDigitsInOtherBases) fail_number(span, "write a number this long in decimal");

  constexpr uint64_t kLimb = 1'000'000'000'000'000;
  std::vector<uint64_t> limbs = {0};  // the least significant first
  for (const char digit : digits) {
    uint64_t carry = digit_value(digit);
    for (uint64_t& limb : limbs) {
      carry += limb * base;
      limb = carry % kLimb;
      carry /= kLimb;
    }
    if (carry > 0) limbs.push_back(carry);
  }

  std::string text = std::to_string(limbs.back());
  for (size_t i = limbs.size() - 1; i-- > 0;) text += fmt::format("{:015}", limbs[i]);
  return text;
}

// The lexer has seen to the order of the parts, so what can still be wrong is a tail of letters.
std::string checked_decimal(std::string digits, Span span) {
  const size_t marks = std::ranges::count(digits, 'e');
  if (digits.find_first_not_of("0123456789.e+-") != std::string::npos || marks > 1 || digits.back() == 'e') {
    fail_number(span, digits.back() == 'l' ? "Python 3 needs no `L` after a long integer"
                                           : "a name cannot begin with a digit; for a product, write `*`");
  }

  const size_t point = digits.find('.');
  if (point == std::string::npos) {
    if (marks == 0 && digits[0] == '0' && digits.find_first_not_of('0') != std::string::npos) {
      fail_number(span, "leave out the zeros in front, or write `0o` for octal");
    }
    return digits;
  }
  if (!is_digit(digits[point + 1])) digits.insert(point + 1, 1, '0');
  if (point == 0) digits.insert(0, 1, '0');
  return digits;
}

}  // namespace

Node parse_number(Cursor& in) {
  const Span span = in.here();
  const std::string literal = lower_case(in.advance().text);
  const int base = literal.starts_with("0x")   ? 16
                   : literal.starts_with("0o") ? 8
                   : literal.starts_with("0b") ? 2
                                               : 10;

  const std::string digits = without_underscores(literal, base, span);
  if (base != 10) return make_node(Kind::number, span, in_decimal(digits.substr(2), base, span));
  if (digits.back() == 'j') return make_node(Kind::unsupported, span, "a complex number");
  return make_node(Kind::number, span, checked_decimal(digits, span));
}

}  // namespace statesum::syntax
