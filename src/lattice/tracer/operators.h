// Python's operators on terms. What has no rule here is left to the machine, one combination at a time.
#pragma once

#include <unordered_map>

#include "lattice/tracer/uniforms.h"
#include "program/values/numeric.h"

namespace statesum::lattice {

// Any method may throw PathEnded, NeedsValue, Deferred, Declined, or the Failure that the whole path meets.
class Operators {
 public:
  Operators(Session& session, Merger& merger, Uniforms& uniforms)
      : session_(session), terms_(session.terms), merger_(merger), uniforms_(uniforms) {}

  // A boolean. It declines where that would take a special method.
  Value truth(Path& path, Value value);

  // Whether its truth is the wanted one, which it may leave to the prelude.
  Value has_truth(Path& path, Value value, bool wanted);

  bool is_hashable(Value value);

  Value unary(Path& path, char operation, Value operand);
  Value binary(Path& path, Operator operation, Value left, Value right);
  Value in_place(Path& path, Operator operation, Value left, Value right);
  Value compare(Path& path, Comparison comparison, Value left, Value right);

  // The items of a tuple, or of a list whose items are all there. It is a copy.
  std::optional<Values> sequence_items(const Path& path, Value value) const;

  // For each item of a tuple, a list or a set: whether it is there and equals `wanted`.
  std::optional<Values> matches(Path& path, Value container, Value wanted);

  // Whether the exponent is a total, so that a power of it is best kept as a product over its parts.
  bool is_total(Value exponent) const;

 private:
  Value truth_of_choice(Path& path, Value value, int depth);
  std::optional<Value> arithmetic(Operator operation, Value left, Value right);
  Value compare_numbers(Comparison comparison, Value left, Value right);
  std::optional<Value> compare_extreme(Comparison comparison, Value extreme, Value bound);
  std::optional<Value> compare_sequences(Path& path, Comparison comparison, Value left, Value right);
  std::optional<Value> compare_containers(Path& path, Comparison comparison, Value left, Value right);
  Value are_equal(Path& path, Value left, Value right);
  bool has_methods(const Path& path, Value left, Value right);
  std::optional<Value> membership(Path& path, Value item, Value container);
  Value identity(Value left, Value right);

  Session& session_;
  Terms& terms_;
  Merger& merger_;
  Uniforms& uniforms_;
  std::unordered_map<uint32_t, Value> truths_;  // by term
};

}  // namespace statesum::lattice
