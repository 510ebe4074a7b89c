// All the compiled code of one model, and the names that it shares.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "program/bytecode/code.h"
#include "program/values/shortcuts.h"
#include "program/values/store.h"
#include "syntax/tree.h"

namespace statesum {

class Program;

// The library's functions that are written in the model language. The compiler provides it.
class Prelude {
 public:
  virtual ~Prelude() = default;

  // The model's own exceptions, each with its base, which the prelude must catch along with that.
  virtual void know_exceptions(const std::map<std::string, std::string>& bases) = 0;
  // Compiles the member into the program, unless it has done so before.
  virtual std::optional<Value> find(Program& program, std::string_view module, std::string_view name) = 0;

  virtual std::vector<std::string> names(std::string_view module) = 0;
};

class Program {
 public:
  struct Location {
    const Code* code;
    uint32_t pc;
    std::optional<std::vector<uint32_t>> live_while_waiting;
  };

  enum class Use : uint8_t {
    question,
    trials,  // its code has `parts`, and prelude/samples.py replaces some of the library
    script,  // and so does prelude/script.py
  };

  Program(Store& store, std::unique_ptr<Prelude> prelude, Shortcuts shortcuts = {}, Use use = Use::question);

  Store& store() const { return store_; }
  Shortcuts shortcuts() const { return shortcuts_; }
  Prelude& prelude() const { return *prelude_; }
  Use use() const { return use_; }

  Code& add_code();
  const Code& code(uint32_t index) const { return *codes_[index]; }

  Code& edit_code(uint32_t index) { return *codes_[index]; }

  // What the calls remember of their draws holds for one heap only.
  void forget_draws();
  // For code that will not change again.
  void give_sites(Code& code);

  // The user's functions that have sites.
  std::vector<const Code*> functions_run() const;

  const Location& place(Site site) const { return places_[site]; }
  Site site_count() const { return places_.size(); }
  Span span_of(Site site) const { return places_[site].code->spans[places_[site].pc]; }
  const std::vector<uint32_t>& live_while_waiting(Site site);

  uint32_t global(const std::string& name);
  const std::vector<std::string>& global_names() const { return global_names_; }

  CounterId add_counter(std::string name);
  // For the globals and the attributes that something is added to. All those of one name share a rule.
  CounterId counter_named(const std::string& name);
  std::optional<CounterId> find_counter(Value name) const;

  std::vector<CounterVariable>& counters() { return counters_; }

  // A built-in, a constant or a function of the prelude, which is compiled when it is first asked for.
  std::optional<Value> library(std::string_view module, std::string_view name);
  Value library(std::string_view qualified_name);
  // The same, even if the program's use replaces it.
  std::optional<Value> original(std::string_view module, std::string_view name);

  // Whether any code that has been compiled refers to it.
  bool uses(std::string_view qualified_name) const { return library_.contains(qualified_name); }

  // The public names of a module or type; none if the library lacks it.
  std::vector<std::string> library_names(std::string_view module);

  // The error for a name that a module lacks, or that statesum lacks.
  Failure missing_from_library(std::string_view module, std::string_view name);

 private:
  std::optional<Value> replacement(std::string_view qualified_name);

  Store& store_;
  Shortcuts shortcuts_;
  Use use_;
  std::vector<std::unique_ptr<Code>> codes_;
  std::deque<Location> places_;
  std::vector<std::string> global_names_;
  std::unordered_map<std::string, uint32_t> globals_;
  std::vector<CounterVariable> counters_;
  std::unordered_map<uint64_t, CounterId> named_counters_;

  std::unique_ptr<Prelude> prelude_;
  std::map<std::string, Value, std::less<>> library_;
};

}  // namespace statesum
