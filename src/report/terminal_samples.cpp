#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/glyphs.h"
#include "report/sketch.h"
#include "report/terminal.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

constexpr std::string_view kIndent = "  ";
constexpr std::string_view kHole = "×";

// Rows of pieces of text that all have one width.
struct Mosaic {
  Rows rows;
  size_t piece_width = 2;
};

// Color 0 is the terminal's own.
std::string colored(const std::string& text, size_t color, const Screen& screen) {
  constexpr std::array kCodes = {34, 31, 32, 33, 36, 35};
  if (!screen.color || color == 0) return text;
  return fmt::format("\x1b[1;{}m{}\x1b[0m", kCodes[(color - 1) % kCodes.size()], text);
}

// What stands in the cells for each of the grids' values.
class Symbols {
 public:
  explicit Symbols(std::vector<std::string> values) : values_(std::move(values)) {
    constexpr size_t kWidestValue = 8;
    for (const std::string& value : values_) symbols_.push_back(fitted(unquoted(value), SIZE_MAX));

    // 1 and '1' must not look alike, nor a value like a hole.
    const auto is_unclear = [&](const std::string& symbol) {
      return display_width(symbol) > kWidestValue || symbol == kHole ||
             std::ranges::count(symbols_, symbol) > 1;
    };
    lettered_ = std::ranges::any_of(symbols_, is_unclear);
    for (size_t i = 0; i < symbols_.size(); ++i) {
      if (lettered_) symbols_[i] = letters(i);
      width_ = std::max(width_, display_width(symbols_[i]));
    }
  }

  size_t width() const { return width_; }

  std::string of(const std::optional<std::string>& cell, const Screen& screen) const {
    if (!cell) return padded(kHole, width_);
    const size_t index = std::ranges::find(values_, *cell) - values_.begin();
    return colored(padded(symbols_[index], width_), index, screen);
  }

  std::string key(const Screen& screen) const {
    if (!lettered_) return "";
    const size_t room = screen.width - std::min(screen.width - 1, kIndent.size() + width_ + 3);
    std::string text = "\n";
    for (const std::string& value : values_)
      text += fmt::format("{}{} = {}\n", kIndent, of(value, screen), fitted(value, room));
    return text;
  }

 private:
  // A to Z, then AA.
  static std::string letters(size_t index) {
    return (index < 26 ? "" : letters(index / 26 - 1)) + static_cast<char>('A' + index % 26);
  }

  std::vector<std::string> values_;
  std::vector<std::string> symbols_;
  bool lettered_ = false;
  size_t width_ = 1;
};

Mosaic grid_mosaic(const Sample& sample, const Symbols& symbols, const Screen& screen) {
  Mosaic mosaic{{}, symbols.width() + 1};
  for (const auto& row : sample.cells) {
    std::vector<std::string>& pieces = mosaic.rows.emplace_back();
    for (const std::optional<std::string>& cell : row) pieces.push_back(symbols.of(cell, screen) + ' ');
  }
  return mosaic;
}

enum Arm : uint8_t { kUp = 1, kRight = 2, kDown = 4, kLeft = 8 };

// For each corner, side and center of a cell: the directions in which a stroke leaves it.
std::vector<std::vector<uint8_t>> arms_of(const Sample& sample) {
  std::vector arms(2 * sample.cells.size() + 1, std::vector<uint8_t>(2 * sample.cells[0].size() + 1));
  for (auto [row, col, downwards, length] : strokes_of(sample)) {
    for (; length > 0; --length) {
      arms[row][col] |= downwards ? kDown : kRight;
      ++(downwards ? row : col);
      arms[row][col] |= downwards ? kUp : kLeft;
    }
  }
  return arms;
}

std::string center_of(const Sample& sample, size_t row, size_t col, const Screen& screen) {
  if (!sample.cells[row][col]) return std::string(kHole);
  if (sample.lattice == Sample::Lattice::edges) return "·";
  return screen.color ? colored("■", tile_at(sample, row, col) + 1, screen) : " ";
}

Mosaic stroke_mosaic(const Sample& sample, const Screen& screen) {
  constexpr auto kJoints = std::to_array<std::string_view>(
      {" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"});
  const std::vector<std::vector<uint8_t>> arms = arms_of(sample);

  Mosaic mosaic;
  for (size_t row = 0; row < arms.size(); ++row) {
    const bool is_rim = row == 0 || row + 1 == arms.size();
    if (is_rim && std::ranges::max(arms[row]) == 0) continue;

    std::vector<std::string>& pieces = mosaic.rows.emplace_back();
    for (size_t col = 0; col < arms[row].size(); ++col) {
      const uint8_t joint = arms[row][col];
      const bool is_bare_center = joint == 0 && row % 2 == 1 && col % 2 == 1;
      pieces.push_back(is_bare_center ? center_of(sample, row / 2, col / 2, screen)
                                      : std::string(kJoints[joint]));
      pieces.back() += (joint & kRight) != 0 ? "─" : " ";
    }
  }
  return mosaic;
}

std::string lines_of(const Mosaic& mosaic, const Screen& screen) {
  const size_t room = screen.width - std::min(screen.width, kIndent.size());
  const size_t pieces = mosaic.rows[0].size();
  const size_t per_line = std::clamp<size_t>(room / mosaic.piece_width, 1, pieces);

  std::string text;
  for (size_t first = 0; first < pieces; first += per_line) {
    if (first > 0) text += fmt::format("{}continued:\n", kIndent);
    for (const std::vector<std::string>& row : mosaic.rows) {
      std::string line(kIndent);
      for (size_t i = first; i < std::min(first + per_line, pieces); ++i) line += row[i];
      line.resize(line.find_last_not_of(' ') + 1);
      text.append(line).push_back('\n');
    }
  }
  return text;
}

std::string lines_of_draws(std::string_view label, const std::vector<std::string>& draws,
                           const Screen& screen) {
  if (draws.empty()) return "";
  std::string text = fmt::format("{}{}:", kIndent, label);
  size_t used = text.size();
  for (const std::string& draw : draws) {
    const std::string word = fmt::format(" {}{}", draw, &draw == &draws.back() ? "" : ",");
    if (used + display_width(word) > screen.width) {
      text += "\n   ";
      used = 3;
    }
    text += word;
    used += display_width(word);
  }
  return text + '\n';
}

}  // namespace

std::string drawn_samples(const Answer& answer, const Screen& screen) {
  const Symbols symbols(grid_values(answer.samples));
  std::string text;
  size_t number = 0;
  for (const Sample& sample : answer.samples) {
    text += fmt::format("\nsample {}: {}\n", ++number, sample.outcome);
    text +=
        lines_of_draws("draws", sample.draws, screen) + lines_of_draws("links", kept_links(sample), screen);
    if (!has_cells(sample)) continue;

    const bool is_grid = sample.lattice == Sample::Lattice::grid;
    text += lines_of(is_grid ? grid_mosaic(sample, symbols, screen) : stroke_mosaic(sample, screen), screen);
  }
  return text + symbols.key(screen);
}

}  // namespace statesum::report
