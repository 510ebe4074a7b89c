// Where the public interface meets the library: its errors, and its options as limits.
#pragma once

#include <statesum/statesum.h>

#include "base/budget.h"
#include "base/failure.h"
#include "numbers/interval.h"

namespace statesum {

Error public_error(const Failure& failure, Error::Estimate estimate = {});

// Runs `work`, and turns whatever goes wrong in it into the public Error.
template <class Work>
auto guarded(Work work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw public_error(failure);
  } catch (const std::bad_alloc&) {
    throw Error(Error::Kind::limit, "error: the system has no more memory to give");
  } catch (const PrecisionLost&) {
    throw Error(Error::Kind::limit,
                "error: a real number is too large, or too close to zero, to compute with");
  }
}

// The options must outlive them.
Limits limits_of(const Options& options, Checkpoint* checkpoint = nullptr,
                 Communicator* communicator = nullptr);

}  // namespace statesum
