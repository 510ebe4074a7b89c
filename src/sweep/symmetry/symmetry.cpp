#include "sweep/symmetry/symmetry.h"

#include <algorithm>
#include "base/collections.h"

namespace statesum::sweep {
namespace {

// Planning takes each state through every element, so there are at most 120.
constexpr uint32_t kMostValuesToPermute = 5;
constexpr uint32_t kMostValuesToTurn = 60;

constexpr uint32_t kUnreached = ~uint32_t{0};

// They form a group, so those that pass the proof do too.
std::vector<Symmetry::Permutation> candidates_for(uint32_t values) {
  Symmetry::Permutation each = all_indexes<uint32_t>(values);

  std::vector<Symmetry::Permutation> candidates = {each};
  if (values <= kMostValuesToPermute) {
    while (std::ranges::next_permutation(each).found) candidates.push_back(each);
    return candidates;
  }

  for (uint32_t turn = 0; turn < values; ++turn) {
    if (turn > 0) candidates.push_back(each);
    candidates.emplace_back(each.rbegin(), each.rend());
    std::ranges::rotate(each, each.begin() + 1);
  }
  return candidates;
}

// A pair of bits stays, changes places, is flipped, or both.
std::vector<Symmetry::Permutation> candidates_for_pairs() {
  return {
      {0b00, 0b01, 0b10, 0b11}, {0b00, 0b10, 0b01, 0b11}, {0b11, 0b10, 0b01, 0b00}, {0b11, 0b01, 0b10, 0b00}};
}

}  // namespace

Symmetry::Symmetry(const Problem& problem, std::vector<Permutation> elements)
    : problem_(problem), elements_(std::move(elements)), images_{Images(elements_.size(), {0})} {}

Symmetry Symmetry::of(const Problem& problem, Budget& budget) {
  const uint32_t values = std::ranges::max(problem.choices);
  const auto has_all_or_one = [&](uint32_t choices) { return choices == values || choices == 1; };
  if (values > kMostValuesToTurn || !problem.connections.empty() ||
      !std::ranges::all_of(problem.choices, has_all_or_one))
    return none(problem);

  std::vector<Permutation> elements;
  for (const Permutation& candidate : problem.is_folded ? candidates_for_pairs() : candidates_for(values)) {
    if (elements.empty() || Symmetry(problem, {candidate}).prove(budget)) elements.push_back(candidate);
  }
  if (elements.size() == 1) return none(problem);

  Symmetry symmetry(problem, std::move(elements));
  symmetry.prove(budget);
  return symmetry;
}

bool Symmetry::swaps_pairs() const {
  return problem_.is_folded && std::ranges::count(elements_, Permutation{0b00, 0b10, 0b01, 0b11}) > 0;
}

bool Symmetry::prove(Budget& budget) {
  std::map<Images, ImagesId> ids = {{images_[kAtStart], kAtStart}};
  for (const Rule& rule : problem_.rules) {
    ImagesId current = kAtStart;
    for (const Read& read : rule) {
      const auto [step, is_new] = steps_.try_emplace(key_of(current, read));
      if (is_new) {
        budget.poll();
        const std::optional<Images> next = follow(images_[current], read);
        if (!next) return false;

        step->second = interned(*next, ids, images_);
      }
      current = step->second;
    }
  }
  return true;
}

std::optional<Symmetry::Images> Symmetry::follow(const Images& before, const Read& read) const {
  const Table& table = problem_.tables[read.table];
  const uint32_t choices = problem_.choices[read.cell];
  Images after(order(), std::vector(table.nodes_after, kUnreached));

  for (uint32_t element = 0; element < order(); ++element) {
    for (size_t node = 0; node < before[element].size(); ++node) {
      const size_t image = before[element][node];
      for (uint32_t value = 0; value < choices && image != kUnreached; ++value) {
        const Move move = table.moves[node * choices + value];
        const Move renamed = table.moves[image * choices + (choices == 1 ? 0 : elements_[element][value])];
        if ((move.next == kDropped) != (renamed.next == kDropped)) return std::nullopt;
        if (move.next == kDropped) continue;

        uint32_t& next_image = after[element][move.next];
        if (move.effect != renamed.effect || (next_image != kUnreached && next_image != renamed.next))
          return std::nullopt;
        next_image = renamed.next;
      }
    }
  }
  return after;
}

}  // namespace statesum::sweep
