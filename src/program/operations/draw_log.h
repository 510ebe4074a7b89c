// What a sampled run says about its draws; see `Modes::draw_log`.
//
// The log holds the value of each draw, which may be a token, a uniform or a list of cards. A lattice that is
// drawn cell by cell is announced by an object of its type that holds only its shape.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

// For a draw that does not branch now, before it changes anything. Gives the value, or else kDraws.
inline Value logged(Runtime& runtime, Value value) {
  runtime.seen.has_drawn = true;
  return runtime.mode.stops_before_lazy_draw ? kDraws : runtime.log_draw(value);
}

inline bool is_logging(const Runtime& runtime) {
  return runtime.mode.stops_before_lazy_draw || runtime.mode.draw_log.is_bound();
}

}  // namespace statesum
