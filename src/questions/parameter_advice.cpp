#include "questions/parameter_advice.h"

#include <fmt/format.h>
#include <cctype>
#include "base/text.h"
#include "questions/routes/inquiry.h"

namespace statesum {
namespace {

bool starts_with_digit(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0;
}

bool is_whole_and_above_one(std::string_view text) {
  return starts_with_digit(text) && text[0] != '0' && text != "1" &&
         text.find_first_of("./") == std::string_view::npos;
}

Parameters defaults_of(const syntax::Node* function) {
  Parameters defaults;
  if (function == nullptr) return defaults;
  for (const syntax::Node& parameter : (*function)[0].children) {
    if (!parameter[1].is(syntax::Kind::absent) && parameter[1].span)
      defaults.emplace_back(parameter[0].text, parameter[1].span.text());
  }
  return defaults;
}

}  // namespace

std::string advice_on_sizes(const syntax::Node* function, const Parameters& given) {
  Parameters all = defaults_of(function);
  for (const auto& [name, value] : given) all = with_parameter(std::move(all), name, value);

  std::vector<std::string> names;
  for (const auto& [name, value] : all) {
    if (is_whole_and_above_one(value)) names.push_back(fmt::format("`{}`", name));
  }
  if (names.empty()) return "";
  return names.size() == 1 ? "try a smaller " + names[0]
                           : "try smaller sizes, which may be among " + joined(names, ", ");
}

std::string advice_on_bare_words(const syntax::Node* function, const Parameters& given,
                                 const Failure& fault) {
  const Parameters defaults = defaults_of(function);
  for (const auto& [name, value] : given) {
    if (!is_bare_word(value)) continue;
    const auto known = std::ranges::find(defaults, name, &Parameters::value_type::first);
    const bool may_be_number =
        known == defaults.end()
            ? value == name || fault.message().find("'" + value + "'") != std::string::npos
            : starts_with_digit(known->second);
    if (may_be_number) {
      return fmt::format(
          "a bare word is a string, so {0}={1} means '{1}'; if it is to be a number, write one, as in "
          "{0}={2}",
          name, value, known == defaults.end() ? "0.5" : known->second);
    }
  }
  return "";
}

}  // namespace statesum
