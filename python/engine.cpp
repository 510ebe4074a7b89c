// The extension module `statesum._engine`: the public C++ interface as it is. What makes it Python is in
// statesum/.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <mutex>
#include <tuple>
#include <utility>

#include "report/formats.h"
#include "report/svg/pictures.h"
#include "report/wording.h"
#include "statesum/script.h"
#include "statesum/statesum.h"

namespace nb = nanobind;

namespace statesum {
namespace {

// Stands between a running question and the Python thread that waits for it, so that the engine's threads
// never need the GIL.
class Watch {
 public:
  using Report = std::tuple<std::string, double, double>;

  void attach_to(Options& options) {
    options.cancelled = &cancelled_;
    options.on_progress = [this](const Progress& progress) {
      const std::scoped_lock lock(mutex_);
      latest_.emplace(progress.task, progress.done, progress.total);
    };
    options.on_warning = [this](std::string_view text) {
      const std::scoped_lock lock(mutex_);
      warning_ = text;
    };
  }

  void cancel() { cancelled_ = true; }

  std::optional<Report> progress() {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

  std::string take_warning() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(warning_, "");
  }

 private:
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::optional<Report> latest_;
  std::string warning_;
};

Answer ask(const Model& model, Question question, const Parameters& parameters, Options options,
           Watch& watch) {
  watch.attach_to(options);
  return model.ask(question, parameters, options);
}

Printout run(const Script& script, const Parameters& parameters, Options options,
             std::vector<std::string> inputs, std::vector<std::string> arguments, Watch& watch) {
  watch.attach_to(options);
  return script.run(parameters, options, {std::move(arguments), std::move(inputs)});
}

// A message may quote a file that is not valid UTF-8.
nb::object lenient_text(const std::string& text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

void raise_in_python(const std::exception_ptr& thrown, void* python_type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const Error::Place& place = error.place();
    const nb::tuple arguments =
        nb::make_tuple(error.kind(), lenient_text(error.what()), lenient_text(place.file), place.line,
                       place.column, nb::cast(error.estimate().number, nb::rv_policy::copy),
                       nb::cast(error.estimate().parts, nb::rv_policy::copy));
    PyErr_SetObject(static_cast<PyObject*>(python_type), arguments.ptr());
  }
}

void bind_errors(nb::module_& module) {
  nb::enum_<Error::Kind>(module, "FailureKind")
      .value("fault", Error::Kind::fault)
      .value("limit", Error::Kind::limit)
      .value("interrupted", Error::Kind::interrupted)
      .value("mismatch", Error::Kind::mismatch);

  PyObject* failure = PyErr_NewException("statesum._engine.Failure", nullptr, nullptr);
  module.attr("Failure") = nb::handle(failure);
  nb::register_exception_translator(raise_in_python, failure);
}

void bind_choices(nb::module_& module) {
  nb::enum_<Question> questions(module, "Question");
  for (const report::QuestionName& each : report::kQuestions)
    questions.value(std::string(each.name).c_str(), each.question);

  nb::enum_<Options::Goal>(module, "Goal")
      .value("maximize", Options::Goal::maximize)
      .value("minimize", Options::Goal::minimize);

  nb::enum_<Options::Sweep>(module, "Sweep")
      .value("tuned", Options::Sweep::tuned)
      .value("general", Options::Sweep::general)
      .value("none", Options::Sweep::none);
}

// Under the names of the keywords that set them.
void bind_options(nb::module_& module) {
  nb::class_<Options>(module, "Options")
      .def(nb::init<>())
      .def_rw("mod", &Options::modulus)
      .def_rw("float", &Options::floating)
      .def_rw("exact", &Options::exact)
      .def_rw("tol", &Options::tolerance)
      .def_rw("abs_tol", &Options::absolute_tolerance)
      .def_rw("outcome", &Options::outcome)
      .def_rw("counts", &Options::counts)
      .def_rw("top", &Options::top)
      .def_rw("goal", &Options::goal)
      .def_rw("policy", &Options::policy)
      .def_rw("values", &Options::values)
      .def_rw("table", &Options::table)
      .def_rw("in_", &Options::length)
      .def_rw("of", &Options::of)
      .def_rw("sweep", &Options::sweep)
      .def_rw("threads", &Options::threads)
      .def_rw("memory", &Options::memory)
      .def_rw("timeout", &Options::timeout)
      .def_rw("samples", &Options::samples)
      .def_rw("simulate", &Options::simulate)
      .def_rw("trials", &Options::trials)
      .def_rw("seed", &Options::seed)
      .def_rw("plain", &Options::plain)
      .def_rw("without", &Options::without)
      .def_rw("stats", &Options::stats)
      .def_rw("bytecode", &Options::bytecode)
      .def_rw("verify", &Options::verify)
      .def_rw("checkpoint", &Options::checkpoint);
}

void bind_parts_of_answers(nb::module_& module) {
  nb::class_<Number>(module, "Number")
      .def_prop_ro("is_bounds", [](const Number& number) { return number.kind == Number::Kind::bounds; })
      .def_prop_ro("text", [](const Number& number) { return report::bare(number); })
      .def_ro("low", &Number::low)
      .def_ro("high", &Number::high)
      .def_ro("standard_error", &Number::standard_error)
      .def_ro("trials", &Number::trials)
      .def_ro("upper_bound", &Number::upper_bound);

  nb::class_<Outcome>(module, "Outcome")
      .def_ro("outcome", &Outcome::outcome)
      .def_ro("number", &Outcome::number);

  nb::class_<Section>(module, "Section")
      .def_rw("title", &Section::title)
      .def_rw("lines", &Section::lines)
      .def_rw("table", &Section::table);

  nb::class_<Recurrence>(module, "Recurrence")
      .def_ro("coefficients", &Recurrence::coefficients)
      .def_ro("valid_from", &Recurrence::valid_from)
      .def_ro("numerator", &Recurrence::numerator)
      .def_ro("denominator", &Recurrence::denominator)
      .def_ro("proof", &Recurrence::proof);

  nb::class_<Sample::Site>(module, "Site")
      .def_ro("row", &Sample::Site::row)
      .def_ro("col", &Sample::Site::col);

  nb::class_<NetworkLink>(module, "NetworkLink")
      .def_ro("start", &NetworkLink::from)
      .def_ro("end", &NetworkLink::to);
  nb::class_<LinkChance>(module, "LinkChance")
      .def_ro("link", &LinkChance::link)
      .def_ro("number", &LinkChance::number);

  nb::class_<Sample>(module, "Sample")
      .def_prop_ro("has_edges", [](const Sample& sample) { return sample.lattice == Sample::Lattice::edges; })
      .def_ro("outcome", &Sample::outcome)
      .def_ro("draws", &Sample::draws)
      .def_ro("cells", &Sample::cells)
      .def_ro("tiles", &Sample::tiles)
      .def_ro("edges", &Sample::edges)
      .def_ro("links", &Sample::links);
}

void bind_policies(nb::module_& module) {
  using Column = PolicyTable::Column;
  nb::class_<Column>(module, "PolicyColumn")
      .def_ro("name", &Column::name)
      .def_ro("path", &Column::path)
      .def_ro("function", &Column::function)
      .def_ro("values", &Column::values)
      .def_ro("others", &Column::others)
      .def_ro("is_unordered", &Column::is_unordered);
  nb::class_<PolicyTable::Pick>(module, "PolicyPick")
      .def_ro("option", &PolicyTable::Pick::option)
      .def_ro("memory", &PolicyTable::Pick::memory);
  nb::class_<PolicyTable::Row>(module, "PolicyRow")
      .def_ro("ranges", &PolicyTable::Row::ranges)
      .def_ro("pick", &PolicyTable::Row::pick);
  nb::class_<PolicyTable>(module, "PolicyTable")
      .def_rw("line", &PolicyTable::line)
      .def_ro("call", &PolicyTable::call)
      .def_ro("player", &PolicyTable::player)
      .def_ro("columns", &PolicyTable::columns)
      .def_ro("picks", &PolicyTable::picks)
      .def_ro("rows", &PolicyTable::rows);
}

void bind_answer(nb::module_& module) {
  nb::class_<Answer>(module, "Answer")
      .def_ro("number", &Answer::number)
      .def_ro("parts", &Answer::parts)
      .def_ro("outcomes", &Answer::outcomes)
      .def_ro("rest", &Answer::rest)
      .def_ro("unfinished", &Answer::unfinished)
      .def_ro("runs", &Answer::runs)
      .def_ro("recurrence", &Answer::recurrence)
      .def_ro("cells", &Answer::cells)
      .def_ro("links", &Answer::links)
      .def_ro("samples", &Answer::samples)
      .def_rw("notes", &Answer::notes)
      .def_ro("within_tolerance", &Answer::within_tolerance)
      .def_ro("policy", &Answer::policy)
      .def_rw("sections", &Answer::sections)
      .def("as_text", [](const Answer& answer) { return report::as_text(answer); })
      .def("as_svg", [](const Answer& answer) { return report::as_svg(answer); });
}

void bind_scripts(nb::module_& module) {
  using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

  nb::class_<Estimate>(module, "Estimate")
      .def_ro("number", &Estimate::number)
      .def_prop_ro("is_limit",
                   [](const Estimate& estimate) { return estimate.kind == Estimate::Kind::limit; })
      .def_ro("line", &Estimate::line)
      .def_ro("expression", &Estimate::expression);

  nb::class_<PrintedLine>(module, "PrintedLine")
      .def_ro("text", &PrintedLine::text)
      .def_ro("estimates", &PrintedLine::estimates)
      .def("as_text", [](const PrintedLine& line) { return report::as_text(line); });

  nb::class_<Printout>(module, "Printout")
      .def_ro("lines", &Printout::lines)
      .def_ro("notes", &Printout::notes)
      .def("raise_its_error", [](const Printout& printout) {
        if (printout.error) throw Error(*printout.error);
      });

  nb::class_<Script>(module, "Script")
      .def_static("from_file", &Script::from_file, WithoutGil())
      .def_static(
          "from_cell",
          [](const std::string& text, const std::string& name) { return Script::from_cell(text, name); },
          WithoutGil())
      .def("run", &run, WithoutGil());
}

void bind_model(nb::module_& module) {
  using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

  nb::class_<Watch>(module, "Watch")
      .def(nb::init<>())
      .def("cancel", &Watch::cancel)
      .def("progress", &Watch::progress)
      .def("take_warning", &Watch::take_warning);

  nb::class_<Model>(module, "Model")
      .def_static("from_file", &Model::from_file, WithoutGil())
      .def_static(
          "from_text",
          [](const std::string& text, const std::string& function, const std::string& file_name) {
            return Model::from_text(text, function, file_name);
          },
          WithoutGil())
      .def("ask", &ask, WithoutGil());
}

}  // namespace
}  // namespace statesum

NB_MODULE(_engine, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's own signature
  // A notebook or a traceback may hold an answer until the process ends, which is no leak.
  nb::set_leak_warnings(false);

  module.attr("version") = STATESUM_VERSION;
  statesum::bind_errors(module);
  statesum::bind_choices(module);
  statesum::bind_options(module);
  statesum::bind_parts_of_answers(module);
  statesum::bind_policies(module);
  statesum::bind_answer(module);
  statesum::bind_model(module);
  statesum::bind_scripts(module);
}
