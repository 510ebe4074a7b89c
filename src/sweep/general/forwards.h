// A sweep that remembers enough to be retraced from its end, for marginals and samples.
#pragma once

#include <memory>
#include <vector>

#include "engine/vectors.h"
#include "sweep/general/frontier.h"

namespace statesum::sweep {

// The numbers that a piece of a torus may have for one cell. The matrices of several rows are kept too.
constexpr double kNumbersPerPiece = 2e4;

// Makes the effect of every entry tell which value its cell took.
void report_choices(Problem& problem);

// A state has a *lane* for each tally so far, with the weight of the ways to get there. These vectors are
// kept only between rows, and worked out again within one. No row of the problem may be repeated.
template <ArithmeticContext Context>
class Forwards {
 public:
  using Number = typename Context::Number;
  using Vector = std::vector<Number>;

  Forwards(const Problem& problem, size_t lanes, Context context, Budget& budget)
      : problem_(problem), lanes_(lanes), context_(context), budget_(budget), frontier_(problem, budget) {
    list_matrices();
    row_starts_ = {zeros(1)};
    row_starts_[0][0] = context_.from(1);
    for (uint32_t row = 0; row < problem_.rows; ++row) {
      budget_.progress("rows", row, kPasses * problem_.rows);
      row_starts_.push_back(std::move(through_row(row, problem_.cols).back()));
    }
  }

  // The lanes of the one state after the last cell. It is empty if every run is dropped.
  const Vector& at_end() const { return row_starts_.back(); }

  const Matrix& matrix(uint32_t cell) const { return *matrices_[cell]; }
  const Number& weight(EffectId effect) const { return weights_[effect]; }
  uint32_t choice(EffectId effect) const { return frontier_.effects()[effect].choice; }

  Vector zeros(size_t states) const {
    Vector vector;
    assign_zeros(vector, states * lanes_, budget_);
    return vector;
  }

  // Calls `visit(cell, the vector before it)` from the last cell to the first.
  template <class Visit>
  void retrace(Visit visit) const {
    for (uint32_t row = problem_.rows; row-- > 0;) {
      budget_.progress("rows", kPasses * problem_.rows - 2.0 * row, kPasses * problem_.rows);
      const std::vector<Vector> vectors = through_row(row, problem_.cols - 1);
      for (uint32_t col = problem_.cols; col-- > 0;) visit(row * problem_.cols + col, vectors[col]);
    }
  }

  // Calls `visit(from, to, effect)` for each entry of the cell's matrix, in each lane.
  template <class Visit>
  void for_each_move(uint32_t cell, Visit visit) const {
    for (const Entry& entry : matrices_[cell]->entries) {
      budget_.poll();
      const uint64_t tally = frontier_.effects()[entry.label].tally;
      for (size_t lane = 0; lane + tally < lanes_; ++lane) {
        visit(entry.source * lanes_ + lane, entry.target * lanes_ + lane + tally, entry.label);
      }
    }
  }

 private:
  // Over the lattice: one forwards, and two's worth to retrace it.
  static constexpr double kPasses = 3;

  // A matrix is shared with the one a row before, if they are equal.
  void list_matrices() {
    for (uint32_t row = 0; row < problem_.rows; ++row) {
      frontier_.sweep_row(row, [&](const Matrix& matrix) {
        const size_t above = matrices_.size() - problem_.cols;
        const bool repeats = row > 0 && *matrices_[above] == matrix;
        matrices_.push_back(repeats ? matrices_[above] : std::make_shared<const Matrix>(matrix.copy()));
      });
    }
    for (const Weighting& effect : frontier_.effects()) weights_.push_back(context_.from(effect.weight));
  }

  // The vector before the row, and those after its first cells.
  std::vector<Vector> through_row(uint32_t row, uint32_t cells) const {
    std::vector<Vector> vectors = {row_starts_[row]};
    for (uint32_t cell = row * problem_.cols; vectors.size() <= cells; ++cell) {
      Vector next = zeros(matrices_[cell]->targets);
      for_each_move(cell, [&](size_t from, size_t to, EffectId effect) {
        context_.add(next[to], context_.multiply(vectors.back()[from], weights_[effect]));
      });
      vectors.push_back(std::move(next));
    }
    return vectors;
  }

  const Problem& problem_;
  size_t lanes_;
  Context context_;
  Budget& budget_;
  Frontier frontier_;

  std::vector<std::shared_ptr<const Matrix>> matrices_;  // by cell
  Vector weights_;                                       // by effect
  std::vector<Vector> row_starts_;                       // and the end
};

}  // namespace statesum::sweep
