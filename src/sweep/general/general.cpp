#include "sweep/general/general.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/platform/system.h"
#include "engine/vectors.h"
#include "numbers/gmp_word.h"
#include "sweep/general/frontier.h"
#include "sweep/steps/saving.h"

namespace statesum::sweep {
namespace {

// Each state has one number for every sum that is asked for: its lanes.
template <class Vector>
class Propagation {
 public:
  Propagation(const Problem& problem, Schedule schedule, Tally tally, const Arithmetic& arithmetic,
              Vector vector, Budget& budget)
      : problem_(problem),
        tally_(tally),
        arithmetic_(arithmetic),
        budget_(budget),
        checkpoint_(budget.checkpoint()),
        frontier_(problem, std::move(schedule), budget),
        vector_(std::move(vector)) {
    if (checkpoint_ != nullptr)
      key_ = fmt::format("frontier {} {} for tally {}", fingerprint(problem), name_of(arithmetic),
                         static_cast<int>(tally));
  }

  Sums run() {
    const Frontier::Visit visit = [this](const Matrix& matrix) { apply(matrix); };
    const bool keeps_saves = checkpoint_ != nullptr && communicator_of(budget_).rank() == 0;
    const int64_t began = coarse_nanoseconds();

    uint64_t done = checkpoint_ != nullptr && checkpoint_->has(key_) ? resume() : 0;
    while (done < problem_.length() && frontier_.size() > 0) {
      budget_.progress("rows", done, problem_.length());
      frontier_.sweep_row(problem_.given_row(done++), visit);

      // The last save is of one state, and replaces a large one.
      const bool is_last = done == problem_.length() || frontier_.size() == 0;
      if (!keeps_saves) continue;
      if (is_last ? checkpoint_->is_worth_saving(began) || checkpoint_->has(key_) : checkpoint_->is_due())
        save(done);
    }
    if (frontier_.size() == 0) return {};

    Sums sums{.largest = largest_[0]};
    for (size_t lane = 0; lane < lanes_; ++lane) sums.values.push_back(vector_.at(lane));
    if (tally_ == Tally::moments) sums.values.resize(kMoments);
    return sums;
  }

 private:
  static constexpr size_t kMoments = 3;
  static constexpr size_t kEntriesPerPoll = 4096;
  static constexpr size_t kBytesPerBlock = 1 << 20;

  // An effect with weight w and tally t, in the vector's own numbers.
  struct Factors {
    uint64_t tally;
    WeightId weight;
    std::array<WeightId, 3> moments;  // w t, 2 w t and w t^2
  };

  // A first block says how far the sweep has come. Each later one has some states, with their numbers.
  void save(uint64_t rows_done) const {
    const int64_t began = coarse_nanoseconds();
    SealedWriter file = checkpoint_->create(key_);
    file.write(RecordWriter().word(rows_done).word(frontier_.size()).word(lanes_).bytes());

    RecordWriter record;
    for (uint32_t state = 0; state < frontier_.size(); ++state) {
      budget_.poll();
      record.text(frontier_.states().key(state)).word(tally_ == Tally::largest ? largest_[state] : 0);
      for (size_t lane = 0; lane < lanes_; ++lane) write_quantity(record, vector_.at(state * lanes_ + lane));
      if (record.bytes().size() > kBytesPerBlock || state + 1 == frontier_.size())
        file.write(std::exchange(record, {}).bytes());
    }
    file.commit();
    checkpoint_->note_saved(began);
  }

  // Gives the number of rows that are done.
  uint64_t resume() {
    SealedReader file = checkpoint_->open(key_);
    const std::string first_block = file.read();
    RecordReader head(first_block);
    const uint64_t rows_done = head.word();
    const uint64_t size = head.word();
    lanes_ = head.word();
    RecordReader::expect(rows_done <= problem_.length() && size >> 32 == 0 && lanes_ > 0 &&
                         lanes_ >> 31 == 0 && lanes_ <= most_lanes());
    vector_.reset(size * lanes_);
    largest_.assign(tally_ == Tally::largest ? size : 1, 0);

    StateTable states(budget_);
    while (states.size() < size) {
      const std::string block = file.read();
      for (RecordReader record(block); !record.is_at_end();) {
        budget_.poll();
        const uint32_t state = states.size();
        RecordReader::expect(state < size && states.intern(record.text()) == state);
        largest_[tally_ == Tally::largest ? state : 0] = record.word();
        for (size_t lane = 0; lane < lanes_; ++lane)
          vector_.set(state * lanes_ + lane, read_sum(record, arithmetic_));
      }
    }
    file.expect_end();
    frontier_.resume_from(std::move(states));
    return rows_done;
  }

  WeightId weight_id(const Quantity& weight) {
    return weight.is_one() ? kUnitWeight : vector_.add_weight(weight);
  }

  void learn_effects() {
    while (factors_.size() < frontier_.effects().size()) {
      const Weighting& effect = frontier_.effects()[factors_.size()];
      Factors factors{effect.tally, weight_id(effect.weight)};
      if (tally_ == Tally::moments && effect.tally != 0) {
        const Quantity tally = Integer(gmp_word(effect.tally));
        const Quantity once = effect.weight * tally;
        factors.moments = {weight_id(once), weight_id(once + once), weight_id(once * tally)};
      }
      factors_.push_back(factors);
    }
  }

  size_t most_lanes() const {
    if (tally_ == Tally::moments) return kMoments;
    return tally_ == Tally::series ? problem_.last_tally + 1 : 1;
  }

  size_t lanes_after(const Matrix& matrix) const {
    if (tally_ != Tally::series) return most_lanes();

    uint64_t most = 0;
    for (const Entry& entry : matrix.entries) most = std::max(most, factors_[entry.label].tally);
    return std::min<uint64_t>(lanes_ + most, most_lanes());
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
  Arithmetic arithmetic_;
  Budget& budget_;
  Checkpoint* checkpoint_;
  std::string key_;
  Frontier frontier_;

  Vector vector_;
  size_t lanes_ = 1;
  std::vector<Factors> factors_;         // by effect
  std::vector<uint64_t> largest_ = {0};  // by state
};

Sums propagate(const Problem& problem, const Schedule& schedule, Tally tally, const Arithmetic& arithmetic,
               Budget& budget) {
  return with_vector(arithmetic, budget, [&](auto vector) {
    return Propagation(problem, schedule, tally, arithmetic, std::move(vector), budget).run();
  });
}

}  // namespace

Sums sweep_generally(const Problem& problem, const Schedule& schedule, Tally tally,
                     const Arithmetic& arithmetic, Budget& budget) {
  Sums sums = propagate(problem, schedule, tally, arithmetic, budget);
  if (tally != Tally::series) return sums;

  // A float is 0 only where no run adds to it, so a sweep in floats tells those tallies from residues of 0.
  const Sums floats =
      arithmetic.is_modular() ? propagate(problem, schedule, tally, Arithmetic::bounded(), budget) : sums;
  for (size_t index = 0; index < sums.values.size(); ++index) {
    if (floats.values[index].is_zero()) sums.values[index] = 0;
  }
  return sums;
}

}  // namespace statesum::sweep
