#include "syntax/notebook.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include "base/failure.h"
#include "base/text.h"
#include "syntax/parser.h"

namespace statesum::syntax {
namespace {

using nlohmann::json;

std::string text_of(const json& source) {
  if (!source.is_array()) return source.get<std::string>();
  std::string text;
  for (const json& line : source) text += line.get<std::string>();
  return text;
}

// Under any other cell magic the text is not Python, or is run aside, as by `%%timeit`.
bool is_run_as_python(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of(" \t\r\n"), cell.size()));
  const std::string_view magic = cell.substr(0, cell.find_first_of(" \t\r\n"));
  return !magic.starts_with("%%") || is_one_of(magic, {"%%time", "%%capture", "%%prun", "%%statesum"});
}

// `%time` runs the rest of its line.
std::string without_timers(std::string cell) {
  constexpr std::string_view kTimer = "%time ";
  for (size_t place = 0; (place = cell.find(kTimer, place)) != std::string::npos; ++place) {
    const size_t before = place == 0 ? std::string::npos : cell.find_last_not_of(" \t", place - 1);
    if (before == std::string::npos || cell[before] == '\n')
      cell.erase(place, std::min(cell.find_first_not_of(' ', place + kTimer.size()), cell.size()) - place);
  }
  return cell;
}

Document join_cells(std::string name, const json& notebook) {
  const std::string language = notebook.value("/metadata/language_info/name"_json_pointer, "python");
  if (language != "python") throw fault(fmt::format("{} is a notebook in {}, not in Python", name, language));

  std::string text;
  std::vector<uint32_t> ends;
  for (const json& cell : notebook.at("cells").get_ref<const json::array_t&>()) {
    if (cell.at("cell_type") != "code") continue;
    const std::string code = text_of(cell.at("source"));
    const std::string heading = fmt::format("# code cell {}\n\n", ends.size() + 1);
    // Behind two lines, none of the cell's can be taken for a coding line.
    text += decode_source(name, heading + (is_run_as_python(code) ? without_timers(code) : ""))->text();
    if (!text.ends_with('\n')) text += '\n';
    ends.push_back(static_cast<uint32_t>(text.size()));
  }
  return {decode_source(std::move(name), text), std::move(ends)};
}

}  // namespace

Document read_document(std::string name, std::string_view bytes) {
  if (!is_notebook(name)) return {decode_source(std::move(name), bytes)};
  try {
    return join_cells(name, json::parse(bytes));
  } catch (const json::parse_error& error) {
    throw fault(fmt::format("{} is not a notebook: it is not valid JSON at byte {}", name, error.byte));
  } catch (const json::exception&) {
    throw fault(fmt::format("{} is not a notebook of format 4", name))
        .help("open it in Jupyter, and save it again");
  }
}

}  // namespace statesum::syntax
