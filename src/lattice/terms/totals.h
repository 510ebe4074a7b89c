// A sum over the lattice, in the form that a sweep can tally.
#pragma once

#include <optional>
#include <vector>

#include "lattice/terms/terms.h"
#include "numbers/gmp_word.h"

namespace statesum::lattice {

// offset + unit * tally, where the tally is a sum of small whole numbers, one from each part.
struct Total {
  struct Part {
    Diagram diagram;
    Rational coefficient;
    Rational least;  // of the diagram's values times the coefficient
  };

  // A connection, with a positive coefficient.
  struct Count {
    const Term* term;
    Rational coefficient;
  };

  Rational offset;
  Rational unit = 1;  // positive
  std::vector<Part> parts;
  std::vector<Count> counts;
  Integer largest_tally;

  uint64_t tally_of(const Store& store, const Part& part, Value value) const;
  Rational value_at(uint64_t tally) const { return offset + unit * Integer(gmp_word(tally)); }
};

// Nothing unless the number is a sum of rational multiples of diagrams with rational values, and of positive
// multiples of connections, of sizes that a tally can hold.
std::optional<Total> as_total(Terms& terms, Value number);

// A term that compares with the bound as the given one does, but stops growing once it is past it, where that
// is the better form.
Value capped(Terms& terms, Value value, Value bound);

// Likewise, a term with the same remainder.
Value reduced(Terms& terms, Value value, Value modulus);

// How many rules on the true lattice this one, on a shortened lattice, stands for.
uint64_t copies_of(Terms& terms, Diagram diagram);

}  // namespace statesum::lattice
