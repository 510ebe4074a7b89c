#include "report/glyphs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace statesum::report {
namespace {

struct UnicodeBlock {
  char32_t first;
  char32_t last;
};

// `wcwidth` follows the process's locale, and a picture must not.
constexpr auto kWide = std::to_array<UnicodeBlock>({{0x1100, 0x115F},
                                                    {0x26AA, 0x26AB},
                                                    {0x2705, 0x2705},
                                                    {0x274C, 0x274C},
                                                    {0x2B1B, 0x2B1C},
                                                    {0x2B50, 0x2B50},
                                                    {0x2E80, 0xA4CF},
                                                    {0xAC00, 0xD7A3},
                                                    {0xF900, 0xFAFF},
                                                    {0xFE30, 0xFE6F},
                                                    {0xFF01, 0xFF60},
                                                    {0xFFE0, 0xFFE6},
                                                    {0x1F300, 0x1FAFF},
                                                    {0x20000, 0x3FFFD}});
constexpr auto kWidthless =
    std::to_array<UnicodeBlock>({{0x300, 0x36F}, {0x200B, 0x200F}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}});
constexpr auto kUnprintable = std::to_array<UnicodeBlock>(
    {{0, 0x1F}, {0x7F, 0x9F}, {0xD800, 0xDFFF}, {0xFFFE, 0xFFFF}, {0x110000, 0x1FFFFF}});

bool is_in(std::span<const UnicodeBlock> blocks, char32_t code) {
  return std::ranges::any_of(blocks,
                             [&](UnicodeBlock block) { return block.first <= code && code <= block.last; });
}

struct Glyph {
  std::string_view bytes = "\uFFFD";
  size_t width = 1;
};

Glyph take_glyph(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const size_t ones = std::countl_one(lead);
  char32_t code = lead & (0x7F >> ones);
  size_t size = 1;
  for (; size < std::min(ones, text.size()) && (text[size] & 0xC0) == 0x80; ++size)
    code = code << 6 | (text[size] & 0x3F);

  const std::string_view bytes = text.substr(0, size);
  text.remove_prefix(size);
  const bool whole = ones == 0 || (ones == size && size >= 2 && size <= 4);
  if (!whole || is_in(kUnprintable, code)) return {};
  return {bytes, is_in(kWide, code) ? 2U : is_in(kWidthless, code) ? 0U : 1U};
}

}  // namespace

size_t display_width(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) width += take_glyph(text).width;
  return width;
}

std::string fitted(std::string_view text, size_t width) {
  const bool too_long = display_width(text) > width;
  std::string result;
  for (size_t used = too_long ? 1 : 0; !text.empty();) {
    const Glyph glyph = take_glyph(text);
    used += glyph.width;
    if (used > width) break;
    result += glyph.bytes;
  }
  return too_long ? result + "…" : result;
}

std::string padded(std::string_view text, size_t width) {
  return std::string(width - std::min(width, display_width(text)), ' ').append(text);
}

}  // namespace statesum::report
