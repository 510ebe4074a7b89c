// The ways in which a run can fail.
#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

#include "base/failure.h"

namespace statesum {

// An exception that CPython would raise too. Any other Failure is a limit of statesum, and nothing catches
// it.
class Raised : public Failure {
 public:
  Raised(std::string_view type, std::string_view message)
      : Failure(Kind::fault, message.empty() ? std::string(type) : fmt::format("{}: {}", type, message)) {
    catchable_as(type);
  }

  // CPython might not raise it, since it has more of its library than statesum does.
  Raised&& unsure() && {
    catchable_as("");
    return std::move(*this);
  }

  Raised&& with_help(std::string text) && {
    help(std::move(text));
    return std::move(*this);
  }
};

template <class... Parts>
Raised raised(std::string_view type, fmt::format_string<Parts...> message, Parts&&... parts) {
  return {type, fmt::format(message, std::forward<Parts>(parts)...)};
}

template <class... Parts>
Raised type_error(fmt::format_string<Parts...> message, Parts&&... parts) {
  return raised("TypeError", message, std::forward<Parts>(parts)...);
}

template <class... Parts>
Raised value_error(fmt::format_string<Parts...> message, Parts&&... parts) {
  return raised("ValueError", message, std::forward<Parts>(parts)...);
}

constexpr std::string_view kUnsupported = "statesum does not support ";

inline Failure unsupported(std::string_view what, Span span = {}) {
  return fault(std::string(kUnsupported).append(what), span);
}

inline bool is_unsupported(const Failure& failure) {
  return failure.message().starts_with(kUnsupported);
}

// Guards the recursion into nested containers, which may even hold themselves.
inline void expect_shallow(int depth) {
  constexpr int kDeepest = 1000;
  if (depth > kDeepest) throw too_large("this value is nested more than 1,000 deep, or holds itself");
}

}  // namespace statesum
