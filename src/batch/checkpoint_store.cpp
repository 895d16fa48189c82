#include "src/batch/checkpoint_store.hpp"

#include <algorithm>

namespace swarmfit {
namespace {

constexpr const char* kFolder = "checkpoints";
constexpr RecordFormat kFormat{"checkpoint", 1};

}  // namespace

CheckpointStore::CheckpointStore(const std::filesystem::path& out) : folder_(out / kFolder) {
  for (const std::filesystem::path& path : record_files(folder_, kFormat)) {
    RecordReader reader(path, kFormat);
    const auto file = std::make_shared<File>(File{path, reader.size()});
    reader.scan([&](const RecordPlace& place) { remember(file, place); });
  }
}

void CheckpointStore::remember(const std::shared_ptr<File>& file, const RecordPlace& place) {
  std::vector<Copy>& copies = copies_[place.key];
  const auto is_older = [&](const Copy& copy) { return copy.place.written <= place.written; };
  copies.insert(std::ranges::find_if(copies, is_older), {file, place});
  ++file->live;
}

std::vector<RunKey> CheckpointStore::keys() const {
  std::vector<RunKey> keys;
  keys.reserve(copies_.size());
  for (const auto& [key, copies] : copies_) keys.push_back(key);
  return keys;
}

void CheckpointStore::save(std::uint64_t job, std::span<const RunState> states) {
  if (states.empty()) return;
  const auto is_in_current = [&](const RunState& state) {
    const auto found = copies_.find({job, state.id.run, state.id.fold});
    return found != copies_.end() && found->second.front().file == current_;
  };
  // So each round of saves gets a file, and empties that of the round before.
  if (!writer_ || std::ranges::any_of(states, is_in_current)) {
    writer_ = std::make_unique<RecordWriter>(folder_, kFormat);
    current_ = std::make_shared<File>(File{writer_->path()});
  }
  std::vector<RecordPlace> places;
  for (const RunState& state : states) {
    places.push_back(
        writer_->append({job, state.id.run, state.id.fold},
                        {reinterpret_cast<const char*>(state.bytes.data()), state.bytes.size()}));
  }
  writer_->sync();
  current_->size = writer_->size();
  for (const RecordPlace& place : places) {
    forget(place.key);
    remember(current_, place);
  }
}

std::vector<std::byte> CheckpointStore::load(RunKey key) const {
  if (!has(key)) return {};
  for (const Copy& copy : copies_.at(key)) {
    RecordReader reader(copy.file->path, kFormat);
    if (const std::optional<std::string_view> body = reader.body(copy.place.offset)) {
      const std::span bytes = std::as_bytes(std::span(*body));
      return {bytes.begin(), bytes.end()};
    }
  }
  return {};
}

bool CheckpointStore::is_last_in_file(RunKey key) const {
  return has(key) &&
         std::ranges::any_of(copies_.at(key), [](const Copy& copy) { return copy.file->live == 1; });
}

void CheckpointStore::forget(RunKey key) {
  const auto entry = copies_.extract(key);
  if (!entry) return;
  for (const Copy& copy : entry.mapped()) {
    if (--copy.file->live > 0) continue;
    if (copy.file == current_) writer_.reset();
    // A file that has grown belongs to a living process, and holds states that this one has not seen.
    std::error_code gone;
    if (std::filesystem::file_size(copy.file->path, gone) == copy.file->size)
      std::filesystem::remove(copy.file->path, gone);
  }
}

void CheckpointStore::clear(const std::filesystem::path& out) {
  std::error_code gone;
  for (const std::filesystem::path& file : record_files(out / kFolder, kFormat))
    std::filesystem::remove(file, gone);
}

}  // namespace swarmfit
