// The public interface.
#include <statesum/statesum.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "questions/answering.h"
#include "questions/queries.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

Error::Kind public_kind(Failure::Kind kind) {
  if (kind == Failure::Kind::fault) return Error::Kind::fault;
  if (kind == Failure::Kind::interrupted) return Error::Kind::interrupted;
  return kind == Failure::Kind::mismatch ? Error::Kind::mismatch : Error::Kind::limit;
}

// Runs `work`, and turns whatever goes wrong in it into the public Error.
template <class Work>
auto guarded(Work work) {
  try {
    return work();
  } catch (const Failure& failure) {
    const Position position = failure.file().empty() ? Position{0, 0} : failure.position();
    throw Error(public_kind(failure.kind()), failure.rendered(),
                {failure.file(), position.line, position.column});
  } catch (const std::bad_alloc&) {
    throw Error(Error::Kind::limit, "error: the system has no more memory to give");
  } catch (const PrecisionLost&) {
    throw Error(Error::Kind::limit,
                "error: a real number is too large, or too close to zero, to compute with");
  }
}

// It stops a little past the size limit, which the decoder then reports, so a device without end does no
// harm.
std::string read_file(const std::string& path) {
  constexpr size_t kMostBytes = size_t{17} << 20;
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    throw fault(fmt::format("{} is a folder, not a model file", path));

  std::ifstream file(path, std::ios::binary);
  if (!file) throw fault(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  std::string bytes;
  std::array<char, 1 << 16> chunk;
  while (file && bytes.size() < kMostBytes)
    bytes.append(chunk.data(), file.read(chunk.data(), chunk.size()).gcount());
  return bytes;
}

Limits limits_of(const Options& options) {
  Limits limits = {options.threads, options.memory, options.timeout, options.cancelled, nullptr};
  if (options.on_progress) {
    limits.on_progress = [&](std::string_view task, double done, double total) {
      options.on_progress({task, done, total});
    };
  }
  return limits;
}

}  // namespace

struct Model::Parsed {
  ModelFile file;
};

Model Model::from_file(const std::string& path, const std::string& function) {
  return from_text(guarded([&] { return read_file(path); }), function, path);
}

Model Model::from_text(std::string_view text, const std::string& function, const std::string& file_name) {
  return guarded([&] {
    return Model(
        std::make_shared<const Parsed>(Parsed{ModelFile(syntax::decode_source(file_name, text), function)}));
  });
}

Answer Model::ask(Question question, const Parameters& parameters, const Options& options) const {
  return guarded([&] {
    check_options(question, options);
    Budget budget(limits_of(options));
    return answer_once({parsed_->file, question, options, budget}, parameters);
  });
}

void Model::ask_each(Question question, const Parameters& parameters, const Range& range,
                     const Options& options, const std::function<void(const Answer&)>& on_answer) const {
  guarded([&] {
    check_options(question, options);
    Budget budget(limits_of(options));
    answer_range({parsed_->file, question, options, budget}, parameters, range, on_answer);
  });
}

std::optional<std::string> evaluate_integer(std::string_view expression) {
  return guarded([&] {
    Budget budget;
    return evaluate_as_integer(expression, budget);
  });
}

}  // namespace statesum
