// The draws that only a simulated run can make. The prelude scales them, and builds the others of them.
#include <cmath>

#include "program/library/builtins/groups.h"
#include "program/library/builtins/variates.h"
#include "program/operations/draw_log.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/rough.h"

namespace statesum {
namespace {

// Each of these built-ins is first given the name by which the model knows the draw.
Variates variates_for(const Call& call) {
  if (!call.runtime.mode.roll_uniform) {
    throw unsupported(fmt::format("`{}` outside a simulation", call.store.text(call[0])))
        .help("add --simulate, for an estimate with its standard error");
  }
  return Variates(call.runtime);
}

double finite_parameter(const Call& call, size_t index) {
  const double number = call.store.to_double(expect_number(call.store, call[index], "a parameter of a draw"));
  if (std::isinf(number)) throw unsupported("infinity as a parameter of a draw");
  return number;
}

template <double (Variates::*kDraw)() const>
Value standard_variate(const Call& call) {
  return logged(call.runtime, make_rough((variates_for(call).*kDraw)()));
}

template <double (Variates::*kDraw)(double) const>
Value shaped_variate(const Call& call) {
  return logged(call.runtime, make_rough((variates_for(call).*kDraw)(finite_parameter(call, 1))));
}

Value beta_variate(const Call& call) {
  return logged(call.runtime,
                make_rough(variates_for(call).beta(finite_parameter(call, 1), finite_parameter(call, 2))));
}

Value poisson_variate(const Call& call) {
  const Variates variates = variates_for(call);
  const double mean = finite_parameter(call, 1);
  if (mean > 1e15) throw unsupported("a Poisson draw with a mean above 10**15");
  return logged(call.runtime, Value::small(variates.poisson(mean)));
}

Value geometric_variate(const Call& call) {
  const double wait = variates_for(call).exponential() / -std::log1p(-finite_parameter(call, 1));
  if (wait > 1e18) throw unsupported("a geometric draw with a chance this small");
  return logged(call.runtime, Value::small(static_cast<int64_t>(wait) + 1));
}

}  // namespace

Builtins simulated_draw_builtins() {
  return {
      {"random._is_simulated", "",
       [](const Call& call) { return Value::boolean(call.runtime.mode.roll_uniform != nullptr); }},
      {"random._roll_uniform", "name", standard_variate<&Variates::uniform>},
      {"random._roll_normal", "name", standard_variate<&Variates::normal>},
      {"random._roll_exponential", "name", standard_variate<&Variates::exponential>},
      {"random._roll_gamma", "name shape", shaped_variate<&Variates::gamma>},
      {"random._roll_von_mises", "name concentration", shaped_variate<&Variates::von_mises>},
      {"random._roll_beta", "name a b", beta_variate},
      {"random._roll_poisson", "name mean", poisson_variate},
      {"random._roll_geometric", "name chance", geometric_variate},
  };
}

}  // namespace statesum
