// Cutting an input into its parts.
#pragma once

#include <algorithm>
#include <string_view>

namespace statesum::fuzz {

// Takes what comes before `mark` off the text, and the mark too. Without a mark, that is all of it.
inline std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(text.size(), taken.size() + mark.size()));
  return taken;
}

}  // namespace statesum::fuzz
