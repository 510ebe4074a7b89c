#include "sweep/split/runner.h"

#include <numeric>

#include "base/platform/system.h"
#include "sweep/split/pass_names.h"

namespace statesum::sweep {
namespace {

// Less work than this is not worth waking a thread for.
constexpr double kParallelOperations = 2e4;
constexpr size_t kTilesPerChunk = 1024;

}  // namespace

Runner::Runner(const SplitPlan& plan, Budget& budget, size_t planes)
    : plan_(plan),
      budget_(budget),
      communicator_(plan.is_sharded() ? communicator_of(budget) : Communicator()),
      tiles_(plan.cost().tiles, plan.lanes(), planes, communicator_),
      threads_(budget.threads()),
      scratch_(budget.threads()),
      scratch_lines_(size_t{plan.cost().slots} + (planes > 1 ? plan.cost().outputs : 0)) {}

template <class Work>
void Runner::for_each(size_t count, bool in_parallel, const Work& work) {
  const auto polled = [&](size_t index) {
    budget_.poll();
    work(index);
  };
  if (in_parallel && can_share(count)) {
    threads_.for_each(count, polled);
  } else {
    for (size_t index = 0; index < count; ++index) polled(index);
  }
}

// Outside the thread pool there is one thread, which has no index.
uint64_t* Runner::scratch_of_this_thread(bool in_thread_pool) {
  AlignedWords& scratch = scratch_[in_thread_pool ? ThreadPool::index_of_this_thread() : 0];
  if (!scratch) {
    scratch = allocate_words(scratch_lines_ * kLineWords);
    std::fill_n(scratch.get(), kLineWords, 0);
  }
  return scratch.get();
}

// The first layout has a single state, which rank 0 holds.
void Runner::start(const SplitPass& pass) {
  layout_ = plan_.start();
  row_ = 0;
  tiles_.reset(*layout_);
  if (tiles_.size() == 0) return;

  std::fill_n(tiles_.tile(0), tiles_.tile_words(), 0);
  *tiles_.tile(0) = pass.one();
}

void Runner::resume(SplitPass& pass, const SavedVector& saved) {
  RecordReader::expect(saved.head()->row <= plan_.rows_to_sweep());
  for (; row_ < saved.head()->row; ++row_) {
    budget_.poll();
    for (int side = plan_.first_side(row_); side <= kRight; ++side)
      layout_ = plan_.half_row(layout_, row_, side).after;
  }
  saved.restore(*layout_, tiles_, budget_);

  RecordReader record(saved.head()->pass);
  pass.restore(record);
}

std::optional<Quantity> Runner::sweep(const Arithmetic& arithmetic) {
  if (arithmetic.is_modular()) {
    ModularPass pass(plan_, arithmetic.modulus);
    return sweep_saving(pass, arithmetic);
  }

  try {
    FloatPass pass(plan_.effects());
    return sweep_saving(pass, arithmetic);
  } catch (const FloatPass::OutOfRange&) {
    return std::nullopt;
  }
}

Quantity Runner::sweep_saving(SplitPass& pass, const Arithmetic& arithmetic) {
  start(pass);
  Checkpoint* checkpoint = budget_.checkpoint();
  if (checkpoint == nullptr) return finish(pass);

  const PassNames names(plan_);
  const std::string key = "sum " + names.of_sum(name_of_pass(arithmetic));
  const std::optional<std::string> known = checkpoint->load(key);
  if (communicator_.all_true(known.has_value())) {
    RecordReader record(*known);
    return read_sum(record, arithmetic);
  }

  const int64_t began = coarse_nanoseconds();
  const VectorForm form = {plan_.lanes(), plan_.reflects()};
  SavedVector saved(*checkpoint, names.of_vector(name_of_pass(arithmetic), plan_.rows_to_sweep(), form),
                    communicator_);
  if (saved.head()) resume(pass, saved);
  Quantity sum = finish(pass, &saved);

  if (communicator_.rank() == 0 && (saved.head() || checkpoint->is_worth_saving(began))) {
    RecordWriter record;
    write_quantity(record, sum);
    checkpoint->save(key, record.bytes());
  }
  saved.discard();
  return sum;
}

Quantity Runner::sweep_limbs(LimbShape shape) {
  LimbPass pass(plan_, shape, tiles_.plane_words());
  start(pass);
  return finish(pass);
}

void Runner::sweep_half(SplitPass& pass, const HalfRow& half_row) {
  const std::vector<Strip>& strips = tiles_.begin(half_row);
  pass.begin_half_row(half_row);
  const bool in_parallel = half_row.vector_operations > kParallelOperations && can_share(strips.size());
  for_each(strips.size(), in_parallel, [&](size_t index) {
    Strip strip = strips[index];
    strip.slots = scratch_of_this_thread(in_parallel);
    strip.next_pool = strip.pool;
    if (index + 1 < strips.size())
      strip.next_tiles = {strips[index + 1].tiles, strips[index + 1].circuit->input_tiles()};
    pass.run(strip);
  });
  pass.end_half_row(half_row, communicator_);
  tiles_.deliver(budget_);
  layout_ = half_row.after;
}

void Runner::sweep_until(SplitPass& pass, uint64_t end, SavedVector* saved) {
  while (row_ < end && !is_empty()) {
    budget_.progress("rows", row_, plan_.rows_to_sweep());
    for (int side = plan_.first_side(row_); side <= kRight; ++side)
      sweep_half(pass, plan_.half_row(layout_, row_, side));
    ++row_;

    if (saved != nullptr && row_ < end) save_if_due(pass, *saved);
  }
}

void Runner::save_if_due(const SplitPass& pass, SavedVector& saved) {
  if (!communicator_.all_true(budget_.checkpoint()->is_due())) return;
  RecordWriter record;
  pass.save(record);
  saved.save(row_, record.bytes(), tiles_, budget_);
}

Quantity Runner::summed_over_ranks(const Quantity& own) const {
  Quantity sum;
  for (const std::optional<Quantity>& each : gather_sums(communicator_, own)) sum += *each;
  return sum;
}

Quantity Runner::finish(SplitPass& pass, SavedVector* saved) {
  if (plan_.meets_in_the_middle()) return meet(pass, saved);

  sweep_until(pass, plan_.problem().length(), saved);
  if (is_empty()) return 0;

  const Quantity own = tiles_.size() == 0 ? 0 : pass.first_number(tiles_.tile(0));
  return summed_over_ranks(own) * pass.scale();
}

Quantity Runner::meet(SplitPass& pass, SavedVector* saved) {
  sweep_until(pass, (plan_.problem().length() + 1) / 2, saved);
  const Quantity first_scale = pass.scale();

  std::optional<size_t> kept_planes;
  if (row_ < plan_.rows_to_sweep()) {
    kept_planes = pass.planes_in_use();
    keep_copy(*kept_planes);
    sweep_until(pass, plan_.rows_to_sweep());
  }
  if (is_empty()) return 0;
  return summed_over_ranks(dot(pass, kept_planes)) * first_scale * pass.scale() *
         ratio(1, plan_.symmetries());
}

// Of the vector with the copy that was kept, or else with itself.
Quantity Runner::dot(const SplitPass& pass, std::optional<size_t> kept_planes) {
  std::vector<const Meeting*> meetings;  // by strip
  for (size_t group = 0; group < layout_->resting.size(); ++group)
    meetings.insert(meetings.end(), layout_->blocks_of(layout_->resting[group]), &plan_.meetings()[group]);

  std::vector<Quantity> sums(meetings.size());
  for_each(meetings.size(), tiles_.size() > kTilesPerChunk, [&](size_t strip) {
    if (std::cmp_not_equal(strip % communicator_.size(), communicator_.rank())) return;
    const uint64_t first = tiles_.deal().first_place(strip);

    for (const auto& [times, products] : meetings[strip]->products) {
      std::vector<TilePair> pairs;
      for (const auto [later, earlier] : products)
        pairs.push_back(
            {tiles_.tile(first + later), kept_planes ? kept(first + earlier) : tiles_.tile(first + earlier)});
      sums[strip] += pass.dot(pairs, kept_planes.value_or(pass.planes_in_use())) * Integer(times);
    }
  });
  return std::accumulate(sums.begin(), sums.end(), Quantity());
}

void Runner::keep_copy(size_t planes) {
  if (!kept_) kept_ = allocate_words(planes * tiles_.plane_words());
  for (size_t offset = 0; offset < planes * tiles_.plane_words(); offset += tiles_.plane_words()) {
    for_each((tiles_.size() + kTilesPerChunk - 1) / kTilesPerChunk, true, [&](size_t chunk) {
      const size_t end = std::min(tiles_.size(), (chunk + 1) * kTilesPerChunk);
      for (size_t place = chunk * kTilesPerChunk; place < end; ++place)
        std::copy_n(tiles_.tile(place) + offset, tiles_.tile_words(), kept(place) + offset);
    });
  }
}

std::optional<Interval> Runner::growth(double tolerance) {
  constexpr uint64_t kRowsPerTry = 8;
  FloatPass pass(plan_.effects());
  start(pass);

  double last_width = INFINITY;
  for (uint64_t end = plan_.problem().repeated_row + kRowsPerTry; end < plan_.rows_to_sweep();
       end += kRowsPerTry) {
    sweep_until(pass, end);
    if (is_empty()) break;
    const Layout* before = layout_;
    keep_copy(1);

    pass.forget_scale();
    sweep_until(pass, end + 1);
    if (layout_ != before) break;

    Interval bounds = ratios_to_kept() * pass.scale().bounds();
    if (bounds.relative_width() <= tolerance) return bounds;
    if (bounds.relative_width() > 0.9 * std::exchange(last_width, bounds.relative_width())) break;
  }
  return std::nullopt;
}

// Every state's number is positive, so a 0 is padding.
Interval Runner::ratios_to_kept() const {
  double lowest = INFINITY;
  double highest = 0;
  for (size_t place = 0; place < tiles_.size(); ++place) {
    for (size_t word = 0; word < tiles_.tile_words(); ++word) {
      if (kept(place)[word] == 0) continue;
      const double ratio =
          std::bit_cast<double>(tiles_.tile(place)[word]) / std::bit_cast<double>(kept(place)[word]);
      lowest = std::min(lowest, ratio);
      highest = std::max(highest, ratio);
    }
  }

  lowest = -communicator_.all_max(-lowest);
  highest = communicator_.all_max(highest);
  if (!std::isnormal(lowest) || !std::isnormal(highest)) throw FloatPass::OutOfRange{};
  return Interval::hull(Interval::of_double(std::nextafter(lowest, 0)),
                        Interval::of_double(std::nextafter(highest, INFINITY)));
}

}  // namespace statesum::sweep
