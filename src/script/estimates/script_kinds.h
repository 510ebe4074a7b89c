// The rules for stand-ins while the script runs; see values/stand_in.h.
#pragma once

#include <functional>
#include <memory>
#include "script/estimates/script_kind.h"

namespace statesum::script {

// They must outlive the overseer's machine.
std::vector<std::unique_ptr<StandIn>> install_script_kinds(Overseer& overseer, Estimates& estimates);

inline Value text_in(const Store& store, Value text) {
  return text.is(Type::phrase) ? store.items(text)[0] : text;
}

}  // namespace statesum::script
