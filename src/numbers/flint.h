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

// Owns one of FLINT's integers.
class FlintInteger : Pinned {
 public:
  FlintInteger() { fmpz_init(&value_); }
  explicit FlintInteger(const Integer& value) : FlintInteger() { fmpz_set_mpz(&value_, value.get_mpz_t()); }
  ~FlintInteger() { fmpz_clear(&value_); }

  fmpz* get() { return &value_; }

  Integer value() const {
    Integer result;
    fmpz_get_mpz(result.get_mpz_t(), &value_);
    return result;
  }

 private:
  fmpz value_;
};

}  // namespace statesum
