#include "syntax/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "syntax/unicode.h"
#include "syntax/vocabulary.h"

namespace statesum::syntax {
namespace {

using Type = Token::Type;

constexpr int kDeepestBrackets = 200;

// A bracket or an f-string that has not been closed yet.
struct Opening {
  enum class Mode {
    bracket,
    f_string,
    field,   // the expression between an f-string's braces
    format,  // the rest of a field, after its colon
  };

  Mode mode;
  std::string_view text;
  std::string_view quotes;  // of the f-string that this is, or is a field of
  bool raw = false;
  int depth = 0;  // in brackets, this one included
};

using Mode = Opening::Mode;

class Lexer {
 public:
  explicit Lexer(const SourceFile& file)
      : file_(file), text_(file.text()), rereading_left_(4 * text_.size() + 100'000) {}

  TokenizedFile run() && {
    out_.tokens.reserve(text_.size() / 4);
    while (!at_end()) {
      const Indent indent = read_indent();
      if (!skip_blank_line()) read_line(indent);
    }
    return std::move(out_);
  }

 private:
  // Where to go on if the brackets of this line turn out never to close.
  struct Restart {
    size_t offset;
    size_t tokens;
  };

  bool at_end() const { return offset_ >= text_.size(); }
  char peek(size_t ahead = 0) const { return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0'; }
  std::string_view rest() const { return text_.substr(offset_); }
  std::string_view since(size_t start) const { return text_.substr(start, offset_ - start); }
  bool in(Mode mode) const { return !open_.empty() && open_.back().mode == mode; }
  bool failed() const { return out_.lines.back().error >= 0; }

  void skip(size_t bytes) { offset_ = std::min(text_.size(), offset_ + bytes); }
  void skip_to_line_end() { offset_ = std::min(text_.size(), text_.find('\n', offset_)); }
  void emit(Type type, size_t start) { out_.tokens.push_back({type, since(start)}); }

  // A line keeps its first error.
  void fail(SyntaxError error) {
    if (failed()) return;
    out_.lines.back().error = static_cast<int32_t>(out_.errors.size());
    out_.errors.push_back(std::move(error));
  }

  void fail(std::string_view place, std::string message, std::string help = "") {
    fail({span_of(file_, place), std::move(message), std::move(help)});
  }

  Indent read_indent() {
    Indent indent;
    for (; peek() == ' ' || peek() == '\t' || peek() == '\f'; ++offset_) {
      indent.columns += peek() == '\t' ? 8 - indent.columns % 8 : 1;
      ++indent.characters;
      if (peek() == '\f') indent = {};
    }
    return indent;
  }

  bool skip_blank_line() {
    if (peek() == '#') skip_to_line_end();
    if (!at_end() && peek() != '\n') return false;
    skip(1);
    return true;
  }

  void read_line(Indent indent) {
    out_.lines.push_back({indent, static_cast<uint32_t>(out_.tokens.size())});
    restart_.reset();
    if (peek() == '%' || peek() == '!' || peek() == '?') read_notebook_command();

    while (!at_end() && (peek() != '\n' || !open_.empty())) {
      if (in(Mode::f_string) || in(Mode::format)) {
        read_f_string_text();
      } else if (peek() != '\n') {
        read_token();
      } else if (!continue_on_next_line()) {
        break;
      }
    }
    if (!open_.empty()) abandon_openings();

    // Errors about a missing end point just past the last token, rather than past a comment.
    const bool empty = out_.tokens.size() == out_.lines.back().first_token;
    const std::string_view last = empty ? since(offset_) : out_.tokens.back().text;
    out_.tokens.push_back({Type::end, last.substr(last.size())});
    if (empty && !failed()) out_.lines.pop_back();
  }

  // At a line end inside brackets. False if what follows can only be a new statement.
  bool continue_on_next_line() {
    const size_t line_end = offset_++;
    const Indent indent = read_indent();
    if (at_end() || peek() == '\n' || peek() == '#') return true;

    const bool closes = peek() == ')' || peek() == ']' || peek() == '}';
    if (!restart_ && !closes && indent.columns <= out_.lines.back().indent.columns) {
      restart_ = {line_end, out_.tokens.size()};
    }
    if (!only_begins_statements(rest().substr(0, name_length()))) return true;
    offset_ = line_end;
    return false;
  }

  void abandon_openings() {
    const Opening& last = open_.back();
    if (last.mode == Mode::f_string) {
      fail_open_string(last.text, last.quotes);
    } else {
      fail(last.text, fmt::format("this `{}` is never closed", last.text),
           fmt::format("add the matching `{}`", closer_of(last.text[0])));
    }
    open_.clear();
    if (restart_ && may_go_back_to(restart_->offset)) out_.tokens.resize(restart_->tokens);
  }

  // Reading text again is rationed, or a file of open brackets would take quadratic time.
  bool may_go_back_to(size_t offset) {
    if (offset_ - offset > rereading_left_) return false;
    rereading_left_ -= offset_ - offset;
    offset_ = offset;
    return true;
  }

  // Such a line is not Python, so its quotes and brackets mean nothing. Its names are kept, since
  // `%time x = f()` does assign.
  void read_notebook_command() {
    fail(rest().substr(0, 1), "this is a notebook command, not Python",
         "remove it, or move it out of the model");
    while (!at_end() && peek() != '\n') {
      const size_t start = offset_;
      const size_t name = name_length();
      const size_t symbol = symbol_length(rest());
      skip(name > 0 ? name : symbol > 0 ? symbol : peek() == '\\' ? 2 : 1);
      if (name > 0 || symbol > 0) emit(name > 0 ? Type::name : Type::symbol, start);
    }
  }

  void read_token() {
    const char c = peek();
    if (c == ' ' || c == '\t' || c == '\f') {
      ++offset_;
    } else if (c == '#') {
      skip_to_line_end();
    } else if (c == '\\' && peek(1) == '\n') {
      offset_ += 2;
    } else if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
      read_number();
    } else if (c == '"' || c == '\'') {
      read_string(offset_);
    } else if (const size_t length = name_length(); length > 0) {
      read_word(length);
    } else {
      read_symbol();
    }
  }

  size_t name_length() const {
    size_t length = 0;
    while (true) {
      while (is_ascii_name_part(peek(length))) ++length;
      if (static_cast<unsigned char>(peek(length)) < 0x80) return length;

      const Character character = first_character(rest().substr(length));
      if (character.bytes == 0 || !is_letter(character.code)) return length;
      length += character.bytes;
    }
  }

  void read_word(size_t length) {
    const size_t start = offset_;
    offset_ += length;
    if ((peek() == '"' || peek() == '\'') && is_string_prefix(since(start))) {
      read_string(start);
    } else {
      emit(is_keyword(since(start)) ? Type::keyword : Type::name, start);
    }
  }

  // Takes all that could be meant as part of the number; the parser judges it.
  void read_number() {
    const size_t start = offset_;
    const auto skip_digits = [&] {
      while (is_digit(peek()) || peek() == '_') ++offset_;
    };

    skip_digits();
    if (peek() == '.') ++offset_;
    skip_digits();
    const size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1 + sign))) offset_ += 1 + sign;
    skip_digits();

    const size_t letters = name_length();
    if (!is_keyword(rest().substr(0, letters))) offset_ += letters;  // `1if x else 2` is valid
    emit(Type::number, start);
  }

  void read_symbol() {
    const size_t start = offset_;
    const char c = peek();
    if (c == ':' && in(Mode::field)) {
      ++offset_;
      open_.back().mode = Mode::format;
      return emit(Type::symbol, start);
    }
    if (c == '!' && open_.empty() && out_.tokens.size() > out_.lines.back().first_token &&
        out_.tokens.back().is("=")) {
      return read_notebook_command();
    }

    const size_t length = symbol_length(rest());
    if (length == 0) {
      skip(std::max(1, first_character(rest()).bytes));
      if (!failed()) fail(stray_character(span_of(file_, since(start))));
      return;
    }

    offset_ += length;
    emit(Type::symbol, start);
    if (c == '(' || c == '[' || c == '{') open({Mode::bracket, since(start)});
    if (c == ')' || c == ']' || c == '}') close(since(start));
  }

  static char closer_of(char opener) { return opener == '(' ? ')' : opener == '[' ? ']' : '}'; }

  void open(Opening opening) {
    opening.depth = (open_.empty() ? 0 : open_.back().depth) + (opening.mode == Mode::f_string ? 0 : 1);
    if (opening.depth > kDeepestBrackets && !failed()) {
      fail(opening.text, fmt::format("brackets are nested more than {} deep", kDeepestBrackets),
           "give the inner parts names of their own");
    }
    open_.push_back(opening);
  }

  void close(std::string_view closer) {
    if (open_.empty()) {
      return fail(closer, fmt::format("this `{}` closes nothing", closer),
                  "remove it, or add the bracket that it should close");
    }

    const std::string_view opener = open_.back().text;
    if (closer[0] != closer_of(opener[0]) && !failed()) {
      const int line = span_of(file_, opener).line();
      fail(closer, fmt::format("this `{}` does not match the `{}` on line {}", closer, opener, line),
           fmt::format("close that bracket with `{}` first", closer_of(opener[0])));
    }
    open_.pop_back();
    if (open_.empty()) restart_.reset();
  }

  void fail_open_string(std::string_view opening, std::string_view quotes) {
    fail(opening, "this string is never closed",
         fmt::format("add {} at its end{}", quotes, quotes.size() == 1 ? ", on the same line" : ""));
  }

  // The prefix runs from `start` to the present offset.
  void read_string(size_t start) {
    const std::string prefix = lower_case(since(start));
    const std::string_view quotes = rest().substr(0, peek(1) == peek() && peek(2) == peek() ? 3 : 1);
    offset_ += quotes.size();
    const std::string_view opening = since(start);

    if (prefix.find('f') != std::string::npos) {
      emit(Type::f_start, start);
      return open({Mode::f_string, opening, quotes, prefix.size() == 2});
    }

    while (!at_end() && !at_quotes(quotes) && (peek() != '\n' || quotes.size() == 3))
      skip(peek() == '\\' ? 2 : 1);
    if (at_quotes(quotes)) {
      offset_ += quotes.size();
      return emit(Type::string, start);
    }

    fail_open_string(opening, quotes);
    if (quotes.size() == 3 && may_go_back_to(start)) skip_to_line_end();
  }

  bool at_quotes(std::string_view quotes) const { return peek() == quotes[0] && rest().starts_with(quotes); }

  // Reads up to and including the next brace or closing quote.
  void read_f_string_text() {
    const Opening string = open_.back();
    size_t start = offset_;
    skip_f_string_text(string);
    if (offset_ > start) emit(Type::f_text, start);
    if (at_end()) return;

    start = offset_;
    if (peek() == '{' || peek() == '}') {
      ++offset_;
      emit(Type::symbol, start);
      if (text_[start] == '{') return open({Mode::field, since(start), string.quotes, string.raw});
      if (string.mode == Mode::format) return close(since(start));
      return fail(since(start), "this `}` closes nothing", "write `}}` for a brace in an f-string");
    }

    if (string.mode == Mode::format) {
      fail(string.text, "this `{` is never closed", "add the matching `}`");
    } else if (peek() == '\n') {
      fail_open_string(string.text, string.quotes);
    } else {
      offset_ += string.quotes.size();
      emit(Type::f_end, start);
    }
    open_.pop_back();
  }

  void skip_f_string_text(const Opening& string) {
    while (!at_end() && !at_quotes(string.quotes) && (peek() != '\n' || string.quotes.size() == 3)) {
      if (peek() == '{' || peek() == '}') {
        if (string.mode == Mode::format || peek(1) != peek()) return;
        skip(2);
      } else if (peek() != '\\' || peek(1) == '{' || peek(1) == '}') {
        skip(1);
      } else if (!string.raw && rest().starts_with("\\N{")) {
        skip(3);
        while (is_ascii_name_part(peek()) || peek() == ' ' || peek() == '-') ++offset_;
        if (peek() == '}') ++offset_;
      } else {
        skip(2);
      }
    }
  }

  const SourceFile& file_;
  std::string_view text_;
  size_t offset_ = 0;
  size_t rereading_left_;
  std::vector<Opening> open_;
  std::optional<Restart> restart_;
  TokenizedFile out_;
};

}  // namespace

TokenizedFile tokenize(const SourceFile& file) {
  return Lexer(file).run();
}

}  // namespace statesum::syntax
