#include "cli/table.h"

#include <algorithm>
#include <array>
#include <utility>

#include "cli/complaint.h"

namespace statesum::cli {
namespace {

std::string trimmed(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\u00A0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return std::string(text);
}

class Splitter {
 public:
  Splitter(const std::string& path, std::string_view text, char separator)
      : path_(path), rest_(text), separator_(separator) {}

  std::vector<Row> rows() {
    std::vector<Row> rows;
    for (; !rest_.empty(); ++line_) {
      Row row = {line_, {cell()}};
      while (accept(separator_)) row.cells.push_back(cell());
      accept('\n');

      if (separator_ == ' ') std::erase(row.cells, "");
      if (row.cells.size() > 1 || (!row.cells.empty() && !row.cells[0].empty()))
        rows.push_back(std::move(row));
    }
    return rows;
  }

 private:
  bool accept(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string plain_cell() {
    const auto ends = [&](char c) { return c == separator_ || c == '\n'; };
    const std::string_view text(rest_.begin(), std::ranges::find_if(rest_, ends));
    rest_.remove_prefix(text.size());
    return trimmed(text);
  }

  std::string cell() {
    while (accept(' ')) continue;
    if (!accept('"')) return plain_cell();

    const int first_line = line_;
    std::string text;
    while (!accept('"') || rest_.starts_with('"')) {
      if (rest_.empty())
        throw complaint(fmt::format("a quote on line {} of {} is never closed", first_line, path_));
      line_ += rest_[0] == '\n' ? 1 : 0;
      text += rest_[0];
      rest_.remove_prefix(1);
    }
    if (plain_cell().empty()) return text;
    throw complaint(fmt::format("on line {} of {}, text follows a closing quote", line_, path_),
                    "a quote inside a quoted cell is written twice");
  }

  const std::string& path_;
  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

size_t filled_cells(const Row& row) {
  return row.cells.size() - std::ranges::count(row.cells, "");
}

// A lone text among rows of several cells.
bool is_remark(const Row& row) {
  return filled_cells(row) == 1 && std::ranges::none_of(row.cells, is_plain_number);
}

void drop_empty_edge_columns(std::vector<Row>& rows) {
  size_t first = SIZE_MAX;
  size_t end = 0;
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.cells.size(); ++i) {
      if (row.cells[i].empty()) continue;
      first = std::min(first, i);
      end = std::max(end, i + 1);
    }
  }
  for (Row& row : rows) {
    row.cells.resize(std::min(row.cells.size(), end));
    row.cells.erase(row.cells.begin(), row.cells.begin() + std::min(first, row.cells.size()));
  }
}

}  // namespace

std::optional<char> find_separator(std::string_view text, double share) {
  constexpr std::string_view kSeparators = "\t;|,";  // a tie goes to the one that is rarer inside a cell
  std::array<int, kSeparators.size()> lines_with{};
  std::array<int, kSeparators.size()> last_line{};
  int lines = 0;
  bool quoted = false;
  bool at_line_start = true;

  for (const char c : text) {
    if (c == '\n' && !quoted) {
      at_line_start = true;
      continue;
    }
    lines += std::exchange(at_line_start, false) ? 1 : 0;
    quoted ^= c == '"';
    const size_t index = quoted ? std::string_view::npos : kSeparators.find(c);
    if (index != std::string_view::npos && std::exchange(last_line[index], lines) != lines)
      ++lines_with[index];
  }

  const auto best = std::ranges::max_element(lines_with) - lines_with.begin();
  if (lines_with[best] == 0 || lines_with[best] < share * lines) return std::nullopt;
  return kSeparators[best];
}

std::vector<Row> split_table(const std::string& path, std::string_view text, char separator) {
  return Splitter(path, text, separator).rows();
}

void tidy_table(const std::string& path, std::vector<Row>& rows) {
  // Where the rows with data have no gaps, whatever else is empty is a margin. In a sparse board it is data.
  std::vector<Row> tidy = rows;
  std::erase_if(tidy, [](const Row& row) { return filled_cells(row) == 0; });
  drop_empty_edge_columns(tidy);
  const auto is_full = [](const Row& row) { return filled_cells(row) == row.cells.size(); };
  const size_t wide = std::ranges::count_if(tidy, [](const Row& row) { return filled_cells(row) > 1; });
  const size_t wide_and_full =
      std::ranges::count_if(tidy, [&](const Row& row) { return filled_cells(row) > 1 && is_full(row); });
  const bool dense = wide == 0
                         ? std::ranges::all_of(rows, [](const Row& row) { return row.cells.size() == 1; })
                         : 2 * wide_and_full > wide;
  if (dense) rows = std::move(tidy);

  // Rows of numbers may differ in length, as in a triangle.
  const auto all_numbers = [](const Row& row) { return std::ranges::all_of(row.cells, is_plain_number); };
  if (std::ranges::all_of(rows, all_numbers)) return;

  const size_t width = rows[rows.size() / 2].cells.size();
  for (const Row& row : rows) {
    if (wide > 0 && is_remark(row) && (dense || row.cells.size() == 1)) {
      throw complaint(
          fmt::format("line {} of {} is a title or a remark, not a row of the table", row.line, path),
          "remove that line");
    }
  }
  for (const Row& row : rows) {
    if (row.cells.size() == width) continue;
    throw complaint(fmt::format("line {} of {} has {} cells, but line {} has {}", row.line, path,
                                row.cells.size(), rows[rows.size() / 2].line, width),
                    "give every row the same number, and put quotes around a cell that holds the separator");
  }
}

}  // namespace statesum::cli
