#include "engine/clock/row_kernels.h"

#include <algorithm>
#include <array>

#include "engine/vector_targets.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/clock/row_kernels.cpp"
#include <hwy/foreach_target.h>
// highway.h must come second.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

namespace statesum::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, PassPlan::kShortestRun>;

HWY_INLINE hn::Vec<Tag> sum_of_four(const double* from, const uint32_t* source) {
  const auto first = hn::Add(hn::LoadU(Tag(), from + source[0]), hn::LoadU(Tag(), from + source[1]));
  const auto second = hn::Add(hn::LoadU(Tag(), from + source[2]), hn::LoadU(Tag(), from + source[3]));
  return hn::Add(first, second);
}

// Sets two vectors of rows, which begin `near` and `far` rows after `row` in its run, and gives the larger.
// They share the work of reading the plan.
HWY_INLINE hn::Vec<Tag> pull_two(const RowWork& work, uint32_t row, uint32_t near, uint32_t far) {
  const Tag tag;
  const PassPlan& plan = work.plan;
  const uint32_t* source = plan.sources.data() + plan.rows[row].first_source;

  auto near_total = hn::Zero(tag);
  auto far_total = hn::Zero(tag);
  for (uint32_t term = plan.rows[row].first_term; term < plan.rows[row + 1].first_term; ++term) {
    auto near_sum = hn::Zero(tag);
    auto far_sum = hn::Zero(tag);
    uint32_t left = plan.terms[term].count;
    for (; left >= 4; left -= 4, source += 4) {
      near_sum = hn::Add(near_sum, sum_of_four(work.from + near, source));
      far_sum = hn::Add(far_sum, sum_of_four(work.from + far, source));
    }
    for (; left > 0; --left, ++source) {
      near_sum = hn::Add(near_sum, hn::LoadU(tag, work.from + near + *source));
      far_sum = hn::Add(far_sum, hn::LoadU(tag, work.from + far + *source));
    }

    const auto weight = hn::Set(tag, work.weights[plan.terms[term].label]);
    near_total = hn::Add(near_total, hn::Mul(near_sum, weight));
    far_total = hn::Add(far_total, hn::Mul(far_sum, weight));
  }

  hn::StoreU(near_total, tag, work.to + row + near);
  hn::StoreU(far_total, tag, work.to + row + far);
  return hn::Max(near_total, far_total);
}

// A run of one term with a few sources, as a fair die or a walk gives. All that the plan says of it stays in
// registers. The sums are taken in the order of `pull_two`.
template <size_t kCount>
double pull_one_term(const RowWork& work, uint32_t begin, uint32_t end) {
  const Tag tag;
  const PassPlan::Row& row = work.plan.rows[begin];
  const auto weight = hn::Set(tag, work.weights[work.plan.terms[row.first_term].label]);
  double* const to = work.to + begin;

  const double* from[kCount];
#pragma GCC unroll 8
  for (size_t i = 0; i < kCount; ++i) from[i] = work.from + work.plan.sources[row.first_source + i];

  auto largest = hn::Zero(tag);
  const size_t last = end - begin - hn::Lanes(tag);
  for (size_t next = 0; next < end - begin; next += hn::Lanes(tag)) {
    const size_t at = HWY_MIN(next, last);
    auto sum = hn::Zero(tag);
#pragma GCC unroll 2
    for (size_t i = 0; i + 4 <= kCount; i += 4) {
      const auto first = hn::Add(hn::LoadU(tag, from[i] + at), hn::LoadU(tag, from[i + 1] + at));
      const auto second = hn::Add(hn::LoadU(tag, from[i + 2] + at), hn::LoadU(tag, from[i + 3] + at));
      sum = hn::Add(sum, hn::Add(first, second));
    }
#pragma GCC unroll 4
    for (size_t i = kCount / 4 * 4; i < kCount; ++i) sum = hn::Add(sum, hn::LoadU(tag, from[i] + at));

    const auto total = hn::Mul(sum, weight);
    hn::StoreU(total, tag, to + at);
    largest = hn::Max(largest, total);
  }
  return hn::GetLane(hn::MaxOfLanes(tag, largest));
}

// The last vectors may overlap those before, which then get the same values again.
double run_kernel(const RowWork& shared, uint32_t begin, uint32_t end) {
  static constexpr std::array kByCount = {pull_one_term<1>, pull_one_term<2>, pull_one_term<3>,
                                          pull_one_term<4>, pull_one_term<5>, pull_one_term<6>,
                                          pull_one_term<7>, pull_one_term<8>};
  const RowWork work = shared;
  const PassPlan::Row* row = &work.plan.rows[begin];
  const uint64_t count = row[1].first_source - row[0].first_source;
  if (row[1].first_term == row[0].first_term + 1 && count <= kByCount.size())
    return kByCount[count - 1](work, begin, end);

  const Tag tag;
  const auto lanes = static_cast<uint32_t>(hn::Lanes(tag));
  const uint32_t last = end - begin - lanes;

  auto largest = hn::Zero(tag);
  for (uint32_t offset = 0; offset < end - begin; offset += 2 * lanes)
    largest = hn::Max(largest, pull_two(work, begin, HWY_MIN(offset, last), HWY_MIN(offset + lanes, last)));
  return hn::GetLane(hn::MaxOfLanes(tag, largest));
}

}  // namespace statesum::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace statesum {
namespace {

// The slow twin of `run_kernel`, for any rows.
double pull_singly(const RowWork& work, uint32_t begin, uint32_t end) {
  const auto& [plan, weights, from, to] = work;
  const uint32_t* source = plan.sources.data() + plan.rows[begin].first_source;
  const PassPlan::Term* term = plan.terms.data() + plan.rows[begin].first_term;

  double largest = 0;
  for (uint32_t row = begin; row < end; ++row) {
    double total = 0;
    for (const PassPlan::Term* last = plan.terms.data() + plan.rows[row + 1].first_term; term != last;
         ++term) {
      double sum = 0;
      uint32_t left = term->count;
      for (; left >= 4; left -= 4, source += 4)
        sum += (from[source[0]] + from[source[1]]) + (from[source[2]] + from[source[3]]);
      for (; left > 0; --left) sum += from[*source++];
      total += sum * weights[term->label];
    }
    to[row] = total;
    largest = std::max(largest, total);
  }
  return largest;
}

}  // namespace

HWY_EXPORT(run_kernel);

double pull_rows(const RowWork& work, uint32_t begin, uint32_t end) {
  const std::vector<PassPlan::Run>& runs = work.plan.runs;
  double largest = 0;
  for (auto run = std::ranges::upper_bound(runs, begin, {}, &PassPlan::Run::end);
       run != runs.end() && run->begin < end; ++run) {
    const uint32_t first = std::max(run->begin, begin);
    const uint32_t last = std::min(run->end, end);
    if (last - first < PassPlan::kShortestRun) continue;

    largest = std::max(largest, pull_singly(work, begin, first));
    largest = std::max(largest, HWY_DYNAMIC_DISPATCH(run_kernel)(work, first, last));
    begin = last;
  }
  return std::max(largest, pull_singly(work, begin, end));
}

}  // namespace statesum

#endif
