#include "chain/linear/iteration.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/hash.h"

namespace statesum::chain {
namespace {

using Doubles = std::vector<double>;

double dot(const Doubles& a, const Doubles& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_multiple(Doubles& target, double factor, const Doubles& source) {
  for (size_t i = 0; i < target.size(); ++i) target[i] += factor * source[i];
}

class BiCgStab {
 public:
  BiCgStab(const FloatMatrix& matrix, int patience, Budget& budget)
      : graph_(&matrix.graph),
        weights_(matrix.weights.begin(), matrix.weights.end()),
        diagonal_(matrix.diagonal.begin(), matrix.diagonal.end()),
        patience_(patience),
        budget_(&budget) {}

  bool operator()(Doubles& vector) const {
    const double scale = std::abs(std::ranges::max(vector, {}, [](double entry) { return std::abs(entry); }));
    if (scale == 0) return true;

    Doubles residual(vector.size());
    std::ranges::transform(vector, residual.begin(), [&](double entry) { return entry / scale; });
    std::ranges::fill(vector, 0);
    const bool settled = reduce(residual, vector);
    for (double& entry : vector) entry *= scale;
    return settled;
  }

 private:
  // Moves x until its residual has shrunk by 10^7. The caller refines from there.
  bool reduce(Doubles& residual, Doubles& x) const {
    const size_t size = x.size();
    const double first = dot(residual, residual);
    const double goal = 1e-14 * first;
    double least = first;

    // The usual shadow, the first residual, breaks down at once where b has a single entry.
    Doubles shadow(size);
    for (size_t i = 0; i < size; ++i) shadow[i] = 1 + std::ldexp(static_cast<double>(mix(i, 2)), -64);

    Doubles direction = residual;
    Doubles step(size);
    Doubles image(size);
    Doubles second_image(size);
    double alignment = dot(shadow, residual);

    for (int round = 0; round < patience_ && std::isfinite(alignment); ++round) {
      budget_->progress("iterating", round);
      precondition_and_multiply(direction, step, image);
      const double stride = alignment / dot(shadow, image);
      add_multiple(x, stride, step);
      add_multiple(residual, -stride, image);
      if (dot(residual, residual) <= goal) return true;

      precondition_and_multiply(residual, step, second_image);
      const double damping = dot(second_image, residual) / dot(second_image, second_image);
      add_multiple(x, damping, step);
      add_multiple(residual, -damping, second_image);
      least = std::min(least, dot(residual, residual));
      if (least <= goal) return true;

      // Not one digit in a third of the time leaves little hope of seven.
      if (round == patience_ / 3 && least > 1e-2 * first) return false;

      const double previous = std::exchange(alignment, dot(shadow, residual));
      const double carry = alignment / previous * stride / damping;
      for (size_t i = 0; i < size; ++i)
        direction[i] = residual[i] + carry * (direction[i] - damping * image[i]);
    }
    return false;
  }

  double inflow(NodeId node, const Doubles& x) const {
    double sum = 0;
    for (const Edge& edge : graph_->edges_from(node)) sum += weights_[edge.label] * x[edge.target];
    return sum;
  }

  // `step` becomes a rough solution for b, and `image` the matrix times it.
  void precondition_and_multiply(const Doubles& b, Doubles& step, Doubles& image) const {
    const NodeId size = graph_->size();
    std::ranges::fill(step, 0);
    for (NodeId node = size; node-- > 0;) step[node] = (b[node] + inflow(node, step)) / diagonal_[node];
    for (NodeId node = 0; node < size; ++node) step[node] = (b[node] + inflow(node, step)) / diagonal_[node];
    for (NodeId node = 0; node < size; ++node)
      image[node] = diagonal_[node] * step[node] - inflow(node, step);
    budget_->poll();
  }

  const Graph* graph_;
  Doubles weights_;
  Doubles diagonal_;
  int patience_;
  Budget* budget_;
};

}  // namespace

Guesser iterating_guesser(const FloatMatrix& matrix, int patience, Budget& budget) {
  budget.reserve(100.0 * matrix.graph.size(), "iterating over a cycle");
  return BiCgStab(matrix, patience, budget);
}

}  // namespace statesum::chain
