// The general sweep's states: a table of them for each cell, which serves any rules.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sweep/steps/layer.h"

namespace statesum::sweep {

// Most rows start from the same states as an earlier row, and have the same steps. Their matrices are then
// used again, so a long lattice needs no hashing after its first few rows. Where a row ends in all the states
// that it began with and more, so will every later row of its kind, and those explore only what is new.
class Frontier {
 public:
  using Visit = std::function<void(const Matrix&)>;

  Frontier(const Problem& problem, Schedule schedule, Budget& budget);
  Frontier(const Problem& problem, Budget& budget) : Frontier(problem, Schedule(problem, budget), budget) {}

  const Weightings& effects() const { return effects_; }
  uint32_t size() const { return boundary_->states.size(); }

  // The states after the last row, and a way to go on from them in another run.
  const StateTable& states() const { return boundary_->states; }
  void resume_from(StateTable states);

  // Whether the last row was one that had been seen before.
  bool is_steady() const { return is_steady_; }

  // Passes on the matrix of each cell of the row in turn.
  void sweep_row(uint32_t row, const Visit& visit);

 private:
  // The states between two rows.
  struct Boundary {
    StateTable states;
    uint64_t hash;  // of the set, whatever its order
  };

  struct KnownRow {
    std::shared_ptr<const Boundary> before;
    std::shared_ptr<const Boundary> after;
    uint32_t kind;
    std::vector<Matrix> matrices;
    double bytes = 0;
  };

  // A row that is being explored: for each cell its matrix, and the states after it.
  struct Draft {
    uint32_t kind;
    std::vector<Matrix> matrices;
    std::vector<StateTable> layers;
  };

  void explore_row(uint32_t row, const Visit& visit);
  void grow_row(const Visit& visit);
  uint32_t begin_like_draft(KnownRow& row, StateTable& layer, const Visit& visit);
  Draft blank_draft(uint32_t kind) const;
  void end_row(StateTable layer, Matrix& last);
  void remember(KnownRow row);

  const Problem& problem_;
  Budget& budget_;
  Schedule schedule_;
  Weightings effects_;

  std::map<uint32_t, uint32_t> last_row_of_kind_;
  std::shared_ptr<const Boundary> boundary_;
  std::deque<KnownRow> known_rows_;  // the latest first
  std::optional<Draft> growing_;
  bool is_steady_ = false;
};

}  // namespace statesum::sweep
