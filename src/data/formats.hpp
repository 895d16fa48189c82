#pragma once

#include "src/data/source.hpp"
#include "src/data/table.hpp"

// A reader for each format. `expected` are column names that the caller looks for. All throw InputError.
namespace swarmfit::data {

using Names = std::vector<std::string>;

/// Goes by the content, whatever the file is called.
Table read_table(const Source& source, const Names& expected);

Table read_delimited(Text& text, const std::string& source, const Names& expected);

bool is_arff(std::string_view start);
Table read_arff(std::string_view text, const std::string& source);

bool is_libsvm(std::string_view start);
Table read_libsvm(std::string_view text, const std::string& source, const Names& expected);

bool is_idx(std::string_view start);
Table read_idx(std::string_view bytes, const std::string& source, const Names& expected);

bool is_cifar(std::string_view start, const std::string& source);
Table read_cifar(std::string_view bytes, const std::string& source);

Table read_workbook(const std::string& file, const Names& expected);

}  // namespace swarmfit::data
