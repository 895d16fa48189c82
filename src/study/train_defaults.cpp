#include "src/study/train_defaults.hpp"

namespace swarmfit {

std::string add_training_defaults(Study& study, const Dataset& /*data*/) {
  study.set("algorithms", "adam", "");
  return "";
}

}  // namespace swarmfit
