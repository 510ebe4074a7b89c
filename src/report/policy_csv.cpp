#include <map>

#include "report/formats.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

// The cells of a policy's row, each under its heading. An end of a range is blank where it is open.
using NamedCells = std::vector<std::pair<std::string, std::string>>;

void add_range(const PolicyTable::Column& column, std::pair<uint32_t, uint32_t> range, NamedCells& cells) {
  const auto [first, last] = range;
  const std::string& name = column.name.find_first_of("=+-@") == 0 ? column.path : column.name;
  if (!column.is_number) {
    cells.emplace_back(name, first == last ? column.values[first] : "");
    return;
  }
  const bool is_lone = first == last && column.others != first;
  const auto end = [&](uint32_t place, bool is_open) {
    return is_open && (!is_lone || column.others == place) ? "" : column.values[place];
  };
  cells.emplace_back(name + " from", end(first, first == 0));
  cells.emplace_back(name + " to", end(last, last + 1 == column.values.size()));
}

NamedCells conditions_of(const PolicyTable& table, const PolicyTable::Row& row) {
  NamedCells cells = {{"line", std::to_string(table.line)}, {"player", std::to_string(table.player)}};
  for (size_t column = 0; column < row.ranges.size(); ++column)
    add_range(table.columns[column], row.ranges[column], cells);
  return cells;
}

NamedCells consequences_of(const PolicyTable::Pick& pick) {
  NamedCells cells = {{"pick", pick.option}};
  if (pick.memory) cells.emplace_back("next memory", std::to_string(*pick.memory));
  for (const Outcome& value : pick.values)
    cells.emplace_back("value of " + value.outcome, bare(value.number));
  return cells;
}

// A heading that stands twice in a row, as for a variable named `line`, gets two columns.
class CsvColumns {
 public:
  void add(size_t row, const NamedCells& cells) {
    rows_.resize(std::max(rows_.size(), row + 1));
    std::map<std::string, int> repeats;
    for (const auto& [name, text] : cells) {
      const auto [place, is_new] = places_.try_emplace({name, repeats[name]++}, heading_.size());
      if (is_new) heading_.push_back(name);
      rows_[row].resize(std::max(rows_[row].size(), place->second + 1));
      rows_[row][place->second] = text;
    }
  }

  // Its heading is row 0.
  std::vector<std::string> line(size_t row) const {
    std::vector<std::string> cells = row == 0 ? heading_ : rows_[row - 1];
    cells.resize(heading_.size());
    return cells;
  }

 private:
  std::vector<std::string> heading_;
  std::map<std::pair<std::string, int>, size_t> places_;
  Rows rows_;
};

}  // namespace

std::string policy_as_csv(const Answer& answer) {
  CsvColumns conditions;
  CsvColumns consequences;
  size_t rows = 0;
  for (const PolicyTable& table : answer.policy) {
    for (const PolicyTable::Row& row : table.rows) {
      conditions.add(rows, conditions_of(table, row));
      consequences.add(rows++, consequences_of(table.picks[row.pick]));
    }
  }
  if (rows == 0) return "line,player,pick\n";

  std::string text;
  for (size_t row = 0; row <= rows; ++row) {
    std::vector<std::string> cells = conditions.line(row);
    std::ranges::move(consequences.line(row), std::back_inserter(cells));
    text += csv_line(cells);
  }
  return text;
}

}  // namespace statesum::report
