// Runs a script for the public interface.
#pragma once

#include <statesum/script.h>
#include "program/model/model_file.h"

namespace statesum {

// The top level must be the file's model. Throws a Failure if it cannot be started, or is interrupted.
Printout make_printout(const ModelFile& file, const Parameters& parameters, const Options& options,
                       const Session& session);

}  // namespace statesum
