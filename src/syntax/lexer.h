// From text to logical lines of tokens. A line that cannot be read carries its error, and the next starts
// afresh.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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

// Python measures indentation twice, and refuses a file whose meaning depends on the width of a tab.
struct Indent {
  int64_t columns = 0;  // with a tab stop every 8 columns
  int64_t characters = 0;
};

struct Line {
  Indent indent;
  uint32_t first_token = 0;  // the line runs from here through a token of type `end`
  int32_t error = -1;        // an index into `errors`
};

struct TokenizedFile {
  std::vector<Token> tokens;
  std::vector<Line> lines;  // none is blank
  std::vector<SyntaxError> errors;
};

// Takes time linear in the size of the file.
TokenizedFile tokenize(const SourceFile& file);

// The part of the file that `text` views.
inline Span span_of(const SourceFile& file, std::string_view text) {
  const auto begin = static_cast<uint32_t>(text.data() - file.text().data());
  return {&file, begin, begin + static_cast<uint32_t>(text.size())};
}

}  // namespace statesum::syntax
