#include "process/steps/indifference.h"

#include "program/model/outcomes.h"

namespace statesum {

bool IndifferentDraws::branch(const Draw& draw) {
  if (draw.kind != Draw::Kind::indifference) return false;

  stepper_.save_run();
  if (arrival_after(draw, 0) != arrival_after(draw, 1)) throw AnswerMatters{};
  machine_.choose(draw, 0);
  stepper_.follow();
  return true;
}

IndifferentDraws::Arrival IndifferentDraws::arrival_after(const Draw& draw, uint64_t option) {
  machine_.choose(draw, option);
  Arrival arrival = {stepper_.run_on(false), machine_.runtime().weight};
  if (arrival.stop == Stop::ended) {
    arrival.outcome = freeze_outcome(machine_.store(), machine_.result());
  } else {
    arrival.state = stepper_.successors().state_now(stepper_.successors().has_counters());
    arrival.slots = stepper_.successors().codec().slots();
  }

  stepper_.restore_run();
  return arrival;
}

}  // namespace statesum
