// Objects that are tied to their address or their scope.
#pragma once

#include <utility>

namespace statesum {

// The base of a class that can be neither copied nor moved.
class Pinned {
 public:
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

// Changes a variable until the end of the scope.
template <class T>
class [[nodiscard]] Scoped : Pinned {
 public:
  Scoped(T& variable, T value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
  ~Scoped() { variable_ = std::move(before_); }

 private:
  T& variable_;
  T before_;
};

}  // namespace statesum
