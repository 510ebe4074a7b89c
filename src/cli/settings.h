// The `name=value` words of a command, and the walk through their ranges.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "statesum/statesum.h"

namespace statesum::cli {

// Integers of any size, in digits.
struct Range {
  std::vector<std::string> names;  // which move together
  std::string first;
  std::string step;
  int64_t length = 0;

  std::string at(int64_t index) const;
  std::string label() const;  // "n", or "m=n"
};

class SettingList {
 public:
  // Reads the files that `@FILE` names, and notes what it made of them. Throws an Error.
  explicit SettingList(const std::vector<std::string>& words);

  const std::vector<Range>& ranges() const { return ranges_; }

  // Where each range stands.
  const std::vector<int64_t>& place() const { return place_; }
  Parameters current() const;

  // The heading of an answer, without the values that the ranges vary.
  std::string heading_of_all(Answer answer) const;

  // The current setting and those after it, up to that many.
  std::vector<Parameters> next(size_t most) const;

  // Names all the settings, whatever the order of the fixed ones.
  std::string description() const;

  // The last range, if it has one name and its values fit a word.
  std::optional<Model::Range> innermost() const;

  // The last range moves fastest. False at the end.
  bool advance();

 private:
  Parameters fixed_;
  std::vector<Range> ranges_;
  std::vector<int64_t> place_;
};

}  // namespace statesum::cli
