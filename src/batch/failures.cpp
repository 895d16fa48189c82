#include "src/batch/failures.hpp"

#include <fmt/core.h>

#include "src/support/machine.hpp"

namespace swarmfit {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFolder = "failures";
constexpr const char* kFormat = "swarmfit failure";
constexpr int kVersion = 1;

fs::path note_file(const fs::path& out, Shard shard) {
  return out / kFolder / fmt::format("{}-of-{}.json", shard.index, shard.count);
}

std::optional<FailureNote> read_note(const fs::path& file) try {
  if (file.extension() != ".json") return {};
  const Json json = read_versioned(file, kFormat, kVersion, "");
  FailureNote note{{json.at("shard"), json.at("host"), json.at("message")}, {}};
  for (const Json& job : json.at("jobs")) {
    for (const Json& id : job.at("runs")) note.runs.push_back({job.at("id"), id.at(0), id.at(1)});
  }
  return note;
} catch (const std::exception&) {
  return {};
}

}  // namespace

void record_failure(const fs::path& out, Shard shard, const Backlog& backlog,
                    const std::string& message) try {
  Json json{{"format", kFormat},   {"version", kVersion}, {"shard", shard.text()},
            {"host", host_name()}, {"message", message},  {"jobs", Json::array()}};
  for (const Job& job : backlog.jobs) {
    Json runs = Json::array();
    for (const RunId id : job.runs) runs.push_back({id.run, id.fold});
    json["jobs"].push_back({{"id", backlog.job_id(job)}, {"runs", std::move(runs)}});
  }
  make_folder(out / kFolder);
  write_atomically(note_file(out, shard), json_text(json, kOneLine));
} catch (const std::exception&) {
  return;
}

void forget_failure(const fs::path& out, Shard shard) {
  std::error_code gone;
  fs::remove(note_file(out, shard), gone);
}

void forget_failures(const fs::path& out) {
  std::error_code gone;
  // The folder may be the user's too.
  for (const fs::path& file : entries_of(out / kFolder)) {
    if (read_note(file)) fs::remove(file, gone);
  }
  if (fs::is_directory(fs::symlink_status(out / kFolder, gone))) fs::remove(out / kFolder, gone);
}

std::vector<FailureNote> read_failures(const fs::path& out) {
  std::vector<FailureNote> notes;
  for (const fs::path& file : entries_of(out / kFolder)) {
    if (std::optional<FailureNote> note = read_note(file)) notes.push_back(*std::move(note));
  }
  return notes;
}

}  // namespace swarmfit
