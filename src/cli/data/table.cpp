#include "cli/data/table.h"

#include <algorithm>

#include "cli/console/complaint.h"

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
      const bool is_quoted = rest_.starts_with('"');
      Row row = {line_, {cell()}};
      while (accept(separator_)) row.cells.push_back(cell());
      accept('\n');

      if (separator_ == ' ') std::erase(row.cells, "");
      if (row.cells.size() > 1 || (!row.cells.empty() && (is_quoted || !row.cells[0].empty())))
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

// A lone text at the start of its row.
bool looks_like_title(const Row& row) {
  return std::ranges::count(row.cells, "") + 1 == std::ssize(row.cells) && !row.cells[0].empty() &&
         !is_plain_number(row.cells[0]);
}

// A spreadsheet pads a title with empty cells, so it is told from a row only by standing above a full table.
bool has_padded_title(const std::vector<Row>& rows) {
  const auto is_full = [](const Row& row) { return std::ranges::count(row.cells, "") == 0; };
  const auto table = std::find_if_not(rows.begin() + 1, rows.end(), is_empty);
  return looks_like_title(rows[0]) && rows.end() - table > 1 && std::all_of(table, rows.end(), is_full);
}

}  // namespace

bool is_empty(const Row& row) {
  return std::ranges::count(row.cells, "") == std::ssize(row.cells);
}

std::vector<Row> split_table(const std::string& path, std::string_view text, char separator) {
  return Splitter(path, text, separator).rows();
}

void check_table(const std::string& path, const std::vector<Row>& rows) {
  // Rows of numbers may differ in length, as in a triangle.
  const auto all_numbers = [](const Row& row) { return std::ranges::all_of(row.cells, is_plain_number); };
  if (std::ranges::all_of(rows, all_numbers)) return;

  const size_t width = rows[rows.size() / 2].cells.size();
  const bool is_wide = std::ranges::any_of(rows, [](const Row& row) { return row.cells.size() > 1; });
  for (const Row& row : rows) {
    const bool is_alone = row.cells.size() == 1 && looks_like_title(row);
    if (!is_wide || !(is_alone || (&row == rows.data() && has_padded_title(rows)))) continue;
    throw complaint(
        fmt::format("line {} of {} is a title or a remark, not a row of the table", row.line, path),
        is_alone ? "remove that line" : "remove that line; if it is a row, put a heading above it");
  }
  for (const Row& row : rows) {
    if (row.cells.size() == width) continue;
    throw complaint(fmt::format("line {} of {} has {} cells, but line {} has {}", row.line, path,
                                row.cells.size(), rows[rows.size() / 2].line, width),
                    "give every row the same number, and put quotes around a cell that holds the separator");
  }
}

}  // namespace statesum::cli
