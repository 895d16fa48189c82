#pragma once

#include "src/batch/backlog.hpp"
#include "swarmfit/batch.hpp"

// A shard that ends in an error leaves a note of it for `status`.
namespace swarmfit {

struct FailureNote {
  Failure failure;
  std::vector<RunKey> runs;  ///< What the shard had set out to do.
};

/// Does nothing where the folder cannot be written, which may well be the failure.
void record_failure(const std::filesystem::path& out, Shard shard, const Backlog& backlog,
                    const std::string& message);

void forget_failure(const std::filesystem::path& out, Shard shard);
void forget_failures(const std::filesystem::path& out);

/// Leaves out notes that are damaged: their runs count as missing.
std::vector<FailureNote> read_failures(const std::filesystem::path& out);

}  // namespace swarmfit
