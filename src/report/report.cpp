#include "swarmfit/report.hpp"

#include "swarmfit/error.hpp"

namespace swarmfit {

std::string write_report(const std::filesystem::path& folder, const Observer& /*observer*/) {
  throw InputError(folder.string() + ": this build writes no reports");
}

}  // namespace swarmfit
