#include "elimination/joining.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/failure.h"

namespace statesum::elimination {
namespace {

constexpr size_t kMatchesPerBatch = 4096;
constexpr size_t kMostRows = size_t{1} << 31;

int shift_of(const FactorGraph& graph, const Scope& scope, Variable variable) {
  int shift = 0;
  for (const Variable other : scope) shift += other < variable ? bits_for(graph.sizes[other]) : 0;
  return shift;
}

// Moves the variables that two scopes share from their places in a key of the one to those in the other.
// Both ascend, so most neighbors move together.
class Repacker {
 public:
  Repacker(const FactorGraph& graph, const Scope& from, const Scope& to) {
    int source = 0;
    int target = 0;
    auto next = to.begin();
    for (const Variable variable : from) {
      for (; next != to.end() && *next < variable; ++next) target += bits_for(graph.sizes[*next]);
      const int bits = bits_for(graph.sizes[variable]);
      if (next != to.end() && *next == variable && bits > 0) {
        if (count_ == 0 || runs_[count_ - 1].turn != target - source) runs_[count_++] = {0, target - source};
        runs_[count_ - 1].mask |= ((uint64_t{1} << bits) - 1) << source;
      }
      source += bits;
    }
  }

  uint64_t operator()(uint64_t key) const {
    uint64_t packed = 0;
    for (const Run& run : std::span(runs_).first(count_)) packed |= std::rotl(key & run.mask, run.turn);
    return packed;
  }

 private:
  struct Run {
    uint64_t mask;
    int turn;
  };

  std::array<Run, kKeyBits> runs_;
  size_t count_ = 0;
};

uint32_t number_of(const Rows& table, uint32_t row) {
  return table.labels.empty() ? row : table.labels[row];
}

}  // namespace

Rows rows_of(const Factor& factor, const FactorGraph& graph) {
  const Relation& relation = *factor.relation;
  Rows rows = {factor.scope, std::vector<uint64_t>(relation.rows()), relation.labels};
  std::ranges::sort(rows.scope);

  const size_t columns = factor.scope.size();
  for (size_t column = 0; column < columns; ++column) {
    const int shift = shift_of(graph, factor.scope, factor.scope[column]) % kKeyBits;
    for (size_t row = 0; row < rows.keys.size(); ++row)
      rows.keys[row] |= uint64_t{relation.values[row * columns + column]} << shift;
  }
  return rows;
}

void KeyNumbers::reset(int key_bits, size_t expected) {
  constexpr int kSpareBits = 2;
  key_bits_ = key_bits;
  keys_.clear();
  make_room(static_cast<int>(std::bit_width(expected)) + kSpareBits);
}

void KeyNumbers::make_room(int slot_bits) {
  slot_bits_ = std::min(slot_bits, key_bits_);
  budget_.reserve(std::ldexp(sizeof(uint32_t), slot_bits_), "a table of the elimination");
  slots_.assign(size_t{1} << slot_bits_, kAbsent);
  for (uint32_t index = 0; index < keys_.size(); ++index) slots_[probe(keys_[index])] = index;
}

// Fibonacci hashing, with linear probing.
size_t KeyNumbers::probe(uint64_t key) const {
  if (slot_bits_ == key_bits_) return key;
  size_t slot = (key ^ key >> 29) * 0x9e3779b97f4a7c15 >> (kKeyBits - slot_bits_);
  while (slots_[slot] != kAbsent && keys_[slots_[slot]] != key) slot = (slot + 1) & (slots_.size() - 1);
  return slot;
}

uint32_t KeyNumbers::number(uint64_t key) {
  uint32_t& slot = slots_[probe(key)];
  if (slot != kAbsent) return slot;

  slot = keys_.size();
  keys_.push_back(key);
  if (slot_bits_ < key_bits_ && 2 * keys_.size() > slots_.size()) make_room(slot_bits_ + 2);
  return keys_.size() - 1;
}

int Joiner::bits_of(const Scope& scope) const {
  return shift_of(graph_, scope, graph_.sizes.size());
}

// A counting sort.
void Joiner::index(const Rows& table, const Scope& shared, const Scope& scope) {
  const Repacker shared_part(graph_, table.scope, shared);
  groups_.reset(bits_of(shared), table.keys.size());
  group_of_.clear();
  for (const uint64_t key : table.keys) group_of_.push_back(groups_.number(shared_part(key)));

  starts_.assign(groups_.keys().size() + 1, 0);
  for (const uint32_t group : group_of_) ++starts_[group];
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());

  const Repacker kept_part(graph_, table.scope, scope);
  partners_.resize(table.keys.size());
  for (uint32_t row = table.keys.size(); row-- > 0;)
    partners_[--starts_[group_of_[row]]] = {kept_part(table.keys[row]), number_of(table, row)};
}

Rows Joiner::join(const Rows& left, const Rows& right, const Scope& scope, const OnMatches& on_matches) {
  const bool is_left_larger = left.keys.size() >= right.keys.size();
  const Rows& large = is_left_larger ? left : right;
  Scope shared;
  std::ranges::set_intersection(left.scope, right.scope, std::back_inserter(shared));
  index(is_left_larger ? right : left, shared, scope);

  // Where nothing is summed out, each match is a row of its own.
  const bool sums = scope.size() + shared.size() < left.scope.size() + right.scope.size();
  results_.reset(sums ? bits_of(scope) : 0, large.keys.size());
  std::vector<uint64_t>& keys = results_.keys();
  const auto flush = [&] {
    budget_.poll();
    if (keys.size() > kMostRows) throw too_large("a table of the elimination has too many rows");
    on_matches(batch_, keys.size());
    batch_.clear();
  };

  const Repacker shared_part(graph_, large.scope, shared);
  const Repacker kept_part(graph_, large.scope, scope);
  for (uint32_t row = 0; row < large.keys.size(); ++row) {
    const uint32_t group = groups_.find(shared_part(large.keys[row]));
    if (group == KeyNumbers::kAbsent) continue;

    const uint64_t part = kept_part(large.keys[row]);
    const uint32_t own = number_of(large, row);
    for (const Partner& partner :
         std::span(partners_).subspan(starts_[group], starts_[group + 1] - starts_[group])) {
      if (!sums) keys.push_back(part | partner.part);
      const uint32_t result = sums ? results_.number(part | partner.part) : keys.size() - 1;
      batch_.push_back(is_left_larger ? Match{own, partner.number, result}
                                      : Match{partner.number, own, result});
    }
    if (batch_.size() >= kMatchesPerBatch) flush();
  }
  flush();
  return {scope, std::exchange(keys, {})};
}

}  // namespace statesum::elimination
