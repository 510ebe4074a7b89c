#include "sweep/general.h"

#include <algorithm>
#include <array>

#include "engine/vectors.h"
#include "sweep/frontier.h"

namespace statesum::sweep {
namespace {

// Each state has one number for every sum that is asked for: its lanes.
template <class Vector>
class Propagation {
 public:
  Propagation(const Problem& problem, Tally tally, Vector vector, Budget& budget)
      : problem_(problem),
        tally_(tally),
        budget_(budget),
        frontier_(problem, budget),
        vector_(std::move(vector)) {}

  Sums run() {
    const Frontier::Visit visit = [this](const Matrix& matrix) { apply(matrix); };
    uint64_t done = 0;
    for (uint32_t row = 0; row < problem_.rows; ++row) {
      for (uint64_t repeat = 0; repeat < problem_.repeats_of(row); ++repeat) {
        budget_.progress("rows", done++, problem_.length());
        frontier_.sweep_row(row, visit);
        if (frontier_.size() == 0) return {};
      }
    }

    Sums sums{.largest = largest_[0]};
    for (size_t lane = 0; lane < lanes_; ++lane) sums.values.push_back(vector_.at(lane));
    if (tally_ == Tally::moments) sums.values.resize(kMoments);
    return sums;
  }

 private:
  static constexpr size_t kMoments = 3;
  static constexpr size_t kEntriesPerPoll = 4096;

  // An effect with weight w and tally t, in the vector's own numbers.
  struct Factors {
    uint64_t tally;
    WeightId weight;
    std::array<WeightId, 3> moments;  // w t, 2 w t and w t^2
  };

  WeightId weight_id(const Quantity& weight) {
    return weight.is_one() ? kUnitWeight : vector_.add_weight(weight);
  }

  void learn_effects() {
    while (factors_.size() < frontier_.effects().size()) {
      const Effect& effect = frontier_.effects()[factors_.size()];
      Factors factors{effect.tally, weight_id(effect.weight)};
      if (tally_ == Tally::moments && effect.tally != 0) {
        const Quantity tally = Integer(effect.tally);
        const Quantity once = effect.weight * tally;
        factors.moments = {weight_id(once), weight_id(once + once), weight_id(once * tally)};
      }
      factors_.push_back(factors);
    }
  }

  size_t lanes_after(const Matrix& matrix) const {
    if (tally_ == Tally::moments) return kMoments;
    if (tally_ != Tally::series) return 1;

    uint64_t most = 0;
    for (const Entry& entry : matrix.entries) most = std::max(most, factors_[entry.label].tally);
    return std::min(lanes_ + most, problem_.last_tally + 1);
  }

  template <class Action>
  void for_each_entry(const Matrix& matrix, Action action) {
    const size_t stride = kEntriesPerPoll / lanes_ + 1;
    for (size_t begin = 0; begin < matrix.entries.size(); begin += stride) {
      if (begin > 0) budget_.poll();
      const size_t end = std::min(begin + stride, matrix.entries.size());
      for (size_t index = begin; index < end; ++index) {
        action(matrix.entries[index], factors_[matrix.entries[index].label]);
      }
    }
  }

  void apply(const Matrix& matrix) {
    learn_effects();
    const size_t lanes = lanes_after(matrix);

    // Every target has an entry, so none has more than the entries that are over, and one.
    const size_t terms = matrix.entries.size() - matrix.targets + 1;
    vector_.begin_step(matrix.targets * lanes, tally_ == Tally::moments ? kMoments * terms : terms);

    switch (tally_) {
      case Tally::ignored:
        add_weights(matrix);
        break;
      case Tally::moments:
        add_moments(matrix);
        break;
      case Tally::series:
        add_series(matrix, lanes);
        break;
      case Tally::largest:
        add_largest(matrix);
        break;
    }
    vector_.end_step();
    lanes_ = lanes;
  }

  void add_weights(const Matrix& matrix) {
    for_each_entry(matrix, [&](const Entry& entry, const Factors& factors) {
      vector_.add(entry.target, entry.source, 1, factors.weight);
    });
  }

  // Expands (s + t) and (s + t)^2, for the tally s so far. The first vector has only its lane of weights.
  void add_moments(const Matrix& matrix) {
    for_each_entry(matrix, [&](const Entry& entry, const Factors& factors) {
      const size_t from = entry.source * lanes_;
      const size_t to = entry.target * kMoments;
      vector_.add(to, from, lanes_, factors.weight);
      if (factors.tally == 0) return;
      vector_.add(to + 1, from, 1, factors.moments[0]);
      vector_.add(to + 2, from, 1, factors.moments[2]);
      if (lanes_ > 1) vector_.add(to + 2, from + 1, 1, factors.moments[1]);
    });
  }

  void add_series(const Matrix& matrix, size_t lanes) {
    for_each_entry(matrix, [&](const Entry& entry, const Factors& factors) {
      if (factors.tally >= lanes) return;
      const size_t count = std::min<size_t>(lanes_, lanes - factors.tally);
      vector_.add(entry.target * lanes + factors.tally, entry.source * lanes_, count, factors.weight);
    });
  }

  void add_largest(const Matrix& matrix) {
    std::vector<uint64_t> next(matrix.targets);
    for_each_entry(matrix, [&](const Entry& entry, const Factors& factors) {
      next[entry.target] = std::max(next[entry.target], largest_[entry.source] + factors.tally);
    });
    for_each_entry(matrix, [&](const Entry& entry, const Factors& factors) {
      if (largest_[entry.source] + factors.tally < next[entry.target]) return;
      vector_.add(entry.target, entry.source, 1, factors.weight);
    });
    largest_.swap(next);
  }

  const Problem& problem_;
  Tally tally_;
  Budget& budget_;
  Frontier frontier_;

  Vector vector_;
  size_t lanes_ = 1;
  std::vector<Factors> factors_;         // by effect
  std::vector<uint64_t> largest_ = {0};  // by state
};

template <class Context>
Sums propagate(const Problem& problem, Tally tally, Context context, Budget& budget) {
  return Propagation(problem, tally, ContextVector(context, budget), budget).run();
}

Sums propagate(const Problem& problem, Tally tally, ExactArithmetic /*context*/, Budget& budget) {
  return Propagation(problem, tally, WordVector(budget), budget).run();
}

// A float is 0 only where no run adds to it, so a sweep in floats tells those tallies from residues of 0.
void make_zeros_exact(Sums& series, const Problem& problem, const Arithmetic& arithmetic, Budget& budget) {
  const bool is_modular = arithmetic.kind == Arithmetic::Kind::modular;
  const Sums floats = is_modular ? propagate(problem, Tally::series, WideFloatArithmetic(), budget) : series;
  for (size_t tally = 0; tally < series.values.size(); ++tally) {
    if (floats.values[tally].is_zero()) series.values[tally] = 0;
  }
}

}  // namespace

Sums sweep_generally(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget) {
  Sums sums =
      with_context(arithmetic, [&](auto context) { return propagate(problem, tally, context, budget); });
  if (tally == Tally::series) make_zeros_exact(sums, problem, arithmetic, budget);
  return sums;
}

}  // namespace statesum::sweep
