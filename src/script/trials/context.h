// What all the parts of a running script share.
#pragma once

#include <deque>
#include <map>
#include "program/undecided/unknown.h"
#include "script/trials/trial.h"
#include "script/values/effort.h"
#include "script/values/parts.h"

namespace statesum::script {

struct Context {
  Context(Instance& instance, Effort& allowed)
      : machine(instance.machine()),
        store(instance.store()),
        program(instance.program()),
        effort(allowed),
        parts(instance),
        statistics(store) {}

  Machine& machine;  // that runs the script itself
  Store& store;
  Program& program;
  Effort& effort;
  Parts parts;
  Statistics statistics;
  std::deque<Trial> trials;  // the last may be unsolved

  Column& column(Source source) { return trials[source.trial].columns[source.column]; }

  // Whether each trial gives it one item, so that its length is known.
  bool is_regular(const Sample& sample) { return column(sample.source).habit->is_always(kOne); }

  // The unknown value that stands for whatever depends on what is drawn there.
  Value drawn(Span place) {
    const auto [entry, is_new] = drawn_.try_emplace({place.file, place.begin});
    if (is_new) entry->second = store.unknown(fault(std::string(kDependsOnDraws), place));
    return entry->second;
  }

  // For an operation that has no rule for a stand-in.
  Value drawn() { return drawn(Span()); }

  bool is_drawn(Value value) const {
    return value.is(Type::unknown) && store.cause_of(value).message() == kDependsOnDraws;
  }

  [[noreturn]] void give_up(Value unknown) const { throw UnknownUsed(store.cause_of(unknown), unknown); }

 private:
  static constexpr std::string_view kDependsOnDraws =
      "this depends on draws in a way that statesum cannot follow";

  std::map<std::pair<const SourceFile*, uint32_t>, Value> drawn_;
};

}  // namespace statesum::script
