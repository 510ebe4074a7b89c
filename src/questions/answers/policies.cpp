#include "questions/answers/policies.h"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "base/collections.h"
#include "questions/answers/presenting.h"

namespace statesum {
namespace {

PolicyTable published(const PickTable& table, const Options& options, Budget& budget) {
  const auto column_of = [](const PickTable::Column& each) {
    return PolicyTable::Column{each.name,   each.path,      each.function,    each.values,
                               each.others, each.is_number, each.is_unordered};
  };
  const auto pick_of = [&](const PickTable::Pick& each) {
    const auto outcome_of = [&](const auto& value) {
      return Outcome{value.first, as_number(value.second, options, budget)};
    };
    return PolicyTable::Pick{each.option, each.memory, mapped(each.values, outcome_of)};
  };
  return {
      table.line,
      table.call,
      table.player,
      mapped(table.columns, column_of),
      mapped(table.picks, pick_of),
      mapped(table.rows, [](const PickTable::Row& row) { return PolicyTable::Row{row.ranges, row.pick}; })};
}

std::string range_text(const PolicyTable::Column& column, std::pair<uint32_t, uint32_t> range) {
  const auto [first, last] = range;
  const bool is_top = last + 1 == column.values.size();
  if (first == last) return column.values[first];
  if (first == 0) return is_top ? "any" : "≤ " + column.values[last];
  return is_top ? "≥ " + column.values[first] : column.values[first] + ".." + column.values[last];
}

std::string short_text(const Number& number) {
  constexpr size_t kLongestFraction = 12;
  if (number.kind == Number::Kind::residue) return number.residue;
  if (number.kind == Number::Kind::exact && number.exact.size() <= kLongestFraction) return number.exact;
  const double value = std::strtod(number.decimal.c_str(), nullptr);
  return std::isnormal(value) ? fmt::format("≈{:.6g}", value) : "≈" + number.decimal;
}

Section section_of(const PolicyTable& table, bool names_player) {
  std::vector<std::string> options;
  std::map<std::string, size_t> places;
  for (const PolicyTable::Pick& pick : table.picks) {
    for (const Outcome& value : pick.values) interned<std::string>(value.outcome, places, options);
  }
  const bool remembers =
      std::ranges::any_of(table.picks, [](const PolicyTable::Pick& pick) { return pick.memory.has_value(); });

  Section section = {fmt::format("Best picks{} at line {}",
                                 names_player ? fmt::format(" of player {}", table.player) : "", table.line)};
  std::vector<std::string>& heading =
      section.table.emplace_back(mapped(table.columns, &PolicyTable::Column::name));
  heading.emplace_back("pick");
  if (remembers) heading.emplace_back("next memory");
  const size_t first_value = heading.size();
  for (const std::string& option : options) heading.push_back("value of " + option);

  for (const PolicyTable::Row& row : table.rows) {
    std::vector<std::string>& cells = section.table.emplace_back();
    for (size_t column = 0; column < row.ranges.size(); ++column)
      cells.push_back(range_text(table.columns[column], row.ranges[column]));
    const PolicyTable::Pick& pick = table.picks[row.pick];
    cells.push_back(pick.option);
    if (pick.memory) cells.push_back(std::to_string(*pick.memory));
    cells.resize(first_value + options.size());
    for (const Outcome& value : pick.values)
      cells[first_value + places[value.outcome]] = short_text(value.number);
  }
  if (remembers)
    section.lines = {"The picks depend on the past. The memory starts at 0, and each pick sets the next."};
  return section;
}

}  // namespace

void present_policy(const std::vector<PickTable>& tables, const Options& options, Budget& budget,
                    Answer& answer) {
  const bool has_opponent = std::ranges::count(tables, 1, &PickTable::player) > 0;
  for (const PickTable& table : tables) {
    answer.policy.push_back(published(table, options, budget));
    answer.sections.push_back(section_of(answer.policy.back(), has_opponent));
  }
}

}  // namespace statesum
