// What the program needs of MPI. It is a module of its own, which is loaded only under a launcher, so that
// the program starts quickly and runs where MPI is not installed.
#pragma once

#include <cstddef>

namespace statesum::mpi {

struct Transport {
  void (*join)(int& rank, int& size);
  void (*trade)(int to, const char* sent, size_t sent_size, int from, char* received, size_t received_size);
  void (*leave)();
  void (*abort)(int status);  // ends every rank
};

// The module's one symbol, a Transport.
constexpr const char* kTransportSymbol = "statesum_transport_1";

}  // namespace statesum::mpi
