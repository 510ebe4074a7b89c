#include "questions/answers/boundary.h"

#include <algorithm>

#include "base/platform/system.h"

namespace statesum {
namespace {

Error::Kind public_kind(Failure::Kind kind) {
  if (kind == Failure::Kind::fault) return Error::Kind::fault;
  if (kind == Failure::Kind::interrupted) return Error::Kind::interrupted;
  return kind == Failure::Kind::mismatch ? Error::Kind::mismatch : Error::Kind::limit;
}

}  // namespace

Error public_error(const Failure& failure, Error::Estimate estimate) {
  const Position position = failure.position();
  return {public_kind(failure.kind()),
          failure.rendered(),
          {failure.file(), position.line, position.column},
          std::move(estimate)};
}

Limits limits_of(const Options& options, Checkpoint* checkpoint, Communicator* communicator) {
  Limits limits = {options.threads, options.memory, options.timeout, options.cancelled,
                   nullptr,         checkpoint,     communicator,    options.on_warning};

  // TBB starts no more threads than there are cores, and prints a warning if it is asked to.
  if (limits.threads > 1) limits.threads = std::min(*limits.threads, usable_cores());

  if (options.on_progress) {
    limits.on_progress = [&](std::string_view task, double done, double total) {
      options.on_progress({task, done, total});
    };
  }
  return limits;
}

}  // namespace statesum
