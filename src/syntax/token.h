// What the lexer makes of text: a token, or an error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/source.h"

namespace statesum::syntax {

struct SyntaxError {
  Span span;
  std::string message;
  std::string help;
};

struct Token {
  enum class Type : uint8_t {
    name,
    keyword,
    symbol,
    number,
    string,   // with its prefix and quotes
    f_start,  // an f-string's prefix and quotes; its fields follow as ordinary tokens between braces
    f_text,
    f_end,
    end,  // of the logical line
  };

  Type type;
  std::string_view text;

  // Only the text of an f-string could be mistaken for a name, a keyword or a symbol.
  bool is(std::string_view wanted) const { return text == wanted && type != Type::f_text; }
  bool opens() const { return is("(") || is("[") || is("{"); }
  bool closes() const { return is(")") || is("]") || is("}"); }
};

}  // namespace statesum::syntax
