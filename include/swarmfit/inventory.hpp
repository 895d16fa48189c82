#pragma once

#include <string>
#include <vector>

namespace swarmfit {

/// What this build offers on this machine.
struct Inventory {
  struct Parameter {
    std::string name;
    double standard, least, most;
    std::string help;
  };

  struct Algorithm {
    std::string name, alias, title;
    std::string kind;  ///< "population" or "gradient".
    std::vector<Parameter> parameters;
  };

  struct Item {
    std::string name, description;
  };

  std::vector<Algorithm> algorithms;
  std::vector<Item> hybrid_keys;
  std::vector<Item> functions;
  std::vector<Item> datasets;
  std::vector<Item> devices;
  std::string cuda_absence;  ///< Why no GPU is listed; empty if one is.
};

/// This starts the CUDA driver, if there is one.
Inventory inventory();

/// The version, the instruction set in use and the CUDA support, in a line.
std::string build_description();

}  // namespace swarmfit
