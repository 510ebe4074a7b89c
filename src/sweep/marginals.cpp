#include "sweep/marginals.h"

#include <map>
#include <memory>

#include "engine/vectors.h"
#include "sweep/frontier.h"
#include "sweep/seams.h"

namespace statesum::sweep {
namespace {

using Weights = std::vector<std::vector<Quantity>>;

// The numbers that a piece of a torus may have for one cell. The matrices of several rows are kept too.
constexpr double kNumbersPerPiece = 2e4;

// Makes the effect of every entry tell which value its cell took.
void report_choices(Problem& problem) {
  std::map<uint32_t, uint32_t> tables;  // by the number of choices
  for (uint32_t cell = 0; cell < problem.choices.size(); ++cell) {
    const auto [entry, is_new] = tables.try_emplace(problem.choices[cell], problem.tables.size());
    if (is_new) {
      Table& table = problem.tables.emplace_back();
      for (uint32_t choice = 0; choice < entry->first; ++choice) {
        table.moves.push_back({0, problem.effects.intern({.choice = choice})});
      }
    }
    problem.rules.push_back({{cell, entry->second}});
  }
}

// A state has a number for each tally so far. Forwards it is the weight of the ways to get there, and
// backwards that of the ways to finish. The forward vectors are kept only between rows, and worked out again
// within one.
template <ArithmeticContext Context>
class BothWays {
 public:
  BothWays(const Problem& problem, size_t lanes, Context context, Budget& budget)
      : problem_(problem), lanes_(lanes), context_(context), budget_(budget), frontier_(problem, budget) {}

  Weights run(const std::vector<Quantity>& by_tally) {
    list_matrices();

    std::vector<Vector> row_starts = {zeros(1)};
    row_starts[0][0] = context_.from(1);
    for (uint32_t row = 0; row + 1 < problem_.rows; ++row) {
      budget_.progress("rows", row, 3.0 * problem_.rows);
      row_starts.push_back(std::move(through_row(row, row_starts.back(), problem_.cols).back()));
    }

    Vector ahead = zeros(frontier_.size());
    for (size_t lane = 0; lane < ahead.size(); ++lane) {
      if (!by_tally[lane].is_zero()) ahead[lane] = context_.from(by_tally[lane]);
    }

    Weights weights(problem_.choices.size());
    for (uint32_t row = problem_.rows; row-- > 0; row_starts.pop_back()) {
      budget_.progress("rows", 3.0 * problem_.rows - 2.0 * row, 3.0 * problem_.rows);
      const std::vector<Vector> behind = through_row(row, row_starts.back(), problem_.cols - 1);
      for (uint32_t col = problem_.cols; col-- > 0;) {
        const uint32_t cell = row * problem_.cols + col;
        weights[cell] = step_back(cell, behind[col], ahead);
      }
    }
    return weights;
  }

 private:
  using Number = typename Context::Number;
  using Vector = std::vector<Number>;

  Vector zeros(size_t states) const {
    Vector vector;
    assign_zeros(vector, states * lanes_, budget_);
    return vector;
  }

  // A matrix is shared with the one a row before, if they are equal.
  void list_matrices() {
    for (uint32_t row = 0; row < problem_.rows; ++row) {
      frontier_.sweep_row(row, [&](const Matrix& matrix) {
        const size_t above = matrices_.size() - problem_.cols;
        const bool repeats = row > 0 && *matrices_[above] == matrix;
        matrices_.push_back(repeats ? matrices_[above] : std::make_shared<const Matrix>(matrix.copy()));
      });
    }
    for (EffectId id = 0; id < frontier_.effects().size(); ++id) {
      weights_.push_back(context_.from(frontier_.effects()[id].weight));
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

  // The vector before the row, and those after its first cells.
  std::vector<Vector> through_row(uint32_t row, const Vector& start, uint32_t cells) const {
    std::vector<Vector> vectors = {start};
    for (uint32_t cell = row * problem_.cols; vectors.size() <= cells; ++cell) {
      Vector next = zeros(matrices_[cell]->targets);
      for_each_move(cell, [&](size_t from, size_t to, EffectId effect) {
        context_.add(next[to], context_.multiply(vectors.back()[from], weights_[effect]));
      });
      vectors.push_back(std::move(next));
    }
    return vectors;
  }

  // Moves `ahead` to before the cell, and gives the weights of the cell's choices.
  std::vector<Quantity> step_back(uint32_t cell, const Vector& behind, Vector& ahead) const {
    Vector earlier = zeros(matrices_[cell]->sources);
    Vector sums(problem_.choices[cell]);
    for_each_move(cell, [&](size_t from, size_t to, EffectId effect) {
      const Number rest = context_.multiply(ahead[to], weights_[effect]);
      context_.add(earlier[from], rest);
      context_.add(sums[frontier_.effects()[effect].choice], context_.multiply(behind[from], rest));
    });
    ahead = std::move(earlier);

    std::vector<Quantity> weights;
    for (const Number& sum : sums) weights.push_back(context_.to_quantity(sum));
    return weights;
  }

  const Problem& problem_;
  size_t lanes_;
  Context context_;
  Budget& budget_;
  Frontier frontier_;

  std::vector<std::shared_ptr<const Matrix>> matrices_;  // by cell
  Vector weights_;                                       // by effect
};

void add_weights(Weights& total, const Weights& more) {
  for (size_t cell = 0; cell < total.size(); ++cell) {
    for (size_t choice = 0; choice < total[cell].size(); ++choice) total[cell][choice] += more[cell][choice];
  }
}

}  // namespace

Weights weigh_choices(Problem problem, const std::vector<Quantity>& by_tally, const Arithmetic& arithmetic,
                      Budget& budget) {
  if (problem.choices.empty()) return {};
  report_choices(problem);

  Weights total;
  for (const uint32_t choices : problem.choices) total.emplace_back(choices);

  const double most_states = kNumbersPerPiece / by_tally.size();
  Seams(problem, most_states, budget).for_each_piece(most_states, [&](const Piece& piece) {
    add_weights(total, with_context(arithmetic, [&](auto context) {
                  return BothWays(piece.problem, by_tally.size(), context, budget).run(by_tally);
                }));
  });
  return total;
}

}  // namespace statesum::sweep
