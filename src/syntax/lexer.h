// From text to logical lines of tokens. A line that cannot be read carries its error, and the next starts
// afresh.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "syntax/token.h"

namespace statesum::syntax {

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
