#include "program/printing.h"

#include "base/text.h"
#include "numbers/decimal.h"
#include "program/compare.h"
#include "program/errors.h"

namespace statesum {
namespace {

constexpr size_t kBriefLength = 72;

std::string quoted_text(std::string_view text) {
  const bool has_single = text.find('\'') != std::string_view::npos;
  const char quote = has_single && text.find('"') == std::string_view::npos ? '"' : '\'';

  std::string result(1, quote);
  for (const char c : text) {
    if (c == quote || c == '\\') {
      result += {'\\', c};
    } else if (c == '\n' || c == '\t' || c == '\r') {
      result += c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r";
    } else if ((c >= 0 && c < ' ') || c == 0x7F) {
      result += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result + quote;
}

class Printer {
 public:
  // A brief printer stops early, and writes something for every value. The other is exact or throws.
  Printer(const Store& store, bool is_brief) : store_(store), is_brief_(is_brief) {}

  std::string print(Value value) {
    write(value, 0);
    return std::move(text_);
  }

 private:
  bool is_full() const { return is_brief_ && text_.size() > kBriefLength; }

  void write(Value value, int depth) {
    if (!is_brief_) expect_shallow(depth);
    if (value.is_object()) return write_object(value, depth);

    if (value.is(Type::boolean)) {
      text_ += value == Value::boolean(true) ? "True" : "False";
    } else if (value.is_number()) {
      write_number(value);
    } else if (value.is(Type::string)) {
      text_ += quoted_text(is_brief_ ? shortened(store_.text(value), kBriefLength) : store_.text(value));
    } else if (value.is(Type::none) || value.is(Type::ellipsis)) {
      text_ += value.is(Type::none) ? "None" : "Ellipsis";
    } else {
      write_opaque(value);
    }
  }

  void write_number(Value number) {
    const Quantity quantity = store_.to_quantity(number);
    if (quantity.is_infinite()) {
      text_ += quantity.sign() == 1 ? "inf" : "-inf";
    } else if (quantity.is_bounds()) {
      text_ += quantity.bounds().decimal(17, Rounding::nearest);
    } else if (is_brief_ && bit_length(quantity.exact()) > 3 * kBriefLength) {
      text_ += "about " + quantity.bounds().decimal(6, Rounding::nearest);
    } else {
      store_.budget().reserve(bytes_to_write(quantity.exact()), "writing this number");
      text_ += quantity.exact().get_str();
    }
  }

  void write_opaque(Value value) {
    if (!is_brief_) throw unsupported(fmt::format("writing this {} as text", type_name(store_, value)));
    const bool is_undecided = value.is(Type::card) || value.is(Type::linear) || value.is(Type::uniform);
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

  void write_object(Value value, int depth) {
    const Object& object = store_.object(value);
    const Values& items = object.items;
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
  std::string text_;
};

}  // namespace

std::string to_repr(const Store& store, Value value) {
  return Printer(store, false).print(value);
}

std::string to_str(const Store& store, Value value) {
  return value.is(Type::string) ? std::string(store.text(value)) : to_repr(store, value);
}

std::string brief(const Store& store, Value value) {
  return Printer(store, true).print(value);
}

std::string described(const Store& store, Value value) {
  if (value.is(Type::none)) return "None";
  const std::string text = brief(store, value);
  const std::string_view type = value.is(Type::fraction) ? "fraction" : type_name(store, value);
  return text[0] == '<' || text[0] == '?' ? fmt::format("this {}", type)
                                          : fmt::format("the {} {}", type, text);
}

}  // namespace statesum
