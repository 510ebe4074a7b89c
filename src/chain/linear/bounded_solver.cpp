// The subtraction-free elimination always gives tight bounds, but its floats are ten times slower than the
// machine's, and it cannot avoid fill-in. So a large system is first guessed in doubles and certified.
#include "chain/linear/bounded_solver.h"

#include <algorithm>
#include <memory>

#include "base/collections.h"
#include "chain/linear/certificate.h"
#include "chain/linear/elimination.h"
#include "chain/linear/iteration.h"
#include "chain/linear/subtraction_free.h"

namespace statesum::chain {
namespace {

double widest(const Vector& vector) {
  double width = 0;
  for (const Quantity& entry : vector) {
    if (entry.is_bounds()) width = std::max(width, entry.bounds().relative_width());
  }
  return width;
}

class BoundedSolver {
 public:
  BoundedSolver(const LinearSystem& system, Direction direction, const Arithmetic& arithmetic, Budget& budget)
      : system_(system), direction_(direction), arithmetic_(arithmetic), budget_(budget) {
    if (arithmetic.bits <= Arithmetic::kMachineBits && system.size() >= kSmall)
      matrix_ = FloatMatrix::of(system, direction);
  }

  Vector solve(const Vector& b, const std::vector<bool>& wanted) {
    std::optional<Vector> loose;
    while (matrix_ && (guesser_ || choose_next_guesser())) {
      if (std::optional<Vector> x =
              certified_solution(*matrix_, guesser_, b, wanted, arithmetic_.tolerance, budget_)) {
        if (widest(*x) <= arithmetic_.tolerance / 4 + 1.1 * widest(b)) return std::move(*x);
        loose = std::move(x);
      }
      guesser_ = nullptr;
    }

    if (!last_resort_) {
      if (loose && !fits(sizeof(WideField::Number))) return std::move(*loose);
      last_resort_ = subtraction_free_solver(system_, ordering(), direction_, arithmetic_.bits, budget_);
    }
    return last_resort_(b, wanted);
  }

 private:
  static constexpr NodeId kSmall = 200;

  enum class Method { brief_iteration, long_iteration, elimination };

  const Ordering& ordering() {
    if (!ordering_) ordering_ = order_pivots(system_.graph, budget_);
    return *ordering_;
  }

  bool fits(size_t bytes_a_number) {
    return bytes_to_eliminate(ordering(), bytes_a_number) < static_cast<double>(budget_.memory_left());
  }

  bool choose_next_guesser() {
    while (!guesser_ && !untried_.empty()) guesser_ = guesser_by(take_last(untried_));
    return guesser_ != nullptr;
  }

  // Null where the method does not suit the system.
  Guesser guesser_by(Method method) {
    const auto edges = static_cast<double>(system_.graph.edge_count());

    // The graphs that fill in worst are those that mix fastest, and even ordering them takes long.
    if (method == Method::brief_iteration) {
      constexpr int kBrief = 40;
      return system_.size() >= 2000 && edges >= 2.5 * system_.size()
                 ? iterating_guesser(*matrix_, kBrief, budget_)
                 : nullptr;
    }

    // A step costs about as much as 30 multiplications an edge, and a certificate takes about five runs.
    const double steps_worth = ordering().work / (150 * edges);
    if (method == Method::long_iteration) {
      if (!fits(sizeof(double))) return iterating_guesser(*matrix_, 100'000, budget_);
      return steps_worth > 200
                 ? iterating_guesser(*matrix_, static_cast<int>(std::min(steps_worth, 1e5)), budget_)
                 : nullptr;
    }

    if (ordering().work < 10 * edges || !fits(sizeof(double))) return nullptr;
    auto factors = LuFactors<DoubleField>::of({}, system_, ordering(), budget_);
    if (!factors) return nullptr;
    return [factors = std::move(*factors), direction = direction_](std::vector<double>& vector) {
      factors.solve(vector, direction);
      return true;
    };
  }

  const LinearSystem& system_;
  Direction direction_;
  Arithmetic arithmetic_;
  Budget& budget_;

  std::optional<Ordering> ordering_;
  std::optional<FloatMatrix> matrix_;
  // The last is tried first.
  std::vector<Method> untried_ = {Method::elimination, Method::long_iteration, Method::brief_iteration};
  Guesser guesser_;
  Solver last_resort_;
};

}  // namespace

Solver bounded_solver(const LinearSystem& system, Direction direction, const Arithmetic& arithmetic,
                      Budget& budget) {
  const auto solver = std::make_shared<BoundedSolver>(system, direction, arithmetic, budget);
  return [solver](const Vector& b, const std::vector<bool>& wanted) { return solver->solve(b, wanted); };
}

}  // namespace statesum::chain
