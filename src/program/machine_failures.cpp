// Says where a run failed, in the user's terms.
#include <algorithm>

#include "base/text.h"
#include "program/errors.h"
#include "program/machine.h"
#include "program/printing.h"

namespace statesum {
namespace {

constexpr size_t kMostVariables = 12;
constexpr size_t kMostCallers = 3;

// "name = value", unless the value would say nothing.
void add_variable(const Store& store, std::string_view name, Value value, std::vector<std::string>& shown) {
  if (value.is(Type::cell)) value = store.items(value)[0];
  if (!value.is_bound() || name.empty()) return;

  const std::string text = brief(store, value);
  if (text[0] == '<' || text[0] == '?') return;
  const bool scrambled = value.is_on_heap() && store.object(value).scrambled;
  shown.push_back(fmt::format("{} = {}{}", name, text, scrambled ? " (in some order)" : ""));
}

}  // namespace

void Machine::locate(Failure& failure) const {
  if (stack_.frames.empty() || failure.kind() == Failure::Kind::interrupted) return;

  const Frame& frame = stack_.user_frame();
  failure.at(frame.code->spans[frame.pc]);

  std::vector<std::string> shown;
  for (size_t reg = 0; reg < frame.code->registers.size(); ++reg) {
    const Register& info = frame.code->registers[reg];
    if (info.role != Register::Role::variable && info.role != Register::Role::cell) continue;
    add_variable(store_, info.name, stack_.registers[frame.base + reg], shown);
  }
  for (uint32_t global = 0; global < stack_.globals.size(); ++global) {
    if (runtime_.guesses.varies(global))
      add_variable(store_, program_.global_names()[global], stack_.globals[global], shown);
  }
  shown.resize(std::min(shown.size(), kMostVariables));
  if (!shown.empty()) failure.note("on a run where " + joined(shown, ", "));

  size_t callers = 0;
  for (const Frame* caller = &frame; caller != stack_.frames.data() && callers < kMostCallers;) {
    --caller;
    const Span span = caller->code->spans[caller->pc];
    if (caller->code->is_prelude || !span) continue;
    failure.note(
        fmt::format("called from {}, line {}", caller->code->name, span.file->position(span.begin).line));
    ++callers;
  }
}

}  // namespace statesum
