// A libFuzzer target for the table readers. Any input must give a table or an InputError.
// An input is the contents of several files, set apart by kSeparator, and a last byte of options.
#include <minizip/zip.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "src/data/dataset.hpp"
#include "swarmfit/error.hpp"

namespace {

using Parts = std::vector<std::string>;

constexpr char kSeparator = '\x1C';

struct Options {
  bool first_is_target : 1, categorical : 1, packed : 1, latin : 1, regression : 1;
  std::uint8_t rare : 3;

  [[nodiscard]] bool padded() const { return rare == 7; }
};

Parts parts_of(std::string_view bytes) {
  Parts parts(1);
  for (const char byte : bytes)
    byte == kSeparator ? void(parts.emplace_back()) : parts.back().push_back(byte);
  parts.resize(4);
  return parts;
}

/// Changed bytes would only ever fail the checksum of a packed file, so packing comes last.
std::string save(const std::string& name, const std::string& bytes, const Options& options) {
  std::filesystem::remove(name);
  gzFile file = gzopen(name.c_str(), options.packed ? "wb0" : "wbT");
  gzfwrite(bytes.data(), 1, bytes.size(), file);
  gzclose(file);
  return name;
}

std::string save_workbook(const Parts& parts) {
  std::filesystem::remove("book");
  zipFile file = zipOpen64("book", APPEND_STATUS_CREATE);
  for (auto part = parts.begin(); const char* name : {"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml",
                                                      "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}) {
    zipOpenNewFileInZip(file, name, nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
    zipWriteInFileInZip(file, part->data(), part->size());
    ++part;
  }
  zipClose(file, nullptr);
  return "book";
}

/// Returns the names of a table to train on and of one to predict.
std::pair<std::string, std::string> save_tables(std::string_view format, std::string_view bytes,
                                                const Options& options) {
  Parts parts = parts_of(bytes);
  if (format == "xlsx") {
    const std::string book =
        bytes.starts_with("PK") ? save("book", std::string(bytes), {}) : save_workbook(parts);
    return {book, book};
  }
  if (format == "images" && bytes.starts_with(std::string_view("\0\0", 2))) {
    save("a-labels-idx1", parts[1], options);
    return {save("a-images-idx3", parts[0], options), save("b-images-idx3", parts[2], options)};
  }
  if (format == "images") {
    constexpr std::size_t kCifarRecord = 3073;
    if (options.padded()) parts[0].resize(2 * kCifarRecord);
    return {save("a.bin", parts[0], options), save("b.bin", parts[1], options)};
  }
  // Spaces put the end of the reader's first chunk in the middle of the text.
  constexpr std::size_t kFirstChunk = 1 << 18;
  if (format == "delimited" && options.padded())
    parts[0].insert(parts[0].find('\n') + 1, kFirstChunk - parts[0].size() / 2, ' ');
  return {save("a", parts[0], options), parts[1].empty() ? "a" : save("b", parts[1], options)};
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  // At the limit of CPU time, libFuzzer is asked to print its counts and stop.
  std::signal(SIGXCPU, [](int /*signal*/) { std::raise(SIGUSR1); });
  return 0;
}

/// Writes its files into the working folder.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (size == 0) return 0;
  const auto options = std::bit_cast<Options>(bytes[size - 1]);
  const auto [training, other] =
      save_tables(std::getenv("FUZZ_FORMAT"), {reinterpret_cast<const char*>(bytes), size - 1}, options);
  swarmfit::DataRequest request{.source = training, .encoding = options.latin ? "latin1" : ""};
  if (options.first_is_target) request.targets = {"1"};
  if (options.categorical) request.categorical = {"2"};
  if (options.regression) request.task = swarmfit::Task::regression;
  try {
    const swarmfit::Dataset data = swarmfit::load_dataset(request);
    if (data.inputs.size() != data.rows * data.schema.features.size()) std::abort();
    swarmfit::load_inputs({other, "", request.encoding}, data.schema);
  } catch (const swarmfit::InputError&) {
    return 0;
  }
  return 0;
}
