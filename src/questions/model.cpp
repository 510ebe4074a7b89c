// The public interface.
#include <statesum/statesum.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "program/errors.h"
#include "questions/choose_method.h"
#include "questions/queries.h"
#include "questions/solving.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

// Runs `work`, and turns whatever goes wrong in it into the public Error.
template <class Work>
auto guarded(Work work) {
  try {
    return work();
  } catch (const Failure& failure) {
    const Error::Kind kind = failure.kind() == Failure::Kind::fault         ? Error::Kind::fault
                             : failure.kind() == Failure::Kind::interrupted ? Error::Kind::interrupted
                                                                            : Error::Kind::limit;
    throw Error(kind, failure.rendered());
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

std::vector<Section> sections_of(std::vector<Passage> passages) {
  std::vector<Section> sections;
  sections.reserve(passages.size());
  for (Passage& passage : passages)
    sections.push_back({std::move(passage.title), std::move(passage.lines), std::move(passage.table)});
  return sections;
}

void expect_outcome(const Instance& instance, const Query& query, const std::string& model) {
  const bool needs_outcome = query.is_share || query.statistic != Query::Statistic::successes;
  if (instance.gives_value() || !needs_outcome) return;

  throw fault(fmt::format("{} returns no value, so `{}` has no outcome to go by", model, query.question),
              instance.definition().span)
      .help(
          "`total` gives the weight of the kept runs and `count` their number; or return a value, or name "
          "one with --outcome");
}

Answer answer_with(const InstanceFactory& make_instance, Answer answer, const Query* query,
                   const Options& options) {
  const ChosenMethod chosen = choose_method(make_instance, query);
  answer.parameters = chosen.instance->parameters();
  answer.notes = chosen.instance->notes();
  if (query == nullptr) {
    answer.sections = sections_of(chosen.method->explain(options.table));
    if (!chosen.obstacle.empty()) answer.sections.push_back({"In the way", {chosen.obstacle}});
    return answer;
  }

  expect_outcome(*chosen.instance, *query, answer.model);
  try {
    solve(*chosen.method, chosen.instance->store(), *query, options, answer);
  } catch (Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) failure.note(chosen.obstacle);
    throw;
  }
  if (options.policy) answer.sections = sections_of(chosen.method->policy());
  return answer;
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
    const Settings settings = {parameters, options.outcome};
    const InstanceFactory make_instance = [&] {
      return std::make_unique<Instance>(parsed_->file, settings, budget);
    };
    const Answer blank = {.question = question, .model = parsed_->file.name()};
    if (question == Question::explain) return answer_with(make_instance, blank, nullptr, options);

    Query query = make_query(question, options);
    try {
      return answer_with(make_instance, blank, &query, options);
    } catch (const UncountableRuns&) {
      // An extreme is still worth having without the number of runs that reach it.
      if (query.statistic != Query::Statistic::extreme) throw;
      query.measure = Measure::chance;
      return answer_with(make_instance, blank, &query, options);
    }
  });
}

std::optional<std::string> evaluate_integer(std::string_view expression) {
  return guarded([&] {
    Budget budget;
    return evaluate_as_integer(expression, budget);
  });
}

}  // namespace statesum
