// Leaves a part of a script unfinished, where it needs a value that is not known.
//
// All that the part may change, by the analysis of its effects, then becomes that unknown value.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include "program/analysis/effects.h"
#include "program/model/instance.h"

namespace statesum::script {

class Parts {
 public:
  // A part that is being run, by the frame at that level.
  struct Running {
    size_t level;
    const Part& part;
    const analysis::Effect& effect;
  };

  explicit Parts(const Instance& instance);

  // The innermost one that may be left, among the frames up to `top`. Within a `try`, it must not be able to
  // raise.
  std::optional<Running> innermost(Machine& machine, const std::function<bool(const Running&)>& may_leave);
  std::optional<Running> around(Machine& machine, size_t top);

  void leave(Machine& machine, const Running& running, Value unknown) const;

  Values spoil_attributes(Machine& machine, const Running& running, Value unknown) const;

  // Whether the part may set a variable or an attribute of that name.
  bool may_set(const Running& running, std::string_view name) const;

  // The text that the part may run: its own, unless it is one operation, and that of the functions it may
  // call.
  std::vector<Span> text_of(const Running& running) const;

  // Whether the expression may give a number, or a container with one.
  bool may_hold_numbers(Span expression) const;
  bool is_number(Span expression) const;

 private:
  using Key = std::tuple<const SourceFile*, uint32_t, uint32_t>;
  static Key key_of(Span span) { return {span.file, span.begin, span.end}; }

  const analysis::Effect& effect_of(const Part& part);
  analysis::PlaceSet values_of(Span expression) const;

  const analysis::Effects& effects_;
  // The rewrites give what they add the span of what it comes from, so a span stands for all those nodes.
  std::map<Key, std::vector<const Node*>> nodes_;
  std::map<std::pair<Key, bool>, analysis::Effect> effects_of_parts_;
};

}  // namespace statesum::script
