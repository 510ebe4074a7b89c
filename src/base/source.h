// A model's text, and places in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
#include "base/scoped.h"

namespace statesum {

class SourceFile;

// The bytes [begin, end) of a file. The file must outlive its spans.
struct Span {
  const SourceFile* file = nullptr;
  uint32_t begin = 0;
  uint32_t end = 0;

  explicit operator bool() const { return file != nullptr; }
  bool operator==(const Span&) const = default;

  std::string_view text() const;
  int line() const;  // where it begins; it must be in a file
  bool holds(const Span& inner) const {
    return file == inner.file && begin <= inner.begin && inner.end <= end;
  }
  Span through(const Span& last) const { return {file, begin, last.end}; }
};

// Both count from 1, and columns count characters.
struct Position {
  int line = 0;
  int column = 0;
};

// Text in UTF-8, with "\n" as its only line end.
class SourceFile : Pinned {
 public:
  SourceFile(std::string name, std::string text);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }

  Position position(uint32_t offset) const;
  std::string_view line(int number) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<uint32_t> line_starts_;
};

}  // namespace statesum
