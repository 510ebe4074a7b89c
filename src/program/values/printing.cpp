#include "program/values/printing.h"

#include <algorithm>

#include "base/text.h"
#include "numbers/decimal.h"
#include "program/values/errors.h"
#include "program/values/records.h"
#include "program/values/scalars.h"
#include "syntax/unicode.h"

namespace statesum {
namespace {

constexpr size_t kBriefLength = 72;

// repr() escapes what Unicode does not class as printable. That is left to tables which statesum lacks, so
// beyond the blocks that have no such character it refuses.
void expect_printable(std::string_view text) {
  constexpr auto kPrintable = std::to_array<syntax::CodeRange>({{0, 0x7F},
                                                                {0xA1, 0xAC},
                                                                {0xAE, 0x377},
                                                                {0x391, 0x3A1},
                                                                {0x3A3, 0x52F},
                                                                {0x2010, 0x2027},
                                                                {0x2030, 0x205E},
                                                                {0x20A0, 0x20BF},
                                                                {0x2190, 0x2426},
                                                                {0x2460, 0x2B73},
                                                                {0x3041, 0x3096},
                                                                {0x3099, 0x30FF},
                                                                {0x4E00, 0x9FEF},
                                                                {0xAC00, 0xD7A3},
                                                                {0x1F300, 0x1F6D2}});
  for (const std::string_view character : split_characters(text)) {
    const syntax::Character read = syntax::first_character(character);
    if (read.bytes == 0 || !syntax::lies_in(kPrintable, read.code))
      throw unsupported("the repr of text with a character that Python may escape");
  }
}

// chr() can give half of a UTF-16 pair, which no UTF-8 output may hold.
std::optional<int> surrogate_at(std::string_view text) {
  if (text.size() < 3 || text[0] != '\xED' || (text[1] & 0xE0) != 0xA0) return std::nullopt;
  return 0xD000 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F);
}

std::string quoted_text(std::string_view text) {
  const bool has_single = text.find('\'') != std::string_view::npos;
  const char quote = has_single && text.find('"') == std::string_view::npos ? '"' : '\'';

  std::string result(1, quote);
  for (size_t place = 0; place < text.size(); ++place) {
    const char c = text[place];
    if (const std::optional<int> code = surrogate_at(text.substr(place))) {
      result += fmt::format("\\u{:04x}", *code);
      place += 2;
    } else if (c == quote || c == '\\') {
      result += {'\\', c};
    } else if (c == '\n' || c == '\t' || c == '\r') {
      result += c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r";
    } else if (static_cast<unsigned char>(c) < ' ' || c == 0x7F) {
      result += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result + quote;
}

enum class Audience : uint8_t { model, answer, message };

class Printer {
 public:
  // A brief printer stops early, and writes something for every value. The other is exact or throws.
  Printer(const Store& store, Audience audience)
      : store_(store), is_brief_(audience == Audience::message), is_for_model_(audience == Audience::model) {}

  std::string print(Value value) {
    write(value, 0);
    return std::move(text_);
  }

 private:
  bool is_full() const { return is_brief_ && text_.size() > kBriefLength; }

  void write(Value value, int depth) {
    if (!is_brief_) expect_shallow(depth);
    if (value.is(Type::scalar)) return write_scalar(value, depth);
    if (value.is(Type::figure)) return write_figure(value);
    if (value.is_object()) return write_object(value, depth);
    if (value.is_number() && is_for_model_) store_.scalar_guesses().note_telling_use();

    if (value.is(Type::boolean)) {
      text_ += value == Value::boolean(true) ? "True" : "False";
    } else if (value.is(Type::rough)) {
      text_ += fmt::format("{}", store_.to_double(value));
    } else if (value.is_number()) {
      write_number(value);
    } else if (value.is(Type::string)) {
      if (is_for_model_) expect_printable(store_.text(value));
      text_ += quoted_text(is_brief_ ? shortened(store_.text(value), kBriefLength) : store_.text(value));
    } else if (value.is(Type::none) || value.is(Type::ellipsis)) {
      text_ += value.is(Type::none) ? "None" : "Ellipsis";
    } else {
      write_opaque(value);
    }
  }

  void write_figure(Value figure) { text_ += store_.text(store_.items(figure)[1]); }

  void write_scalar(Value scalar, int depth) {
    if (!is_for_model_) return write(bare(store_, scalar), depth);

    const bool is_boolean = is_scalar_of(store_, scalar, ScalarKind::boolean);
    if (!is_boolean && !is_scalar_of(store_, scalar, ScalarKind::whole))
      throw unsupported("the repr of numpy's floats and small integers");
    text_ += is_boolean ? "np." : "np.int64(";
    write(bare(store_, scalar), depth);
    text_ += is_boolean ? "_" : ")";
  }

  void write_number(Value number) {
    const Quantity quantity = store_.to_quantity(number);
    if (quantity.is_infinite()) {
      text_ += quantity.sign() == 1 ? "inf" : "-inf";
    } else if (quantity.is_bounds()) {
      text_ += to_decimal(quantity.bounds(), 17, Rounding::nearest);
    } else if (is_brief_ && bit_length(quantity.exact()) > 3 * kBriefLength) {
      text_ += "about " + to_decimal(quantity.bounds(), 6, Rounding::nearest);
    } else {
      store_.budget().reserve(bytes_to_write(quantity.exact()), "writing this number");
      text_ += quantity.exact().get_str();
    }
  }

  void write_opaque(Value value) {
    if (!is_brief_) throw unsupported(fmt::format("writing this {} as text", type_name(store_, value)));
    const bool is_undecided = value.is(Type::card) || value.is(Type::alike) || value.is(Type::spent) ||
                              value.is(Type::linear) || value.is(Type::uniform) || value.is(Type::numeral);
    text_ += is_undecided ? "?" : fmt::format("<{}>", type_name(store_, value));
  }

  void write_items(std::string_view open, ValueSpan items, std::string_view close, int depth,
                   bool paired = false) {
    text_ += open;
    for (size_t i = 0; i < items.size(); ++i) {
      if (i > 0) text_ += paired && i % 2 == 1 ? ": " : ", ";
      if (is_full()) {
        text_ += "...";
        break;
      }
      if (!is_brief_) store_.budget().poll();
      write(items[i], depth + 1);
    }
    text_ += close;
  }

  void write_record(Value record, int depth) {
    const Shape shape = shape_of(store_, record);
    const Values& items = store_.items(record);
    text_ += shape.name;
    if (shape.kind == Shape::Kind::member) {
      text_.append(".").append(store_.text(items[1]));
      return;
    }
    text_ += "(";
    for (size_t i = 0; i < items.size() && !is_full(); ++i) {
      text_.append(i > 0 ? ", " : "").append(store_.text(shape.fields[i])).append("=");
      write(items[i], depth + 1);
    }
    text_ += ")";
  }

  void write_object(Value value, int depth) {
    const Object& object = store_.object(value);
    const Values& items = object.items;
    if (value.is(Type::record) && !is_for_model_) return write_record(value, depth);
    if (value.is(Type::list)) return write_items("[", items, "]", depth);
    if (value.is(Type::tuple)) return write_items("(", items, items.size() == 1 ? ",)" : ")", depth);
    if (value.is(Type::set))
      return items.empty() ? write_items("set(", {}, ")", depth) : write_items("{", items, "}", depth);
    if (value.is(Type::frozenset)) {
      return write_items(items.empty() ? "frozenset(" : "frozenset({", items, items.empty() ? ")" : "})",
                         depth);
    }
    if (value.is(Type::range)) {
      return write_items("range(", ValueSpan(items).first(items[2] == Value::small(1) ? 2 : 3), ")", depth);
    }
    if (value.is(Type::deque)) {
      return write_items(
          "deque([", items,
          object.extra.is_small() ? fmt::format("], maxlen={})", object.extra.as_small()) : "])", depth);
    }
    if (value.is(Type::dict) && (is_brief_ || object.flavor == Flavor::plain)) {
      return write_items("{", items, "}", depth, true);
    }
    write_opaque(value);
  }

  const Store& store_;
  bool is_brief_;
  bool is_for_model_;
  std::string text_;
};

}  // namespace

std::string to_repr(const Store& store, Value value) {
  return Printer(store, Audience::answer).print(value);
}

std::string to_str(const Store& store, Value value) {
  return value.is(Type::string) ? std::string(store.text(value)) : to_repr(store, value);
}

std::string repr_in_model(const Store& store, Value value) {
  return Printer(store, Audience::model).print(value);
}

std::string str_in_model(const Store& store, Value value) {
  return bare(store, value).is_object() ? repr_in_model(store, value) : to_str(store, value);
}

std::string brief(const Store& store, Value value) {
  return Printer(store, Audience::message).print(value);
}

std::string described(const Store& store, Value value) {
  if (value.is(Type::none)) return "None";
  if (value.is(Type::scalar)) return fmt::format("numpy's {}", brief(store, value));
  const std::string text = brief(store, value);
  const std::string_view type = value.is(Type::fraction) ? "fraction" : type_name(store, value);
  return text[0] == '<' || text[0] == '?' ? fmt::format("this {}", type)
                                          : fmt::format("the {} {}", type, text);
}

}  // namespace statesum
