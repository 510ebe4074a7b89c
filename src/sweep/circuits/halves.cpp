#include "sweep/circuits/halves.h"

#include <map>
#include <set>

#include "base/collections.h"

namespace statesum::sweep {
namespace {

using Columns = std::set<uint32_t>;

int opposite(int part) {
  return part == kCrossing ? kCrossing : 1 - part;
}

std::vector<int> parts_of_rules(const Problem& problem, Cut cut) {
  return mapped(problem.rules, [&](const Rule& rule) {
    const auto on_left = [&](const Read& read) { return cut.side_of(read.cell) == Side::left; };
    const size_t left = std::ranges::count_if(rule, on_left);
    return left == rule.size() ? kLeft : left == 0 ? kRight : kCrossing;
  });
}

// The columns that the rule reads before its last row, or their reflections if those come first.
Columns held_columns(const Problem& problem, const Rule& rule) {
  Columns held;
  Columns reflected;
  for (const Read& read : rule) {
    if (read.cell / problem.cols == rule.back().cell / problem.cols) break;
    held.insert(read.cell % problem.cols);
    reflected.insert(problem.cols - 1 - read.cell % problem.cols);
  }
  return std::min(held, reflected);
}

// A rule's partner may cross the cut in its last row where the rule itself does not, and a middle column has
// no other side. Such rules count as crossing too. That goes by columns alone, so all rows are treated alike.
std::vector<int> symmetric_parts_of_rules(const Problem& problem, Cut cut) {
  std::vector<int> parts = parts_of_rules(problem, cut);
  std::vector<Columns> held;
  std::set<Columns> crossing;
  for (size_t rule = 0; rule < parts.size(); ++rule) {
    const Columns& columns = held.emplace_back(held_columns(problem, problem.rules[rule]));
    if (!columns.empty() && (parts[rule] == kCrossing || *columns.rbegin() >= cut.left_cols))
      crossing.insert(columns);
  }
  for (size_t rule = 0; rule < parts.size(); ++rule) {
    if (crossing.contains(held[rule])) parts[rule] = kCrossing;
  }
  return parts;
}

}  // namespace

Halves::Halves(const Problem& problem, std::span<const int> parts, Cut cut, const Symmetry& symmetry,
               Budget& budget) {
  std::array<std::vector<const Rule*>, 3> rules;
  for (size_t rule = 0; rule < parts.size(); ++rule) rules[parts[rule]].push_back(&problem.rules[rule]);
  for (const int part : {kLeft, kRight, kCrossing}) {
    const auto connections = part == kCrossing ? problem.connections : std::span<const Connection>();
    schedules_.emplace_back(problem, rules[part], connections, cut, symmetry, budget);
  }
}

Halves Halves::plain(const Problem& problem, uint32_t cut, const Symmetry& symmetry, Budget& budget) {
  Halves halves(problem, parts_of_rules(problem, {problem.cols, cut}), {problem.cols, cut}, symmetry, budget);
  halves.name_row_kinds(problem.rows);
  return halves;
}

std::optional<Halves> Halves::reflected(const Problem& problem, const Symmetry& symmetry, Budget& budget) {
  const Cut cut = {problem.cols, problem.cols / 2};
  const std::vector<std::vector<Partnership>> by_row = prove_reflection(problem, budget).partnerships;
  if (2 * by_row.size() < problem.rows) return std::nullopt;

  const std::vector<int> parts = symmetric_parts_of_rules(problem, cut);
  Halves halves(problem, parts, cut, symmetry, budget);
  const auto lie_opposite = [&](const Partnership& pair) {
    return parts[pair.partner] == opposite(parts[pair.rule]);
  };
  for (uint32_t row = 0; row < by_row.size() && std::ranges::all_of(by_row[row], lie_opposite); ++row)
    halves.add_reflection(problem, parts, by_row[row]);

  halves.name_row_kinds(problem.rows);
  if (2 * halves.reflected_rows() < problem.rows) return std::nullopt;
  if (!repeats_are_proved(problem, std::span(halves.row_kinds_).first(halves.reflected_rows())))
    return std::nullopt;
  return halves;
}

void Halves::add_reflection(const Problem& problem, std::span<const int> parts,
                            std::span<const Partnership> pairs) {
  const uint32_t row = reflections_.size();
  const auto field_of = [&](uint32_t rule) {
    return schedules_[parts[rule]].field_after(row, problem.rules[rule]);
  };

  Reflection& reflection = reflections_.emplace_back();
  for (const auto& [rule, partner, nodes] : pairs)
    reflection[parts[rule]].nodes.push_back({field_of(rule), field_of(partner), nodes});
  for (const int part : {kLeft, kRight, kCrossing}) {
    std::ranges::sort(reflection[part].nodes);
    reflection[part].words_before = step(part, row, problem.cols - 1).words_after;
    reflection[part].words_after = step(opposite(part), row, problem.cols - 1).words_after;
  }
}

void Halves::name_row_kinds(uint32_t rows) {
  std::map<std::pair<std::array<uint32_t, 3>, Reflection>, uint32_t> kinds;
  for (uint32_t row = 0; row < rows; ++row) {
    const std::array steps = {schedules_[kLeft].kind_of(row), schedules_[kRight].kind_of(row),
                              schedules_[kCrossing].kind_of(row)};
    const auto entry =
        kinds.try_emplace({steps, row < reflected_rows() ? reflections_[row] : Reflection()}, kinds.size());
    row_kinds_.push_back(entry.first->second);
  }
}

}  // namespace statesum::sweep
