// Enters each step of the tracer in the counts of events.
//
// By default the constant operands of a step are entered as they are, so none may change with the length or
// with the place along it. The exceptions are the steps for which that is harmless: sums and multiples of
// places, comparisons whose sides move apart, and indexes that stay clear of the ends. A term is entered by
// its values, or by those that it is made of. All else that is learnt about one comes from a diagram, whose
// shape is entered, or from the least value of a total, whose distance from the bound is.
#pragma once

#include <memory>
#include <set>
#include <string_view>
#include <unordered_map>

#include "lattice/paths/event_counts.h"
#include "lattice/paths/session.h"
#include "program/containers/compare.h"
#include "program/values/numeric.h"

namespace statesum::lattice {

class Audit {
 public:
  // It enters the session's diagrams from now on, so the counts must live as long as the session.
  Audit(Session& session, EventCounts& events);

  // These come after the step, and are given its result.
  void instruction(const Path& path, const Code& code, uint32_t pc, Value a, Value b, Value result);
  void call(const Path& path, std::string_view name, const Values& arguments, Value result);
  void next_item(const Path& path, Value source, Value position, Value item);

 private:
  using Role = EventCounts::Role;

  void begin(const Path& path, uint64_t what);
  void enter(Role role, uint64_t key, int64_t number = 0, uint8_t way = 0);

  void fixed(Value value, uint64_t key, uint8_t way = 0);
  void moving(Value value, uint64_t key);
  void contents(Value container);
  void distance(Value a, Value b, uint64_t key = 0, int depth = 0);
  void distance_of_term(Value term, Value place, uint64_t key, int depth);

  void arithmetic(Operator operation, Value left, Value right, Value result);
  void division(int64_t number, int64_t divisor);
  void new_range(Value range);
  void comparison(Comparison comparison, Value left, Value right);
  void index(Value container, Value index);
  void index_within(int64_t size, Value index, uint64_t key);
  void positions(Value lattice, ValueSpan arguments);

  // Of a tuple or of one of the tracer's objects, other than an iterator.
  const Values* items_of(Value value) const;
  const Values& values_of(Value term);
  uint64_t hash_of_values(Value term);
  const std::set<uint64_t>& ingredients_of(Value term);
  void gather_values(Value value, std::set<uint64_t>& hashes, int depth = 0);
  Value settled(Value value) const;
  bool has_terms(Value value, int depth = 0) const;
  uint64_t hash_of(Value value, int depth = 0) const;

  Session& session_;
  Store& store_;
  EventCounts& events_;

  std::unordered_map<Diagram, Values> values_;
  std::vector<std::shared_ptr<const std::set<uint64_t>>> ingredients_;  // by term
  const Path* path_ = nullptr;
  uint64_t site_ = 0;
};

}  // namespace statesum::lattice
