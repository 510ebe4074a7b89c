// The rules for stand-ins while the script runs; see values/stand_in.h.
#pragma once

#include <functional>
#include <memory>
#include "script/estimates/estimates.h"
#include "script/values/stand_in.h"

namespace statesum::script {

// They must outlive the overseer's machine.
std::vector<std::unique_ptr<StandIn>> install_script_kinds(Overseer& overseer, Estimates& estimates);

// The built-ins of prelude/samples.py. Unbound for any other.
Value serve_samples(Estimates& estimates, std::string_view name, const Call& call);

inline bool is_estimate(Value value) {
  return value.is(Type::statistic) || value.is(Type::sample) || value.is(Type::histogram) ||
         value.is(Type::phrase);
}

inline Value text_in(const Store& store, Value text) {
  return text.is(Type::phrase) ? store.items(text)[0] : text;
}

}  // namespace statesum::script
