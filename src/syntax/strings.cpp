#include <fmt/format.h>

#include <algorithm>

#include "syntax/expressions.h"
#include "syntax/literals.h"
#include "syntax/recovery.h"
#include "syntax/unicode.h"

namespace statesum::syntax {
namespace {

using Type = Token::Type;

// Gathers the text and the fields of adjacent strings, or of one format.
class StringParser {
 public:
  explicit StringParser(Cursor& in) : in_(in), first_(&in.peek()), start_(in.here()) {}

  Node parse_adjacent() && {
    bool formatted = false;
    while (in_.at(Type::string) || in_.at(Type::f_start)) {
      const bool is_f_string = in_.at(Type::f_start);
      const std::string_view literal = in_.advance().text;
      const std::string prefix = lower_case(literal.substr(0, literal.find_first_of("'\"")));
      raw_ = prefix.find('r') != std::string::npos;

      if (is_f_string) {
        formatted = true;
        read_parts();
        in_.advance();
      } else if (prefix.find('b') != std::string::npos) {
        unsupported_ = "a bytes literal";
      } else {
        append(between_quotes(literal.substr(prefix.size())), false);
      }
    }

    const Span span = in_.since(start_);
    if (!unsupported_.empty())
      return make_node(Kind::unsupported, span, unsupported_, names_in(in_, {first_, &in_.peek()}));
    return formatted ? finish_f_string() : make_node(Kind::string, span, text_);
  }

 private:
  static std::string_view between_quotes(std::string_view literal) {
    const size_t quotes = literal.size() >= 6 && literal[1] == literal[0] ? 3 : 1;
    return literal.substr(quotes, literal.size() - 2 * quotes);
  }

  void end_text() {
    if (!text_.empty()) parts_.push_back(in_.finish(Kind::string, start_, text_));
    text_.clear();
  }

  Node finish_f_string() {
    end_text();
    return in_.finish(Kind::f_string, start_, "", std::move(parts_));
  }

  void read_parts() {
    while (in_.at(Type::f_text) || in_.at("{")) {
      if (in_.at("{")) {
        read_field();
      } else {
        append(in_.advance().text, true);
      }
    }
  }

  void read_field() {
    const Cursor::Nesting nesting(in_);
    const Span start = in_.here();
    in_.advance();
    Node value = parse_values(in_);

    const bool shows_itself = in_.accept("=");
    if (shows_itself) text_ += Span{start.file, start.end, in_.here().begin}.text();
    end_text();

    std::string_view conversion = shows_itself && !in_.at(":") ? "r" : "";
    if (in_.accept("!")) {
      if (!in_.at("r") && !in_.at("s") && !in_.at("a")) in_.fail_expecting("`r`, `s` or `a` after `!`");
      conversion = in_.advance().text;
    }

    Node format = in_.accept(":") ? read_format() : Node();
    in_.expect("}");
    parts_.push_back(
        in_.finish(Kind::formatted, start, conversion, nodes(std::move(value), std::move(format))));
  }

  Node read_format() {
    StringParser format(in_);
    format.raw_ = raw_;
    format.read_parts();
    if (!format.unsupported_.empty()) unsupported_ = format.unsupported_;
    return format.finish_f_string();
  }

  void append(std::string_view source, bool braces_are_doubled) {
    while (!source.empty()) {
      if (source[0] == '\\' && !raw_ && source.size() > 1) {
        source.remove_prefix(append_escape(source));
      } else {
        text_ += source[0];
        const bool doubled = braces_are_doubled && (source.starts_with("{{") || source.starts_with("}}"));
        source.remove_prefix(doubled ? 2 : 1);
      }
    }
  }

  // Gives the number of bytes that the escape takes.
  size_t append_escape(std::string_view source) {
    constexpr std::string_view kLetters = "\\'\"abfnrtv";
    constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";

    const char letter = source[1];
    if (const size_t index = kLetters.find(letter); index != std::string_view::npos) {
      text_ += kMeanings[index];
      return 2;
    }
    if (letter == '\n') return 2;
    if (letter == 'x' || letter == 'u' || letter == 'U')
      return append_hex(source, letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
    if (letter == 'N') unsupported_ = "a character given by its name (`\\N`)";

    size_t length = 1;
    char32_t code = 0;
    while (length < std::min<size_t>(4, source.size()) && digit_value(source[length]) < 8) {
      code = code * 8 + digit_value(source[length++]);
    }
    text_ += encoded(length > 1 ? code : U'\\');
    return length;
  }

  size_t append_hex(std::string_view source, size_t count) {
    const std::string_view digits = source.substr(2, count);
    bool valid = digits.size() == count;
    char32_t code = 0;
    for (const char digit : digits) {
      valid = valid && digit_value(digit) < 16;
      code = code * 16 + digit_value(digit);
    }
    if (!valid || code > 0x10FFFF) {
      throw SyntaxError{in_.span(source.substr(0, 2)),
                        fmt::format("`\\{}` must be followed by the {} hexadecimal digits of a character",
                                    source[1], count),
                        "for a plain backslash write `\\\\`, or put `r` before the string"};
    }

    if (code >= 0xD800 && code <= 0xDFFF) unsupported_ = "a surrogate character";
    text_ += encoded(code);
    return 2 + count;
  }

  Cursor& in_;
  const Token* first_;
  Span start_;
  bool raw_ = false;
  std::string text_;  // since the last field
  std::vector<Node> parts_;
  std::string_view unsupported_;
};

}  // namespace

Node parse_strings(Cursor& in) {
  return StringParser(in).parse_adjacent();
}

}  // namespace statesum::syntax
