// The plan of a split-frontier sweep.
//
// A cut down the lattice sorts the rules into left, right and crossing ones, so a state is a triple
// (left, crossing, right). Sweeping the left half of a row changes the first two parts and not the third:
// it is one small circuit, applied for every right part. Eight right parts make a strip, and are the lanes
// of the vector instructions. Then the halves change roles.
//
// Not every triple occurs. The parts of one side that occur with the same partners form a group, and each
// group has a circuit of its own. So exactly the states that can be reached are stored, whatever the rules,
// while the plan itself has about the square root of their number.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "sweep/circuit.h"
#include "sweep/kernels.h"

namespace statesum::sweep {

// The states between two half rows. The side that was swept last rests, and the other moves next.
struct Layout {
  using Group = std::vector<uint32_t>;  // the numbers of its parts, ascending

  struct Link {
    uint32_t group;  // of the other side
    uint32_t crossing;

    auto operator<=>(const Link&) const = default;
  };

  std::vector<Group> resting;
  std::vector<Group> moving;

  // By resting group, ascending. A strip of that group has the tiles of each link in turn, and the strips
  // follow each other in the order of the groups.
  std::vector<std::vector<Link>> links;

  uint64_t tiles_per_strip(size_t group) const;
  uint64_t tiles() const;
  uint64_t states() const;

  auto operator<=>(const Layout&) const = default;
};

inline uint64_t blocks_of(const Layout::Group& group) {
  return (group.size() + kLanes - 1) / kLanes;
}

struct HalfRow {
  // What the strips of one resting group do.
  struct Task {
    Circuit circuit;
    uint64_t strips = 0;
    std::vector<uint64_t> places;  // of the first strip's output tiles in the next layout; the next add 1
  };

  const Layout* after = nullptr;
  std::vector<Task> tasks;

  // The most that one of so many ranks holds, while outputs replace inputs or once they are delivered.
  uint64_t tiles_needed_by(int ranks) const;

  double vector_operations = 0;
  double scalar_operations = 0;  // what the general sweep would do instead
};

class SplitPlan {
 public:
  // What following the plan takes, for one modulus or in floats.
  struct Cost {
    uint64_t states = 1;  // the most at the middle or the end of a row
    uint64_t tiles = 1;   // that one rank holds
    uint32_t slots = 0;
    double vector_operations = 0;
    double scalar_operations = 0;
    double bytes = 0;
  };

  struct Wishes {
    bool insists = false;    // plan even where splitting does not pay
    bool moves_cut = false;  // one column left of the middle
    bool shards = false;     // even where each rank could hold the whole vector
  };

  // Nothing where so many rules cross the cut that splitting does not pay.
  // Throws a Failure as soon as it is clear that the states will not fit in memory.
  static std::unique_ptr<SplitPlan> make(const Problem& problem, Budget& budget, Wishes wishes);

  const Problem& problem() const { return problem_; }
  const Effects& effects() const { return effects_; }
  const Cost& cost() const { return cost_; }

  uint32_t cut() const { return cut_; }

  // Whether the vector is too large for one rank, so that all of the crew hold a shard of it.
  bool is_sharded() const { return is_sharded_; }

  const Layout* start() const { return start_; }

  // All the rows, or just over half of them where the sweep meets itself in the middle.
  uint64_t rows_to_sweep() const { return meets_ ? problem_.length() / 2 + 1 : problem_.length(); }

  // If so, the answer is the dot product of the vectors after (length + 1) / 2 and length / 2 + 1 rows.
  bool meets_in_the_middle() const { return meets_; }

  // `row` counts the repeats too. Side 0 is the left.
  const HalfRow& half_row(const Layout* before, uint64_t row, int side) const;

 private:
  class Builder;

  struct Key {
    const Layout* before;
    uint32_t kind;
    int side;

    auto operator<=>(const Key&) const = default;
  };

  explicit SplitPlan(const Problem& problem) : problem_(problem), effects_(problem.effects) {}

  const Problem& problem_;
  Effects effects_;
  std::vector<uint32_t> row_kinds_;
  std::deque<Layout> layouts_;
  std::map<Key, HalfRow> half_rows_;
  const Layout* start_ = nullptr;
  uint32_t cut_ = 0;
  bool meets_ = false;
  bool is_sharded_ = false;
  Cost cost_;
};

}  // namespace statesum::sweep
