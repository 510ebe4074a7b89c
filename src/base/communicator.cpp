#include "base/communicator.h"

#include <algorithm>

#include "base/record.h"

namespace statesum {

Communicator Communicator::detached() {
  Communicator communicator;
  communicator.is_detached_ = true;
  return communicator;
}

std::vector<std::string> Communicator::all_gather(const std::string& own) const {
  std::vector<std::string> all(size_);
  all[rank_] = own;

  for (int turn = 1; turn < size_; ++turn) {
    const uint64_t own_size = own.size();
    uint64_t size = 0;
    send_receive(turn, bytes_of(own_size), writable_bytes_of(size));

    std::string& other = all[sender_in(turn)];
    other.resize(size);
    send_receive(turn, own, other);
  }
  return all;
}

bool Communicator::all_true(bool holds) const {
  return all_max(holds ? 0 : 1) == 0;
}

double Communicator::all_max(double own) const {
  double most = own;
  for (int turn = 1; turn < size_; ++turn) {
    double other = 0;
    send_receive(turn, bytes_of(own), writable_bytes_of(other));
    most = std::max(most, other);
  }
  return most;
}

}  // namespace statesum
