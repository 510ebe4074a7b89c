// The inner loop of an elimination in doubles.
#pragma once

#include <cstddef>
#include <span>

namespace statesum::chain {

// Adds `shares[k]` times the k-th row to the first `count` entries of `target`, for each k in turn. The rows
// lie `stride` apart, and none overlaps the target.
void add_multiples(double* target, size_t count, std::span<const double> shares, const double* rows,
                   size_t stride);

}  // namespace statesum::chain
