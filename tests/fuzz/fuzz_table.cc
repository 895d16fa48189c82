// A libFuzzer target for the table readers. Any input must give a table or an InputError.
#include <sys/mman.h>
#include <unistd.h>

#include "src/data/dataset.hpp"
#include "swarmfit/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const int kFile = memfd_create("table", 0);
  if (ftruncate(kFile, 0) != 0 || pwrite(kFile, bytes, size, 0) < 0) std::abort();
  const std::string path = "/proc/self/fd/" + std::to_string(kFile);
  try {
    swarmfit::load_inputs(
        {path}, swarmfit::load_dataset(
                    {path, size % 2 == 0 ? std::vector<std::string>{} : std::vector<std::string>{"1"}})
                    .schema);
  } catch (const swarmfit::InputError&) {
    return 0;
  }
  return 0;
}
