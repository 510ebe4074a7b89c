// The ways to rename the cells' values that no rule can tell, such as swapping two colors.
//
// Each is proved from the rules' tables. If a rule is in node n after some values, and in node n' after the
// renamed ones, then renamed moves from n' must drop the same runs and have the same effects as those from n.
// A state and its image then have the same future, and a sweep may add their numbers up.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "base/budget.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

class Symmetry {
 public:
  using Permutation = std::vector<uint32_t>;

  // Says for each element which node n' goes with each node n, at some point of some rule.
  using ImagesId = uint32_t;
  static constexpr ImagesId kAtStart = 0;

  // Tries every permutation of a few values, and the turns and flips of a circle of more.
  static Symmetry of(const Problem& problem, Budget& budget);
  static Symmetry none(const Problem& problem) { return {problem, {{}}}; }

  // The number of elements. They form a group, and the first changes nothing.
  uint32_t order() const { return elements_.size(); }

  // Whether the problem is folded, and one element reflects the lattice.
  bool swaps_pairs() const;

  // The read must be the next of one of the problem's rules.
  ImagesId after(ImagesId before, const Read& read) const {
    return order() == 1 ? kAtStart : steps_.at(key_of(before, read));
  }

  uint32_t image(ImagesId images, uint32_t element, uint32_t node) const {
    return images_[images][element][node];
  }

 private:
  using Images = std::vector<std::vector<uint32_t>>;  // by element and node
  using Key = std::tuple<ImagesId, uint32_t, uint32_t>;

  Symmetry(const Problem& problem, std::vector<Permutation> elements);

  Key key_of(ImagesId before, const Read& read) const {
    return {before, read.table, problem_.choices[read.cell]};
  }

  bool prove(Budget& budget);
  std::optional<Images> follow(const Images& before, const Read& read) const;

  const Problem& problem_;
  std::vector<Permutation> elements_;
  std::vector<Images> images_;
  std::map<Key, ImagesId> steps_;
};

}  // namespace statesum::sweep
