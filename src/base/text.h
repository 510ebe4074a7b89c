// Small helpers for UTF-8 text and for the wording of messages.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace statesum {

inline bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

size_t count_characters(std::string_view text);

// Each character of the text, as a view of its bytes.
std::vector<std::string_view> split_characters(std::string_view text);

// The text, cut with "..." in its middle if it has more than `most` characters.
std::string shortened(std::string_view text, size_t most);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// For a list of words with single spaces between them.
std::vector<std::string_view> words_of(std::string_view list);
bool has_word(std::string_view list, std::string_view word);

// "did you mean `total`?" if a known word is a likely slip for `word`, and otherwise "".
std::string did_you_mean(std::string_view word, const std::vector<std::string>& known);

// "1.5 GB"
std::string size_in_words(double bytes);
std::string time_in_words(double seconds);

// "1,234,567"
std::string with_commas(uint64_t number);

}  // namespace statesum
