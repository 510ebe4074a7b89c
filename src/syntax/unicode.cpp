#include "syntax/unicode.h"

#include <algorithm>
#include <array>
#include <bit>

namespace statesum::syntax {

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};

  const int bytes = std::countl_one(lead);
  if (bytes < 2 || bytes > 4 || text.size() < static_cast<size_t>(bytes)) return {};

  char32_t code = lead & (0x7F >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xC0) != 0x80) return {};
    code = code << 6 | (next & 0x3F);
  }

  constexpr std::array<char32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kSmallest[bytes] || surrogate || code > 0x10FFFF) return {};
  return {code, bytes};
}

std::string encoded(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};

  const int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string text = {static_cast<char>(0xFF80 >> following | code >> 6 * following)};
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
  return text;
}

bool lies_in(std::span<const CodeRange> ranges, char32_t code) {
  return std::ranges::any_of(ranges,
                             [&](CodeRange range) { return range.first <= code && code <= range.second; });
}

bool is_letter(char32_t code) {
  static constexpr auto kNotLetters = std::to_array<CodeRange>(
      {{0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},     {0xBB, 0xBF},     {0xD7, 0xD7},
       {0xF7, 0xF7},     {0x2000, 0x2070}, {0x2072, 0x207E}, {0x2080, 0x208F}, {0x20A0, 0x20CF},
       {0x2190, 0x2BFF}, {0x3000, 0x3004}, {0x3008, 0x3020}, {0xE000, 0xF8FF}, {0xFE10, 0xFE6F},
       {0xFEFF, 0xFF20}, {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}});
  return !lies_in(kNotLetters, code);
}

int digit_value(char c) {
  if (is_digit(c)) return c - '0';
  if (c >= 'a' && c <= 'z') return c - 'a' + 10;
  if (c >= 'A' && c <= 'Z') return c - 'A' + 10;
  return 36;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return result;
}

}  // namespace statesum::syntax
