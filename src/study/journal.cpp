#include "src/study/journal.hpp"

namespace swarmfit {
namespace {

constexpr RecordFormat kFormat{"journal", 4};

static_assert(sizeof(RunDetails) == 72 && sizeof(Scores) == 48 && sizeof(CurvePoint) == 16 &&
                  sizeof(ConfusionCell) == 16 && sizeof(Prediction) == 24,
              "a change of layout needs a new version");

/// The layout of a record, for writing and for reading.
template <class Record, class Codec>
void code_fields(Record& record, Codec& codec) {
  codec.value(record.result.evaluations);
  codec.value(record.result.best);
  codec.value(record.result.seconds);
  codec.value(record.result.details);
  codec.list(record.result.curve);
  codec.list(record.result.point);
  codec.list(record.result.position);
  for (auto* part : {&record.train, &record.test, &record.validation}) {
    codec.template value<Scores>(*part);
    codec.list(part->confusion);
    codec.list(part->sample);
  }
}

struct Packer {
  std::string bytes;

  template <class T>
  void value(const T& item) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
  }

  template <class T>
  void list(const std::vector<T>& items) {
    value(static_cast<std::uint32_t>(items.size()));
    for (const T& item : items) value(item);
  }
};

struct Unpacker {
  std::string_view bytes;

  template <class T>
  void value(T& item) {
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&item), sizeof item));
  }

  template <class T>
  void list(std::vector<T>& items) {
    std::uint32_t count = 0;
    value(count);
    items.resize(std::min<std::size_t>(count, bytes.size() / sizeof(T)));
    for (T& item : items) value(item);
  }
};

}  // namespace

JournalWriter::JournalWriter(const std::filesystem::path& folder) : file_(folder, kFormat) {}

JournalWriter::~JournalWriter() {
  std::error_code ignored;
  if (empty_) std::filesystem::remove(file_.path(), ignored);
}

void JournalWriter::append(const RunRecord& record) {
  Packer packer;
  code_fields(record, packer);
  file_.append({record.job, record.result.id.run, record.result.id.fold}, packer.bytes);
  empty_ = false;
}

bool has_journals(const std::filesystem::path& folder) { return !record_files(folder, kFormat).empty(); }

JournalIndex::JournalIndex(const std::filesystem::path& folder) : files_(record_files(folder, kFormat)) {
  for (std::size_t file = 0; file < files_.size(); ++file) {
    RecordReader journal(files_[file], kFormat);
    bool bodies_sound = true;
    const bool frames_sound = journal.scan([&](const RecordPlace& place) {
      if (journal.body(place.offset)) {
        places_.push_back({place.key, file, place.offset});
      } else {
        bodies_sound = false;
      }
    });
    if (!frames_sound || !bodies_sound) damaged_.push_back(files_[file]);
  }
  // Where a run was done twice, every merge picks the same record.
  std::ranges::sort(places_, {},
                    [](const Place& place) { return std::tie(place.key, place.file, place.offset); });
}

void JournalIndex::note_damage(const Observer& observer) const {
  for (const std::filesystem::path& file : damaged_)
    observer.say(file.string() + " has damaged records, which are ignored");
}

bool JournalIndex::has(std::uint64_t job, RunId id) const {
  return std::ranges::binary_search(places_, RunKey{job, id.run, id.fold}, {}, &Place::key);
}

RecordReader& JournalIndex::reader(std::size_t file) {
  // Consecutive runs come from different shards. This many files stay within any limit on open ones.
  constexpr std::size_t kMostOpen = 200;
  if (open_.size() == kMostOpen && !open_.contains(file)) open_.erase(std::prev(open_.end()));
  return open_.try_emplace(file, files_[file], kFormat).first->second;
}

RunRecord JournalIndex::read(std::uint64_t job, RunId id) {
  const Place& place = *std::ranges::lower_bound(places_, RunKey{job, id.run, id.fold}, {}, &Place::key);
  RecordReader& journal = reader(place.file);
  const std::optional<std::string_view> body = journal.body(place.offset);
  if (!body)
    throw std::runtime_error(files_[place.file].string() +
                             " changed while it was read; run the command again");
  RunRecord record{job, {.id = id}};
  Unpacker unpacker{*body};
  code_fields(record, unpacker);
  // Each open journal would otherwise hold on to a large network.
  constexpr std::size_t kLargeRecord = 1 << 18;
  if (body->size() > kLargeRecord) open_.erase(place.file);
  return record;
}

std::vector<RunId> all_runs(std::uint32_t runs, std::uint32_t folds) {
  std::vector<RunId> ids;
  ids.reserve(std::size_t{runs} * folds);
  for (std::uint32_t run = 1; run <= runs; ++run) {
    for (std::uint32_t fold = 1; fold <= folds; ++fold) ids.push_back({run, fold});
  }
  return ids;
}

}  // namespace swarmfit
