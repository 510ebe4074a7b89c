// The table of the C++ built-ins and the prelude's files. It is the same for every program.
#pragma once

#include <optional>
#include <string>

#include "program/operations/builtin.h"

namespace statesum {

struct BuiltinParameter {
  std::string_view name;
  Need need = Need::everything;
  bool is_optional = false;
  bool is_rest = false;
};

struct BuiltinEntry {
  Builtin builtin;
  std::vector<BuiltinParameter> parameters;

  // "randint", "append"
  std::string_view short_name() const { return builtin.name.substr(builtin.name.rfind('.') + 1); }
};

// By the payload of a Type::builtin. They are sorted by name.
const std::vector<BuiltinEntry>& builtin_table();

std::optional<Value> find_builtin(std::string_view qualified_name);
std::optional<Value> find_library_constant(Store& store, std::string_view qualified_name);

// The text of prelude/<module>.py.
std::optional<std::string_view> prelude_text(std::string_view module);

// What to do instead of using a name that statesum does not support.
std::string advice_for(std::string_view qualified_name);

}  // namespace statesum
