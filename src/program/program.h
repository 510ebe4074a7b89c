// All the compiled code of one model, and the names that it shares.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "program/code.h"
#include "program/shortcuts.h"
#include "program/store.h"
#include "syntax/tree.h"

namespace statesum {

class Program {
 public:
  struct Place {
    const Code* code;
    uint32_t pc;
    std::optional<std::vector<uint32_t>> live_while_waiting;
  };

  struct Counter {
    std::string name;
    bool only_falls = true;  // it is only ever the target of `-=`
  };

  explicit Program(Store& store, Shortcuts shortcuts = {});
  ~Program();

  Store& store() const { return store_; }
  Shortcuts shortcuts() const { return shortcuts_; }

  Code& add_code();
  const Code& code(uint32_t index) const { return *codes_[index]; }

  void rename(uint32_t index, std::string name) { codes_[index]->name = std::move(name); }

  // Analyzes finished code, and gives its instructions their sites.
  void finish(Code& code);

  const Place& place(Site site) const { return places_[site]; }
  Site site_count() const { return places_.size(); }
  Span span_of(Site site) const { return places_[site].code->spans[places_[site].pc]; }
  const std::vector<uint32_t>& live_while_waiting(Site site);

  uint32_t global(const std::string& name);
  const std::vector<std::string>& global_names() const { return global_names_; }

  CounterId add_counter(std::string name);
  // For the globals and the attributes that something is added to. All those of one name share a rule.
  CounterId counter_named(const std::string& name);
  std::optional<CounterId> find_counter(Value name) const;

  std::vector<Counter>& counters() { return counters_; }

  // A built-in, a constant or a function of the prelude, which is compiled when it is first asked for.
  std::optional<Value> library(std::string_view module, std::string_view name);
  Value library(std::string_view qualified_name);

  // Whether any code that has been compiled refers to it.
  bool uses(std::string_view qualified_name) const { return library_.contains(qualified_name); }

  // The public names of a module or type; none if the library lacks it.
  std::vector<std::string> library_names(std::string_view module);

  // The error for a name that a module lacks, or that statesum lacks.
  Failure missing_from_library(std::string_view module, std::string_view name);

 private:
  struct PreludeModule;

  const PreludeModule* prelude_module(std::string_view module);

  Store& store_;
  Shortcuts shortcuts_;
  std::vector<std::unique_ptr<Code>> codes_;
  std::deque<Place> places_;
  std::vector<std::string> global_names_;
  std::unordered_map<std::string, uint32_t> globals_;
  std::vector<Counter> counters_;
  std::unordered_map<uint64_t, CounterId> named_counters_;

  std::map<std::string, std::unique_ptr<PreludeModule>, std::less<>> prelude_;
  std::map<std::string, Value, std::less<>> library_;
};

}  // namespace statesum
