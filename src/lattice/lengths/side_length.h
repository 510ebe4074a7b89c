// A lattice model at every length of one side.
//
// The model is traced whole at four lengths in equal steps. The counts of events show that each step makes
// the tracer do the same again, and the plans that it comes to the same rows again. Together they carry on to
// every longer length. A rule may take many lines to settle, or have a period, so longer lengths and steps
// are tried in turn.
#pragma once

#include "program/model/progression.h"

namespace statesum::lattice {

// The query is about successes or moments, and must outlive the progressions. Throws NotALength.
Progressions make_progressions(const Length& length, const Query& query);

}  // namespace statesum::lattice
