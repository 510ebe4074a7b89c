// The numbers of the rows that are in use, and the plain ways to add to them.
#pragma once

#include <cstdlib>
#include <new>
#include <vector>

#include "base/budget.h"
#include "base/collections.h"
#include "base/invariant.h"
#include "base/platform/blocks.h"
#include "base/platform/threads.h"
#include "table/plan.h"

namespace statesum::table {

// Plain numbers are left unset, since the threads that use them clear them.
template <class T>
struct RowAllocator {
  using value_type = T;

  static T* allocate(size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  static void deallocate(T* block, size_t /*count*/) { std::free(block); }
  static void construct(T* place) { ::new (static_cast<void*>(place)) T; }
  bool operator==(const RowAllocator&) const = default;
};

template <class Number>
class Row {
 public:
  using Storage = std::vector<Number, RowAllocator<Number>>;

  Row() = default;
  Row(Storage storage, Extent extent) : storage_(std::move(storage)), extent_(extent) {}

  bool is_stored() const { return !extent_.is_empty(); }
  Extent extent() const { return extent_; }
  Number& operator[](int64_t point) {
    STATESUM_INVARIANT(extent_.holds(point));
    return storage_[point - extent_.low];
  }

  Storage release() {
    extent_ = {};
    return std::move(storage_);
  }

 private:
  Storage storage_;
  Extent extent_;
};

// Shares a long stretch among the threads. Each gets the same part from call to call, in chunks that fit a
// cache.
class Slicer {
 public:
  explicit Slicer(Budget& budget) : budget_(budget), pool_(budget.threads()) {}

  template <class Work>
  void for_chunks(Extent points, int64_t chunk, Work work) {
    const auto work_on = [&](Extent part) {
      for (int64_t low = part.low; low <= part.high; low += chunk) {
        budget_.poll();
        work(part & Extent{low, low + chunk - 1});
      }
    };
    const int64_t slices = std::min<int64_t>(budget_.threads(), points.size() / (kChunksPerSlice * chunk));
    if (slices < 2) return work_on(points);

    const int64_t length = (points.size() + slices - 1) / slices;
    pool_.for_each_pinned(slices, [&](size_t slice) {
      const int64_t low = points.low + static_cast<int64_t>(slice) * length;
      work_on(points & Extent{low, low + length - 1});
    });
  }

 private:
  static constexpr int64_t kChunksPerSlice = 8;

  Budget& budget_;
  ThreadPool pool_;
};

template <class Ring>
class Cells {
 public:
  using Number = typename Ring::Number;
  using Factor = typename Ring::Factor;

  // Of about 16 KB, or of about a millisecond.
  static constexpr int64_t kChunk = std::is_trivial_v<Number> ? 16384 / sizeof(Number) : 256;

  Cells(Ring own_ring, Budget& budget) : ring(own_ring), slicer(budget), budget_(budget) {}

  const Ring ring;
  Slicer slicer;

  Row<Number> zeros(Extent extent) {
    typename Row<Number>::Storage storage;
    if (!spares_.empty() && extent.size() > kShortRow) storage = take_last(spares_);
    if (std::ssize(storage) < extent.size()) {
      // Rows tend to grow from layer to layer.
      const int64_t size = extent.size() + (storage.empty() ? 0 : extent.size() / 4);
      storage = decltype(storage)();
      budget_.reserve(static_cast<double>(size) * sizeof(Number), "a row of the table");
      storage = decltype(storage)(size);
    }

    Row<Number> row(std::move(storage), extent);
    slicer.for_chunks(extent, kChunk,
                      [&](Extent part) { std::fill_n(&row[part.low], part.size(), Number{}); });
    return row;
  }

  void recycle(Row<Number>& row) {
    const bool is_long = row.extent().size() > kShortRow;
    typename Row<Number>::Storage storage = row.release();
    if (is_long && spares_.size() < kMostSpares && std::is_trivial_v<Number>)
      spares_.push_back(std::move(storage));
  }

  // Adds the numbers of these sources, times the factor, to their targets. Those beyond the row are left out.
  void add_line(Row<Number>& row, Affine target, Extent sources, const Number* numbers,
                const Factor& factor) const {
    const Extent within = sources & (Affine{0, row.extent().high} - target).where_not_negative();
    if (within.is_empty()) return;
    numbers += within.low - sources.low;

    Number* const first = &row[target(within.low)];
    if (target.slope == 1) return ring.add_run(first, numbers, within.size(), factor);
    if (target.slope == 0) return ring.add(*first, ring.times(sum_of(numbers, within.size()), factor));
    for (int64_t i = 0; i < within.size(); ++i)
      ring.add(first[i * target.slope], ring.times(numbers[i], factor));
  }

 private:
  static constexpr int64_t kShortRow = 1024;
  static constexpr size_t kMostSpares = 4;

  // In halves, so that few roundings come on top of each other.
  Number sum_of(const Number* numbers, int64_t count) const {
    constexpr int64_t kShortSum = 16;
    Number sum{};
    if (count > kShortSum) {
      sum = sum_of(numbers, count / 2);
      ring.add(sum, sum_of(numbers + count / 2, count - count / 2));
    } else {
      for (int64_t i = 0; i < count; ++i) ring.add(sum, numbers[i]);
    }
    return sum;
  }

  Budget& budget_;
  std::vector<typename Row<Number>::Storage> spares_;
};

}  // namespace statesum::table
