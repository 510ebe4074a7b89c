// The one exception that ends a question without an answer.
#pragma once

#include <exception>
#include <string>
#include <vector>

#include <utility>
#include "base/source.h"

namespace statesum {

class Failure : public std::exception {
 public:
  enum class Kind {
    fault,  // the command or the model is wrong
    memory,
    time,
    size,
    precision,
    interrupted,
    mismatch,  // a check by another route has failed
  };

  Failure(Kind kind, std::string message, Span span = {});

  // Both pass over an empty text.
  Failure& note(std::string text);  // a fact that explains the failure
  Failure& help(std::string text);  // what to do instead

  // True only the first time, so that just the innermost work says why a limit was reached.
  bool begin_diagnosis() { return !std::exchange(is_diagnosed_, true); }

  // Adds the other's notes and help, and takes its place unless it has one.
  void take_diagnosis(const Failure& other);

  // Gives the failure a place, unless it has one.
  Failure& at(Span span);

  // The Python exception that a model may catch it as, and otherwise "".
  const std::string& exception() const { return exception_; }
  Failure& catchable_as(std::string_view exception) {
    exception_ = exception;
    return *this;
  }

  Kind kind() const { return kind_; }
  bool is_time_or_memory() const { return kind_ == Kind::time || kind_ == Kind::memory; }
  const std::vector<std::string>& notes() const { return notes_; }
  const std::string& message() const { return message_; }
  const std::string& file() const { return file_; }
  Position position() const { return position_; }

  // `file:line:column: error: ...`, the line with a caret, then the notes and the help.
  std::string rendered() const;

  // The message, with its line if it has one.
  std::string in_brief() const;
  const char* what() const noexcept override { return message_.c_str(); }

 private:
  Kind kind_;
  std::string message_;
  std::string exception_;
  std::vector<std::string> notes_;
  std::vector<std::string> helps_;
  bool is_diagnosed_ = false;

  // The place is copied out of the file, which may be gone by the time the failure is caught.
  std::string file_;
  Position position_;
  std::string excerpt_;
};

inline Failure fault(std::string message, Span span = {}) {
  return {Failure::Kind::fault, std::move(message), span};
}

inline Failure too_large(std::string message, Span span = {}) {
  return {Failure::Kind::size, std::move(message), span};
}

}  // namespace statesum
