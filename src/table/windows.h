// Adds a number to a whole window of a row, in a few steps however wide it is.
//
// Windows are first only marked. `settle` then adds them to the row's points, in ascending order. Meanwhile
// more may be marked, if they begin beyond the points that are settled. All the windows of one object have
// the same stride.
#pragma once

#include "table/cells.h"

namespace statesum::table {

// A number goes in at a window's first point and comes out after its last. A running sum gives the rest.
template <class Ring>
class Differences {
 public:
  using Number = typename Ring::Number;

  Differences(Cells<Ring>& cells, Extent extent, int64_t stride)
      : cells_(cells),
        ring_(cells.ring),
        marks_(cells.zeros(extent)),
        stride_(stride),
        one_(ring_.factor(ring_.of_integer(1))) {}

  int64_t stride() const { return stride_; }

  void mark(Row<Number>& /*row*/, int64_t first, int64_t last, const Number& number) {
    ring_.add(marks_[first], number);
    if (last + stride_ <= marks_.extent().high) ring_.add(marks_[last + stride_], ring_.negated(number));
  }

  void mark_all(Row<Number>& /*row*/, const Move& move, Extent sources, const Number* numbers,
                const Number& weight) {
    cells_.add_line(marks_, move.first, sources, numbers, ring_.factor(weight));
    cells_.add_line(marks_, move.last + Affine{0, stride_}, sources, numbers,
                    ring_.factor(ring_.negated(weight)));
  }

  void settle(Row<Number>& row, int64_t point) {
    if (point - stride_ >= marks_.extent().low) ring_.add(marks_[point], marks_[point - stride_]);
    ring_.add(row[point], marks_[point]);
  }

  void settle(Row<Number>& row, Extent points) {
    constexpr int64_t kShortestRun = 8;
    const int64_t start = std::max(points.low, marks_.extent().low + stride_);
    if (stride_ >= kShortestRun) {
      for (int64_t point = start; point <= points.high; point += stride_)
        ring_.add_run(&marks_[point], &marks_[point - stride_], std::min(stride_, points.high - point + 1),
                      one_);
    } else {
      for (int64_t lane = start; lane < start + stride_ && lane <= points.high; ++lane) {
        Number sum = marks_[lane - stride_];
        for (int64_t point = lane; point <= points.high; point += stride_) {
          ring_.add(sum, marks_[point]);
          marks_[point] = sum;
        }
      }
    }
    ring_.add_run(&row[points.low], &marks_[points.low], points.size(), one_);
  }

  void recycle() { cells_.recycle(marks_); }

 private:
  Cells<Ring>& cells_;
  const Ring ring_;
  Row<Number> marks_;
  int64_t stride_;
  typename Ring::Factor one_;
};

// The same without subtraction, which would ruin bounds. The points that are a stride apart are cut into
// blocks. A window is the tail of one block, the head of another, and the blocks between, which are a window
// one level up.
template <class Ring>
class Pyramid {
 public:
  using Number = typename Ring::Number;

  Pyramid(Cells<Ring>& cells, Extent extent, int64_t stride)
      : cells_(cells), ring_(cells.ring), extent_(extent), stride_(stride) {
    for (int64_t count = (extent.size() + stride - 1) / stride;; count = (count + kBlock - 1) / kBlock) {
      // A level of one block has only singles.
      const int64_t lanes = std::min(stride, extent.size());
      const Extent places = {0,
                             (count <= kBlock ? count : (count + kBlock - 1) / kBlock * kBlock) * lanes - 1};
      const auto zeros_if = [&](bool is_used) { return is_used ? cells.zeros(places) : Row<Number>(); };
      levels_.push_back({zeros_if(!levels_.empty()), zeros_if(count > kBlock), zeros_if(count > kBlock)});
      if (count <= kBlock) break;
    }
  }

  int64_t stride() const { return stride_; }

  void mark(Row<Number>& row, int64_t first, int64_t last, const Number& number) {
    const auto [low, lane] = position_of(first);
    const int64_t high = position_of(std::min(last, extent_.high) - lane).index;
    if (low / kBlock == high / kBlock) {
      for (int64_t point = first; point <= std::min(last, extent_.high); point += stride_)
        ring_.add(row[point], number);
      return;
    }

    mark_ends(levels_[0], {low, high}, lane, number);
    const Extent between = {low / kBlock + 1, high / kBlock - 1};
    if (between != pending_.blocks || lane != pending_.lane) {
      mark_pending();
      pending_ = {between, lane};
    }
    ring_.add(pending_.sum, number);
  }

  void mark_all(Row<Number>& row, const Move& move, Extent sources, const Number* numbers,
                const Number& weight) {
    for (int64_t source = sources.low; source <= sources.high; ++source, ++numbers) {
      if (!ring_.is_zero(*numbers))
        mark(row, move.first(source), move.last(source), ring_.multiply(*numbers, weight));
    }
  }

  void settle(Row<Number>& row, int64_t point) {
    const auto [index, lane] = position_of(point);
    if (index % kBlock == 0) mark_pending();
    ring_.add(row[point], ends_at(0, index, lane));
  }

  void settle(Row<Number>& row, Extent points) {
    for (int64_t point = points.low; point <= points.high; ++point) settle(row, point);
  }

  void recycle() {
    for (Row<Number>* part : {&levels_[0].tails, &levels_[0].heads}) cells_.recycle(*part);
  }

 private:
  static constexpr int64_t kBlock = 16;

  // What is added at a place alone, from there to the end of its block, and from the block's start to there.
  // The lowest level adds to the row itself in place of the first.
  struct Level {
    Row<Number> singles;
    Row<Number> tails;
    Row<Number> heads;
  };

  struct Position {
    int64_t index;
    int64_t lane;
  };

  // Windows that follow each other mostly have the same blocks between their ends.
  struct Pending {
    Extent blocks;
    int64_t lane = 0;
    Number sum{};
  };

  Position position_of(int64_t point) const {
    const int64_t distance = point - extent_.low;
    return stride_ == 1 ? Position{distance, 0} : Position{distance / stride_, distance % stride_};
  }
  int64_t place(int64_t index, int64_t lane) const {
    return index * std::min(stride_, extent_.size()) + lane;
  }

  void mark_ends(Level& level, Extent indexes, int64_t lane, const Number& number) {
    ring_.add(level.tails[place(indexes.low, lane)], number);
    ring_.add(level.heads[place(indexes.high, lane)], number);
  }

  void mark_pending() {
    const auto [blocks, lane, sum] = std::exchange(pending_, {});
    Extent indexes = blocks;
    for (auto level = levels_.begin() + 1; !indexes.is_empty(); ++level) {
      if (indexes.low / kBlock == indexes.high / kBlock) {
        for (int64_t index = indexes.low; index <= indexes.high; ++index)
          ring_.add(level->singles[place(index, lane)], sum);
        return;
      }
      mark_ends(*level, indexes, lane, sum);
      indexes = {indexes.low / kBlock + 1, indexes.high / kBlock - 1};
    }
  }

  // All that a place gets but its singles. No head is marked in a block once that has been entered.
  Number ends_at(size_t height, int64_t index, int64_t lane) {
    if (height + 1 == levels_.size()) return {};
    Level& level = levels_[height];
    Number& tail = level.tails[place(index, lane)];
    if (index % kBlock == 0) {
      enter_block(height, index, lane);
    } else {
      ring_.add(tail, level.tails[place(index - 1, lane)]);
    }
    Number sum = tail;
    ring_.add(sum, level.heads[place(index, lane)]);
    return sum;
  }

  void enter_block(size_t height, int64_t start, int64_t lane) {
    Level& level = levels_[height];
    for (int64_t index = start + kBlock - 1; index > start; --index)
      ring_.add(level.heads[place(index - 1, lane)], level.heads[place(index, lane)]);

    Number& tail = level.tails[place(start, lane)];
    ring_.add(tail, ends_at(height + 1, start / kBlock, lane));
    ring_.add(tail, levels_[height + 1].singles[place(start / kBlock, lane)]);
  }

  Cells<Ring>& cells_;
  const Ring ring_;
  Extent extent_;
  int64_t stride_;
  std::vector<Level> levels_;
  Pending pending_;
};

template <class Ring>
using Windows = std::conditional_t<Ring::kCancels, Differences<Ring>, Pyramid<Ring>>;

}  // namespace statesum::table
