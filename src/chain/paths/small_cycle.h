// The quick twin of Cycle for a component of a few nodes, in numbers of a fixed size.
//
// A turn that takes several draws and may be repeated makes one such component for every state, so setting
// up the general solver would cost far more than the sum. The elimination is that of elimination.h, on one
// dense matrix.
#pragma once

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

// Instantiated for residues and wide floats.
template <class Context>
class SmallCycle {
 public:
  using Number = typename Context::Number;
  static constexpr size_t kMostNodes = 16;

  SmallCycle(const Context& context, const Graph& graph, std::span<const Quantity> weights,
             const Components& components, Budget& budget);

  // False unless the component is small, no slack is negative, and some slack is positive. The sum then
  // converges. It also declines if a pivot has no reciprocal.
  bool eliminate(uint32_t component);

  // Turns b into x, for the last component.
  void solve(std::span<Number> vector, Direction direction) const;

 private:
  struct Slack {
    Number value{};
    std::optional<int> sign;
  };

  bool assemble(uint32_t component);
  const Slack& slack_of(std::span<const LabelId> row);
  const Number& weight(LabelId label);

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
