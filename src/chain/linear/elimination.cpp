#include "chain/linear/elimination.h"

#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "base/collections.h"
#include "base/platform/threads.h"
#include "base/text.h"
#include "chain/linear/front_matrix.h"

namespace statesum::chain {
namespace {

using Front = FrontTree::Front;

// Fewer multiplications than this take about as long as starting the threads.
constexpr double kLeastSharedWork = 1 << 23;

}  // namespace

// Threads begin at the leaves of the tree, and the one that finishes a front's last child goes on to that
// front. It takes the children in a fixed order, so the factors do not depend on the threads.
template <class Field>
class LuFactors<Field>::Builder {
 public:
  Builder(LuFactors& factors, const LinearSystem& system, double work)
      : factors_(factors),
        budget_(*factors.budget_),
        fronts_(factors.tree_->fronts()),
        work_(work),
        problem_{
            factors.field_, system, *factors.tree_, {}, is_shared(), [this](double done) { report(done); }},
        tasks_(fronts_.size()) {
    for (const Quantity& value : system.values) problem_.values.push_back(factors.field_.from(value));

    size_t entries = 0;
    for (uint32_t index = 0; index < fronts_.size(); ++index) {
      tasks_[index].first_entry = std::exchange(entries, entries + Matrix::entries_of(fronts_[index]));
      for_each_child(index, [&](uint32_t child) {
        tasks_[child].parent = index;
        ++tasks_[index].waiting;
      });
    }
    factors.numbers_.resize(entries);
  }

  bool run() {
    if (!is_shared()) {
      Matrix matrix(problem_);
      for (uint32_t index = 0; index < fronts_.size(); ++index) climb_from(index, matrix);
      return !has_failed_;
    }

    std::vector<std::unique_ptr<Matrix>> matrices(budget_.threads());
    ThreadPool(budget_.threads()).for_each(fronts_.size(), [&](size_t index) {
      std::unique_ptr<Matrix>& matrix = matrices[ThreadPool::index_of_this_thread()];
      if (!matrix) matrix = std::make_unique<Matrix>(problem_);
      climb_from(index, *matrix);
    });
    return !has_failed_;
  }

 private:
  using Matrix = FrontMatrix<Field>;

  struct Task {
    size_t first_entry = 0;  // among the factors
    uint32_t parent = FrontTree::kNone;
    std::atomic<uint32_t> waiting = 0;  // for so many children
    std::vector<Number> remainder;      // until the parent takes it in
  };

  // Numbers that allocate stay on one thread.
  bool is_shared() const {
    return std::is_trivially_copyable_v<Number> && budget_.threads() > 1 && work_ >= kLeastSharedWork;
  }

  template <class Visit>
  void for_each_child(uint32_t index, Visit visit) const {
    for (uint32_t child = fronts_[index].first_child; child != FrontTree::kNone;
         child = fronts_[child].next_sibling)
      visit(child);
  }

  // Does nothing unless the front is a leaf.
  void climb_from(uint32_t index, Matrix& matrix) {
    if (fronts_[index].first_child != FrontTree::kNone) return;

    while (!has_failed_) {
      eliminate(index, matrix);
      index = tasks_[index].parent;
      if (index == FrontTree::kNone || --tasks_[index].waiting > 0) return;
    }
  }

  void eliminate(uint32_t index, Matrix& matrix) {
    budget_.poll();
    matrix.begin(fronts_[index]);
    for_each_child(
        index, [&](uint32_t child) { matrix.take_in(fronts_[child], std::move(tasks_[child].remainder)); });

    if (matrix.eliminate()) {
      tasks_[index].remainder = matrix.store(&factors_.numbers_[tasks_[index].first_entry]);
    } else {
      has_failed_ = true;
    }
  }

  // Progress is shown by the thread that asked the question.
  void report(double work) {
    const double done = done_ += work;
    if (std::this_thread::get_id() == caller_) {
      budget_.progress("eliminating states", std::min(done, work_), work_);
    } else {
      budget_.poll();
    }
  }

  LuFactors& factors_;
  Budget& budget_;
  std::span<const Front> fronts_;
  double work_;
  typename Matrix::Problem problem_;
  std::vector<Task> tasks_;  // by front

  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<double> done_ = 0;
  std::atomic<bool> has_failed_ = false;
};

template <class Field>
std::optional<LuFactors<Field>> LuFactors<Field>::of(const Field& field, const LinearSystem& system,
                                                     const Ordering& ordering, Budget& budget) {
  budget.reserve(bytes_to_eliminate(ordering, sizeof(Number)),
                 fmt::format("solving a cycle of {} states", with_commas(system.size())));
  LuFactors factors(field, std::make_shared<FrontTree>(system.graph, ordering, budget), budget);
  if (!Builder(factors, system, ordering.work).run()) return std::nullopt;
  return factors;
}

template <class Field>
void LuFactors<Field>::solve(std::vector<Number>& vector, Direction direction) const {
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
Vector LuFactors<Field>::solve(const Vector& b, const std::vector<bool>& wanted, Direction direction) const {
  std::vector<Number> numbers =
      mapped(b, [&](const Quantity& entry) { return entry.is_zero() ? Number() : field_.from(entry); });
  solve(numbers, direction);

  Vector x(b.size());
  for (const NodeId node : marked_nodes(wanted)) x[node] = field_.to_quantity(numbers[node]);
  return x;
}

template class LuFactors<RationalField>;
template class LuFactors<ResidueField>;
template class LuFactors<DoubleField>;
template class LuFactors<WideField>;
template class LuFactors<LongField>;

}  // namespace statesum::chain
