// FLINT's headers, in the order and under the names that both 2.9 and 3.x accept. For numbers/*.cpp only.
#pragma once

#include <gmp.h>

#include <flint/flint.h>
#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

#if __has_include(<flint/arb.h>)
#include <flint/acb.h>
#include <flint/arb.h>
#include <flint/arb_fmpz_poly.h>
#include <flint/arb_hypgeom.h>
#include <flint/arb_poly.h>
#include <flint/arf.h>
#else
#include <acb.h>
#include <arb.h>
#include <arb_fmpz_poly.h>
#include <arb_hypgeom.h>
#include <arb_poly.h>
#include <arf.h>
#endif

#include "base/scoped.h"
#include "numbers/rational.h"

namespace statesum {

// Owns one of FLINT's objects, and stands for a pointer to it.
template <class Struct>
class Owned : Pinned {
 public:
  template <class Init, class... Arguments>
  Owned(Init init, void (*clear)(Struct*), Arguments... arguments) : clear_(clear) {
    init(&value_, arguments...);
  }
  ~Owned() { clear_(&value_); }

  operator Struct*() { return &value_; }

 private:
  Struct value_;
  void (*clear_)(Struct*);
};

struct FlintInteger : Owned<fmpz> {
  FlintInteger() : Owned(fmpz_init, fmpz_clear) {}
  explicit FlintInteger(const Integer& value) : FlintInteger() { fmpz_set_mpz(*this, value.get_mpz_t()); }

  Integer value() {
    Integer result;
    fmpz_get_mpz(result.get_mpz_t(), *this);
    return result;
  }
};

inline Dyadic dyadic(arf_srcptr value) {
  FlintInteger mantissa;
  FlintInteger exponent;
  arf_get_fmpz_2exp(mantissa, exponent, value);
  return {mantissa.value(), exponent.value()};
}

}  // namespace statesum
