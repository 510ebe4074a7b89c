#include "fuzz/request.h"

#include <charconv>

#include "fuzz/pieces.h"
#include "report/formats.h"
#include "report/wording.h"

namespace statesum::fuzz {
namespace {

constexpr double kSeconds = 0.1;
constexpr uint64_t kMemory = uint64_t{128} << 20;
constexpr int64_t kLongestRange = 8;

// Quotes around a word keep its spaces.
std::string_view take_word(std::string_view& line) {
  if (!line.starts_with('"') && !line.starts_with('\'')) return take_until(line, " ");
  const std::string_view quote = line.substr(0, 1);
  line.remove_prefix(1);
  return take_until(line, quote);
}

template <class Number>
Number leading_number(std::string_view word) {
  Number number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

Question question_named(std::string_view word) {
  for (const report::QuestionName& each : report::kQuestions) {
    if (each.name == word) return each.question;
  }
  return Question::dist;
}

Options::Sweep sweep_named(std::string_view word) {
  if (word == "tuned") return Options::Sweep::tuned;
  return word == "general" ? Options::Sweep::general : Options::Sweep::none;
}

void read_option(std::string_view name, std::string_view& line, Options& options) {
  options.floating |= name == "--float";
  options.exact |= name == "--exact";
  options.counts |= name == "--counts";
  options.policy |= name == "--policy";
  options.values |= name == "--values";
  options.table |= name == "--table";
  options.verify |= name == "--verify";
  if (name == "--maximize") options.goal = Options::Goal::maximize;
  if (name == "--minimize") options.goal = Options::Goal::minimize;

  if (name == "--mod") options.modulus = leading_number<uint64_t>(take_word(line));
  if (name == "--top") options.top = leading_number<uint64_t>(take_word(line));
  if (name == "--samples") options.samples = leading_number<uint64_t>(take_word(line));
  if (name == "--tol") options.tolerance = leading_number<double>(take_word(line));
  if (name == "--abs-tol") options.absolute_tolerance = leading_number<double>(take_word(line));
  if (name == "--outcome") options.outcome = take_word(line);
  if (name == "--in") options.length = take_word(line);
  if (name == "--of") options.of = question_named(take_word(line));
  if (name == "--sweep") options.sweep = sweep_named(take_word(line));
}

// `n=5`, `m=n=5` or `n=1..5`. Of several names, the last takes the range and the others its start.
void read_setting(std::string_view word, Request& request) {
  std::vector<std::string> names;
  while (word.find('=') != std::string_view::npos) names.emplace_back(take_until(word, "="));

  const std::string_view first = take_until(word, "..");
  if (!word.empty() && !request.range) {
    const int64_t start = leading_number<int>(first);
    const int64_t count = std::clamp<int64_t>(leading_number<int>(word) - start + 1, 1, kLongestRange);
    request.range = {names.back(), start, 1, count};
  }
  for (const std::string& name : names) request.parameters.emplace_back(name, first);
}

void write_in_every_form(const Answer& answer, const Options& options) {
  report::as_text(answer);
  report::as_text(answer, {.width = 80});
  report::as_json(answer);
  if (answer.sections.empty() && !answer.recurrence) report::as_csv(answer, options.modulus.has_value());
}

}  // namespace

Request read_request(std::string_view line) {
  Request request;
  request.question = question_named(take_word(line));
  request.options.threads = 1;
  request.options.timeout = kSeconds;
  request.options.memory = kMemory;
  if (request.question == Question::sample) request.options.seed = 1;

  while (!line.empty()) {
    const std::string_view word = take_word(line);
    if (word.starts_with("--")) {
      read_option(word, line, request.options);
    } else if (word.find('=') != std::string_view::npos) {
      read_setting(word, request);
    } else if (const size_t colon = word.find(':'); colon != std::string_view::npos) {
      request.function = word.substr(colon + 1);
    }
  }
  return request;
}

std::string answer(const Model& model, const Request& request) {
  std::string text;
  const auto write = [&](const Answer& answer) {
    write_in_every_form(answer, request.options);
    text += report::as_bare_text(answer);
  };
  if (request.range) {
    model.ask_each(request.question, request.parameters, *request.range, request.options, write);
  } else {
    write(model.ask(request.question, request.parameters, request.options));
  }
  return text;
}

}  // namespace statesum::fuzz
