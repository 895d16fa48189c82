// MNIST's IDX files and CIFAR-10's binary batches, with a column for each byte of an image.
#include <algorithm>
#include <filesystem>

#include "src/data/formats.hpp"
#include "src/data/table_builder.hpp"

namespace swarmfit::data {
namespace {

constexpr std::size_t kCifarPixels = 3072;

/// An IDX array of bytes, as `count` items.
struct IdxArray {
  std::size_t count = 0;
  std::size_t item_size = 1;
  std::string_view values;

  IdxArray(std::string_view bytes, const std::string& source) {
    const auto byte = [&](std::size_t at) -> std::size_t {
      return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
    };
    const auto size = [&](std::size_t axis) {
      std::size_t value = 0;
      for (std::size_t k = 0; k < 4; ++k) value = 256 * value + byte(4 + 4 * axis + k);
      return value;
    };
    count = size(0);
    for (std::size_t axis = 1; axis < byte(3); ++axis)
      item_size = std::min(item_size * size(axis), kMostColumns);
    values = bytes.substr(std::min(bytes.size(), 4 + 4 * byte(3)));
    if (item_size == kMostColumns)
      refuse(source, "an image has {} bytes or more, which is past the limit; scale them down", kMostColumns);
    if (!is_idx(bytes) || item_size == 0 || values.size() != count * item_size)
      refuse(source, "the IDX file is damaged or cut short; get a whole copy");
  }
};

/// `image(row)` and `label(row)` give bytes. A label may be empty.
template <class Image, class Label>
Table table_of(const std::string& source, std::size_t count, std::size_t pixels, Image image, Label label) {
  Names names;
  for (std::size_t k = 1; k <= pixels; ++k) names.push_back(fmt::format("pixel_{}", k));
  names.emplace_back("label");
  TableBuilder builder(source, {});
  builder.name_columns(names, 1);
  builder.require_room(count);
  builder.reserve(count);
  for (std::size_t row = 0; row < count; ++row) builder.add_bytes(image(row), label(row), row + 1);
  return std::move(builder).finish();
}

/// As train-labels-idx1-ubyte.gz is to train-images-idx3-ubyte.gz.
std::string labels_beside(const std::filesystem::path& images) {
  std::string name = images.filename().string();
  for (const auto& [from, to] :
       {std::pair<std::string_view, std::string_view>{"images", "labels"}, {"idx3", "idx1"}}) {
    if (const std::size_t at = name.find(from); at != std::string::npos) name.replace(at, from.size(), to);
  }
  return (images.parent_path() / name).string();
}

}  // namespace

bool is_idx(std::string_view start) { return start.starts_with(std::string_view("\0\0\x08", 3)); }

Table read_idx(std::string_view bytes, const std::string& source, const Names& expected) {
  const IdxArray images(bytes, source);
  if (images.item_size == 1) refuse(source, "this IDX file holds labels; name the file of images beside it");
  const auto image = [&](std::size_t row) {
    return images.values.substr(row * images.item_size, images.item_size);
  };
  const std::string beside = labels_beside(source);
  if (beside == source || !std::filesystem::exists(beside)) {
    // A model needs only the pixels.
    if (std::ranges::count(expected, "pixel_1") == 0)
      refuse(source,
             "the labels are not beside these images; name the files NAME-images-idx3-ubyte and "
             "NAME-labels-idx1-ubyte");
    return table_of(source, images.count, images.item_size, image,
                    [](std::size_t /*row*/) { return std::string_view(); });
  }
  Text file({beside});
  const IdxArray labels(file.bytes(), beside);
  if (labels.values.size() != images.count)
    refuse(beside, "there are {} labels for {} images; use the files of one set", labels.values.size(),
           images.count);
  return table_of(source, images.count, images.item_size, image,
                  [&](std::size_t row) { return labels.values.substr(row, 1); });
}

bool is_cifar(std::string_view start, const std::string& source) {
  // It has no signature, but starts with a label, which no text does.
  return (source.ends_with(".bin") || source.ends_with(".bin.gz")) && !start.empty() &&
         static_cast<unsigned char>(start.front()) < 10;
}

Table read_cifar(std::string_view bytes, const std::string& source) {
  constexpr std::size_t kRecord = 1 + kCifarPixels;
  if (bytes.size() % kRecord != 0)
    refuse(source, "a CIFAR-10 batch has records of {} bytes, and this is cut short; get a whole copy",
           kRecord);
  return table_of(
      source, bytes.size() / kRecord, kCifarPixels,
      [&](std::size_t row) { return bytes.substr(row * kRecord + 1, kCifarPixels); },
      [&](std::size_t row) {
        if (static_cast<unsigned char>(bytes[row * kRecord]) > 9)
          refuse(source, "image {} has no label from 0 to 9; get a sound copy", row + 1);
        return bytes.substr(row * kRecord, 1);
      });
}

}  // namespace swarmfit::data
