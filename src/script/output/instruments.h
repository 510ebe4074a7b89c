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

// Prints the value of each cell's last expression, as a notebook does.
bool display_cell_ends(Node& script, const analysis::Effects& effects, const SourceFile& file,
                       std::span<const uint32_t> cell_ends);

bool has_plots(const Node& script, const analysis::Effects& effects);

}  // namespace statesum::script
