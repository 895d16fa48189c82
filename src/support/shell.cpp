#include "src/support/shell.hpp"

#include <sys/wait.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace swarmfit {

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

CommandReply ask_program(const std::vector<std::string>& words) {
  constexpr int kNotFound = 127;
  std::string line;
  for (const std::string& word : words) line += shell_word(word) + " ";
  std::FILE* pipe = popen((line + "</dev/null 2>&1").c_str(), "r");  // NOLINT(bugprone-command-processor)
  if (pipe == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot start " + words.front());
  std::string output;
  for (int letter = std::getc(pipe); letter != EOF; letter = std::getc(pipe))
    output += static_cast<char>(letter);
  const int status = pclose(pipe);
  output.erase(output.find_last_not_of('\n') + 1);
  return {WEXITSTATUS(status) != kNotFound, status == 0, output};
}

}  // namespace swarmfit
