#include "program/shortcuts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/failure.h"
#include "base/text.h"

namespace statesum {
namespace {

constexpr auto kTable = std::to_array<ShortcutEntry>({
    {"slicing", "work that cannot affect the answer is left out"},
    {"trial-seeds", "a seed that is proved never to come twice is not kept"},
    {"keyed-tallies", "the entries of a dict that are never read are not kept"},
    {"filled-lists", "a list that is filled in turn is appended to instead"},
    {"final-indexes", "a loop's variable that is only read afterwards has its last value from the start"},
    {"list-grids", "nested lists of like draws are swept as a grid"},
    {"counted-loops", "a `while` loop that steps towards a bound is a loop over a range"},
    {"inlining", "a generator that a built-in takes at once is a plain loop"},
    {"tail-calls", "a call that is returned at once leaves no frame in the state"},

    {"counters", "a variable that is only added to rides on the edges"},
    {"divisors", "a counter that is the same in every run may be divided by"},
    {"clocks", "one pass of a long loop is worked out once"},
    {"cards", "the items of a shuffle are drawn when they are looked at"},
    {"orders", "the order of a list is forgotten where nothing reads it"},
    {"histories", "a list or string that only grows keeps the parts that are read"},
    {"tokens", "values that are only compared are interchangeable"},
    {"shared-caches", "a cached result that holds in every state is kept outside them"},
    {"bare-scalars", "numpy's numbers are kept as Python's where no run can tell"},

    {"summaries", "a helper is solved once for each tuple of arguments"},
    {"windows", "a wide draw that is added to a score costs the same for any width"},
    {"segments", "states that differ only in such a score are found together"},
    {"lanes", "states of plain values run many at a time"},
    {"shift-rules", "one traced run gives the edges of a box of states"},
    {"tracing", "a lattice is traced once and swept"},
    {"lengths", "all values of a length are answered from one transfer matrix"},
});

static_assert(kTable.size() == static_cast<size_t>(Shortcut::lengths) + 1);

}  // namespace

std::span<const ShortcutEntry> shortcut_table() {
  return kTable;
}

Shortcuts Shortcuts::all_but(std::span<const std::string> names) {
  Shortcuts shortcuts;
  for (const std::string& name : names) {
    const auto* entry = std::ranges::find(kTable, name, &ShortcutEntry::name);
    if (entry == kTable.end()) {
      std::vector<std::string> known;
      known.reserve(kTable.size());
      for (const ShortcutEntry& each : kTable) known.emplace_back(each.name);
      throw fault(fmt::format("there is no shortcut `{}`", name)).help("they are " + joined(known, ", "));
    }
    shortcuts = shortcuts.without(static_cast<Shortcut>(entry - kTable.begin()));
  }
  return shortcuts;
}

}  // namespace statesum
