// One front of an elimination, as a dense matrix. See elimination.h for the method.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <type_traits>

#include "base/platform/threads.h"
#include "chain/linear/linear_system.h"
#include "chain/linear/ordering.h"
#include "chain/linear/panel_kernel.h"

namespace statesum::chain {

// Each thread has one, and uses it for one front after another.
template <class Field>
class FrontMatrix {
 public:
  using Number = typename Field::Number;
  using Front = FrontTree::Front;

  // What all threads read.
  struct Problem {
    const Field& field;
    const LinearSystem& system;
    const FrontTree& tree;
    std::vector<Number> values;  // by label
    bool shares_rows;            // whether other threads may help with a large front

    // It is told of the multiplications done since its last call, and may throw.
    std::function<void(double)> report;
  };

  explicit FrontMatrix(const Problem& problem)
      : problem_(problem), field_(problem.field), place_(problem.system.size()) {}

  // Enters the pivots' own edges.
  void begin(const Front& front) {
    members_ = problem_.tree.members(front);
    pivots_ = front.pivots;
    width_ = front.size + 1;
    matrix_.assign(front.size * width_, Number());
    for (uint32_t i = 0; i < front.size; ++i) place_[members_[i]] = i;

    const std::vector<Number>& values = problem_.values;
    for (uint32_t i = 0; i < front.pivots; ++i) {
      const NodeId pivot = members_[i];
      row(i)[front.size] = values[problem_.system.slack[pivot]];
      for (const Edge& edge : problem_.system.graph.edges_from(pivot)) {
        if (comes_after(edge.target, i)) field_.add(row(i)[place_[edge.target]], values[edge.label]);
      }
      for (const Edge& edge : problem_.tree.reversed().edges_from(pivot)) {
        if (comes_after(edge.target, i)) field_.add(row(place_[edge.target])[i], values[edge.label]);
      }
    }
  }

  void take_in(const Front& child, std::vector<Number> remainder) {
    const std::span<const NodeId> border = problem_.tree.members(child).subspan(child.pivots);
    auto next = remainder.begin();
    for (const NodeId from : border) {
      Number* target = row(place_[from]);
      for (const NodeId to : border) field_.add(target[place_[to]], *next++);
      field_.add(target[width_ - 1], *next++);
    }
  }

  // False if the field refuses a pivot.
  bool eliminate() {
    reciprocals_.clear();
    for (size_t first = 0; first < pivots_; first += kPanel) {
      const size_t end = std::min(first + kPanel, pivots_);
      for (size_t i = first; i < end; ++i) {
        reroute(i, first, i);
        std::optional<Number> reciprocal = field_.reciprocal(sum_of(row(i) + i + 1, width_ - i - 1));
        if (!reciprocal) return false;
        reciprocals_.push_back(std::move(*reciprocal));
      }
      reroute_later_members(first, end);
    }
    return true;
  }

  // How many numbers `store` writes.
  static size_t entries_of(const Front& front) {
    return size_t{front.pivots} * (2 * front.size - front.pivots);
  }

  // Gives what is left for the parent to take in.
  std::vector<Number> store(Number* factors) {
    const size_t size = members_.size();
    for (size_t pivot = 0; pivot < pivots_; ++pivot) {
      *factors++ = std::move(reciprocals_[pivot]);
      factors = std::move(row(pivot) + pivot + 1, row(pivot) + size, factors);
      for (size_t i = pivot + 1; i < size; ++i) *factors++ = std::move(row(i)[pivot]);
    }

    std::vector<Number> remainder;
    remainder.reserve((size - pivots_) * (width_ - pivots_));
    for (size_t i = pivots_; i < size; ++i) {
      remainder.insert(remainder.end(), std::make_move_iterator(row(i) + pivots_),
                       std::make_move_iterator(row(i) + width_));
    }
    return remainder;
  }

 private:
  static constexpr bool kHasKernel = std::is_same_v<Number, double>;

  // Pivots are applied in groups whose rows stay in the cache.
  static constexpr size_t kPanel = 24;

  // Fewer multiplications than this are worth neither another thread nor a report.
  static constexpr size_t kShare = kHasKernel ? 1 << 19 : std::is_trivially_copyable_v<Number> ? 1 << 15 : 1;

  // A row of the front ends with its slack. The diagonal is never read.
  Number* row(size_t index) { return matrix_.data() + index * width_; }

  // The place of a node that is no member is left from another front.
  bool comes_after(NodeId node, uint32_t member) const {
    const uint32_t place = place_[node];
    return place > member && place < members_.size() && members_[place] == node;
  }

  // By halves, so that a term meets only log2(count) roundings.
  Number sum_of(const Number* terms, size_t count) const {
    if (count == 1) return terms[0];
    Number sum = sum_of(terms, count / 2);
    field_.add(sum, sum_of(terms + count / 2, count - count / 2));
    return sum;
  }

  static void add_multiple(const Field field, Number* __restrict target, const Number& factor,
                           const Number* __restrict source, size_t count) {
    for (size_t i = 0; i < count; ++i) field.add(target[i], field.multiply(factor, source[i]));
  }

  // Reroutes the edges from one member into the pivots [first, end). Doubles leave the columns beyond those
  // to a kernel, which takes all the pivots at once.
  void reroute(size_t member, size_t first, size_t end) {
    const size_t columns = kHasKernel ? end : width_;
    [[maybe_unused]] std::array<double, kPanel> shares;

    for (size_t pivot = first; pivot < end; ++pivot) {
      if (!kHasKernel && field_.is_zero(row(member)[pivot])) continue;
      const Number share = field_.multiply(row(member)[pivot], reciprocals_[pivot]);
      add_multiple(field_, row(member) + pivot + 1, share, row(pivot) + pivot + 1, columns - pivot - 1);
      if constexpr (kHasKernel) shares[pivot - first] = share;
    }
    if constexpr (kHasKernel)
      add_multiples(row(member) + end, width_ - end, {shares.data(), end - first}, row(first) + end, width_);
    if constexpr (kShare == 1) problem_.report(static_cast<double>((end - first) * (width_ - end)));
  }

  // Each row reads only the pivots' rows, so it does not matter which thread takes it.
  void reroute_later_members(size_t first, size_t end) {
    const size_t work_a_row = (end - first) * (width_ - end);
    const size_t rows_a_part = kShare / work_a_row + 1;
    const size_t parts = (members_.size() - end + rows_a_part - 1) / rows_a_part;

    const auto reroute_part = [&](size_t part) {
      const size_t top = end + part * rows_a_part;
      const size_t bottom = std::min(top + rows_a_part, members_.size());
      for (size_t member = top; member < bottom; ++member) reroute(member, first, end);
      if (kShare > 1 && parts > 1) problem_.report(static_cast<double>((bottom - top) * work_a_row));
    };

    // A thread that waits here must not begin another front, since it has only this matrix.
    if (problem_.shares_rows && parts > 1) {
      ThreadPool::for_each_nested(parts, reroute_part);
    } else {
      for (size_t part = 0; part < parts; ++part) reroute_part(part);
    }
  }

  const Problem& problem_;
  const Field& field_;
  std::vector<uint32_t> place_;  // by node: its row in the present front

  std::span<const NodeId> members_;
  size_t pivots_ = 0;
  size_t width_ = 0;
  std::vector<Number> matrix_;
  std::vector<Number> reciprocals_;
};

}  // namespace statesum::chain
