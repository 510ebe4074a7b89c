// Every way in which statesum does less work than running the model as it is written.
//
// A shortcut changes the cost and never the answer. It is either a guess that the machine checks at each step
// that could depend on it (see guesses.h), or a proof in which whatever is not known counts against it.
// `--plain` turns them all off, and `--without` the ones that it names.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace statesum {

// In the order of their names in shortcuts.cpp. docs/shortcuts.md says what each does.
enum class Shortcut : uint8_t {
  // Rewrites.
  slicing,
  trial_seeds,
  filled_lists,
  counted_loops,
  wide_draws,
  far_loops,
  owned_sources,
  inlining,
  tail_calls,

  // What a state leaves out.
  counters,
  residues,
  divisors,
  clocks,
  cards,
  orders,
  histories,
  tokens,
  postponing,
  scans,
  classes,
  intervals,
  digits,
  ranks,
  patience,
  shared_caches,
  call_tables,
  memos,
  bare_scalars,
  blurring,

  // How states are found and summed.
  summaries,
  windows,
  tables,
  turns,
  late_totals,
  lanes,
  shift_rules,
  tracing,
  elimination,
  pools,
  racing,
  trials,
  lengths,
};

class Shortcuts {
 public:
  static Shortcuts none() { return Shortcuts(~0ULL); }

  // Throws a Failure for a name that is not in the table.
  static Shortcuts all_but(std::span<const std::string> names);

  // All of them.
  Shortcuts() = default;

  bool has(Shortcut shortcut) const { return !is_off_[static_cast<size_t>(shortcut)]; }

  Shortcuts with(Shortcut shortcut) const {
    return Shortcuts(is_off_.to_ullong() & ~(1ULL << static_cast<size_t>(shortcut)));
  }
  Shortcuts without(Shortcut shortcut) const {
    return Shortcuts(is_off_.to_ullong() | 1ULL << static_cast<size_t>(shortcut));
  }

 private:
  explicit Shortcuts(unsigned long long is_off) : is_off_(is_off) {}

  std::bitset<64> is_off_;
};

}  // namespace statesum
