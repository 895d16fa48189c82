#include "src/functions/catalog.hpp"

#include <fmt/format.h>

#include "src/functions/cec2017.hpp"
#include "src/functions/classical.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

std::string advice(const std::string& name) {
  if (name == "cec2017/f2")
    return "it was dropped from the suite, and the others keep their numbers, F1 and F3 to F30";
  std::vector<std::string> known{"classical", "cec2017"};
  std::vector<std::string> meant;
  for (const FunctionInfo& function : function_catalog()) {
    known.push_back(function.id);
    if (lower_case(function.id).ends_with("/" + name) || lower_case(function.title) == name)
      meant.push_back(function.label());
  }
  if (!meant.empty()) return "name it by its suite and number: " + listed(meant);
  return suggestion(name, known) + " ('swarmfit list' shows them all)";
}

}  // namespace

std::string FunctionInfo::suite() const {
  return id.find('/') == std::string::npos ? "" : id.substr(0, id.find('/'));
}

std::string FunctionInfo::label() const { return suite().empty() ? id : id + " " + title; }

std::string FunctionInfo::dim_fault(int dim) const {
  if (dims.empty() ? dim >= 2 && dim <= kMostDim : std::ranges::count(dims, dim) > 0) return {};
  const std::string allowed =
      dims.empty() ? fmt::format("2 to {}", kMostDim) : fmt::format("{}", fmt::join(dims, ", "));
  return fmt::format("{} has no dimension {}; use {}", label(), dim, allowed);
}

const std::vector<FunctionInfo>& function_catalog() {
  static const std::vector<FunctionInfo> kCatalog = [] {
    std::vector<FunctionInfo> all = classical_functions();
    std::ranges::move(cec2017_functions(), std::back_inserter(all));
    return all;
  }();
  return kCatalog;
}

std::vector<const FunctionInfo*> find_functions(std::string_view name) {
  const std::string wanted = lower_case(name);
  std::vector<const FunctionInfo*> found;
  for (const FunctionInfo& function : function_catalog()) {
    if (!wanted.empty() && (lower_case(function.id) == wanted || function.suite() == wanted))
      found.push_back(&function);
  }
  if (found.empty()) throw InputError(fmt::format("unknown function '{}'; {}", name, advice(wanted)));
  return found;
}

}  // namespace swarmfit
