// The keys of a histogram, and what follows from them. A run meets only some of the keys, so what depends on
// which has a formula here.
#pragma once

#include "script/estimates/listings.h"

namespace statesum::script {

// The dict after that many passes.
Value make_histogram(Estimates& estimates, Value dict, Table table, Value passes);

// Each gives a number or a statistic, or an unbound value if it has no formula.
Value count_keys(Estimates& estimates, const Histogram& histogram);
Value total_of_counts(Estimates& estimates, const Histogram& histogram);
Value has_key(Estimates& estimates, const Histogram& histogram, Value key, bool wanted);
bool is_sure_to_have(Estimates& estimates, const Histogram& histogram, Value key);
// For a key that is not listed.
Value count_under(Estimates& estimates, const Histogram& histogram, Value key);

// Where the keys have no end, it is only a mean if `total` is the sum of all items, and not None.
Value extreme_key(Estimates& estimates, const Histogram& histogram, Value total, bool largest);

// Of a sample with that histogram and length. Any key whose place is within `slack` of the share will do.
Value quantile(Estimates& estimates, const Histogram& histogram, Value length, const Rational& share,
               const Rational& slack);

}  // namespace statesum::script
