// The calls that are put into a script, so that the numbers which it shows can be told from its text.
#pragma once

#include "program/analysis/effects.h"

namespace statesum::script {

// What a script is run for.
constexpr unsigned kOutputEffects = analysis::Effect::prints | analysis::Effect::asks;

// `str(x)` becomes `_reported(str(_shown(x)))`, and so for every way to make text. A statement that only
// prints is left out of a trial.
bool mark_output(Node& script, const analysis::Effects& effects);

// Slices the script as it is for running it, so that the expression is worked out just as often, and puts
// `_watched` round that.
bool mark_watched(Node& script, const analysis::Effects& effects, Span expression);

bool has_plots(const Node& script, const analysis::Effects& effects);

}  // namespace statesum::script
