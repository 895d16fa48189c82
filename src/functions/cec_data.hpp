#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "kernels/functions/function.hpp"

// The organisers' data files for CEC2017.
namespace swarmfit {

struct CecCase {
  int number;
  int dim;
  int components;
  bool permutes;

  /// The shifts, the matrices, and any permutations.
  [[nodiscard]] std::vector<std::string> files() const;
};

/// The data of one component.
struct CecFrame {
  std::vector<double> shift;
  NumberRows matrix;
  std::vector<int> order;  ///< From 0; empty if there is no permutation.
};

/// From the texts of the case's files. Nothing unless their numbers are the organisers'.
std::optional<std::vector<CecFrame>> parse_cec_data(const CecCase& wanted,
                                                    const std::vector<std::string>& texts);

/// Within SWARMFIT_DATA, or else the user's cache.
std::filesystem::path cec_folder();

/// From that folder. Throws InputError, with the command that mends it.
std::vector<CecFrame> load_cec_data(const CecCase& wanted);

}  // namespace swarmfit
