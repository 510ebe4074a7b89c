#include "sweep/steps/schedule.h"
#include "sweep/steps/linker.h"

#include <algorithm>
#include <bit>
#include <map>
#include "base/collections.h"

namespace statesum::sweep {
namespace {

// A rule that has begun and not ended.
struct Live {
  const Rule* rule;
  uint32_t reads_done = 0;
  Field field;
  Symmetry::ImagesId images = Symmetry::kAtStart;
};

// The order of the fields in a state. It is the same wherever the rules look the same.
bool comes_first(const Live& a, const Live& b) {
  if (a.rule->back().cell != b.rule->back().cell) return a.rule->back().cell < b.rule->back().cell;
  return *a.rule < *b.rule;
}

bool adjoins(const Field& low, const Field& high) {
  return low.word == high.word && low.shift + std::popcount(low.mask) == high.shift;
}

void add_copy(Step& step, const Field& from, const Field& to) {
  if (from.mask == 0) return;
  if (step.copies.empty() || !adjoins(step.copies.back().from, from) || !adjoins(step.copies.back().to, to)) {
    step.copies.push_back({from, to});
    return;
  }
  Step::Copy& last = step.copies.back();
  last.to.mask = last.from.mask |= from.mask << std::popcount(last.from.mask);
}

// Moves the live rules past the cell.
Step read_cell(const Problem& problem, const Symmetry& symmetry, uint32_t cell, uint32_t words_before,
               std::vector<Live>& live_rules) {
  Step step{.choices = problem.choices[cell], .words_before = words_before};
  Packer packer;
  for (Live& live : live_rules) {
    const Read& read = (*live.rule)[live.reads_done];
    const Field from = live.field;
    if (read.cell == cell) {
      live.field = packer.take(std::bit_width(std::max(problem.tables[read.table].nodes_after, 1U) - 1));
      step.touches.push_back({from, live.field, read.table});
      live.images = symmetry.after(live.images, read);
      ++live.reads_done;
    } else {
      live.field = packer.take(std::popcount(from.mask));
      add_copy(step, from, live.field);
    }
  }
  std::erase_if(live_rules, [](const Live& live) { return live.reads_done == live.rule->size(); });
  step.words_after = packer.words();
  return step;
}

std::vector<Step::Node> nodes_of(const std::vector<Live>& live_rules) {
  std::vector<Step::Node> nodes;
  for (const Live& live : live_rules) {
    if (live.field.mask != 0) nodes.push_back({live.field, live.images});
  }
  return nodes;
}

std::vector<const Rule*> all_rules(const Problem& problem) {
  return mapped(problem.rules, [](const Rule& rule) { return &rule; });
}

}  // namespace

Step side_by_side(const Step& first, const Step& second) {
  Step both = first;
  both.words_before += second.words_before;
  both.words_after += second.words_after;

  const auto moved = [&](auto part) {
    part.from.word += first.words_before;
    part.to.word += first.words_after;
    return part;
  };
  for (const Step::Copy& copy : second.copies) both.copies.push_back(moved(copy));
  for (const Step::Touch& touch : second.touches) both.touches.push_back(moved(touch));
  for (const LinkStep& link : second.links) {
    both.links.push_back(link);
    both.links.back().word_before += first.words_before;
    both.links.back().word_after += first.words_after;
  }
  return both;
}

Schedule::Schedule(const Problem& problem, const Symmetry& symmetry, Budget& budget)
    : Schedule(problem, all_rules(problem), problem.connections, {}, symmetry, budget) {}

Schedule::Schedule(const Problem& problem, std::vector<const Rule*> rules,
                   std::span<const Connection> connections, Cut cut, const Symmetry& symmetry,
                   Budget& budget) {
  std::ranges::sort(rules, {}, [](const Rule* rule) { return rule->front().cell; });
  auto waiting = rules.begin();

  std::map<Step, uint32_t> step_ids;
  std::map<std::vector<uint32_t>, uint32_t> kind_ids;
  std::vector<Live> live_rules;
  uint32_t words = 1;
  std::vector<LinkCompiler> links;
  for (const Connection& connection : connections)
    links.emplace_back(connection, problem.choices.size(), cut);

  for (uint32_t row = 0; row < problem.rows; ++row) {
    std::vector<uint32_t> kind;
    for (uint32_t cell = row * problem.cols; cell < (row + 1) * problem.cols; ++cell) {
      budget.poll();
      for (; waiting != rules.end() && (*waiting)->front().cell == cell; ++waiting) {
        const Live live{*waiting};
        live_rules.insert(std::ranges::upper_bound(live_rules, live, comes_first), live);
      }
      std::vector<Step::Node> nodes_before;
      if (symmetry.order() > 1 && cut.begins_half(cell)) nodes_before = nodes_of(live_rules);

      Step step = read_cell(problem, symmetry, cell, words, live_rules);
      step.nodes_before = std::move(nodes_before);
      if (symmetry.order() > 1 && cut.begins_half(cell + 1)) step.nodes_after = nodes_of(live_rules);
      // The connections' words follow those of the rules.
      for (LinkCompiler& link : links) {
        step.links.push_back(link.next(step.choices, step.words_after));
        step.words_after += words_after(step.links.back());
      }
      words = step.words_after;
      kind.push_back(interned(std::move(step), step_ids, steps_));
    }
    row_kinds_.push_back(interned(std::move(kind), kind_ids, kinds_));

    std::vector<Holding>& holdings = holdings_.emplace_back();
    for (const Live& live : live_rules) holdings.emplace_back(live.rule, live.field);
  }
}

Schedule Schedule::merging_reflections(const Problem& problem, Budget& budget) {
  Schedule plain(problem, budget);
  const ReflectionProof proof = prove_reflection(problem, budget);
  if (!proof.covers_all_rules) return plain;

  Schedule merging = plain;
  merging.end_rows_in_reflections(problem, proof.partnerships);
  const auto proved_kinds = std::span(merging.row_kinds_).first(proof.partnerships.size());
  return repeats_are_proved(problem, proved_kinds) ? std::move(merging) : std::move(plain);
}

// The steps and the kinds that this makes are all new, since no other step has a reflection.
void Schedule::end_rows_in_reflections(const Problem& problem,
                                       std::span<const std::vector<Partnership>> by_row) {
  std::map<Step, uint32_t> step_ids;
  std::map<std::vector<uint32_t>, uint32_t> kind_ids;
  for (uint32_t row = 0; row < by_row.size(); ++row) {
    std::vector<uint32_t> kind = kinds_[row_kinds_[row]];
    Step last = steps_[kind.back()];

    StateMap& map = last.reflection.emplace(StateMap{last.words_after, last.words_after});
    for (const auto& [rule, partner, nodes] : by_row[row])
      map.nodes.push_back(
          {field_after(row, problem.rules[rule]), field_after(row, problem.rules[partner]), nodes});
    std::ranges::sort(map.nodes);

    kind.back() = interned(std::move(last), step_ids, steps_);
    row_kinds_[row] = interned(std::move(kind), kind_ids, kinds_);
  }
}

Field Schedule::field_after(uint32_t row, const Rule& rule) const {
  return std::ranges::find(holdings_[row], &rule, &Holding::first)->second;
}

}  // namespace statesum::sweep
