// Takes a vector through a split plan, on all threads, and on all ranks if the plan is sharded.
#pragma once

#include <optional>

#include "base/platform/threads.h"
#include "sweep/split/limb_pass.h"
#include "sweep/split/passes.h"
#include "sweep/split/saved_vector.h"

namespace statesum::sweep {

class Runner {
 public:
  Runner(const SplitPlan& plan, Budget& budget, size_t planes = 1);

  // The weight of all runs, under a modulus or else in doubles, and nothing if those lack the range. With a
  // checkpoint it saves its work, and takes up what was saved.
  std::optional<Quantity> sweep(const Arithmetic& arithmetic);

  // The exact weight of all runs, in one pass that saves nothing. The runner must have the shape's planes.
  Quantity sweep_limbs(LimbShape shape);

  // Bounds the spectral radius by the least and the largest factor by which a row multiplies a state's
  // number. It may throw FloatPass::OutOfRange.
  std::optional<Interval> growth(double tolerance);

 private:
  template <class Work>
  void for_each(size_t count, bool in_parallel, const Work& work);
  bool can_share(size_t count) const { return count > 1 && budget_.threads() > 1; }
  uint64_t* scratch_of_this_thread(bool in_thread_pool);

  void start(const SplitPass& pass);
  void resume(SplitPass& pass, const SavedVector& saved);
  void sweep_until(SplitPass& pass, uint64_t end, SavedVector* saved = nullptr);
  void save_if_due(const SplitPass& pass, SavedVector& saved);
  void sweep_half(SplitPass& pass, const HalfRow& half_row);
  Quantity sweep_saving(SplitPass& pass, const Arithmetic& arithmetic);
  Quantity finish(SplitPass& pass, SavedVector* saved = nullptr);
  Quantity meet(SplitPass& pass, SavedVector* saved);

  Quantity dot(const SplitPass& pass, std::optional<size_t> kept_planes);

  Quantity summed_over_ranks(const Quantity& own) const;
  bool is_empty() const { return layout_->resting.empty(); }

  void keep_copy(size_t planes);
  uint64_t* kept(size_t place) const { return kept_.get() + place * tiles_.tile_words(); }
  Interval ratios_to_kept() const;

  const SplitPlan& plan_;
  Budget& budget_;
  Communicator communicator_;  // the ranks that share the vector

  Tiles tiles_;
  AlignedWords kept_;  // the earlier of the two vectors that meet
  ThreadPool threads_;

  // By thread: a circuit's slots, and after them the carries of limbs.
  std::vector<AlignedWords> scratch_;
  size_t scratch_lines_;

  const Layout* layout_ = nullptr;
  uint64_t row_ = 0;
};

}  // namespace statesum::sweep
