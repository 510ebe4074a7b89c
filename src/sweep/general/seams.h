// Cuts the sum over a torus into pieces that each need little more memory than a cylinder.
//
// A rule that reads a cell near the start and then none until near the end is a seam: it carries one node
// through most of the lattice, and so multiplies the states. Every run has exactly one node there, so pinning
// it to each node in turn shares out the runs, and the states too. Together the pieces take as much work as
// the whole.
#pragma once

#include <functional>
#include <vector>

#include "base/budget.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

class Seams {
 public:
  using Visit = std::function<void(const Problem& piece)>;

  // The runs in which the first seams have given nodes.
  struct Part {
    Problem problem;
    size_t seams_pinned;
    double head_states;
    Portion portion;
  };

  // The states are counted only if there may be more than `few_states`. Throws a Failure if the pieces
  // would be far too many.
  Seams(const Problem& problem, double few_states, Budget& budget);

  // False where no piece would be much smaller than the whole.
  bool are_worth_cutting() const { return head_states_ > 0; }

  // Each piece has about `most_states` or fewer, or else all its seams are pinned. One without a run may be
  // left out. Where cutting is not worth it, the one piece is the whole problem.
  void for_each_piece(double most_states, const Visit& visit) const;

  // The piece that takes the largest part at each cut.
  Part large_piece(double most_states) const;

 private:
  struct Seam {
    uint32_t rule;
    uint32_t read;  // the last before the gap
  };

  void find_seams();
  double count_head_states(const Problem& problem) const;
  bool is_small_enough(const Part& part, double most_states) const;
  std::vector<Part> cut(const Part& part) const;
  void visit_pieces_of(const Part& part, double most_states, const Visit& visit) const;

  const Problem& problem_;
  Budget& budget_;

  std::vector<Seam> seams_;  // in the order in which they are pinned
  uint32_t head_rows_ = 0;   // the rows up to the last in which a seam begins
  double head_states_ = 0;   // after those rows; about the square root of the most states
};

}  // namespace statesum::sweep
