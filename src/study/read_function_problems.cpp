#include <fmt/core.h>

#include "src/study/function_problem.hpp"
#include "src/study/keys.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

constexpr double kLargestShift = 1e15;

struct Wanted {
  const FunctionInfo* function;
  int dim;

  bool operator==(const Wanted&) const = default;
};

std::vector<const FunctionInfo*> functions_named(const SectionReader& reader, const std::string& name) {
  try {
    return find_functions(name);
  } catch (const InputError& fault) {
    reader.refuse("function", fault.what());
  }
}

/// In a suite or a list, a function of one fixed dimension keeps it. A suite leaves out what a dimension
/// lacks.
std::vector<Wanted> read_wanted(const SectionReader& reader, std::vector<std::string>& notes) {
  const std::vector<std::string> names = reader.list("function");
  if (names.empty()) reader.refuse("function", "name a function or a suite, such as classical/F9 or cec2017");
  std::vector<int> dims;
  for (const double dim : reader.numbers("dim", 2, kMostDim, true)) dims.push_back(static_cast<int>(dim));
  std::vector<Wanted> wanted;
  for (const std::string& name : names) {
    const std::vector<const FunctionInfo*> found = functions_named(reader, name);
    for (const FunctionInfo* function : found) {
      const bool keeps_own = dims.empty() || (function->dims.size() == 1 && found.size() + names.size() > 2);
      for (const int dim : keeps_own ? std::vector{function->usual_dim()} : dims) {
        const std::string fault = function->dim_fault(dim);
        const auto has_it = [&](const FunctionInfo* other) { return other->dim_fault(dim).empty(); };
        if (fault.empty()) {
          if (std::ranges::count(wanted, Wanted{function, dim}) == 0) wanted.push_back({function, dim});
        } else if (std::ranges::any_of(found, has_it)) {
          notes.push_back(fmt::format("{} has no dimension {}, and is left out", function->label(), dim));
        } else {
          reader.refuse("dim", fault);
        }
      }
    }
  }
  return wanted;
}

std::vector<double> read_shift(const SectionReader& reader, const FunctionProblem& function) {
  const std::vector<std::string> values = reader.list("shift");
  const std::string word = values.size() == 1 ? lower_case(values.front()) : "";
  if (word == "false") return {};
  if (word != "true") {
    if (std::ssize(values) != function.dim())
      reader.refuse(
          "shift",
          fmt::format("give 'shift' true, false, or a number for each of the {} dimensions", function.dim()));
    return reader.numbers("shift", -kLargestShift, kLargestShift, false);
  }
  // Off the centre and off the diagonal, both of which some methods favour.
  std::vector<double> shift;
  for (int j = 1; j <= function.dim(); ++j) {
    const double half_width = (function.upper[j - 1] - function.lower[j - 1]) / 2;
    shift.push_back(0.4 * half_width * (j % 2 == 0 ? j : -j) / function.dim());
  }
  return shift;
}

/// Errors are measured from the minimum, so it must stay the least value in the box.
void require_same_minimum(const SectionReader& reader, const FunctionInfo& info, const Benchmark& benchmark,
                          const std::vector<double>& shift) {
  const char* key = shift.empty() ? "bounds" : "shift";
  const FunctionProblem& function = benchmark.problem;
  const auto in_every_coordinate = [&](auto holds) {
    for (int j = 0; j < function.dim(); ++j) {
      const double moved = shift.empty() ? 0 : shift[j];
      if (!holds(j, function.lower[j] - moved, function.upper[j] - moved)) return false;
    }
    return true;
  };
  const bool inside = std::ranges::any_of(benchmark.minimisers, [&](const std::vector<double>& point) {
    return in_every_coordinate(
        [&](int j, double lower, double upper) { return lower <= point[j] && point[j] <= upper; });
  });
  const auto is_safe = [&](int /*j*/, double lower, double upper) {
    return lower >= benchmark.lowest_safe && upper <= benchmark.highest_safe;
  };
  if (inside && in_every_coordinate(is_safe)) return;
  reader.refuse(
      key,
      fmt::format(
          "with this '{}', {} would have {} the box; change '{}', or list the other functions without it",
          key, info.label(), inside ? "a lower minimum inside" : "its minimum outside", key));
}

FunctionSettings read_one(const SectionReader& reader, const Wanted& wanted, bool alone, bool official) {
  const FunctionInfo& info = *wanted.function;
  Benchmark benchmark = info.make(wanted.dim);
  const std::vector<double> box = reader.has("bounds") ? reader.interval("bounds") : std::vector<double>{};
  if (!box.empty()) {
    std::ranges::fill(benchmark.problem.lower, box.front());
    std::ranges::fill(benchmark.problem.upper, box.back());
  }
  const std::vector<double> shift = read_shift(reader, benchmark.problem);
  require_same_minimum(reader, info, benchmark, shift);
  if (!shift.empty()) benchmark.problem.shift(shift);
  if (official && (info.suite() != "cec2017" || !shift.empty() || !box.empty()))
    reader.refuse(
        "function",
        "the protocol is for cec2017 functions without 'shift' or 'bounds'; use those, or remove 'protocol'");

  std::string name = fmt::format("{} {}D{}", info.label(), wanted.dim, shift.empty() ? "" : " shifted");
  if (official && reader.has("name"))
    reader.refuse("name", "the protocol's files are named by function and dimension; remove 'name'");
  if (reader.has("name")) name = alone ? reader.text("name") : reader.text("name") + " " + name;
  const FunctionFacts facts{info.id,        info.title, wanted.dim, benchmark.minimum,
                            !shift.empty(), box,        official};
  return {
      {name, reader.origin("dim"), info.label(), 1, facts}, facts, std::move(benchmark.problem), shift, {}};
}

}  // namespace

std::vector<FunctionSettings> read_function_problems(const Section& section, bool official) {
  const SectionReader reader(section, problem_key_names(StudyKey::Place::function));
  std::vector<std::string> notes;
  const std::vector<Wanted> wanted = read_wanted(reader, notes);
  std::vector<FunctionSettings> problems;
  problems.reserve(wanted.size());
  for (const Wanted& each : wanted) problems.push_back(read_one(reader, each, wanted.size() == 1, official));
  const FunctionSettings& first = problems.front();
  if (wanted.size() == 1)
    notes.push_back(fmt::format("{}: {} in {} dimensions, with the minimum {}", first.label.name,
                                first.label.source, first.facts.dim, first.facts.minimum));
  problems.front().notes = notes;
  return problems;
}

}  // namespace swarmfit
