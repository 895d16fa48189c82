#include "src/data/formats.hpp"

#include "src/support/zip.hpp"

namespace swarmfit::data {

Table read_table(const Source& source, const Names& expected) {
  Text text(source);
  const std::string name = text.name();
  if (ZipArchive::starts(text.start())) {
    if (text.size() == 0) refuse(name, "a workbook cannot come packed or through a pipe; name its file");
    return read_workbook(name, expected);
  }
  if (is_idx(text.start())) return read_idx(text.bytes(), name, expected);
  if (is_cifar(text.start(), name)) return read_cifar(text.bytes(), name);
  text.decode();
  if (is_arff(text.chunk())) return read_arff(text.whole(), name);
  if (is_libsvm(text.chunk())) return read_libsvm(text.whole(), name, expected);
  return read_delimited(text, name, expected);
}

}  // namespace swarmfit::data
