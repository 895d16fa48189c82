#include "swarmfit/inventory.hpp"

#include <fmt/format.h>

#include "kernels/algorithms/catalog.hpp"
#include "kernels/cpu/crew.hpp"
#include "kernels/cpu/instruction_set.hpp"
#include "kernels/cuda/device.hpp"
#include "src/data/builtin.hpp"
#include "src/functions/catalog.hpp"
#include "src/study/hybrid_settings.hpp"
#include "src/support/machine.hpp"

namespace swarmfit {

Inventory inventory() {
  Inventory found;
  const auto add = [&](const auto& method, std::string_view alias, const char* kind) {
    Inventory::Algorithm algorithm{
        std::string(method.name), std::string(alias), std::string(method.title), kind, {}};
    for (const Parameter& each : method.parameters)
      algorithm.parameters.push_back({each.name, each.standard, each.least, each.most, each.help});
    found.algorithms.push_back(algorithm);
  };
  for (const AlgorithmInfo& method : algorithm_catalog()) add(method, method.alias, "population");
  for (const GradientMethod& method : gradient_methods()) add(method, "", "gradient");
  for (const HybridKey& key : hybrid_keys())
    found.hybrid_keys.push_back({key.name, fmt::format("= {}: {}", key.standard, key.help)});
  for (const FunctionInfo& function : function_catalog()) {
    const std::string dims =
        function.dims.empty() ? "2 or more" : fmt::format("{}", fmt::join(function.dims, ", "));
    found.functions.push_back({function.id, fmt::format("{}; dim {}", function.title, dims)});
  }
  for (const BuiltinTable& table : builtin_tables()) {
    const std::string command =
        table.fetched_as.empty() ? "" : fmt::format("after 'fetch {}'; ", table.fetched_as);
    found.datasets.push_back({std::string(table.name), command + std::string(table.credit)});
  }

  found.devices.push_back({"cpu", fmt::format("{}, {} threads, {}", processor_name(), Crew::available_cores(),
                                              chosen_instruction_set().name)});
  const DeviceList gpus = find_cuda_devices();
  for (std::size_t k = 0; k < gpus.devices.size(); ++k) {
    const DeviceProperties& card = gpus.devices[k]->properties();
    found.devices.push_back({fmt::format("cuda:{}", k),
                             fmt::format("{}, {} multiprocessors, {:.1f} GB", card.name, card.multiprocessors,
                                         static_cast<double>(card.memory) / 1e9)});
  }
  found.cuda_absence = gpus.absence;
  return found;
}

std::string build_description() {
  const std::string cuda = cuda_build();
  return fmt::format("swarmfit {} ({}, {})", SWARMFIT_VERSION, chosen_instruction_set().name,
                     cuda.empty() ? "no CUDA" : "CUDA " + cuda);
}

}  // namespace swarmfit
