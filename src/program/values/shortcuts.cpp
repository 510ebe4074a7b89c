#include "program/values/shortcuts.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/failure.h"
#include "base/text.h"

namespace statesum {
namespace {

constexpr auto kNames = std::to_array<std::string_view>(
    {"slicing",       "trial-seeds", "filled-lists", "counted-loops", "wide-draws", "far-loops",
     "owned-sources", "inlining",    "tail-calls",   "counters",      "residues",   "divisors",
     "clocks",        "cards",       "orders",       "histories",     "tokens",     "postponing",
     "scans",         "classes",     "intervals",    "digits",        "ranks",      "patience",
     "shared-caches", "call-tables", "memos",        "bare-scalars",  "blurring",   "summaries",
     "windows",       "tables",      "turns",        "late-totals",   "lanes",      "shift-rules",
     "tracing",       "elimination", "pools",        "racing",        "trials",     "lengths"});

static_assert(kNames.size() == static_cast<size_t>(Shortcut::lengths) + 1);

}  // namespace

Shortcuts Shortcuts::all_but(std::span<const std::string> names) {
  Shortcuts shortcuts;
  for (const std::string& name : names) {
    const auto* entry = std::ranges::find(kNames, name);
    if (entry == kNames.end()) {
      throw fault(fmt::format("there is no shortcut `{}`", name))
          .help("they are " + joined({kNames.begin(), kNames.end()}, ", "));
    }
    shortcuts = shortcuts.without(static_cast<Shortcut>(entry - kNames.begin()));
  }
  return shortcuts;
}

}  // namespace statesum
