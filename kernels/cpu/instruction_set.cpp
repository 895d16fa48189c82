#include "kernels/cpu/instruction_set.hpp"

#include <cstdlib>
#include <string>

#include "swarmfit/error.hpp"

namespace swarmfit {

namespace portable {
extern const InstructionSet kInstructionSet;
}
namespace avx2 {
extern const InstructionSet kInstructionSet;
}
namespace avx512 {
extern const InstructionSet kInstructionSet;
}

std::vector<const InstructionSet*> instruction_sets() {
  std::vector<const InstructionSet*> sets;
#ifdef __x86_64__
  // These match the compiler flags in kernels/CMakeLists.txt.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd")) {
      sets.push_back(&avx512::kInstructionSet);
    }
    sets.push_back(&avx2::kInstructionSet);
  }
  if (!__builtin_cpu_supports("ssse3")) {
    throw InputError("this processor lacks SSSE3; in a virtual machine, pass the host's processor through");
  }
#endif
  sets.push_back(&portable::kInstructionSet);
  return sets;
}

std::size_t state_bytes(int algorithm, const Search& search) {
  return portable::kInstructionSet.program(algorithm, search).state_bytes(search);
}

const InstructionSet& chosen_instruction_set() {
  const char* asked = std::getenv("SWARMFIT_ISA");
  std::string names;
  for (const InstructionSet* set : instruction_sets()) {
    if (asked == nullptr || *asked == '\0' || std::string(asked) == set->name) return *set;
    names += std::string(" ") + set->name;
  }
  throw InputError(std::string("SWARMFIT_ISA=") + asked +
                   ": unset it, or use one that this processor runs:" + names);
}

}  // namespace swarmfit
