#include "program/library/library.h"

#include <algorithm>
#include <array>

#include "base/collections.h"
#include "base/invariant.h"
#include "base/text.h"
#include "program/library/builtins/groups.h"
#include "program/undecided/numerals.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

struct PreludeFile {
  std::string_view module;
  std::string_view text;
};

constexpr PreludeFile kPreludeFiles[] = {
#include "prelude_files.inc"
};

BuiltinParameter parse_parameter(std::string_view word) {
  constexpr std::array<std::string_view, 7> kNeeds = {"nothing", "number",  "identity",  "positions",
                                                      "items",   "members", "everything"};
  BuiltinParameter parameter;
  if (const size_t colon = word.find(':'); colon != std::string_view::npos) {
    parameter.need = static_cast<Need>(std::ranges::find(kNeeds, word.substr(colon + 1)) - kNeeds.begin());
    word = word.substr(0, colon);
  }
  parameter.is_rest = word.starts_with('*');
  parameter.is_optional = word.ends_with('?');
  parameter.name = word.substr(0, word.find('?'));
  return parameter;
}

std::vector<BuiltinEntry> build_table() {
  std::vector<BuiltinEntry> table;
  for (const auto group :
       {core_builtins, number_builtins, elementary_builtins, sequence_builtins, mapping_builtins,
        string_builtins, draw_builtins, simulated_draw_builtins, decision_builtins, seed_builtins,
        lattice_builtins, network_builtins, object_builtins, array_builtins, filling_builtins,
        script_builtins, numeral_builtins, cache_builtins, tick_builtins}) {
    for (const Builtin& builtin : group()) {
      BuiltinEntry& entry = table.emplace_back(BuiltinEntry{builtin, {}});
      if (!builtin.parameters.empty())
        entry.parameters = mapped(words_of(builtin.parameters), parse_parameter);
    }
  }
  std::ranges::sort(table, {}, [](const BuiltinEntry& entry) { return entry.builtin.name; });
  STATESUM_INVARIANT(std::ranges::adjacent_find(table, {}, [](const BuiltinEntry& entry) {
                       return entry.builtin.name;
                     }) == table.end());
  return table;
}

}  // namespace

const std::vector<BuiltinEntry>& builtin_table() {
  static const std::vector<BuiltinEntry> table = build_table();
  return table;
}

std::optional<Value> find_builtin(std::string_view qualified_name) {
  const std::vector<BuiltinEntry>& table = builtin_table();
  const auto entry = std::ranges::lower_bound(table, qualified_name, {},
                                              [](const BuiltinEntry& known) { return known.builtin.name; });
  if (entry == table.end() || entry->builtin.name != qualified_name) return std::nullopt;
  return Value::of(Type::builtin, entry - table.begin());
}

std::optional<Value> find_library_constant(Store& store, std::string_view qualified_name) {
  if (qualified_name == "numpy.random")
    return store.immutable(Type::module, std::array{store.string(qualified_name)});
  if (qualified_name == "statesum.EVERYTHING") return everything(store);
  if (qualified_name == "math.inf" || qualified_name == "numpy.inf") return Value::infinity(1);
  if (qualified_name == "math.pi") return store.real(pi_bounds(kRealBits));
  if (qualified_name == "math.tau") return store.real(pi_bounds(kRealBits) * Interval(2));
  if (qualified_name == "math.e") return store.real(exp(Interval(1, kRealBits)));
  return std::nullopt;
}

std::optional<std::string_view> prelude_text(std::string_view module) {
  const auto* file = std::ranges::find(kPreludeFiles, module, &PreludeFile::module);
  return file == std::end(kPreludeFiles) ? std::nullopt : std::optional(file->text);
}

std::string advice_for(std::string_view qualified_name) {
  if (qualified_name.starts_with("random.")) {
    return "the draws that can be summed exactly are randint, randrange, choice, choices, sample, shuffle, "
           "getrandbits, binomialvariate, random and uniform";
  }
  if (qualified_name.starts_with("numpy")) return "the manual's page on numpy lists what statesum has of it";
  if (is_one_of(qualified_name, {"builtins.input", "builtins.raw_input", "sys.argv"})) {
    return "give the variable its value on the command line, as name=value";
  }
  if (qualified_name.starts_with("time.")) return "an answer cannot depend on the time of day";
  if (qualified_name == "builtins.open") return "a model cannot touch files; pass the data as name=@FILE";
  return "";
}

}  // namespace statesum
