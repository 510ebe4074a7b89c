#include "sequence/stepper.h"

#include <algorithm>
#include <ranges>

#include "base/hash.h"
#include "engine/vectors.h"
#include "numbers/gmp_word.h"

namespace statesum::sequence {
namespace {

// A vector that matrices are applied to.
template <class Vector>
class Layer {
 public:
  Layer(Vector vector, const std::vector<Quantity>& weights, Budget& budget)
      : vector_(std::move(vector)), budget_(budget) {
    for (size_t label = 1; label < weights.size(); ++label) vector_.add_weight(weights[label]);
  }

  LabelId add_weight(const Quantity& weight) {
    return weight.is_one() ? kUnitWeight : vector_.add_weight(weight);
  }
  Quantity at(size_t index) const { return vector_.at(index); }

  void apply(const Matrix& matrix) {
    vector_.begin_step(matrix.targets, matrix.entries.size());
    for_each_entry(matrix,
                   [&](const Entry& entry) { vector_.add(entry.target, entry.source, 1, entry.label); });
    vector_.end_step();
  }

  void apply_transposed(const Matrix& matrix) {
    vector_.begin_step(matrix.sources, matrix.entries.size());
    for_each_entry(matrix,
                   [&](const Entry& entry) { vector_.add(entry.source, entry.target, 1, entry.label); });
    vector_.end_step();
  }

  // What the matrix would give. The vector stays as it is.
  std::vector<Quantity> peek(const Matrix& matrix) {
    apply(matrix);
    std::vector<Quantity> values(matrix.targets);
    for (uint32_t index = 0; index < matrix.targets; ++index) values[index] = at(index);
    vector_.undo_step();
    return values;
  }

 private:
  template <class Action>
  void for_each_entry(const Matrix& matrix, Action action) {
    constexpr size_t kEntriesPerPoll = 4096;
    for (size_t begin = 0; begin < matrix.entries.size(); begin += kEntriesPerPoll) {
      budget_.poll();
      const size_t end = std::min(begin + kEntriesPerPoll, matrix.entries.size());
      for (size_t index = begin; index < end; ++index) action(matrix.entries[index]);
    }
  }

  Vector vector_;
  Budget& budget_;
};

template <class Vector>
class StepperOf : public TermStepper {
 public:
  StepperOf(const System& system, const Vector& blank, Budget& budget)
      : system_(system), layer_(blank, system.weights, budget) {
    for (const Matrix& matrix : system.start) layer_.apply(matrix);
    finish_ = system.finish.size() == 1 ? system.finish[0].copy() : multiplied_out(blank, budget);
  }

  void advance() override {
    for (const Matrix& matrix : system_.step) layer_.apply(matrix);
  }

  std::vector<Quantity> outputs() override { return layer_.peek(finish_); }
  Quantity state(uint32_t index) const override { return layer_.at(index); }

  Quantity blend() override {
    constexpr uint64_t kFactors = 1 << 24;
    for (; blend_.sources < system_.states(); ++blend_.sources) {
      const Integer factor = gmp_word(1 + mix(blend_.sources, 0) % kFactors);
      blend_.entries.push_back({blend_.sources, 0, layer_.add_weight(factor)});
    }
    return layer_.peek(blend_)[0];
  }

 private:
  // The finish as one matrix, so that a term costs a dot product.
  Matrix multiplied_out(const Vector& blank, Budget& budget) {
    Matrix product{system_.states(), system_.outputs()};
    for (uint32_t output = 0; output < product.targets; ++output) {
      Matrix pick{1, product.targets};
      pick.entries.push_back({0, output, kUnitWeight});

      Layer<Vector> back(blank, system_.weights, budget);
      back.apply(pick);
      for (const Matrix& matrix : std::views::reverse(system_.finish)) back.apply_transposed(matrix);

      for (uint32_t state = 0; state < product.sources; ++state) {
        const Quantity weight = back.at(state);
        if (!weight.is_zero()) product.entries.push_back({state, output, layer_.add_weight(weight)});
      }
    }
    return product;
  }

  const System& system_;
  Layer<Vector> layer_;
  Matrix finish_;
  Matrix blend_{0, 1};
};

}  // namespace

std::unique_ptr<TermStepper> TermStepper::make(const System& system, const Arithmetic& arithmetic,
                                               Budget& budget) {
  return with_vector(arithmetic, budget,
                     [&]<class Vector>(const Vector& blank) -> std::unique_ptr<TermStepper> {
                       return std::make_unique<StepperOf<Vector>>(system, blank, budget);
                     });
}

}  // namespace statesum::sequence
