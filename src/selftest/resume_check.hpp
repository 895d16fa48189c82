#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "src/selftest/trial.hpp"

namespace swarmfit {

/// Checkpoints in memory, which save at every pause and stop after some saves.
class Interrupter final : public Checkpoints {
 public:
  [[nodiscard]] bool due(double /*seconds*/) const override { return true; }
  [[nodiscard]] bool stopping() const override { return saves_left <= 0; }
  void save(const Job& job, std::span<const RunState> fresh) override;
  std::vector<std::byte> load(const Job& job, RunId id) override;

  std::atomic<int> saves_left = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::byte>> states;

 private:
  std::mutex mutex_;
};

/// Runs that are stopped and taken up again and again, alone and in changing company, end as they do
/// undisturbed.
std::string check_resumes(const Subject& subject, const TrialSetup& setup);

}  // namespace swarmfit
