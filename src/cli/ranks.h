// The program as one of several ranks under mpirun. Only rank 0 prints.
#pragma once

#include <string_view>

#include "mpi/transport.h"
#include "statesum/statesum.h"

namespace statesum::cli {

class Ranks {
 public:
  // Does nothing unless a launcher has started several ranks. Throws an Error if MPI cannot be loaded.
  void join();

  const Team& team() const { return team_; }

  void leave() const;

  // Prints the message, ends the other ranks, and gives the status.
  int fail(std::string_view message, int status) const;

 private:
  const mpi::Transport* transport_ = nullptr;
  Team team_;
  int error_stream_ = -1;  // the real one, on a rank that is silenced
};

}  // namespace statesum::cli
