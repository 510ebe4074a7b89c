#include "chain/elimination.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <type_traits>

#include "base/text.h"
#include "chain/panel_kernel.h"

namespace statesum::chain {
namespace {

using Front = FrontTree::Front;

template <class Field, class Number>
void add_multiple(const Field field, Number* __restrict target, const Number& factor,
                  const Number* __restrict source, size_t count) {
  for (size_t i = 0; i < count; ++i) field.add(target[i], field.multiply(factor, source[i]));
}

// By halves, so that a term meets only log2(count) roundings.
template <class Field, class Number>
Number sum_of(const Field& field, const Number* terms, size_t count) {
  if (count == 1) return terms[0];
  Number sum = sum_of(field, terms, count / 2);
  field.add(sum, sum_of(field, terms + count / 2, count - count / 2));
  return sum;
}

}  // namespace

template <class Field>
class Factors<Field>::Builder {
 public:
  Builder(Factors& factors, const LinearSystem& system, double work)
      : factors_(factors),
        field_(factors.field_),
        tree_(*factors.tree_),
        system_(system),
        work_(work),
        place_(system.size()),
        taken_(system.size()),
        remainders_(tree_.fronts().size()) {
    for (const Quantity& value : system.values) values_.push_back(field_.from(value));
  }

  bool run() {
    size_t entries = 0;
    for (const Front& front : tree_.fronts())
      entries += size_t{front.pivots} * (2 * front.size - front.pivots);
    factors_.numbers_.reserve(entries);

    for (size_t index = 0; index < tree_.fronts().size(); ++index) {
      const Front& front = tree_.fronts()[index];
      assemble(front);
      if (!eliminate(front)) return false;
      store(front, remainders_[index]);
    }
    return true;
  }

 private:
  // Pivots are applied in groups whose rows stay in the cache.
  static constexpr size_t kPanel = 24;

  // A row of the front ends with its slack. The diagonal is never read.
  Number* row(size_t index) { return matrix_.data() + index * width_; }

  void assemble(const Front& front) {
    const std::span<const NodeId> members = tree_.members(front);
    width_ = front.size + 1;
    matrix_.assign(front.size * width_, Number());
    for (uint32_t i = 0; i < front.size; ++i) place_[members[i]] = i;

    for (uint32_t i = 0; i < front.pivots; ++i) {
      const NodeId pivot = members[i];
      taken_[pivot] = true;
      row(i)[front.size] = values_[system_.slack[pivot]];
      for (const Edge& edge : system_.graph.edges_from(pivot)) {
        if (!taken_[edge.target]) field_.add(row(i)[place_[edge.target]], values_[edge.label]);
      }
      for (const Edge& edge : tree_.reversed().edges_from(pivot)) {
        if (!taken_[edge.target]) field_.add(row(place_[edge.target])[i], values_[edge.label]);
      }
    }

    for (uint32_t child = front.first_child; child != FrontTree::kNone;
         child = tree_.fronts()[child].next_sibling) {
      take_in(tree_.fronts()[child], std::move(remainders_[child]));
    }
  }

  void take_in(const Front& child, std::vector<Number> remainder) {
    const std::span<const NodeId> border = tree_.members(child).subspan(child.pivots);
    auto next = remainder.begin();
    for (const NodeId from : border) {
      Number* target = row(place_[from]);
      for (const NodeId to : border) field_.add(target[place_[to]], *next++);
      field_.add(target[width_ - 1], *next++);
    }
  }

  bool eliminate(const Front& front) {
    reciprocals_.clear();
    for (size_t first = 0; first < front.pivots; first += kPanel) {
      const size_t end = std::min<size_t>(first + kPanel, front.pivots);
      for (size_t i = first; i < front.size; ++i) {
        reroute(i, first, std::min(i, end));
        if (i >= end) continue;

        std::optional<Number> reciprocal = field_.reciprocal(sum_of(field_, row(i) + i + 1, width_ - i - 1));
        if (!reciprocal) return false;
        reciprocals_.push_back(std::move(*reciprocal));
      }
    }
    return true;
  }

  // Reroutes the edges from one member into the pivots [first, end). Doubles leave the columns beyond those
  // to a kernel, which takes all the pivots at once.
  void reroute(size_t member, size_t first, size_t end) {
    constexpr bool kHasKernel = std::is_same_v<Number, double>;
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

    done_ += static_cast<double>((end - first) * (width_ - end));
    if (!kHasKernel || member % 64 == 0)
      factors_.budget_->progress("eliminating states", std::min(done_, work_), work_);
  }

  void store(const Front& front, std::vector<Number>& remainder) {
    std::vector<Number>& numbers = factors_.numbers_;
    for (size_t pivot = 0; pivot < front.pivots; ++pivot) {
      numbers.push_back(std::move(reciprocals_[pivot]));
      for (size_t i = pivot + 1; i < front.size; ++i) numbers.push_back(std::move(row(pivot)[i]));
      for (size_t i = pivot + 1; i < front.size; ++i) numbers.push_back(std::move(row(i)[pivot]));
    }

    remainder.reserve((front.size - front.pivots) * (width_ - front.pivots));
    for (size_t i = front.pivots; i < front.size; ++i) {
      std::move(row(i) + front.pivots, row(i) + width_, std::back_inserter(remainder));
    }
  }

  Factors& factors_;
  const Field& field_;
  const FrontTree& tree_;
  const LinearSystem& system_;
  double work_;
  double done_ = 0;

  std::vector<Number> values_;   // by label
  std::vector<uint32_t> place_;  // by node: its row in the present front
  std::vector<bool> taken_;
  std::vector<std::vector<Number>> remainders_;  // by front, until its parent takes it in

  std::vector<Number> matrix_;
  size_t width_ = 0;
  std::vector<Number> reciprocals_;
};

template <class Field>
std::optional<Factors<Field>> Factors<Field>::of(const Field& field, const LinearSystem& system,
                                                 const Ordering& ordering, Budget& budget) {
  budget.reserve(bytes_to_eliminate(ordering, sizeof(Number)),
                 fmt::format("solving a cycle of {} states", with_commas(system.size())));
  Factors factors(field, std::make_shared<FrontTree>(system.graph, ordering, budget), budget);
  if (!Builder(factors, system, ordering.work).run()) return std::nullopt;
  return factors;
}

template <class Field>
void Factors<Field>::solve(std::vector<Number>& vector, Direction direction) const {
  const Field field = field_;
  const bool backward = direction == Direction::backward;
  const std::span<const Front> fronts = tree_->fronts();
  const Number* next = numbers_.data();

  // Each pivot hands its entry on to the later nodes.
  for (const Front& front : fronts) {
    budget_->poll();
    for (size_t pivot = 0; pivot < front.pivots; ++pivot) {
      const std::span<const NodeId> later = tree_->members(front).subspan(pivot + 1);
      const Number* weights = next + 1 + (backward ? later.size() : 0);
      const Number share = field.multiply(vector[tree_->members(front)[pivot]], *next);
      next += 1 + 2 * later.size();
      if (field.is_zero(share)) continue;
      for (size_t i = 0; i < later.size(); ++i)
        field.add(vector[later[i]], field.multiply(share, weights[i]));
    }
  }

  // Then, from the last to the first, each collects from the later nodes, which are solved.
  for (auto front = fronts.rbegin(); front != fronts.rend(); ++front) {
    budget_->poll();
    for (size_t pivot = front->pivots; pivot-- > 0;) {
      const std::span<const NodeId> later = tree_->members(*front).subspan(pivot + 1);
      next -= 1 + 2 * later.size();
      const Number* weights = next + 1 + (backward ? 0 : later.size());
      Number& entry = vector[tree_->members(*front)[pivot]];
      Number sum = std::move(entry);
      for (size_t i = 0; i < later.size(); ++i) field.add(sum, field.multiply(weights[i], vector[later[i]]));
      entry = field.multiply(sum, *next);
    }
  }
}

template <class Field>
Vector Factors<Field>::solve(const Vector& b, const std::vector<bool>& wanted, Direction direction) const {
  std::vector<Number> numbers;
  numbers.reserve(b.size());
  for (const Quantity& entry : b) numbers.push_back(entry.is_zero() ? Number() : field_.from(entry));
  solve(numbers, direction);

  Vector x(b.size());
  for (size_t i = 0; i < x.size(); ++i) {
    if (wanted[i]) x[i] = field_.to_quantity(numbers[i]);
  }
  return x;
}

template class Factors<RationalField>;
template class Factors<ResidueField>;
template class Factors<DoubleField>;
template class Factors<WideField>;
template class Factors<LongField>;

}  // namespace statesum::chain
