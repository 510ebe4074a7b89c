// UTF-8, and which characters may stand in a name.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace statesum::syntax {

struct Character {
  char32_t code = 0;
  int bytes = 0;  // 0 if the text does not begin with well-formed UTF-8
};

// The text must not be empty.
Character first_character(std::string_view text);

std::string encoded(char32_t code);

// The first and the last of a run of characters.
using CodeRange = std::pair<char32_t, char32_t>;
bool lies_in(std::span<const CodeRange> ranges, char32_t code);

// For a character beyond ASCII. It refuses the blocks of punctuation, spaces and symbols, so it accepts
// every letter that Python does, and a few rare signs that Python does not.
bool is_letter(char32_t code);

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

inline bool is_ascii_name_part(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_';
}

// 0 to 35 for a digit or an ASCII letter, and 36 for anything else.
int digit_value(char c);

std::string lower_case(std::string_view text);

}  // namespace statesum::syntax
