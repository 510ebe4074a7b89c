// Fills in a table in one arithmetic, block by block. A row is stored from the first move into it until its
// own moves are made.
#pragma once

#include <list>

#include "table/schedule.h"
#include "table/windows.h"

namespace statesum::table {

template <class Ring>
class Filling {
 public:
  using Number = typename Ring::Number;

  Filling(const Schedule& schedule, Ring ring, Budget& budget)
      : schedule_(schedule),
        plan_(schedule.plan),
        budget_(budget),
        cells_(ring, budget),
        ring_(cells_.ring),
        rows_(plan_.rows.size()),
        windows_(plan_.rows.size()),
        weights_(mapped(plan_.weights, [&](const Quantity& weight) { return ring.from(weight); })),
        factors_(mapped(weights_, [&](const Number& weight) { return ring.factor(weight); })) {}

  // The numbers of each output row.
  std::vector<std::vector<Number>> run() {
    if (!plan_.rows[0].is_empty()) row(0)[plan_.rows[0].low] = ring_.of_integer(1);

    uint32_t start = 0;
    for (const uint32_t end : schedule_.block_ends) {
      complete_block(start, end);
      for (; start < end; ++start) leave_row(start);
    }
    return mapped(plan_.outputs, [&](RowId id) {
      const Extent extent = plan_.rows[id];
      return std::vector<Number>(&row(id)[extent.low], &row(id)[extent.low] + extent.size());
    });
  }

 private:
  // Within a block, a move that advances less than this is made a point at a time.
  static constexpr int64_t kShortestRun = 64;
  static constexpr int64_t kChunk = Cells<Ring>::kChunk;

  // What a row of a block does at each point of a stretch.
  struct Step {
    Row<Number>* row;
    std::list<Windows<Ring>>* windows;
    std::vector<const Move*> loops;

    struct Near {
      const Move* move;
      Row<Number>* target;
      Windows<Ring>* windows;
    };
    std::vector<Near> near;
    std::vector<const Move*> far;
    bool has_divided = false;
  };

  // A multiple of the modulus must still be divided, since the divisor may be one too.
  bool may_skip(const Number& number, bool is_divided) const {
    return ring_.is_zero(number) && !(Ring::kWraps && is_divided);
  }

  bool divides(const Move& move) const {
    return is_loop(move) ||
           (move.scale != Move::kUnscaled && plan_.scales[move.scale].divisor != Affine{0, 1});
  }

  Row<Number>& row(RowId id) {
    if (!rows_[id].is_stored()) rows_[id] = cells_.zeros(plan_.rows[id]);
    return rows_[id];
  }

  Windows<Ring>& windows_into(const Move& move) {
    std::list<Windows<Ring>>& known = windows_[move.to];
    const auto same = std::ranges::find(known, move.stride, &Windows<Ring>::stride);
    return same != known.end() ? *same : known.emplace_back(cells_, plan_.rows[move.to], move.stride);
  }

  void advance(double work) {
    done_ += work;
    budget_.progress("filling the table", done_, schedule_.work);
  }

  // The moves out of a block.

  void leave_row(uint32_t place) {
    const RowId id = schedule_.order[place];
    for (Windows<Ring>& windows : windows_[id]) windows.recycle();
    windows_[id].clear();
    if (schedule_.moves_at(place).empty()) return;

    shifts_.clear();
    Extent targets;
    for (const Move& move : schedule_.moves_at(place)) {
      if (schedule_.is_inner(move)) continue;
      advance(static_cast<double>(move.sources.size()));
      if (!move.is_window() && move.first.slope == 1 && move.scale == Move::kUnscaled &&
          move.sources.size() > kChunk) {
        shifts_.push_back({&move, &row(move.from), &row(move.to)});
        targets = targets | move.targets();
      } else {
        make(move, move.sources);
      }
    }
    make_shifts(targets);
    cells_.recycle(rows_[id]);
  }

  // No two threads have the same targets.
  void make_shifts(Extent targets) {
    cells_.slicer.for_chunks(targets, kChunk, [&](Extent chunk) {
      for (const auto& [move, from, to] : shifts_) {
        const Extent part = chunk & move->targets();
        if (part.is_empty()) continue;
        ring_.add_run(&(*to)[part.low], &(*from)[part.low - move->first.offset], part.size(),
                      factors_[move->weight]);
      }
    });
  }

  void make(const Move& move, Extent sources) {
    for (int64_t low = sources.low; low <= sources.high; low += kChunk) {
      if (low > sources.low) budget_.poll();
      const Extent part = sources & Extent{low, low + kChunk - 1};
      const Number* numbers = scaled(move, part);
      if (numbers == nullptr) continue;
      if (move.is_window()) {
        windows_into(move).mark_all(row(move.to), move, part, numbers, weights_[move.weight]);
      } else {
        cells_.add_line(row(move.to), move.first, part, numbers, factors_[move.weight]);
      }
    }
  }

  // The numbers of the sources, times the move's scale. Null if a guard admits none.
  const Number* scaled(const Move& move, Extent sources) {
    const Number* const numbers = &row(move.from)[sources.low];
    if (move.scale == Move::kUnscaled) return numbers;

    const Scale& scale = plan_.scales[move.scale];
    const Guard& guard = scale.guard;
    const auto varying = static_cast<uint64_t>(sources.low ^ sources.high);
    if (guard.ones == Guard::kAnyOnes &&
        (guard.mask == 0 || varying < static_cast<uint64_t>(guard.mask & -guard.mask))) {
      if (!guard.admits(sources.low)) return nullptr;
      if (scale.is_only_guard()) return numbers;
    }

    const bool is_divided = divides(move);
    scratch_.resize(sources.size());
    for (int64_t i = 0; i < sources.size(); ++i) {
      const bool counts = guard.admits(sources.low + i) && !may_skip(numbers[i], is_divided);
      scratch_[i] = counts ? times_scale(numbers[i], scale, sources.low + i) : Number{};
    }
    return scratch_.data();
  }

  Number times_scale(Number number, const Scale& scale, int64_t point) {
    for (const Affine factor : scale.factors) {
      // A product with an exact 0 must be one, also in bounds.
      if (factor(point) == 0) return Number{};
      number = ring_.multiply(number, ring_.of_integer(factor(point)));
    }
    return scale.divisor == Affine{0, 1} ? number
                                         : ring_.multiply(number, reciprocal_of(scale.divisor(point)));
  }

  Number reciprocal_of(int64_t divisor) {
    constexpr int64_t kMostKept = 1 << 20;
    if (divisor >= kMostKept) return ring_.reciprocal(ring_.of_integer(divisor));
    if (divisor >= std::ssize(reciprocals_)) reciprocals_.resize(divisor + 1, Number{});
    if (ring_.is_zero(reciprocals_[divisor]))
      reciprocals_[divisor] = ring_.reciprocal(ring_.of_integer(divisor));
    return reciprocals_[divisor];
  }

  // The moves within a block.

  void complete_block(uint32_t start, uint32_t end) {
    std::vector<std::pair<const Move*, uint32_t>> waiting;
    Extent points;
    for (uint32_t place = start; place < end; ++place) {
      points = points | plan_.rows[schedule_.order[place]];
      for (const Move& move : schedule_.moves_at(place)) {
        if (!schedule_.is_inner(move)) break;
        waiting.emplace_back(&move, place - start);
        if (move.is_window()) windows_into(move);
      }
    }
    if (waiting.empty()) {
      for (uint32_t place = start; place < end; ++place) settle(schedule_.order[place], points);
      return;
    }

    steps_.clear();
    for (uint32_t place = start; place < end; ++place) {
      const RowId id = schedule_.order[place];
      steps_.push_back({plan_.rows[id].is_empty() ? &rows_[id] : &row(id), &windows_[id]});
    }
    std::ranges::sort(waiting, std::greater(), [](const auto& each) { return each.first->sources.low; });
    for (int64_t low = points.low; low <= points.high;) {
      for (; !waiting.empty() && waiting.back().first->sources.low == low; waiting.pop_back())
        begin_move(*waiting.back().first, steps_[waiting.back().second]);
      low = take_stretch({low, waiting.empty() ? points.high : waiting.back().first->sources.low - 1}) + 1;
    }
  }

  void settle(RowId id, Extent points) {
    points = points & plan_.rows[id];
    for (Windows<Ring>& windows : windows_[id]) {
      for (int64_t low = points.low; low <= points.high; low += kChunk) {
        if (low > points.low) budget_.poll();
        windows.settle(row(id), points & Extent{low, low + kChunk - 1});
      }
    }
  }

  void begin_move(const Move& move, Step& step) {
    step.has_divided |= divides(move);
    if (is_loop(move)) {
      step.loops.push_back(&move);
    } else if (least_advance(move) >= kShortestRun) {
      step.far.push_back(&move);
    } else {
      step.near.push_back({&move, &row(move.to), move.is_window() ? &windows_into(move) : nullptr});
    }
  }

  // Takes the first of these points, as far as the same moves apply. Gives the last that it has taken.
  int64_t take_stretch(Extent points) {
    int64_t run = kChunk;
    double moves = 0;
    bool goes_singly = false;
    for (Step& step : steps_) {
      const auto is_over = [&](const Move* move) { return move->sources.high < points.low; };
      const auto cut_short = [&](const Move* move) {
        points.high = std::min(points.high, move->sources.high);
      };
      std::erase_if(step.loops, is_over);
      std::erase_if(step.far, is_over);
      std::erase_if(step.near, [&](const auto& near) { return is_over(near.move); });
      std::ranges::for_each(step.loops, cut_short);
      std::ranges::for_each(step.far, cut_short);
      std::ranges::for_each(step.near, cut_short, &Step::Near::move);
      for (const Move* move : step.far) run = std::min(run, least_advance(*move));
      goes_singly |= !step.loops.empty() || !step.near.empty();
      moves += static_cast<double>(step.loops.size() + step.near.size() + step.far.size());
    }

    // Runs end at round numbers, so that a guard on the higher bits admits all of one or none.
    for (int64_t low = points.low; low <= points.high;) {
      const Extent part = points & Extent{low, ((low + run) & -kShortestRun) - 1};
      goes_singly ? take_points(part) : settle_steps(part);
      for (const Step& step : steps_) {
        for (const Move* move : step.far) make(*move, part);
      }
      advance(moves * static_cast<double>(part.size()));
      low = part.high + 1;
    }
    return points.high;
  }

  void settle_steps(Extent points) {
    for (Step& step : steps_) {
      const Extent own = points & step.row->extent();
      if (own.is_empty()) continue;
      for (Windows<Ring>& windows : *step.windows) windows.settle(*step.row, own);
    }
  }

  void take_points(Extent points) {
    for (int64_t point = points.low; point <= points.high; ++point) {
      for (Step& step : steps_) {
        if (!step.row->extent().holds(point)) continue;
        for (Windows<Ring>& windows : *step.windows) windows.settle(*step.row, point);

        Number& number = (*step.row)[point];
        if (may_skip(number, step.has_divided)) continue;
        if (!step.loops.empty()) number = ring_.multiply(number, series_at(step, point));
        for (const auto& near : step.near) make_at(near, point, number);
      }
    }
  }

  void make_at(const typename Step::Near& near, int64_t point, const Number& number) {
    const Move& move = *near.move;
    if (move.scale != Move::kUnscaled && !plan_.scales[move.scale].guard.admits(point)) return;

    Number term = ring_.times(number, factors_[move.weight]);
    if (move.scale != Move::kUnscaled) term = times_scale(std::move(term), plan_.scales[move.scale], point);
    if (near.windows != nullptr)
      return near.windows->mark(*near.target, move.first(point), move.last(point), term);
    ring_.add((*near.target)[move.first(point)], term);
  }

  // 1 / (1 - the weight with which the point leads to itself)
  Number series_at(const Step& step, int64_t point) {
    Number leaving = ring_.of_integer(1);
    for (const Move* move : step.loops) {
      const Number& weight = weights_[move->weight];
      if (move->scale == Move::kUnscaled) {
        ring_.add(leaving, ring_.negated(weight));
      } else if (const Scale& scale = plan_.scales[move->scale]; scale.guard.admits(point)) {
        ring_.add(leaving, ring_.negated(times_scale(weight, scale, point)));
      }
    }
    return ring_.reciprocal(leaving);
  }

  struct Shift {
    const Move* move;
    Row<Number>* from;
    Row<Number>* to;
  };

  const Schedule& schedule_;
  const Plan& plan_;
  Budget& budget_;
  Cells<Ring> cells_;
  const Ring ring_;

  std::vector<Row<Number>> rows_;
  std::vector<std::list<Windows<Ring>>> windows_;  // by row
  std::vector<Number> weights_;
  std::vector<typename Ring::Factor> factors_;
  std::vector<Number> reciprocals_;  // by divisor, or 0

  std::vector<Shift> shifts_;
  std::vector<Step> steps_;
  std::vector<Number> scratch_;
  double done_ = 0;
};

}  // namespace statesum::table
