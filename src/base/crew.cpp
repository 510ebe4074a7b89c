#include "base/crew.h"

#include <algorithm>
#include <bit>

#include "base/record.h"

namespace statesum {

Crew Crew::detached() {
  Crew crew;
  crew.is_detached_ = true;
  return crew;
}

std::vector<std::string> Crew::gather(const std::string& own) const {
  std::vector<std::string> all(size_);
  all[rank_] = own;

  for (int turn = 1; turn < size_; ++turn) {
    const uint64_t own_size = own.size();
    uint64_t size = 0;
    trade(turn, bytes_of(own_size), writable_bytes_of(size));

    std::string& other = all[sender_in(turn)];
    other.resize(size);
    trade(turn, own, other);
  }
  return all;
}

bool Crew::all(bool holds) const {
  return largest(holds ? 0 : 1) == 0;
}

double Crew::largest(double own) const {
  double most = own;
  for (int turn = 1; turn < size_; ++turn) {
    double other = 0;
    trade(turn, bytes_of(own), writable_bytes_of(other));
    most = std::max(most, other);
  }
  return most;
}

}  // namespace statesum
