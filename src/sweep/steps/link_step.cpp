#include "sweep/steps/link_step.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/collections.h"
#include "base/failure.h"

namespace statesum::sweep {

LinkCompiler::LinkCompiler(const Connection& connection, uint32_t cells, Cut cut)
    : connection_(connection), network_(*connection.network), entering_(cells), links_(cells) {
  std::vector<uint32_t> first_cell = mapped(network_.vertices, &Network::Vertex::cell);
  sides_ = mapped(first_cell, [&](uint32_t cell) { return cut.side_of(cell); });
  last_cell_ = first_cell;

  // Every step looks at the two ends of a contact.
  if (network_.count == Network::Count::contact) sides_[0] = sides_[1] = Side::both;

  for (uint32_t index = 0; index < network_.links.size(); ++index) {
    const Network::Link& link = network_.links[index];
    links_[link.cell].push_back(index);
    for (const uint32_t vertex : {link.a, link.b}) {
      first_cell[vertex] = std::min(first_cell[vertex], link.cell);
      last_cell_[vertex] = std::max(last_cell_[vertex], link.cell);
      if (sides_[vertex] != cut.side_of(link.cell)) sides_[vertex] = Side::both;
    }
  }

  for (uint32_t vertex = 0; vertex < first_cell.size(); ++vertex)
    entering_[first_cell[vertex]].push_back(vertex);
}

uint8_t LinkCompiler::slot_of(uint32_t vertex) const {
  return std::ranges::find(slots_, vertex) - slots_.begin();
}

LinkStep::Case LinkCompiler::case_of(uint32_t choice) const {
  LinkStep::Case result;
  for (const uint32_t vertex : entering_[cell_]) {
    result.entering.push_back(network_.holds(network_.vertices[vertex].when, choice) ? 1 : 0);
  }
  for (const uint32_t index : links_[cell_]) {
    const Network::Link& link = network_.links[index];
    if (network_.holds(link.when, choice)) result.joins.push_back({slot_of(link.a), slot_of(link.b)});
  }
  return result;
}

LinkStep LinkCompiler::next(uint32_t choices, uint32_t word) {
  LinkStep step{.count = network_.count,
                .rule = connection_.rule,
                .slots_before = static_cast<uint8_t>(slots_.size()),
                .is_first = cell_ == 0,
                .is_last = cell_ + 1 == links_.size(),
                .word_before = std::exchange(word_, word),
                .word_after = word};

  slots_.insert(slots_.end(), entering_[cell_].begin(), entering_[cell_].end());
  if (slots_.size() > kMostSlots) {
    throw too_large(
        fmt::format("connections across a frontier of over {} cells cannot be followed", kMostSlots))
        .help("make the lattice's shorter side smaller");
  }
  for (uint32_t choice = 0; choice < choices; ++choice) step.cases.push_back(case_of(choice));
  if (step.count == Network::Count::marked_groups) {
    for (const uint32_t vertex : entering_[cell_])
      step.marks.push_back(network_.vertices[vertex].is_marked ? 1 : 0);
  }

  std::vector<uint32_t> staying;
  for (size_t slot = 0; slot < slots_.size(); ++slot) {
    step.sides.push_back(sides_[slots_[slot]]);
    const bool is_complete = last_cell_[slots_[slot]] <= cell_;
    const bool is_terminal = step.count == Network::Count::contact && slots_[slot] < 2;
    if (is_terminal) step.is_complete.push_back(is_complete ? 1 : 0);
    if (step.is_last || (is_complete && !is_terminal)) continue;

    step.kept.push_back(slot);
    staying.push_back(slots_[slot]);
  }

  slots_ = std::move(staying);
  ++cell_;
  return step;
}

}  // namespace statesum::sweep
