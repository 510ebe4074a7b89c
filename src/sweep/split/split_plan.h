// The plan of a split-frontier sweep.
//
// A cut down the lattice sorts the rules into left, right and crossing ones, so a state is a triple
// (left, crossing, right). Sweeping the left half of a row changes the first two parts and not the third:
// it is one small circuit, applied for every right part. Eight or sixteen right parts make a strip, and are
// the lanes of the vector instructions. Then the halves change roles.
//
// Not every triple occurs. The parts of one side that occur with the same partners form a group, and each
// group has a circuit of its own. So exactly the states that can be reached are stored, whatever the rules,
// while the plan itself has about the square root of their number.
//
// Where the vector between two rows is its own reflection, the right parts that a strip has just finished
// may as well be left parts. Its circuit then *runs on* into the left half of the next row, and the vector
// passes through memory once a row instead of twice. A wide lattice is folded instead; see fold.h.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "sweep/circuits/halves.h"
#include "sweep/circuits/kernels.h"
#include "sweep/circuits/layout.h"
#include "sweep/circuits/meeting.h"
#include "sweep/symmetry/symmetry.h"

namespace statesum::sweep {

// Symmetry::of is about the rows that are given. Its proof holds for a longer lattice if the repeated row
// leaves the images of the nodes as it found them.
Symmetry symmetry_of_all_rows(const Problem& problem, Budget& budget);

class SplitPlan {
 public:
  // What following the plan takes, for one modulus or in floats.
  struct Cost {
    uint64_t states = 1;   // the most at the middle or the end of a row
    uint64_t tiles = 1;    // that one rank holds
    uint32_t slots = 0;    // the most of one circuit
    uint32_t outputs = 0;  // likewise
    double vector_operations = 0;
    double scalar_operations = 0;
    double bytes = 0;

    // No half row multiplies the largest number by more, and no number exceeds 2 to the power of the second.
    double largest_gain = 1;
    double bits_gained = 0;
  };

  struct Wishes {
    bool insists = false;         // plan even where splitting does not pay
    bool moves_cut = false;       // one column left of the middle
    bool shards = false;          // even where each rank could hold the whole vector
    uint64_t modulus = 1;         // the plan may divide by no number that shares a factor with it
    uint32_t lanes = kWideLanes;  // narrow ones serve only for a modulus below 2^31
    bool reflects = false;        // if that is proved to be right, and the cut is in the middle

    // There is then no plan unless a reflection is proved. Nor is there if the middle of a row has more than
    // `most_growth` times the states of its end, as where rules reach diagonally across the two cuts.
    bool folds = false;
    double most_growth = 1.5;
  };

  // Nothing where so many rules cross the cut that splitting, or splitting in such lanes, does not pay.
  // Throws a Failure as soon as it is clear that the states will not fit in memory.
  static std::unique_ptr<SplitPlan> make(const Problem& problem, Budget& budget, Wishes wishes);

  // The columns of the left half.
  static uint32_t cut_for(const Problem& problem, Wishes wishes);

  const Problem& problem() const { return problem_; }
  const Weightings& effects() const { return effects_; }
  const Cost& cost() const { return cost_; }

  uint32_t cut() const { return cut_; }
  uint32_t lanes() const { return start_->lanes; }

  bool reflects() const { return reflected_rows_ > 0; }

  // If so, `problem` is the folded one, and half of the `symmetries` reflect the lattice.
  bool folds() const { return symmetry_.swaps_pairs(); }

  // Every release can make the plain plan, and so take up a vector that it has saved.
  bool is_plain() const { return lanes() == kWideLanes && !reflects(); }

  // A stored number is the sum over up to this many states, which are images of each other.
  uint32_t symmetries() const { return symmetry_.order(); }

  // Whether the vector is too large for one rank, so that all ranks hold a shard of it.
  bool is_sharded() const { return is_sharded_; }

  const Layout* start() const { return start_; }

  // All the rows, or just over half of them where the sweep meets itself in the middle.
  uint64_t rows_to_sweep() const { return meets_ ? problem_.length() / 2 + 1 : problem_.length(); }

  // If so, the answer is a sum of products of the vectors after (length + 1) / 2 and length / 2 + 1 rows,
  // divided by `symmetries`.
  bool meets_in_the_middle() const { return meets_; }
  const std::vector<Meeting>& meetings() const { return meetings_; }  // by resting group

  // The right side, or the left unless the row before has run on into it. Rows count the repeats too.
  int first_side(uint64_t row) const { return row > 0 && runs_on(row - 1) ? kRight : kLeft; }

  const HalfRow& half_row(const Layout* before, uint64_t row, int side) const;

 private:
  class Builder;

  struct Key {
    const Layout* before;
    uint32_t kind;
    int side;
    std::optional<uint32_t> next_kind;  // of the row that it runs on into

    auto operator<=>(const Key&) const = default;
  };

  SplitPlan(const Problem& problem, std::optional<Problem> folded, Budget& budget);

  bool runs_on(uint64_t row) const {
    return problem_.given_row(row) < reflected_rows_ && std::ranges::count(stops_, row + 1) == 0;
  }
  Key key_of(const Layout* before, uint64_t row, int side) const;

  const std::optional<Problem> folded_;
  const Problem& problem_;  // the folded one, if there is one
  uint32_t width_;          // before any folding
  Weightings effects_;
  Symmetry symmetry_;
  std::vector<uint32_t> row_kinds_;
  std::set<Layout> layouts_;
  std::map<Key, HalfRow> half_rows_;
  const Layout* start_ = nullptr;
  uint32_t cut_ = 0;
  std::vector<uint64_t> stops_;  // the numbers of rows after which the whole vector may be wanted
  uint32_t reflected_rows_ = 0;
  bool meets_ = false;
  std::vector<Meeting> meetings_;
  bool is_sharded_ = false;
  Cost cost_;
};

}  // namespace statesum::sweep
