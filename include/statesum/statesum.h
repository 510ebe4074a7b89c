// statesum's public interface: load a model, ask it a question, read the answer.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace statesum {

enum class Question {
  count,
  total,
  prob,
  mean,
  variance,
  dist,
  max,
  min,
  explain,
  marginals,
  recurrence,
  growth,
  sample,
  run,  // is asked of a Script; see script.h
};

// Names with their values. A value is a Python constant expression, or a bare word that stands for a string.
using Parameters = std::vector<std::pair<std::string, std::string>>;

struct Progress {
  std::string_view task;
  double done = 0;
  double total = 0;  // 0 where the end is not known
};

class Error;

// Several processes that ask the same questions at the same time, and share the work.
struct Team {
  int rank = 0;
  int size = 1;

  // Sends bytes to one rank while it receives bytes from another. Both sides know the sizes, which may be 0.
  std::function<void(int to, std::span<const char> sent, int from, std::span<char> received)> trade;
};

struct Options {
  enum class Goal { none, maximize, minimize };
  enum class Sweep { automatic, tuned, general, none };

  // At most one of these three.
  std::optional<uint64_t> modulus;
  bool floating = false;
  bool exact = false;  // an error instead of bounds, where no exact answer can be had

  double tolerance = 1e-9;
  std::optional<double> absolute_tolerance;

  std::string outcome;          // an expression that replaces what the model returns
  bool counts = false;          // for total and dist: draws weigh 1
  std::optional<uint64_t> top;  // for dist: only the likeliest outcomes
  Goal goal = Goal::none;       // for models that `decide`
  bool policy = false;          // list the best picks
  bool values = false;          // with them, each option's value
  bool table = false;           // for explain: the states, and the table step by step

  // For recurrence and growth: the parameter that is the length, and the question whose answers are the
  // terms.
  std::string length;
  Question of = Question::count;

  // How a lattice is summed. It changes the cost, never the answer. `none` draws every cell in turn.
  Sweep sweep = Sweep::automatic;

  // These turn shortcuts off: all of them, or those with these names. That too changes only the cost.
  bool plain = false;
  std::vector<std::string> without;

  bool stats = false;     // a note gives the route that was taken, and its number of states
  bool bytecode = false;  // for explain: list the compiled model

  std::optional<int> threads;
  std::optional<uint64_t> memory;  // in bytes
  std::optional<double> timeout;   // in seconds
  const std::atomic<bool>* cancelled = nullptr;

  // Called at most ten times a second, from any thread.
  std::function<void(const Progress&)> on_progress;

  // For prob, mean, variance and dist: estimates from random runs of the plain program, in place of an exact
  // answer. Without a number of trials it takes about two seconds' worth.
  bool simulate = false;
  std::optional<uint64_t> trials;

  // For sample: one unless it says otherwise. Without a seed, a note gives the one that was taken, for a
  // simulation too.
  std::optional<uint64_t> samples;
  std::optional<uint64_t> seed;

  bool verify = false;  // solve again by another route, and fail on a difference

  std::string checkpoint;          // a folder to save the work in, and to resume it from
  double checkpoint_seconds = 60;  // between two saves within a sweep

  // A folder belongs to one setting of the parameters. If this is given, it belongs to all the settings that
  // are asked for under this name.
  std::string checkpoint_settings;

  Team team;

  // Called at most once, from any thread, when the states grow exponentially or begin to fill the machine.
  std::function<void(std::string_view text)> on_warning;

  // Called with a refusal for time or memory, just before an estimate is simulated to go with it.
  std::function<void(const Error&)> on_refusal;
};

// Numbers are text, since they outgrow every built-in type.
struct Number {
  enum class Kind { exact, bounds, residue, estimate };

  Kind kind = Kind::exact;
  std::string exact;    // "63/512", "inf"
  std::string decimal;  // for an exact number, bounds and an estimate
  std::string low;      // rounded outwards
  std::string high;
  std::string residue;
  std::string modulus;
  std::string standard_error;  // of an estimate
  std::string trials;
  std::string upper_bound;  // of a chance for which no success was seen, with 95% confidence
};

struct Outcome {
  std::string outcome;  // as Python would write it
  Number number;
};

// A titled part of an explanation or a policy: lines of text, then a table whose first row is its heading.
struct Section {
  std::string title;
  std::vector<std::string> lines;
  std::vector<std::vector<std::string>> table;
};

// The best picks of one player at one call of `decide`. Just one row holds for each state.
struct PolicyTable {
  struct Column {
    std::string name;

    // How a running program finds the value: a variable, perhaps with indexes and attributes after it; or
    // "<left> E", "<position> E" or "<items> E" for a loop over E. It is empty where there is no way.
    std::string path;

    // That it belongs to. It is empty for the model, "<global>" for a global, and "<call>" for `sees`,
    // `options`, `earlier_picks` and `memory`.
    std::string function;

    std::vector<std::string> values;  // ascending, as Python would write them
    std::optional<uint32_t> others;   // the place of the one that stands for all which are not listed
    bool is_number = false;
    bool is_unordered = false;  // its lists are sorted, since their order does not matter
  };

  struct Pick {
    std::string option;  // as Python would write it, or by its place, as "options[2]"
    std::optional<uint32_t>
        memory;  // for the next decision, where the picks depend on the past. It starts at 0.
    std::vector<Outcome> values;  // of each option, if they were asked for
  };

  struct Row {
    std::vector<std::pair<uint32_t, uint32_t>>
        ranges;         // the first and the last place among each column's values
    uint32_t pick = 0;  // among `picks`
  };

  int line = 0;
  std::string call;  // its text
  int player = 0;
  std::vector<Column> columns;
  std::vector<Pick> picks;
  std::vector<Row> rows;
};

// a(n) = coefficients[0] a(n-1) + coefficients[1] a(n-2) + ... for all n >= valid_from.
struct Recurrence {
  std::vector<std::string> coefficients;
  std::string valid_from;

  // Of the sum of a(n) x**n over n >= 1, lowest power first.
  std::vector<std::string> numerator;
  std::vector<std::string> denominator;

  std::string proof;  // how it is known, in a line
};

// The values that a cell may have, with their chances. A hole has none.
using Cell = std::vector<Outcome>;

// Of a network: its two vertices, as Python would write them.
struct NetworkLink {
  std::string from;
  std::string to;
};

struct LinkChance {
  NetworkLink link;
  Number number;  // that it is kept
};

// One success. Values are written as Python would write them.
struct Sample {
  enum class Lattice { none, grid, tiling, edges, network };

  struct Site {
    int64_t row = 0;
    int64_t col = 0;
  };

  std::string outcome;
  std::vector<std::string> draws;  // in order, apart from those of the lattice

  Lattice lattice = Lattice::none;

  // By row, with nothing at a hole. For a grid, the values. For a tiling, the numbers of the pieces, from 0
  // in reading order. For edges, "" at each vertex.
  std::vector<std::vector<std::optional<std::string>>> cells;

  std::vector<uint32_t> tiles;  // by piece: the index of its tile

  // Those that are kept, each from a vertex to the next on its right or below it, perhaps round a wrap.
  std::vector<std::pair<Site, Site>> edges;

  // For a network: each link, and whether it is kept.
  std::vector<std::pair<NetworkLink, bool>> links;
};

struct Answer {
  Question question = Question::prob;
  std::string model;
  Parameters parameters;  // all of the model's, defaults included, as Python would write them

  std::optional<Number> number;      // every question with a single number for an answer
  std::vector<Number> parts;         // the mean or variance of a tuple
  std::vector<Outcome> outcomes;     // dist
  std::optional<Number> rest;        // dist: the chance that is not listed
  std::optional<Number> unfinished;  // prob and dist, where some runs never end
  std::optional<Number> runs;        // max and min, where runs can be counted
  std::optional<Recurrence> recurrence;
  std::vector<std::vector<Cell>> cells;  // marginals, by row
  std::vector<Section> sections;         // explain, and the policy

  std::vector<std::string> notes;

  // False if the bounds hold but could not be closed to the tolerance.
  bool within_tolerance = true;

  std::vector<Sample> samples;
  std::vector<LinkChance> links;    // marginals of a network
  std::vector<PolicyTable> policy;  // what `sections` says of it, for a program to read
};

// `what()` is the whole message: the place, the line with a caret, notes and help.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    fault,  // in the question or the model
    limit,  // of memory, time, size or precision
    interrupted,
    mismatch,  // two routes gave different answers, so statesum or the hardware is at fault
  };

  // In a model file. Both numbers count from 1, and are 0 for an error that has no place.
  struct Place {
    std::string file;
    int line = 0;
    int column = 0;
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Error(Kind kind, const std::string& message, Place place)
      : std::runtime_error(message), kind_(kind), place_(std::move(place)) {}

  // A refusal of `prob` or `mean` for time or memory comes with what a short simulation gives, if it can run.
  struct Estimate {
    std::optional<Number> number;
    std::vector<Number> parts;  // for the mean of a tuple
  };

  Error(Kind kind, const std::string& message, Place place, Estimate estimate)
      : std::runtime_error(message), kind_(kind), place_(std::move(place)), estimate_(std::move(estimate)) {}

  Kind kind() const { return kind_; }
  const Place& place() const { return place_; }
  const Estimate& estimate() const { return estimate_; }

 private:
  Kind kind_;
  Place place_;
  Estimate estimate_;
};

// A parsed model file. It never changes, so several threads may ask it questions at once.
// Every function here reports trouble by throwing an Error.
class Model {
 public:
  // Without a function's name, the model is the one function that draws and that no other such function
  // calls.
  static Model from_file(const std::string& path, const std::string& function = "");
  static Model from_text(std::string_view text, const std::string& function = "",
                         const std::string& file_name = "<model>");

  Answer ask(Question question, const Parameters& parameters = {}, const Options& options = {}) const;

  // Asks with the parameter `name` at first, first + step... `count` times, and passes on each answer as it
  // comes. Where the parameter is a length, they all take one sweep together. The limits are for all of them.
  struct Range {
    std::string name;
    int64_t first = 1;
    int64_t step = 1;
    int64_t count = 0;
  };
  void ask_each(Question question, const Parameters& parameters, const Range& range, const Options& options,
                const std::function<void(const Answer&)>& on_answer) const;

  // Asks at each of the settings, and passes on the answers in their order. A team shares them out.
  void ask_all(Question question, std::span<const Parameters> settings, const Options& options,
               const std::function<void(const Answer&)>& on_answer) const;

 private:
  friend class Script;
  struct Parsed;

  explicit Model(std::shared_ptr<const Parsed> parsed) : parsed_(std::move(parsed)) {}

  std::shared_ptr<const Parsed> parsed_;
};

// The value of a constant expression such as "10**3", in digits, if it is an integer.
std::optional<std::string> evaluate_integer(std::string_view expression);

}  // namespace statesum
