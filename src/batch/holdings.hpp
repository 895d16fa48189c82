#pragma once

#include "src/study/manifest.hpp"

namespace swarmfit {

/// What a folder held at one moment: its study, and the finished runs.
struct Holdings {
  /// Throws InputError.
  explicit Holdings(const std::filesystem::path& out);

  [[nodiscard]] bool complete() const { return done == runs; }

  Manifest manifest;
  JournalIndex journals;
  std::int64_t runs = 0;
  std::int64_t done = 0;
  /// Of the study, and of which runs are done. Whoever did those, they merge to the same results.
  std::uint64_t fingerprint = 0;
};

/// Whether the result files are untouched, and hold these runs or more.
bool is_merged(const std::filesystem::path& out, const Holdings& holdings);

/// Merges the runs into the result files, unless those have more. Any number of processes may do so at once.
/// If the study is finished meanwhile, `holdings` is read again and merged too. Throws Interrupted.
std::vector<SummaryRow> publish(const std::filesystem::path& out, Holdings& holdings,
                                const Observer& observer);

}  // namespace swarmfit
