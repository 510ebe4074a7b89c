#include "process/endless/probe.h"

namespace statesum {

Probe::Probe(Exploration& exploration, std::function<int(const LinearForm&)> oracle)
    : exploration_(exploration), machine_(exploration.instance().machine()), codec_(machine_) {
  machine_.runtime().mode.sign_of_unknown = [this, ask = std::move(oracle)](Value linear) {
    const LinearForm form = linear_form(machine_.store(), linear);
    const auto is_unknown = [](const LinearTerm& term) { return term.counter == kUnknown; };
    if (!std::ranges::all_of(form.terms, is_unknown) || !form.constant.is_rational()) throw Inconclusive{};
    return ask(form);
  };
}

Probe::~Probe() {
  machine_.runtime().mode.sign_of_unknown = nullptr;
}

Value Probe::unknown(uint32_t index, Value coefficient, Value constant) {
  Store& store = machine_.store();
  if (coefficient == Value::small(0)) return constant;
  const Value scaled = calculate_linear(store, Operator::multiply,
                                        slot_value(store, kFirstSlot + index, kUnknown), coefficient);
  return calculate_linear(store, Operator::add, scaled, constant);
}

std::vector<Value*> Probe::load(std::string_view state) {
  exploration_.source().load(state);
  Stack& stack = machine_.stack();
  Store& store = machine_.store();
  std::vector<Value*> places;
  const auto offer = [&](Value& value) {
    if (value.is_small()) places.push_back(&value);
  };

  for (const Frame& frame : stack.frames) {
    for (size_t reg = 0; reg < frame.code->registers.size(); ++reg) {
      const Register::Role role = frame.code->registers[reg].role;
      if (role == Register::Role::variable || role == Register::Role::temporary)
        offer(stack.registers[frame.base + reg]);
    }
  }
  for (uint32_t global = 0; global < stack.globals.size(); ++global) {
    if (machine_.runtime().guesses.varies(global)) offer(stack.globals[global]);
  }
  for (uint32_t index = store.base_size(); index < store.heap_size(); ++index) {
    Object& object = store.heap_object(index);
    if (object.type == Type::cell || (object.type == Type::list && object.tag == 0))
      std::ranges::for_each(object.items, offer);
    for (size_t i = 1; object.type == Type::dict && i < object.items.size(); i += 2) offer(object.items[i]);
  }
  return places;
}

Probe::Shape Probe::shape() {
  snapshot_.save(machine_);
  Buffer<char> bytes;
  codec_.encode(bytes, {});
  snapshot_.restore(machine_);

  Shape shape = {{bytes.data(), bytes.size()}, {}};
  for (const SlotInput& slot : codec_.slots()) {
    if (slot.counter == kUnknown) shape.open.push_back(slot.value);
  }
  return shape;
}

std::pair<std::string, Values> Probe::split(std::string_view state) {
  Values integers;
  for (Value* place : load(state)) integers.push_back(std::exchange(*place, unknown(0)));
  return {shape().bytes, integers};
}

Stop Probe::run_to(const Shape& wanted, bool may_arrive) {
  while (true) {
    const Stop stop = machine_.run();
    if (stop == Stop::pause || stop == Stop::tick) throw Inconclusive{};
    if (stop == Stop::ended || stop == Stop::dropped) return stop;
    if (may_arrive && shape().bytes == wanted.bytes) return Stop::pause;
    if (stop == Stop::draw) return stop;
  }
}

bool try_probing(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Inconclusive&) {
    return false;
  } catch (const WrongGuess&) {
    return false;
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault && failure.kind() != Failure::Kind::size) throw;
    return false;
  }
}

}  // namespace statesum
