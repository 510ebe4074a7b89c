#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/console/complaint.h"
#include "cli/data/data_file.h"
#include "cli/data/encoding.h"
#include "cli/data/table.h"

namespace statesum::cli {
namespace {

using Json = nlohmann::json;

// By their places among all the numbers of the file.
using HugeNumbers = std::map<size_t, std::string>;

// The parser refuses a number that a double cannot hold. So each is taken out, and a zero is left in its
// place.
HugeNumbers take_out_huge_numbers(std::string& text) {
  HugeNumbers huge;
  size_t count = 0;
  bool is_quoted = false;
  for (size_t place = 0; place < text.size(); ++place) {
    is_quoted ^= text[place] == '"';
    if (is_quoted && text[place] == '\\') ++place;
    if (is_quoted || (text[place] != '-' && std::isdigit(static_cast<unsigned char>(text[place])) == 0))
      continue;

    const std::string number = text.substr(place, text.find_first_not_of("0123456789+-.eE", place) - place);
    if (is_plain_number(number) && std::isinf(std::strtod(number.c_str(), nullptr))) {
      huge.emplace(count, number);
      text.replace(place, number.size(), fmt::format("{:<{}}", 0, number.size()));
    }
    place += number.size() - 1;
    ++count;
  }
  return huge;
}

// Receives the parser's events. Each value is followed by a comma, which a closing bracket takes back.
class PythonWriter {
 public:
  PythonWriter(const std::string& path, HugeNumbers huge) : path_(path), huge_(std::move(huge)) {}

  std::string text() const { return text_.substr(0, text_.size() - 1); }

  bool null() { return value("None"); }
  bool boolean(bool truth) { return value(truth ? "True" : "False"); }
  bool number_integer(Json::number_integer_t number) { return numeral(std::to_string(number)); }
  bool number_unsigned(Json::number_unsigned_t number) { return numeral(std::to_string(number)); }
  bool number_float(Json::number_float_t /*rounded*/, const std::string& digits) { return numeral(digits); }
  bool string(const std::string& text) { return value(python_string(text)); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }

  bool start_array(size_t /*size*/) { return open('['); }
  bool end_array() { return close("]"); }
  bool start_object(size_t /*size*/) { return open('{'); }
  bool end_object() { return close("}"); }

  bool key(const std::string& name) {
    if (!keys_.back().insert(name).second) {
      throw complaint(fmt::format("an object in {} has the key {} twice", path_, python_string(name)),
                      "remove one of them");
    }
    text_.append(python_string(name)).push_back(':');
    return true;
  }

  bool parse_error(size_t /*offset*/, const std::string& /*token*/, const Json::exception& error) {
    const std::string_view cause = error.what();
    throw complaint(fmt::format("{} is not valid JSON: {}", path_, cause.substr(cause.find("] ") + 2, 300)),
                    "JSON is one value, with double quotes, no comments, and no comma after a last item");
  }

 private:
  bool value(std::string_view literal) {
    text_.append(literal).push_back(',');
    return true;
  }

  bool numeral(std::string_view digits) {
    const auto huge = huge_.find(numbers_++);
    return value(huge == huge_.end() ? digits : huge->second);
  }

  bool open(char bracket) {
    constexpr size_t kDeepest = 200;
    if (keys_.size() == kDeepest)
      throw complaint(fmt::format("the brackets in {} are nested more than {} deep", path_, kDeepest));
    keys_.emplace_back();
    text_ += bracket;
    return true;
  }

  bool close(std::string_view bracket) {
    keys_.pop_back();
    if (text_.back() == ',') text_.pop_back();
    return value(bracket);
  }

  const std::string& path_;
  HugeNumbers huge_;
  size_t numbers_ = 0;
  std::string text_;
  std::vector<std::set<std::string>> keys_;  // for each open bracket
};

}  // namespace

std::string json_as_python(const std::string& path, std::string_view text) {
  std::string modest(text);
  PythonWriter writer(path, take_out_huge_numbers(modest));
  Json::sax_parse(modest, &writer);
  return writer.text();
}

}  // namespace statesum::cli
