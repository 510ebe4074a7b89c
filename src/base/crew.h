// The processes that share one question. Each of them must make the same calls in the same order.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace statesum {

// Thrown where a crew member that works alone meets work that is better shared.
struct WantsCrew {};

class Crew {
 public:
  // Sends to one rank while it receives from another.
  using Trade = std::function<void(int to, std::span<const char> sent, int from, std::span<char> received)>;

  Crew() = default;  // of one
  Crew(int rank, int size, Trade trade) : rank_(rank), size_(size), trade_(std::move(trade)) {}

  // A crew of one that throws WantsCrew from `ask_for_help`.
  static Crew detached();

  int rank() const { return rank_; }
  int size() const { return size_; }

  void ask_for_help() const {
    if (is_detached_) throw WantsCrew{};
  }

  // In turn d, from 1 to the size less one, each rank sends to the one d after it.
  int receiver_in(int turn) const { return (rank_ + turn) % size_; }
  int sender_in(int turn) const { return (rank_ + size_ - turn) % size_; }
  void trade(int turn, std::span<const char> sent, std::span<char> received) const {
    trade_(receiver_in(turn), sent, sender_in(turn), received);
  }

  // Every rank's bytes, by rank.
  std::vector<std::string> gather(const std::string& own) const;

  bool all(bool holds) const;
  double largest(double own) const;

 private:
  int rank_ = 0;
  int size_ = 1;
  Trade trade_;
  bool is_detached_ = false;
};

}  // namespace statesum
