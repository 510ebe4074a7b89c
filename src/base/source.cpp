#include "base/source.h"

#include <algorithm>

#include "base/text.h"

namespace statesum {

std::string_view Span::text() const {
  return file != nullptr ? file->text().substr(begin, end - begin) : std::string_view();
}

int Span::line() const {
  return file->position(begin).line;
}

SourceFile::SourceFile(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
  line_starts_.push_back(0);
  for (uint32_t offset = 0; offset < text_.size(); ++offset) {
    if (text_[offset] == '\n') line_starts_.push_back(offset + 1);
  }
}

Position SourceFile::position(uint32_t offset) const {
  const auto next_line = std::ranges::upper_bound(line_starts_, offset);
  const uint32_t start = *(next_line - 1);
  return {static_cast<int>(next_line - line_starts_.begin()),
          static_cast<int>(count_characters(text().substr(start, offset - start))) + 1};
}

std::string_view SourceFile::line(int number) const {
  const std::string_view rest = text().substr(line_starts_[number - 1]);
  return rest.substr(0, rest.find('\n'));
}

}  // namespace statesum
