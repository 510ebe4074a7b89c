// The quick twin of Cycle for a component of a few nodes, in numbers of a fixed size.
//
// A turn that takes several draws and may be repeated makes one such component for every state, so setting
// up the general solver would cost far more than the sum. The elimination is that of elimination.h, on one
// dense matrix.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "chain/linear/linear_system.h"
#include "engine/state_table.h"
#include "numbers/arithmetic.h"

namespace statesum::chain {

template <class Context>
concept HasReciprocals = requires(const Context context, typename Context::Number number) {
  { context.reciprocal(number) } -> std::same_as<std::optional<typename Context::Number>>;
};

// For residues and wide floats.
template <class Context>
class SmallCycle {
 public:
  using Number = typename Context::Number;
  static constexpr size_t kMostNodes = 16;

  SmallCycle(const Context& context, const Graph& graph, std::span<const Quantity> weights,
             const Components& components, Budget& budget)
      : context_(context),
        graph_(graph),
        quantities_(weights),
        components_(components),
        weights_(weights.size()),
        rows_(budget) {}

  // False unless the component is small, no slack is negative, and some slack is positive. The sum then
  // converges. It also declines if a pivot has no reciprocal.
  bool eliminate(uint32_t component) {
    if (components_.nodes(component).size() > kMostNodes || !assemble(component)) return false;

    for (size_t pivot = size_; pivot-- > 0;) {
      Number leaving = slack_[pivot];
      for (size_t j = 0; j < pivot; ++j) context_.add(leaving, matrix_[pivot][j]);
      const std::optional<Number> reciprocal = context_.reciprocal(leaving);
      if (!reciprocal) return false;
      reciprocals_[pivot] = *reciprocal;

      for (size_t i = 0; i < pivot; ++i) {
        const Number share = context_.multiply(matrix_[i][pivot], *reciprocal);
        context_.add(slack_[i], context_.multiply(share, slack_[pivot]));
        for (size_t j = 0; j < pivot; ++j)
          context_.add(matrix_[i][j], context_.multiply(share, matrix_[pivot][j]));
      }
    }
    return true;
  }

  // Turns b into x, for the last component.
  void solve(std::span<Number> vector, Direction direction) const {
    const auto entry = [&](size_t i, size_t j) -> const Number& {
      return direction == Direction::backward ? matrix_[i][j] : matrix_[j][i];
    };

    for (size_t pivot = size_; pivot-- > 1;) {
      const Number share = context_.multiply(vector[pivot], reciprocals_[pivot]);
      for (size_t i = 0; i < pivot; ++i) context_.add(vector[i], context_.multiply(entry(i, pivot), share));
    }
    for (size_t pivot = 0; pivot < size_; ++pivot) {
      for (size_t j = 0; j < pivot; ++j)
        context_.add(vector[pivot], context_.multiply(entry(pivot, j), vector[j]));
      vector[pivot] = context_.multiply(vector[pivot], reciprocals_[pivot]);
    }
  }

 private:
  struct Slack {
    Number value{};
    std::optional<int> sign;
  };

  bool assemble(uint32_t component) {
    const std::span<const NodeId> nodes = components_.nodes(component);
    size_ = nodes.size();
    bool can_leave = false;

    for (size_t i = 0; i < size_; ++i) {
      row_.clear();
      std::fill_n(matrix_[i].begin(), size_, Number());
      for (const Edge& edge : graph_.edges_from(nodes[i])) {
        const auto j = static_cast<size_t>(std::ranges::find(nodes, edge.target) - nodes.begin());
        if (j == size_) continue;
        row_.push_back(edge.label);
        if (j != i) context_.add(matrix_[i][j], weight(edge.label));
      }

      const Slack& slack = slack_of(row_);
      if (slack.sign.value_or(-1) < 0) return false;
      slack_[i] = slack.value;
      can_leave |= slack.sign == 1;
    }
    return can_leave;
  }

  // The subtraction is exact, or in proper bounds. Most rows repeat the weights of another.
  const Slack& slack_of(std::span<const LabelId> row) {
    const uint32_t id = rows_.intern({reinterpret_cast<const char*>(row.data()), row.size_bytes()});
    if (id == slacks_.size()) {
      Quantity slack = 1;
      for (const LabelId label : row) slack = slack - quantities_[label];
      slacks_.push_back({slack.sign() == 1 ? context_.from(slack) : Number(), slack.sign()});
    }
    return slacks_[id];
  }

  const Number& weight(LabelId label) {
    std::optional<Number>& known = weights_[label];
    if (!known) known = context_.from(quantities_[label]);
    return *known;
  }

  Context context_;
  const Graph& graph_;
  std::span<const Quantity> quantities_;
  const Components& components_;

  std::vector<std::optional<Number>> weights_;  // by label
  StateTable rows_;                             // the labels of the edges that stay in a component
  std::vector<Slack> slacks_;                   // by row
  std::vector<LabelId> row_;

  // The last pivot is taken first, since the first node of a turn tends to have the most edges. The diagonal
  // is never read.
  size_t size_ = 0;
  std::array<std::array<Number, kMostNodes>, kMostNodes> matrix_{};
  std::array<Number, kMostNodes> slack_{};
  std::array<Number, kMostNodes> reciprocals_{};
};

}  // namespace statesum::chain
