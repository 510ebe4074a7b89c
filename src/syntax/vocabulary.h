// Python's words and signs, and what to say about the signs that it lacks.
#pragma once

#include <string_view>

#include "syntax/token.h"

namespace statesum::syntax {

bool is_keyword(std::string_view word);

// Such a word can stand in no expression, so it shows that a bracket before it was left open.
bool only_begins_statements(std::string_view word);

bool is_string_prefix(std::string_view word);

// The length of the operator or delimiter at the start of the text, or 0.
size_t symbol_length(std::string_view text);

// "+=", "//=" and so on.
bool is_augmented_assignment(const Token& token);

// How tightly an operator from `|` to `%` binds, counting from 1. It is 0 for any other token.
int binary_precedence(const Token& token);

SyntaxError stray_character(Span character);

}  // namespace statesum::syntax
