// What a running script knows of its solved trials.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <string>
#include "script/trials/context.h"
#include "script/trials/findings.h"

namespace statesum::script {

inline int line_of(Span span) {
  return span.file->position(span.begin).line;
}

struct Histogram {
  Table table;
  Value passes;
  Values earlier_keys;                  // that the dict had before its loop
  bool is_certain;                      // a run is all but sure to meet every key, and that is enough
  bool may_have_gained_keys = false;    // by being read, as a defaultdict does
  bool may_have_other_entries = false;  // than its counts, by being assigned to
  std::map<uint64_t, Value> counts;     // the tally of each listed key, by the key's bits
};

// An estimate that is printed.
struct Figure {
  Span span;
  std::string subscripts;  // which item of the expression it is

  Quantity value;
  bool is_limit = false;
  bool is_tied = false;
  std::optional<Noise> noise;

  Value statistic;  // if it is one
};

struct Estimates : Context {
  using Context::Context;

  std::deque<Histogram> histograms;
  std::deque<Figure> figures;  // a Type::phrase holds its text, then the numbers of its figures

  // A script may disregard a chance below 1e-13. The answer to a question may not.
  bool is_script() const { return program.use() == Program::Use::script; }

  // Once a test has gone as it does in the limit, no later value is known to be a mean. That ends with its
  // statement, if this changes nothing. For a question it never ends, since the other way might raise.
  void take_limit() {
    using analysis::Effect;
    const auto statement =
        parts.innermost(machine, [](const Parts::Running& each) { return each.part.reg == kNoOperand; });
    const bool ends = is_script() && statement && statement->effect.writes.empty() &&
                      !statement->effect.has(Effect::fails | Effect::asks);
    in_limit.insert(ends ? &statement->part : nullptr);
  }
  void take_limit_at(Site site) {
    take_limit();
    note(fmt::format("line {} goes by the tallies, and is run as it is in the limit",
                     line_of(program.span_of(site))));
  }
  bool has_taken_limit() {
    return in_limit.contains(nullptr) ||
           (!in_limit.empty() && parts.innermost(machine, [&](const Parts::Running& each) {
             return in_limit.contains(&each.part);
           }));
  }
  std::set<const Part*> in_limit;

  // Objects that an earlier trial may have put in its sample, or that only this holds.
  Values pinned;

  // What the user should know, each once.
  std::vector<std::string> notes;
  void note(std::string text) {
    if (std::ranges::count(notes, text) == 0) notes.push_back(std::move(text));
  }

  // Whether a `try` may catch what the current instruction raises.
  bool would_catch_here() const {
    const Stack& stack = machine.stack();
    const uint32_t pc = stack.frames.back().pc;
    return machine.may_be_caught(stack.frames.size() - 1, {pc, pc + 1});
  }

  // The sum of what that many passes add.
  Value tally_of(const Mean& mean, Value passes, std::optional<Source> source = std::nullopt) {
    const double count = store.to_double(passes);
    Statistic tally = {product_of(store, passes, mean.value), Statistic::Form::total, true, count,
                       std::sqrt(mean.variance * count)};
    if (mean.noise) tally.noise.emplace().add(*mean.noise, count);
    tally.tally = source;
    return statistics.add(std::move(tally));
  }
};

}  // namespace statesum::script
