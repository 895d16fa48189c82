#include "src/support/download.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

namespace swarmfit {

std::string download(const std::string& address, const std::filesystem::path& to, std::size_t most_bytes) {
  const std::string limit = std::to_string(most_bytes);
  // clang-format off
  const char* words[] = {"curl", "--fail", "--location", "--silent", "--show-error", "--globoff",
                         "--proto", "=http,https", "--connect-timeout", "20", "--speed-time", "30",
                         "--max-filesize", limit.c_str(), "--output", to.c_str(), "--url", address.c_str(), nullptr};
  // clang-format on
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, "curl", nullptr, nullptr, const_cast<char**>(words), environ))
    return std::string("cannot start curl: ") + std::strerror(error);
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0 ? "" : "curl failed";
}

}  // namespace swarmfit
