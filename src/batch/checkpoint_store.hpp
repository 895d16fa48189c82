#pragma once

#include <map>
#include <memory>
#include <span>

#include "kernels/checkpoints.hpp"
#include "src/batch/record_file.hpp"

namespace swarmfit {

/// The states of unfinished runs, in the folder that all processes of a study share. A process appends to a
/// file of its own, and removes a file once each state in it is replaced or finished. Not thread-safe.
class CheckpointStore {
 public:
  /// `out` is the study's folder. This only reads.
  explicit CheckpointStore(const std::filesystem::path& out);

  [[nodiscard]] bool has(RunKey key) const { return copies_.contains(key); }
  [[nodiscard]] std::vector<RunKey> keys() const;

  /// They are on disk before the states that they replace are removed.
  void save(std::uint64_t job, std::span<const RunState> states);
  /// The latest sound state, or none.
  [[nodiscard]] std::vector<std::byte> load(RunKey key) const;

  /// Whether forgetting the run may remove a file.
  [[nodiscard]] bool is_last_in_file(RunKey key) const;
  void forget(RunKey key);

  /// For a study that is done.
  static void clear(const std::filesystem::path& out);

 private:
  struct File {
    std::filesystem::path path;
    std::uint64_t size = 0;
    std::size_t live = 0;  ///< Its states that are still needed.
  };

  struct Copy {
    std::shared_ptr<File> file;
    RecordPlace place;
  };

  void remember(const std::shared_ptr<File>& file, const RecordPlace& place);

  std::filesystem::path folder_;
  std::map<RunKey, std::vector<Copy>> copies_;  ///< The latest first.
  std::shared_ptr<File> current_;
  std::unique_ptr<RecordWriter> writer_;  ///< Of `current_`.
};

}  // namespace swarmfit
