#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace swarmfit {

/// As one word that a shell takes literally.
std::string shell_word(std::string_view text);

struct CommandReply {
  bool found;
  bool succeeded;
  std::string output;  ///< With the error messages, and without the last line break.
};

CommandReply ask_program(const std::vector<std::string>& words);

}  // namespace swarmfit
