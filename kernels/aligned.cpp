#include "kernels/aligned.hpp"

#include <sys/mman.h>

#include <memory>
#include <new>

namespace swarmfit {
namespace {

constexpr std::size_t kHugePage = 2 << 20;

}  // namespace

void prefer_huge_pages(void* memory, std::size_t bytes) {
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

void* allocate_aligned(std::size_t bytes) {
  constexpr std::size_t kLine = 64;
  const bool large = bytes >= kHugePage / 2;
  if (large) bytes = round_up(bytes, kHugePage);
  void* memory = nullptr;
  if (posix_memalign(&memory, large ? kHugePage : kLine, bytes) != 0) throw std::bad_alloc();
  prefer_huge_pages(memory, bytes);
  return memory;
}

}  // namespace swarmfit
