#include "program/library/exports.h"

#include <algorithm>

#include "base/collections.h"
#include "base/text.h"
#include "program/library/traits.h"

namespace statesum {
namespace {

struct Exports {
  std::string_view module;
  std::string_view names;
};

// Those of Python 3.13 and numpy 2.4.
// clang-format off
constexpr Exports kExports[] = {
    {"statesum", "DIAGONAL EVERYTHING KING KNIGHT ORTHOGONAL TRIANGULAR decide edges grid require subgraph tiling weigh"},
    {"tqdm", "tqdm trange"},
    {"numba", "jit njit prange"},
    {"bisect",
     "bisect bisect_left bisect_right insort insort_left insort_right"},
    {"collections",
     "ChainMap Counter OrderedDict UserDict UserList UserString defaultdict deque namedtuple"},
    {"copy",
     "Error copy deepcopy"},
    {"fractions",
     "Fraction"},
    {"functools",
     "WRAPPER_ASSIGNMENTS WRAPPER_UPDATES cache cached_property cmp_to_key lru_cache partial partialmethod "
     "reduce singledispatch singledispatchmethod total_ordering update_wrapper wraps"},
    {"heapq",
     "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest"},
    {"itertools",
     "accumulate batched chain combinations combinations_with_replacement compress count cycle dropwhile "
     "filterfalse groupby islice pairwise permutations product repeat starmap takewhile tee zip_longest"},
    {"math",
     "acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist e erf erfc exp "
     "exp2 expm1 fabs factorial floor fma fmod frexp fsum gamma gcd hypot inf isclose isfinite isinf isnan "
     "isqrt lcm ldexp lgamma log log10 log1p log2 modf nan nextafter perm pi pow prod radians remainder "
     "sin sinh sqrt sumprod tan tanh tau trunc ulp"},
    {"numpy",
     "False_ ScalarType True_ abs absolute acos acosh add all allclose amax amin angle any append "
     "apply_along_axis apply_over_axes arange arccos arccosh arcsin arcsinh arctan arctan2 arctanh argmax "
     "argmin argpartition argsort argwhere around array array2string array_equal array_equiv array_repr "
     "array_split array_str asanyarray asarray asarray_chkfinite ascontiguousarray asfortranarray asin "
     "asinh asmatrix astype atan atan2 atanh atleast_1d atleast_2d atleast_3d average bartlett base_repr "
     "binary_repr bincount bitwise_and bitwise_count bitwise_invert bitwise_left_shift bitwise_not "
     "bitwise_or bitwise_right_shift bitwise_xor blackman block bmat bool bool_ broadcast broadcast_arrays "
     "broadcast_shapes broadcast_to busday_count busday_offset busdaycalendar byte bytes_ c_ can_cast cbrt "
     "cdouble ceil char character choose clip clongdouble column_stack common_type complex128 complex256 "
     "complex64 complexfloating compress concat concatenate conj conjugate convolve copy copysign copyto "
     "core corrcoef correlate cos cosh count_nonzero cov cross csingle ctypeslib cumprod cumsum "
     "cumulative_prod cumulative_sum datetime64 datetime_as_string datetime_data deg2rad degrees delete "
     "diag diag_indices diag_indices_from diagflat diagonal diff digitize divide divmod dot double dsplit "
     "dstack dtype dtypes e ediff1d einsum einsum_path emath empty empty_like equal errstate euler_gamma "
     "exceptions exp exp2 expand_dims expm1 extract eye f2py fabs fft fill_diagonal finfo fix flatiter "
     "flatnonzero flexible flip fliplr flipud float128 float16 float32 float64 float_power floating floor "
     "floor_divide fmax fmin fmod format_float_positional format_float_scientific frexp from_dlpack "
     "frombuffer fromfile fromfunction fromiter frompyfunc fromregex fromstring full full_like gcd generic "
     "genfromtxt geomspace get_include get_printoptions getbufsize geterr geterrcall gradient greater "
     "greater_equal half hamming hanning heaviside histogram histogram2d histogram_bin_edges histogramdd "
     "hsplit hstack hypot i0 identity iinfo imag index_exp indices inexact inf info inner insert int16 "
     "int32 int64 int8 int_ intc integer interp intersect1d intp invert is_busday isclose iscomplex "
     "iscomplexobj isdtype isfinite isfortran isin isinf isnan isnat isneginf isposinf isreal isrealobj "
     "isscalar issubdtype iterable ix_ kaiser kron lcm ldexp left_shift less less_equal lexsort lib linalg "
     "linspace little_endian load loadtxt log log10 log1p log2 logaddexp logaddexp2 logical_and "
     "logical_not logical_or logical_xor logspace long longdouble longlong ma mask_indices matmul matrix "
     "matrix_transpose matvec max maximum may_share_memory mean median memmap meshgrid mgrid min "
     "min_scalar_type minimum mintypecode mod modf moveaxis multiply nan nan_to_num nanargmax nanargmin "
     "nancumprod nancumsum nanmax nanmean nanmedian nanmin nanpercentile nanprod nanquantile nanstd nansum "
     "nanvar ndarray ndenumerate ndim ndindex nditer negative nested_iters newaxis nextafter nonzero "
     "not_equal number object_ ogrid ones ones_like outer packbits pad partition percentile permute_dims "
     "pi piecewise place poly poly1d polyadd polyder polydiv polyfit polyint polymul polynomial polysub "
     "polyval positive pow power printoptions prod promote_types ptp put put_along_axis putmask quantile "
     "r_ rad2deg radians random ravel ravel_multi_index real real_if_close rec recarray reciprocal record "
     "remainder repeat require reshape resize result_type right_shift rint roll rollaxis roots rot90 round "
     "row_stack s_ save savetxt savez savez_compressed sctypeDict searchsorted select set_printoptions "
     "setbufsize setdiff1d seterr seterrcall setxor1d shape shares_memory short show_config show_runtime "
     "sign signbit signedinteger sin sinc single sinh size sort sort_complex spacing split sqrt square "
     "squeeze stack std str_ strings subtract sum swapaxes take take_along_axis tan tanh tensordot test "
     "testing tile timedelta64 trace transpose trapezoid tri tril tril_indices tril_indices_from "
     "trim_zeros triu triu_indices triu_indices_from true_divide trunc typecodes typename typing ubyte "
     "ufunc uint uint16 uint32 uint64 uint8 uintc uintp ulong ulonglong union1d unique unique_all "
     "unique_counts unique_inverse unique_values unpackbits unravel_index unsignedinteger unstack unwrap "
     "ushort vander var vdot vecdot vecmat vectorize void vsplit vstack where zeros zeros_like"},
    {"numpy.random",
     "BitGenerator Generator MT19937 PCG64 PCG64DXSM Philox RandomState SFC64 SeedSequence beta binomial "
     "bytes chisquare choice default_rng dirichlet exponential f gamma geometric get_state gumbel "
     "hypergeometric laplace logistic lognormal logseries multinomial multivariate_normal "
     "negative_binomial noncentral_chisquare noncentral_f normal pareto permutation poisson power rand "
     "randint randn random random_integers random_sample ranf rayleigh sample seed set_state shuffle "
     "standard_cauchy standard_exponential standard_gamma standard_normal standard_t triangular uniform "
     "vonmises wald weibull zipf"},
    {"random",
     "Random SystemRandom betavariate binomialvariate choice choices expovariate gammavariate gauss "
     "getrandbits getstate lognormvariate normalvariate paretovariate randbytes randint random randrange "
     "sample seed setstate shuffle triangular uniform vonmisesvariate weibullvariate"},
    {"statistics",
     "NormalDist StatisticsError correlation covariance fmean geometric_mean harmonic_mean kde kde_random "
     "linear_regression mean median median_grouped median_high median_low mode multimode pstdev pvariance "
     "quantiles stdev variance"},
    {"string",
     "Formatter Template ascii_letters ascii_lowercase ascii_uppercase capwords digits hexdigits octdigits "
     "printable punctuation whitespace"},
    {"time",
     "CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI "
     "CLOCK_THREAD_CPUTIME_ID altzone asctime clock_getres clock_gettime clock_gettime_ns clock_settime "
     "clock_settime_ns ctime daylight get_clock_info gmtime localtime mktime monotonic monotonic_ns "
     "perf_counter perf_counter_ns process_time process_time_ns pthread_getcpuclockid sleep strftime "
     "strptime struct_time thread_time thread_time_ns time time_ns timezone tzname tzset"},
};
// clang-format on

const Exports* exports_of(std::string_view module) {
  const auto* entry = std::ranges::find(kExports, module, &Exports::module);
  return entry == std::end(kExports) ? nullptr : entry;
}

}  // namespace

bool is_exported(std::string_view module, std::string_view name) {
  if (module == "pylab") {
    return is_exported("numpy", name) || is_exported("numpy.random", name) ||
           traits_of(std::string("pylab.").append(name)) != nullptr;
  }
  const Exports* exports = exports_of(module);
  return exports != nullptr && has_word(exports->names, name);
}

std::vector<std::string> exported_names(std::string_view module) {
  return mapped(words_of(exports_of(module)->names), [](std::string_view name) { return std::string(name); });
}

// The names in `typing` begin with capitals or serve only annotations, and plots leave the model alone.
bool may_export_anything(std::string_view module) {
  const Traits* member = traits_of(std::string(module).append(".*"));
  const bool only_plots = member != nullptr && member->has(Traits::plots);
  return exports_of(module) == nullptr && !only_plots && module != "pylab" && module != "typing";
}

bool is_obsolete(std::string_view name) {
  const size_t dot = name.rfind('.');
  if (dot != std::string_view::npos && name.substr(0, dot) == "numpy")
    return name[dot + 1] != '_' && !is_exported("numpy", name.substr(dot + 1));
  return has_word("builtins.long builtins.raw_input builtins.xrange time.clock", name);
}

}  // namespace statesum
