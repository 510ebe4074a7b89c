#include "program/analysis/exception_types.h"

#include "program/analysis/names.h"

namespace statesum {
namespace {

ExceptionBases built_in_bases() {
  ExceptionBases bases = {{"BaseException", ""}};
  const auto add = [&](const char* base, std::initializer_list<const char*> types) {
    for (const char* type : types) bases[type] = base;
  };

  add("BaseException", {"Exception", "KeyboardInterrupt", "SystemExit", "GeneratorExit"});
  add("Exception", {"ArithmeticError", "AssertionError", "AttributeError", "EOFError", "ImportError",
                    "IOError", "LookupError", "MemoryError", "NameError", "OSError", "RuntimeError",
                    "StopIteration", "TypeError", "ValueError"});
  add("ArithmeticError", {"FloatingPointError", "OverflowError", "ZeroDivisionError"});
  add("AttributeError", {"FrozenInstanceError"});
  add("LookupError", {"IndexError", "KeyError"});
  add("ImportError", {"ModuleNotFoundError"});
  add("OSError", {"FileNotFoundError"});
  add("RuntimeError", {"NotImplementedError"});
  add("ValueError", {"StatisticsError"});
  add("Exception", {"ArgumentTypeError"});
  return bases;
}

}  // namespace

ExceptionBases exception_bases(const Node& module) {
  ExceptionBases bases = built_in_bases();
  walk_all(module, [&](const Node& node) {
    if (!node.is(Kind::class_definition) || node[0].children.size() != 1 || bases.contains(node.text)) return;

    const auto is_idle = [](const Node& part) {
      return part.is(Kind::pass) || (part.is(Kind::expression) && part[0].children.empty());
    };
    if (bases.contains(node[0][0].text) && std::ranges::all_of(node[1].children, is_idle))
      bases[node.text] = node[0][0].text;
  });
  return bases;
}

std::vector<std::string> exceptions_under(const ExceptionBases& bases, const std::string& type) {
  std::vector<std::string> found = {type};
  for (size_t index = 0; index < found.size(); ++index) {
    for (const auto& [name, base] : bases) {
      if (base == found[index]) found.push_back(name);
    }
  }
  return found;
}

}  // namespace statesum
