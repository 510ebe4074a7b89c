#include "program/library/traits.h"

#include <string>
#include <unordered_map>

#include "base/text.h"

namespace statesum {
namespace {

using R = Traits::Result;
using S = Traits::Safe;
using enum Traits::Flag;

struct Row {
  std::string_view module;  // "" for methods
  std::string_view names;   // `*` stands for all that have no record of their own, in submodules too
  Traits traits;
};

constexpr uint32_t kAdds = changes_first | stores | only_moves;
constexpr uint32_t kMerges = changes_first | stores_items;

// clang-format off
constexpr Row kRows[] = {
    {"builtins", "print", {R::none, shows | prints, S::always}},
    {"builtins", "str", {R::text, shows, S::always}},
    {"builtins", "repr ascii", {R::text, shows, S::one}},
    {"builtins", "format", {R::text, shows, S::pattern}},
    {"builtins", "bin hex oct chr", {R::text}},
    {"builtins", "input raw_input", {R::text, shows | asks}},
    {"builtins", "len", {R::integer, only_moves, S::sized}},
    {"builtins", "int", {R::integer, 0, S::numbers}},
    {"builtins", "bool", {R::boolean, only_moves, S::always}},
    {"builtins", "ord hash id", {R::integer}},
    {"builtins", "any all", {R::boolean}},
    {"builtins", "isinstance issubclass callable", {R::type_test}},
    {"builtins", "super", {R::parent}},
    {"builtins", "getattr", {R::attribute}},
    {"builtins", "hasattr", {R::has_attribute}},
    {"builtins", "setattr delattr", {R::sets_attribute}},
    {"builtins.object", "__setattr__", {R::sets_attribute}},
    {"builtins.object", "__init__", {R::none, only_moves}},
    {"builtins", "NotImplemented", {R::none, is_value, S::always}},
    {"builtins", "float abs round", {R::number, 0, S::numbers}},
    {"builtins", "pow complex", {R::number}},
    {"builtins", "sum", {R::total, 0, S::number_items}},
    {"builtins", "min max", {R::extreme, calls}},
    {"builtins", "next", {R::item, only_moves}},
    {"builtins", "range xrange", {R::range}},
    {"builtins", "list tuple", {R::items, only_moves, S::iterables}},
    {"builtins", "sorted", {R::items, calls, S::number_items}},
    {"builtins", "set frozenset", {R::items, 0, S::number_items}},
    {"builtins", "dict", {R::mapping}},
    {"builtins", "divmod", {R::nest}},
    {"builtins", "iter", {R::items, lazy | only_moves | may_give_first, S::never, 1}},
    {"builtins", "reversed", {R::items, lazy | only_moves}},
    {"builtins", "filter", {R::items, lazy | calls}},
    {"builtins", "map", {R::mapped, lazy | calls | only_moves, S::iterables}},
    {"builtins", "enumerate zip", {R::rows, lazy | only_moves}},
    {"builtins", "staticmethod classmethod", {R::wrapper}},
    {"builtins", "property", {R::property}},
    {"builtins", "_array", {R::array, may_give_first}},
    {"builtins", "open object", {R::inert}},
    {"builtins", "type", {R::type}},
    {"builtins", "exit quit _refuse_before_draws", {R::none, exits}},
    {"builtins", "eval", {R::foreign, reaches_all}},
    {"builtins", "exec", {R::foreign, reaches_all | sets_names}},
    {"builtins", "globals locals vars", {R::variables}},

    {"random", "randint randrange getrandbits binomialvariate", {R::integer, draws}},
    {"random", "choice", {R::item, draws | only_moves}},
    {"random", "choices sample", {R::items, draws | only_moves}},
    {"random", "shuffle", {R::none, draws | changes_first | only_moves}},
    {"random", "seed setstate", {R::none, seeds}},
    {"random", "Random SystemRandom", {R::generator}},
    {"random", "*", {R::number, draws}},

    {"numpy.random", "random random_sample rand", {R::sized, draws, S::never, 0}},
    {"numpy.random", "choice", {R::sized, draws, S::never, 1}},
    {"numpy.random", "randint integers uniform binomial", {R::sized, draws, S::never, 2}},
    {"numpy.random", "shuffle permuted", {R::array, draws | changes_first | may_give_first}},
    {"numpy.random", "seed set_state", {R::none, seeds}},
    {"numpy.random", "default_rng RandomState Generator", {R::generator}},
    {"numpy.random", "*", {R::array, draws}},

    {"secrets", "randbelow randbits", {R::integer, draws}},
    {"secrets", "choice", {R::item, draws | only_moves}},

    {"script", "_shown _shown_items _reported", {R::none, may_give_first | only_moves, S::always}},
    {"samples", "_is_driving", {R::boolean, 0, S::always}},
    {"script", "_displayed", {R::none, shows | prints, S::always}},
    {"script", "_watched _end_watch", {R::none, may_give_first | exits}},

    {"statesum", "require weigh", {R::none, weighs}},
    {"statesum", "decide", {R::item, draws}},
    {"statesum", "EVERYTHING", {R::none, is_value}},
    {"statesum", "grid tiling edges subgraph", {R::lattice, draws | calls}},
    {"statesum", "_with_cells _with_links", {R::any, calls}},
    {"statesum", "ORTHOGONAL DIAGONAL KING KNIGHT TRIANGULAR", {R::lattice, is_value}},

    {"math", "floor ceil trunc factorial comb perm gcd lcm isqrt", {R::integer}},
    {"math", "isclose isfinite isinf isnan", {R::boolean}},
    {"math", "acos acosh asin asinh atan atan2 atanh cbrt copysign cos cosh degrees dist erf erfc exp exp2 expm1 "
             "fabs fma fmod fsum gamma hypot ldexp lgamma log log10 log1p log2 pow radians remainder sin sinh sqrt "
             "sumprod tan tanh",
     {R::number}},
    {"math", "prod", {R::total}},
    {"math", "modf", {R::nest}},
    {"math", "e inf nan pi tau", {R::number, is_value}},
    {"fractions", "Fraction", {R::number}},
    {"statistics", "correlation covariance mean fmean geometric_mean harmonic_mean pstdev pvariance stdev variance",
     {R::number}},
    {"statistics", "median median_grouped median_high median_low mode multimode quantiles", {R::any}},
    {"statistics", "NormalDist", {R::inert}},
    {"string", "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits octdigits printable punctuation "
               "whitespace", {R::text, is_value}},

    {"itertools", "chain islice", {R::items, lazy | only_moves}},
    {"itertools", "compress", {R::items, lazy}},
    {"itertools", "batched", {R::rows, lazy | only_moves}},
    {"itertools", "cycle", {R::items, lazy | only_moves | endless}},
    {"itertools", "count repeat", {R::nest, lazy | only_moves | endless}},
    {"itertools", "combinations combinations_with_replacement pairwise permutations product", {R::rows, lazy | only_moves}},
    {"itertools", "accumulate dropwhile filterfalse starmap takewhile zip_longest", {R::nest, lazy | calls}},
    {"itertools", "groupby", {R::nest, lazy | calls | gives_iterators}},
    {"functools", "reduce", {R::any, calls}},
    {"functools", "partial wraps", {R::wrapper}},
    {"functools", "cache lru_cache", {R::wrapper, caches}},
    {"collections", "Counter OrderedDict", {R::mapping}},
    {"collections", "defaultdict", {R::mapping, has_factory}},
    {"collections", "deque", {R::items, only_moves}},
    {"collections", "namedtuple", {R::tuple_class}},
    {"copy", "copy", {R::copy, only_moves | reads_fields}},
    {"copy", "deepcopy", {R::clone, reads_fields}},
    {"heapq", "heappush", {R::none, changes_first | stores}},
    {"heapq", "heapify", {R::none, changes_first}},
    {"heapq", "heappop", {R::item, changes_first}},
    {"heapq", "heappushpop heapreplace", {R::item, changes_first | stores}},
    {"heapq", "nlargest nsmallest", {R::items, calls}},
    {"heapq", "merge", {R::items, lazy | calls}},
    {"bisect", "bisect bisect_left bisect_right", {R::integer, calls}},
    {"bisect", "insort insort_left insort_right", {R::none, changes_first | stores | calls}},
    {"operator", "abs add and_ concat contains eq floordiv ge gt inv invert is_ is_not le lshift lt mod mul ne neg "
                 "not_ or_ pos pow rshift sub truediv truth xor", {R::operation}},
    {"operator", "itemgetter attrgetter", {R::getter}},
    {"operator.itemgetter", "__call__", {R::indexed}},
    {"operator.attrgetter", "__call__", {R::attribute}},

    {"functools", "cached_property", {R::property, caches}},
    {"functools", "total_ordering update_wrapper", {R::none, may_give_first | only_moves}},
    {"abc", "abstractmethod", {R::none, may_give_first | only_moves, S::one}},
    {"abc", "ABC ABCMeta", {R::base}},
    {"enum", "Enum IntEnum StrEnum", {R::enumeration}},
    {"enum", "auto", {R::integer, 0, S::always}},
    {"enum", "unique", {R::none, may_give_first | only_moves}},
    {"dataclasses", "dataclass", {R::data_class}},
    {"dataclasses", "field", {R::field}},
    {"dataclasses", "replace", {R::replaced}},
    {"dataclasses", "asdict astuple", {R::exposed}},
    {"dataclasses", "is_dataclass", {R::type_test}},
    {"dataclasses", "fields", {R::foreign}},
    {"typing", "Generic Protocol", {R::base}},
    {"typing", "NamedTuple", {R::tuple_class}},
    {"typing", "TYPE_CHECKING", {R::boolean, is_value, S::always}},
    {"typing", "final overload override", {R::none, may_give_first | only_moves}},
    {"typing", "cast", {R::any, only_moves}},
    {"typing", "Any Callable ClassVar DefaultDict Deque Dict Final FrozenSet Generator Iterable Iterator List Literal "
               "Mapping Optional Sequence Set Tuple Type TypeVar Union", {R::inert, plots}},
    {"patterns", "_is_sequence _is_mapping", {R::type_test}},
    {"patterns", "_middle", {R::items, only_moves}},
    {"patterns", "_without", {R::mapping}},
    {"patterns", "_positional", {R::attribute, may_give_first}},
    {"patterns", "_absent", {R::none, is_value, S::always}},
    {"builtins.dict", "fromkeys", {R::mapping}},
    {"itertools.chain", "from_iterable", {R::nest, lazy}},

    {"numpy", "empty ones zeros", {R::array, repeats}},
    {"numpy", "array arange full linspace where append unique sort argsort "
              "array_equal bincount histogram average count_nonzero nonzero zeros_like ones_like "
              "allclose isclose array_equiv column_stack convolve corrcoef correlate cov diff digitize hstack interp "
              "isin kron polyfit polyval repeat roll save savetxt searchsorted tile vstack", {R::array}},
    {"numpy", "argwhere copy delete empty_like eye flatnonzero full_like identity insert intersect1d setdiff1d",
     {R::array}},
    {"numpy", "equal not_equal greater greater_equal less less_equal logical_and logical_or logical_xor "
              "floor_divide hypot mod remainder trace true_divide", {R::array, 0, S::never, 2}},
    {"numpy", "clip", {R::array, 0, S::never, 3}},
    {"numpy", "sum mean any all max min amax amin argmax argmin prod cumsum cumprod std var median round around "
              "percentile quantile add subtract multiply divide maximum minimum power dot "
              "concatenate inner outer matmul nanmean nanstd nansum ptp stack", {R::array, 0, S::never, 2}},
    {"numpy", "abs absolute sqrt exp log log2 log10 sin cos tan floor ceil trunc sign square negative logical_not",
     {R::array, 0, S::never, 1}},
    {"numpy", "asarray diag diagonal expand_dims flip fliplr flipud ravel reshape squeeze swapaxes transpose",
     {R::array, may_give_first}},
    {"numpy.linalg", "det eig eigvals inv norm solve", {R::array}},
    {"numpy.linalg", "matrix_power", {R::array, may_give_first}},
    {"numpy.testing", "assert_allclose assert_almost_equal assert_array_equal", {R::none}},
    {"numpy", "int_ bool_ int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64", {R::array, may_give_first}},
    {"numpy", "e inf nan pi", {R::number, is_value}},
    {"numpy", "newaxis", {R::none, is_value, S::always}},
    {"numpy", "set_printoptions", {R::none}},
    {"numpy", "*", {R::foreign, changes_arrays}},

    {"numba", "jit njit", {R::wrapper}},
    {"numba", "prange", {R::range}},
    {"tqdm", "tqdm", {R::none, may_give_first | only_moves | gives_bar}},
    {"tqdm.tqdm", "clear close refresh reset set_description set_description_str set_postfix set_postfix_str update "
                  "write", {R::none, shows | is_of_bar}},
    {"tqdm", "trange", {R::range, gives_bar}},

    {"time", "time time_ns perf_counter perf_counter_ns process_time monotonic clock", {R::number, 0, S::nothing}},
    {"time", "sleep", {R::none}},
    {"time", "asctime ctime gmtime localtime strftime", {R::inert}},
    {"timeit", "default_timer", {R::number, 0, S::nothing}},
    {"sys", "argv", {R::texts, is_value | is_command_line}},
    {"sys", "exit", {R::none, exits}},
    {"sys", "modules", {R::variables, is_value}},
    {"sys", "setrecursionlimit set_int_max_str_digits", {R::none}},
    {"sys", "stdout", {R::inert, is_value | plots | prints}},
    {"sys", "stderr", {R::inert, is_value | plots}},
    {"os", "_exit abort", {R::none, exits}},
    {"os.path", "*", {R::inert}},
    {"json", "dump dumps", {R::inert, calls}},
    {"pickle", "dump dumps", {R::inert}},
    {"argparse", "ArgumentParser", {R::parser}},
    {"argparse.ArgumentParser", "add_argument add_argument_group add_mutually_exclusive_group add_parser "
                                "add_subparsers set_defaults", {R::parser, changes_first}},
    {"argparse.ArgumentParser", "parse_args parse_known_args", {R::options}},
    {"argparse.ArgumentParser", "error exit", {R::none, exits}},
    {"argparse", "ArgumentDefaultsHelpFormatter BooleanOptionalAction FileType HelpFormatter "
                 "RawDescriptionHelpFormatter RawTextHelpFormatter SUPPRESS", {R::inert, plots}},
    {"csv", "DictReader DictWriter reader writer", {R::inert}},
    {"datetime", "*", {R::inert}},
    {"logging", "*", {R::inert, plots}},
    {"warnings", "*", {R::inert, plots}},
    {"pprint", "pprint pp", {R::none, shows | prints, S::one}},
    {"pprint", "*", {R::inert, plots}},
    {"tabulate", "*", {R::inert, plots}},
    {"scipy.special", "comb perm factorial binom", {R::array}},
    {"scipy.stats", "*", {R::inert}},
    {"pandas", "DataFrame Series", {R::table}},
    {"pandas", "*", {R::foreign, changes_arrays}},
    {"scipy", "*", {R::foreign, changes_arrays}},
    {"sympy", "*", {R::foreign, changes_arrays}},
    {"matplotlib", "*", {R::inert, plots | calls}},
    {"seaborn", "*", {R::inert, plots | calls}},
    {"plotly", "*", {R::inert, plots | calls}},
    {"bokeh", "*", {R::inert, plots | calls}},
    {"altair", "*", {R::inert, plots | calls}},
    {"IPython.display", "*", {R::inert, plots}},
    {"pylab", "bar barh figure grid hist legend loglog plot savefig scatter semilogx semilogy show subplot "
              "subplots title xlabel xlim xticks ylabel ylim yticks", {R::inert, plots | calls}},

    {"", "append appendleft insert", {R::none, kAdds}},
    {"", "add fill", {R::none, changes_first | stores}},
    {"", "extend extendleft update subtract symmetric_difference_update", {R::none, kMerges}},
    {"", "remove discard difference_update intersection_update", {R::none, changes_first}},
    {"", "clear reverse rotate move_to_end", {R::none, changes_first | only_moves}},
    {"", "sort", {R::none, changes_first | calls}},
    {"", "pop popleft", {R::item, changes_first}},
    {"", "setdefault", {R::item, changes_first | stores}},
    {"", "popitem", {R::nest, changes_first}},
    {"", "get", {R::item}},
    {"", "copy", {R::copy, only_moves}},
    {"", "union intersection difference symmetric_difference", {R::items}},
    {"", "keys values iterkeys itervalues elements", {R::items, lazy | only_moves}},
    {"", "items iteritems", {R::rows, lazy | only_moves}},
    {"", "most_common fromkeys tolist as_integer_ratio", {R::nest}},
    {"", "total", {R::total}},
    {"", "_asdict", {R::nest}},
    {"", "getter setter deleter", {R::property}},
    {"", "count index rindex find rfind bit_length bit_count", {R::integer}},
    {"", "has_key issubset issuperset isdisjoint startswith endswith isalnum isalpha isdecimal isdigit islower "
         "isnumeric isspace isupper is_integer", {R::boolean}},
    {"", "capitalize center ljust lower lstrip removeprefix removesuffix replace rjust rstrip strip swapcase "
         "title upper zfill casefold expandtabs encode", {R::text}},
    {"", "join", {R::text, 0, S::text_items}},
    {"", "format format_map translate", {R::text, shows, S::pattern}},
    {"", "split rsplit splitlines rpartition", {R::texts}},
    {"", "partition", {R::texts, changes_first}},  // an array's works in place
    {"", "__name__ __doc__", {R::text, is_value | only_moves}},
    {"", "default_factory mapping maxlen", {R::foreign, is_value}},
    {"", "limit_denominator", {R::number}},
    {"", "real imag start stop step T", {R::array, is_value | may_give_first}},
    {"", "dtype", {R::array, is_value}},
    {"", "__globals__", {R::variables, is_value}},
    {"", "numerator denominator size ndim", {R::integer, is_value | only_moves}},
    {"", "shape", {R::range, is_value | only_moves}},
    {"", "sum mean any all max min argmax argmin prod cumsum std var round dot", {R::array, 0, S::never, 2}},
    {"", "astype conjugate flatten ravel reshape transpose", {R::array, may_give_first}},
    {"", "item", {R::any}},
    {"", "cells pairs neighbors windows stencil rows cols degrees", {R::lattice}},
    {"", "clusters components", {R::integer, calls}},
    {"", "joined is_cycle is_forest is_path", {R::boolean, calls}},
};
// clang-format on

std::unordered_map<std::string, const Traits*> build_index() {
  std::unordered_map<std::string, const Traits*> index;
  for (const Row& row : kRows) {
    for (const std::string_view name : words_of(row.names))
      index.emplace(std::string(row.module).append(".").append(name), &row.traits);
  }
  return index;
}

}  // namespace

const Traits* traits_of(std::string_view name) {
  static const std::unordered_map<std::string, const Traits*> index = build_index();
  if (const auto own = index.find(std::string(name)); own != index.end()) return own->second;

  for (size_t dot = name.rfind('.'); dot != std::string_view::npos && dot > 0;
       dot = name.rfind('.', dot - 1)) {
    const auto any = index.find(std::string(name.substr(0, dot)).append(".*"));
    if (any != index.end()) return any->second;
  }
  return nullptr;
}

bool is_always_installed(std::string_view module) {
  return has_word(
      "__future__ abc argparse bisect collections copy csv dataclasses datetime decimal enum fractions "
      "functools "
      "heapq itertools json logging math numpy operator os pprint random re secrets statesum statistics "
      "string sys "
      "time timeit typing warnings collections.abc numpy.linalg numpy.random numpy.typing os.path",
      module);
}

bool is_optional_helper(std::string_view module) {
  return has_word("numba tqdm", module.substr(0, module.find('.')));
}

}  // namespace statesum
