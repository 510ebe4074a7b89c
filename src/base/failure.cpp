#include "base/failure.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace statesum {
namespace {

// Tabs become one space, so that the caret stays aligned, and control characters must not reach a terminal.
std::string_view printable(std::string_view character) {
  const auto byte = static_cast<unsigned char>(character[0]);
  return byte < ' ' || byte == 0x7F ? " " : character;
}

// The span's first line with carets under it. A long line is cut to a window around the span's start.
std::string excerpt(Span span, Position position) {
  constexpr size_t kWindow = 120;
  const std::vector<std::string_view> line = split_characters(span.file->line(position.line));
  const size_t column = position.column - 1;
  const size_t first = column > kWindow * 3 / 4 ? column - kWindow / 2 : 0;
  const size_t last = std::min(line.size(), first + kWindow);

  std::string shown = first > 0 ? "... " : "";
  const size_t indent = shown.size() + column - first;
  for (size_t i = first; i < last; ++i) shown += printable(line[i]);
  if (last < line.size()) shown += " ...";

  const size_t room = last > column ? last - column : 1;
  const size_t carets = std::clamp<size_t>(count_characters(span.text()), 1, room);
  return fmt::format("\n{:>5} | {}\n      | {}{}", position.line, shown, std::string(indent, ' '),
                     std::string(carets, '^'));
}

}  // namespace

Failure::Failure(Kind kind, std::string message, Span span) : kind_(kind), message_(std::move(message)) {
  at(span);
}

Failure& Failure::note(std::string text) {
  if (!text.empty()) notes_.push_back(std::move(text));
  return *this;
}

Failure& Failure::help(std::string text) {
  if (!text.empty()) helps_.push_back(std::move(text));
  return *this;
}

void Failure::take_diagnosis(const Failure& other) {
  notes_.insert(notes_.end(), other.notes_.begin(), other.notes_.end());
  helps_.insert(helps_.end(), other.helps_.begin(), other.helps_.end());
  if (!excerpt_.empty()) return;
  file_ = other.file_;
  position_ = other.position_;
  excerpt_ = other.excerpt_;
}

Failure& Failure::at(Span span) {
  if (span && excerpt_.empty()) {
    file_ = span.file->name();
    position_ = span.file->position(span.begin);
    excerpt_ = excerpt(span, position_);
  }
  return *this;
}

std::string Failure::in_brief() const {
  return file_.empty() ? message_ : fmt::format("{} (line {})", message_, position_.line);
}

std::string Failure::rendered() const {
  std::string text =
      excerpt_.empty() ? "" : fmt::format("{}:{}:{}: ", file_, position_.line, position_.column);
  text += fmt::format("error: {}{}", message_, excerpt_);
  for (const std::string& note : notes_) text += fmt::format("\n  note: {}", note);
  for (const std::string& help : helps_) text += fmt::format("\n  help: {}", help);
  return text;
}

}  // namespace statesum
