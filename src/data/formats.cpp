#include "src/data/formats.hpp"

namespace swarmfit::data {

Table read_table(const Source& source, const Names& expected) {
  Text text(source);
  const std::string name = source.name == "-" ? "standard input" : source.name;
  if (text.is_zip()) return read_workbook(source.name, expected);
  if (is_arff(text.chunk())) return read_arff(text.whole(), name);
  if (is_libsvm(text.chunk())) return read_libsvm(text.whole(), name, expected);
  return read_delimited(text, name, expected);
}

}  // namespace swarmfit::data
