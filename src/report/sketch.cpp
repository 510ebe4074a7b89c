#include "report/sketch.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "report/magnitude.h"

namespace statesum::report {
namespace {

// Tells which cells of a tiling hang together without the help of a wrap.
class Patches {
 public:
  explicit Patches(const Sample& sample)
      : cols_(sample.cells[0].size()), parents_(sample.cells.size() * cols_) {
    const auto& cells = sample.cells;
    std::iota(parents_.begin(), parents_.end(), 0);
    for (size_t row = 0; row < cells.size(); ++row) {
      for (size_t col = 0; col < cols_; ++col) {
        if (row > 0 && cells[row][col] == cells[row - 1][col]) parents_[of(row, col)] = of(row - 1, col);
        if (col > 0 && cells[row][col] == cells[row][col - 1]) parents_[of(row, col)] = of(row, col - 1);
      }
    }
  }

  size_t of(size_t row, size_t col) {
    size_t cell = row * cols_ + col;
    while (parents_[cell] != cell) cell = parents_[cell] = parents_[parents_[cell]];
    return cell;
  }

 private:
  size_t cols_;
  std::vector<size_t> parents_;
};

std::vector<Stroke> walls_of(const Sample& sample) {
  const auto& cells = sample.cells;
  const size_t rows = cells.size();
  const size_t cols = cells[0].size();
  Patches patches(sample);

  std::vector<Stroke> walls;
  for (size_t row = 0; row < rows; ++row) {
    for (size_t col = 0; col < cols; ++col) {
      if (!cells[row][col]) continue;
      const auto is_open_to = [&](size_t other_row, size_t other_col, bool at_rim) {
        return cells[row][col] == cells[other_row][other_col] &&
               (!at_rim || patches.of(row, col) != patches.of(other_row, other_col));
      };

      // A wall between two pieces is drawn by the later one.
      if (!is_open_to((row + rows - 1) % rows, col, row == 0)) walls.push_back({2 * row, 2 * col, false});
      if (!is_open_to(row, (col + cols - 1) % cols, col == 0)) walls.push_back({2 * row, 2 * col, true});
      if (row + 1 == rows ? !is_open_to(0, col, true) : !cells[row + 1][col])
        walls.push_back({2 * row + 2, 2 * col, false});
      if (col + 1 == cols ? !is_open_to(row, 0, true) : !cells[row][col + 1])
        walls.push_back({2 * row, 2 * col + 2, true});
    }
  }
  return walls;
}

std::vector<Stroke> links_of(const Sample& sample) {
  std::vector<Stroke> links;
  for (const auto& [from, to] : sample.edges) {
    // An edge from a vertex to itself goes round a side of size 1. A lone vertex may have one each way.
    const bool is_loop = from.row == to.row && from.col == to.col;
    const bool is_lone = sample.cells.size() == 1 && sample.cells[0].size() == 1;
    const bool downwards = is_lone ? !links.empty() : is_loop ? sample.cells.size() == 1 : from.row != to.row;

    const size_t row = 2 * from.row + 1;
    const size_t col = 2 * from.col + 1;
    const bool wraps = to.row + to.col <= from.row + from.col;
    links.push_back({row, col, downwards, wraps ? 1U : 2U});
    if (wraps) links.push_back({downwards ? 0 : row, downwards ? col : 0, downwards, 1});
  }
  return links;
}

}  // namespace

std::vector<Stroke> strokes_of(const Sample& sample) {
  return sample.lattice == Sample::Lattice::tiling ? walls_of(sample) : links_of(sample);
}

bool has_cells(const Sample& sample) {
  return !sample.cells.empty() && !sample.cells[0].empty();
}

size_t tile_at(const Sample& sample, size_t row, size_t col) {
  return sample.tiles.at(std::stoull(*sample.cells[row][col]));
}

std::vector<std::string> grid_values(const std::vector<Sample>& samples) {
  std::set<std::string> seen;
  for (const Sample& sample : samples) {
    if (sample.lattice != Sample::Lattice::grid) continue;
    for (const auto& row : sample.cells) {
      for (const std::optional<std::string>& cell : row) {
        if (cell) seen.insert(*cell);
      }
    }
  }

  std::vector<std::string> values(seen.begin(), seen.end());
  sort_values(values);
  return values;
}

void sort_values(std::vector<std::string>& values) {
  std::ranges::sort(values);
  std::ranges::stable_sort(values, [](const std::string& left, const std::string& right) {
    const std::optional<Magnitude> first = Magnitude::read(left);
    const std::optional<Magnitude> second = Magnitude::read(right);
    return first && (!second || *first < *second);
  });
}

std::string unquoted(const std::string& value) {
  const bool is_string = value.size() > 2 && (value[0] == '\'' || value[0] == '"');
  return is_string ? value.substr(1, value.size() - 2) : value;
}

}  // namespace statesum::report
