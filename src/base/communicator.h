// The ranks that share one question, as in an MPI communicator. Each of them must make the same calls in the
// same order. Every collective operation is built on one function that sends and receives.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/invariant.h"

namespace statesum {

// Thrown where a rank that works alone meets work that is better shared.
struct NeedsAllRanks {};

class Communicator {
 public:
  // Sends to one rank while it receives from another.
  using SendReceive =
      std::function<void(int to, std::span<const char> sent, int from, std::span<char> received)>;

  Communicator() = default;  // of one rank
  Communicator(int rank, int size, SendReceive send_receive)
      : rank_(rank), size_(size), send_receive_(std::move(send_receive)) {}

  // A single rank that throws NeedsAllRanks from `require_all_ranks`.
  static Communicator detached();

  int rank() const { return rank_; }
  int size() const { return size_; }

  void require_all_ranks() const {
    if (is_detached_) throw NeedsAllRanks{};
  }

  // In turn d, from 1 to the size less one, each rank sends to the one d after it.
  int receiver_in(int turn) const { return (rank_ + turn) % size_; }
  int sender_in(int turn) const { return (rank_ + size_ - turn) % size_; }
  void send_receive(int turn, std::span<const char> sent, std::span<char> received) const {
    STATESUM_INVARIANT(turn > 0 && turn < size_);
    send_receive_(receiver_in(turn), sent, sender_in(turn), received);
  }

  // Every rank's bytes, by rank.
  std::vector<std::string> all_gather(const std::string& own) const;

  bool all_true(bool holds) const;
  double all_max(double own) const;

  // Returns once every rank has called it.
  void barrier() const { all_true(true); }

 private:
  int rank_ = 0;
  int size_ = 1;
  SendReceive send_receive_;
  bool is_detached_ = false;
};

}  // namespace statesum
