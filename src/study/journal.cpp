#include "src/study/journal.hpp"

#include <fmt/core.h>

#include <bit>

#include "src/support/hash.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

static_assert(std::endian::native == std::endian::little, "journals are little-endian");

constexpr std::string_view kMagic = "swarmfit journal";
constexpr std::string_view kExtension = ".journal";
constexpr std::uint64_t kVersion = 3;
constexpr std::chrono::seconds kSyncEvery(2);

struct Frame {
  std::uint64_t bytes;
  std::uint64_t checksum;
};

struct FirstScores {
  double mse = kNoScore, mae = kNoScore, r2 = kNoScore, accuracy = kNoScore;

  static FirstScores of(const Scores& all) { return {all.mse, all.mae, all.r2, all.accuracy}; }
  [[nodiscard]] Assessment widened() const { return {{mse, mae, r2, accuracy}}; }
};

/// The start of a record; the curve and the weights follow.
struct Head {
  std::uint64_t job;
  RunId id;
  std::int64_t evaluations;
  double best;
  double seconds;
  FirstScores train;
  FirstScores test;
  std::uint32_t curve_points;
  std::uint32_t weights;
};

/// Version 1 has none. A function's point follows it, or from version 3, a network's three appendices.
struct Tail {
  FirstScores validation;
  RunDetails details;
};

/// The rest of an Assessment; its cells and predictions follow.
struct Appendix {
  double balanced_accuracy;
  double macro_f1;
  std::uint32_t cells;
  std::uint32_t predictions;
};

static_assert(sizeof(Head) == 112 && sizeof(Tail) == 104 && sizeof(CurvePoint) == 16 &&
                  sizeof(Appendix) == 24 && sizeof(ConfusionCell) == 16 && sizeof(Prediction) == 24,
              "a change of layout needs a new version");

template <class T>
std::string_view bytes_of(const T* values, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

template <class T>
void take(std::string_view& bytes, T* values, std::size_t count = 1) {
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values), count * sizeof(T)));
}

void append_appendix(std::string& body, const Assessment& part) {
  const Appendix appendix{part.balanced_accuracy, part.macro_f1,
                          static_cast<std::uint32_t>(part.confusion.size()),
                          static_cast<std::uint32_t>(part.sample.size())};
  body += bytes_of(&appendix);
  body += bytes_of(part.confusion.data(), part.confusion.size());
  body += bytes_of(part.sample.data(), part.sample.size());
}

/// False if the bytes are too few.
bool take_appendix(std::string_view& bytes, Assessment& part) {
  Appendix appendix{kNoScore, kNoScore, 0, 0};
  take(bytes, &appendix);
  if (bytes.size() < appendix.cells * sizeof(ConfusionCell) + appendix.predictions * sizeof(Prediction))
    return false;
  part.balanced_accuracy = appendix.balanced_accuracy;
  part.macro_f1 = appendix.macro_f1;
  part.confusion.resize(appendix.cells);
  part.sample.resize(appendix.predictions);
  take(bytes, part.confusion.data(), appendix.cells);
  take(bytes, part.sample.data(), appendix.predictions);
  return true;
}

std::filesystem::path new_journal(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  return folder / unique_name().append(kExtension);
}

}  // namespace

JournalWriter::JournalWriter(const std::filesystem::path& folder) : file_(new_journal(folder)) {
  file_.write(kMagic);
  file_.write(bytes_of(&kVersion));
  file_.flush();
}

void JournalWriter::append(const RunRecord& record) {
  const RunResult& result = record.result;
  const Head head{record.job,
                  result.id,
                  result.evaluations,
                  result.best,
                  result.seconds,
                  FirstScores::of(record.train),
                  FirstScores::of(record.test),
                  static_cast<std::uint32_t>(result.curve.size()),
                  static_cast<std::uint32_t>(result.point.size())};
  std::string body(bytes_of(&head));
  body += bytes_of(result.curve.data(), result.curve.size());
  body += bytes_of(result.point.data(), result.point.size());
  const Tail tail{FirstScores::of(record.validation), result.details};
  body += bytes_of(&tail);
  body += bytes_of(result.position.data(), result.position.size());
  for (const Assessment* part : {&record.train, &record.test, &record.validation}) {
    if (!result.point.empty()) append_appendix(body, *part);
  }
  const Frame frame{body.size(), hash_of(body)};
  file_.write(std::string(bytes_of(&frame)) + body);
  file_.flush();
  if (Clock::now() - synced_ < kSyncEvery) return;
  file_.sync();
  synced_ = Clock::now();
}

void JournalWriter::close() {
  // Work that took a moment is cheaper to redo than to wait for the disk.
  if (Clock::now() - opened_ >= kSyncEvery) file_.sync();
  file_.close();
}

JournalIndex::JournalIndex(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder)) return;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == kExtension) files_.push_back(entry.path());
  }
  // Where a run was done twice, every merge then picks the same record.
  std::ranges::sort(files_);
  for (std::size_t file = 0; file < files_.size(); ++file) scan(file);
  std::ranges::stable_sort(places_, {}, &Place::key);
}

void JournalIndex::open(std::size_t file) {
  if (open_file_ == file) return;
  stream_ = std::ifstream(files_[file], std::ios::binary);
  if (!stream_)
    throw std::system_error(errno, std::generic_category(), "cannot read " + files_[file].string());
  open_file_ = file;
  size_ = std::filesystem::file_size(files_[file]);
  offset_ = 0;
}

void JournalIndex::scan(std::size_t file) {
  open(file);
  std::string magic(kMagic.size(), '\0');
  std::uint64_t version = 0;
  stream_.read(magic.data(), std::ssize(magic)).read(reinterpret_cast<char*>(&version), sizeof version);
  if (stream_ && magic == kMagic) {
    if (version > kVersion) {
      throw InputError(fmt::format(
          "{}: this journal has format version {}, and this program reads up to {}; update swarmfit",
          files_[file].string(), version, kVersion));
    }
    offset_ = magic.size() + sizeof version;
    std::uint64_t start = offset_;
    while (const std::optional<RunRecord> record = next()) {
      places_.push_back({{record->job, record->result.id.run, record->result.id.fold}, file, start});
      start = offset_;
    }
  }
  if (offset_ < size_) damaged_.push_back(files_[file]);
  open_file_.reset();
}

std::optional<RunRecord> JournalIndex::next() {
  Frame frame{};
  if (offset_ + sizeof frame > size_ || !stream_.read(reinterpret_cast<char*>(&frame), sizeof frame) ||
      frame.bytes < sizeof(Head) || frame.bytes > size_ - offset_ - sizeof frame) {
    return {};
  }
  std::string body(frame.bytes, '\0');
  if (!stream_.read(body.data(), std::ssize(body)) || hash_of(body) != frame.checksum) return {};

  std::string_view rest = body;
  Head head{};
  take(rest, &head);
  const std::size_t middle = head.curve_points * sizeof(CurvePoint) + head.weights * sizeof(float);
  if (rest.size() != middle && rest.size() < middle + sizeof(Tail)) return {};
  RunRecord record{head.job,
                   {head.id, head.evaluations, head.best, head.seconds, std::vector<float>(head.weights),
                    std::vector<CurvePoint>(head.curve_points)},
                   head.train.widened(),
                   head.test.widened(),
                   {}};
  take(rest, record.result.curve.data(), head.curve_points);
  take(rest, record.result.point.data(), head.weights);
  Tail tail{.details = {.counts = {.losses = head.evaluations}}};
  take(rest, &tail);
  record.validation = tail.validation.widened();
  for (Assessment* part : {&record.train, &record.test, &record.validation}) {
    if (head.weights > 0 && !take_appendix(rest, *part)) return {};
  }
  record.result.position.resize(rest.size() / sizeof(double));
  take(rest, record.result.position.data(), record.result.position.size());
  record.result.details = tail.details;
  offset_ += sizeof frame + frame.bytes;
  return record;
}

bool JournalIndex::has(std::uint64_t job, RunId id) const {
  return std::ranges::binary_search(places_, Key{job, id.run, id.fold}, {}, &Place::key);
}

RunRecord JournalIndex::read(std::uint64_t job, RunId id) {
  const Place& place = *std::ranges::lower_bound(places_, Key{job, id.run, id.fold}, {}, &Place::key);
  open(place.file);
  if (offset_ != place.offset) stream_.seekg(static_cast<std::streamoff>(offset_ = place.offset));
  if (std::optional<RunRecord> record = next()) return *std::move(record);
  throw std::runtime_error(files_[place.file].string() + " changed while it was read; run the command again");
}

}  // namespace swarmfit
