#include "syntax/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "syntax/unicode.h"

namespace statesum::syntax {
namespace {

using namespace std::string_view_literals;

constexpr std::array kExpressionKeywords = {"if"sv,    "in"sv,   "for"sv,  "not"sv,   "and"sv,   "or"sv,
                                            "is"sv,    "else"sv, "None"sv, "True"sv,  "False"sv, "lambda"sv,
                                            "yield"sv, "from"sv, "as"sv,   "async"sv, "await"sv};

constexpr std::array kStatementKeywords = {"def"sv,      "return"sv,   "while"sv,  "elif"sv,   "break"sv,
                                           "continue"sv, "pass"sv,     "import"sv, "class"sv,  "try"sv,
                                           "except"sv,   "finally"sv,  "raise"sv,  "assert"sv, "del"sv,
                                           "global"sv,   "nonlocal"sv, "with"sv};

template <size_t Size>
bool is_among(std::string_view word, const std::array<std::string_view, Size>& words) {
  return std::ranges::any_of(words, [&](std::string_view known) {
    return known.size() == word.size() && known[0] == word[0] && known == word;
  });
}

// What people mean by the characters that word processors and textbooks give them.
std::string_view plain_form(char32_t code) {
  constexpr auto kPlainForms =
      std::to_array<std::pair<std::u32string_view, std::string_view>>({{U"“”„«»", "\""},
                                                                       {U"‘’´", "'"},
                                                                       {U"−–—‐", "-"},
                                                                       {U"×·", "*"},
                                                                       {U"÷", "/"},
                                                                       {U"≤", "<="},
                                                                       {U"≥", ">="},
                                                                       {U"≠", "!="},
                                                                       {U"²", "**2"},
                                                                       {U"³", "**3"},
                                                                       {U"…", "..."}});
  for (const auto& [characters, plain] : kPlainForms) {
    if (characters.find(code) != std::u32string_view::npos) return plain;
  }
  return "";
}

}  // namespace

bool is_keyword(std::string_view word) {
  return is_among(word, kExpressionKeywords) || is_among(word, kStatementKeywords);
}

bool only_begins_statements(std::string_view word) {
  return is_among(word, kStatementKeywords);
}

bool is_string_prefix(std::string_view word) {
  constexpr std::array kPrefixes = {"r"sv, "u"sv, "f"sv, "b"sv, "fr"sv, "rf"sv, "br"sv, "rb"sv};
  return word.size() <= 2 && is_among(lower_case(word), kPrefixes);
}

size_t symbol_length(std::string_view text) {
  const auto followed_by = [&](size_t offset, char c) { return offset < text.size() && text[offset] == c; };
  const auto with_equals = [&](size_t length) { return followed_by(length, '=') ? length + 1 : length; };

  const auto begins_with_any = [&](std::string_view signs) { return signs.find(text[0]) != signs.npos; };

  if (begins_with_any("()[]{},;~.")) return text.starts_with("...") ? 3 : 1;
  if (text.starts_with("->") || text.starts_with("<>")) return 2;
  if (begins_with_any("*/<>")) return with_equals(followed_by(1, text[0]) ? 2 : 1);
  return begins_with_any("+-%&|^@=:!") ? with_equals(1) : 0;
}

bool is_augmented_assignment(const Token& token) {
  if (token.type != Token::Type::symbol || token.text.size() < 2 || token.text.back() != '=') return false;
  return token.text.size() == 3 || "=!<>:"sv.find(token.text[0]) == std::string_view::npos;
}

int binary_precedence(const Token& token) {
  if (token.type != Token::Type::symbol) return 0;
  if (token.text.size() > 1) return token.is("<<") || token.is(">>") ? 4 : token.is("//") ? 6 : 0;

  constexpr std::array kPrecedences = {1, 2, 3, 5, 5, 6, 6, 6, 6};
  const size_t place = "|^&+-*/%@"sv.find(token.text[0]);
  return place < kPrecedences.size() ? kPrecedences[place] : 0;
}

SyntaxError stray_character(Span character) {
  const std::string_view text = character.text();
  const char32_t code = first_character(text).code;
  const auto number = static_cast<uint32_t>(code);

  const bool invisible = code < ' ' || (code >= 0x7F && code <= 0xA0) || (code >= 0x2000 && code <= 0x200F) ||
                         (code >= 0x2028 && code <= 0x202F) || code == 0x3000 || code == 0xFEFF;
  if (invisible) {
    return {character, fmt::format("the invisible character U+{:04X} is not valid in Python", number),
            "it may have come with text pasted from a web page; delete it, or type an ordinary space"};
  }

  const std::string_view plain = plain_form(code);
  if (plain == "\"" || plain == "'") {
    return {character, fmt::format("the curly quote `{}` is not valid in Python", text),
            fmt::format("type a straight quote instead: {}", plain)};
  }

  std::string help;
  if (!plain.empty()) help = fmt::format("type `{}` instead", plain);
  if (code >= 0xFF01 && code <= 0xFF5E)
    help = fmt::format("type `{}` instead", static_cast<char>(code - 0xFEE0));
  if (code == '?')
    help = "Python writes a choice as `a if condition else b`; `name?` works only in a notebook";
  if (code == '\\') help = "a backslash joins two lines only if nothing follows it, not even a space";
  return {character, fmt::format("the character `{}` (U+{:04X}) is not valid here", text, number), help};
}

}  // namespace statesum::syntax
