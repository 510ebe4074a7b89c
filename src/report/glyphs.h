// How much room a text takes where it is shown.
#pragma once

#include <string>
#include <string_view>

namespace statesum::report {

// In a terminal's columns: two for an ideograph or an emoji, none for an accent.
size_t display_width(std::string_view text);

// Ends in "…" if it had to be cut. Control characters and broken UTF-8, which neither a terminal nor XML may
// be given, become U+FFFD.
std::string fitted(std::string_view text, size_t width);

// With spaces in front.
std::string padded(std::string_view text, size_t width);

}  // namespace statesum::report
