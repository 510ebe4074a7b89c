// The codec's quick twins, for states that are one frame of plain values. They write the same bytes.

#include "process/states/state_codec.h"
#include "process/states/varints.h"

namespace statesum {

const Program::Location* StateCodec::place_of_flat(std::string_view bytes) const {
  const char* in = bytes.data();
  if (!varying_globals_.empty() || read_varint(in) != 1) return nullptr;
  return &machine_.program().place(static_cast<Site>(read_varint(in)));
}

bool StateCodec::decode_flat(std::string_view bytes, Value* registers) {
  const char* in = bytes.data() + 1;
  const Program::Location& place = machine_.program().place(static_cast<Site>(read_varint(in)));

  slots_read_ = 0;
  for (const Field& field : fields_of({place.code, place.pc}, true)) {
    const Value value = unzigzag(read_varint(in));
    registers[field.reg] = value.is(Type::linear) ? read_linear(value) : value;
  }

  // Any objects would follow.
  return in == bytes.data() + bytes.size();
}

bool StateCodec::encode_flat(Buffer<char>& out, const Frame& frame, const Value* registers, Options options) {
  options_ = options;
  slots_.clear();
  met_clock_ = false;

  const std::vector<Field>& fields = fields_of(frame, true);
  const size_t start = out.size();
  char* end = out.extend((fields.size() + 2) * kLongestVarint);
  *end++ = 1;
  end = write_varint(end, frame.site());

  for (const Field& field : fields) {
    const Value value = registers[field.reg];
    if (value.is_small() && value.as_small() >= field.lowest && value.as_small() <= field.highest)
        [[likely]] {
      end = write_varint(end, zigzag(value));
    } else if (!write_flat(end, value, frame.code->registers[field.reg],
                           options.pinned == static_cast<Operand>(field.reg))) {
      out.truncate(start);
      return false;
    }
  }
  out.truncate(end - out.data());
  return true;
}

bool StateCodec::write_flat(char*& out, Value value, const Register& info, bool is_pinned) {
  const bool is_counted = info.counter && !is_pinned && options_.with_counters;
  if (is_counted && guesses_.counter(*info.counter).kind != CounterRule::Kind::never) {
    const bool is_slot = guesses_.counter(*info.counter).kind == CounterRule::Kind::always &&
                         (value.is_small() || value.is(Type::linear));
    if (!is_slot) return false;

    growth_.note(value, *info.counter);
    slots_.push_back({value, *info.counter});
    value = Value::of(Type::linear, *info.counter);
  } else if (const bool is_shared = value.is_constant() || (value.is_on_heap() && store_.is_frozen(value));
             !is_shared || (is_counted && value.is(Type::string))) {
    return false;
  }

  met_clock_ |= value == kClock && info.role == Register::Role::loop_source;
  out = write_varint(out, zigzag(value));
  return true;
}

}  // namespace statesum
