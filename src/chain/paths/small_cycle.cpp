#include "chain/paths/small_cycle.h"

#include <algorithm>

namespace statesum::chain {

template <class Context>
SmallCycle<Context>::SmallCycle(const Context& context, const Graph& graph, std::span<const Quantity> weights,
                                const Components& components, Budget& budget)
    : context_(context),
      graph_(graph),
      quantities_(weights),
      components_(components),
      weights_(weights.size()),
      rows_(budget) {}

template <class Context>
const typename Context::Number& SmallCycle<Context>::weight(LabelId label) {
  std::optional<Number>& known = weights_[label];
  if (!known) known = context_.from(quantities_[label]);
  return *known;
}

// The subtraction is exact, or in proper bounds. Most rows repeat the weights of another.
template <class Context>
const typename SmallCycle<Context>::Slack& SmallCycle<Context>::slack_of(std::span<const LabelId> row) {
  const uint32_t id = rows_.intern({reinterpret_cast<const char*>(row.data()), row.size_bytes()});
  if (id == slacks_.size()) {
    Quantity slack = 1;
    for (const LabelId label : row) slack = slack - quantities_[label];
    slacks_.push_back({slack.sign() == 1 ? context_.from(slack) : Number(), slack.sign()});
  }
  return slacks_[id];
}

template <class Context>
bool SmallCycle<Context>::assemble(uint32_t component) {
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

template <class Context>
bool SmallCycle<Context>::eliminate(uint32_t component) {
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

template <class Context>
void SmallCycle<Context>::solve(std::span<Number> vector, Direction direction) const {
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

template class SmallCycle<ModularArithmetic>;
template class SmallCycle<WideFloatArithmetic>;

}  // namespace statesum::chain
