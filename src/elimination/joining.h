// A hash join of two tables. It finds which rows meet, and leaves their numbers to its caller.
#pragma once

#include <functional>

#include "elimination/join_tree.h"

namespace statesum::elimination {

struct Rows {
  Scope scope;                 // ascending, and packed from the lowest bit
  std::vector<uint64_t> keys;  // by row

  // A factor keeps its numbers by label, and any other table by row.
  std::span<const uint32_t> labels;
};

Rows rows_of(const Factor& factor, const FactorGraph& graph);

// The product of two numbers is added to the result's row.
struct Match {
  uint32_t left;
  uint32_t right;
  uint32_t row;
};

// Numbers distinct keys from 0. Where the keys have few bits, it looks them up directly.
class KeyNumbers {
 public:
  static constexpr uint32_t kAbsent = ~uint32_t{0};

  explicit KeyNumbers(Budget& budget) : budget_(budget) {}

  void reset(int key_bits, size_t expected);
  uint32_t find(uint64_t key) const { return slots_[probe(key)]; }
  uint32_t number(uint64_t key);
  std::vector<uint64_t>& keys() { return keys_; }

 private:
  size_t probe(uint64_t key) const;
  void make_room(int slot_bits);

  Budget& budget_;
  int key_bits_ = 0;
  int slot_bits_ = 0;
  std::vector<uint32_t> slots_;
  std::vector<uint64_t> keys_;
};

// It keeps its buffers from join to join.
class Joiner {
 public:
  // It is given the matches in batches, each with the number of rows so far.
  using OnMatches = std::function<void(std::span<const Match>, size_t rows)>;

  Joiner(const FactorGraph& graph, Budget& budget)
      : graph_(graph), budget_(budget), groups_(budget), results_(budget) {}

  Rows join(const Rows& left, const Rows& right, const Scope& scope, const OnMatches& on_matches);

 private:
  struct Partner {
    uint64_t part;  // of the result's key
    uint32_t number;
  };

  int bits_of(const Scope& scope) const;
  void index(const Rows& table, const Scope& shared, const Scope& scope);

  const FactorGraph& graph_;
  Budget& budget_;

  // The smaller table, grouped by the shared variables.
  KeyNumbers groups_;
  std::vector<uint32_t> group_of_;
  std::vector<uint32_t> starts_;
  std::vector<Partner> partners_;

  KeyNumbers results_;
  std::vector<Match> batch_;
};

}  // namespace statesum::elimination
