// The public interface.
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <statesum/statesum.h>

#include <statesum/script.h>
#include "base/record.h"
#include "base/text.h"
#include "program/model/scripts.h"
#include "questions/answers/boundary.h"
#include "questions/answers/queries.h"
#include "questions/job.h"
#include "questions/printouts.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

// It stops a little past the size limit, which the decoder then reports, so a device without end does no
// harm. A notebook also holds its pictures.
std::string read_file(const std::string& path) {
  const size_t most_bytes = size_t{syntax::is_notebook(path) ? 256U : 17U} << 20;
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    throw fault(fmt::format("{} is a folder, not a model file", path));

  std::ifstream file(path, std::ios::binary);
  if (!file) throw fault(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  std::string bytes;
  std::array<char, 1 << 16> chunk;
  while (file && bytes.size() < most_bytes)
    bytes.append(chunk.data(), file.read(chunk.data(), chunk.size()).gcount());
  return bytes;
}

}  // namespace

struct Model::Parsed {
  ModelFile file;
  uint64_t text_sum;
};

Model Model::from_file(const std::string& path, const std::string& function) {
  return guarded([&] {
    std::string texts = read_file(path);
    syntax::Document document = syntax::read_document(path, texts);
    if (syntax::is_notebook(path)) texts = document.file->text();

    ModelFile file(std::move(document), function,
                   [&](const std::string& module) -> std::optional<std::pair<std::string, std::string>> {
                     const std::string sibling =
                         std::filesystem::path(path).replace_filename(module + ".py").string();
                     std::error_code ignored;
                     if (!std::filesystem::is_regular_file(sibling, ignored) ||
                         std::filesystem::equivalent(sibling, path, ignored))
                       return std::nullopt;
                     const std::string bytes = read_file(sibling);
                     texts += bytes;
                     return {{sibling, bytes}};
                   });
    return Model(std::make_shared<const Parsed>(Parsed{std::move(file), checksum(texts)}));
  });
}

Model Model::from_text(std::string_view text, const std::string& function, const std::string& file_name) {
  return guarded([&] {
    return Model(std::make_shared<const Parsed>(
        Parsed{ModelFile(syntax::read_document(file_name, text), function), checksum(text)}));
  });
}

Answer Model::ask(Question question, const Parameters& parameters, const Options& options) const {
  return guarded([&] {
    check_options(question, options);
    return Job(parsed_->file, parsed_->text_sum, question, options, describe(parameters)).answer(parameters);
  });
}

void Model::ask_each(Question question, const Parameters& parameters, const Range& range,
                     const Options& options, const std::function<void(const Answer&)>& on_answer) const {
  guarded([&] {
    check_options(question, options);
    const std::string values = fmt::format("{} from {} by {}", range.count, range.first, range.step);
    Job(parsed_->file, parsed_->text_sum, question, options,
        describe(with_parameter(parameters, range.name, values)))
        .answer_range(parameters, range, on_answer);
  });
}

void Model::ask_all(Question question, std::span<const Parameters> settings, const Options& options,
                    const std::function<void(const Answer&)>& on_answer) const {
  guarded([&] {
    check_options(question, options);
    std::string all;
    for (const Parameters& parameters : settings)
      all.append(all.empty() ? "" : "; ").append(describe(parameters));
    Job(parsed_->file, parsed_->text_sum, question, options, all).answer_all(settings, on_answer);
  });
}

Script Script::from_file(const std::string& path) {
  return Script(Model::from_file(path, std::string(kScriptName)));
}

Script Script::from_text(std::string_view text, const std::string& file_name) {
  return Script(Model::from_text(text, std::string(kScriptName), file_name));
}

Script Script::from_cell(std::string_view text, const std::string& file_name) {
  return guarded([&] {
    syntax::Document document = {syntax::decode_source(file_name, std::string(text) + '\n'), {UINT32_MAX}};
    return Script(Model(std::make_shared<const Model::Parsed>(
        Model::Parsed{ModelFile(std::move(document), std::string(kScriptName))})));
  });
}

Printout Script::run(const Parameters& parameters, const Options& options, const Session& session) const {
  return guarded([&] { return make_printout(top_level_.parsed_->file, parameters, options, session); });
}

std::optional<std::string> evaluate_integer(std::string_view expression) {
  return guarded([&] {
    // The options that would set the limits may be what is being read.
    constexpr uint64_t kMostBytes = 16 << 20;
    Budget budget({.memory = kMostBytes});
    try {
      return evaluate_as_integer(expression, budget);
    } catch (const Failure& failure) {
      if (failure.kind() != Failure::Kind::memory) throw;
      throw too_large(fmt::format("`{}` is too large for an option or a range", shortened(expression, 60)));
    }
  });
}

}  // namespace statesum
