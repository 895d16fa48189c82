#include "src/data/builtin.hpp"

#include <algorithm>
#include <array>

namespace swarmfit {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kMnist = "Y. LeCun, C. Cortes and C. Burges";
constexpr std::string_view kFashionMnist = "H. Xiao, K. Rasul and R. Vollgraf, Zalando, MIT licence";
constexpr std::string_view kCifar = "A. Krizhevsky, V. Nair and G. Hinton";

// The build turns each file of src/data/tables into a string literal.
constexpr std::array kTables{
    BuiltinTable{
        "iris",
        "R. A. Fisher (1936), via scikit-learn",
#include "tables/iris.inc"
    },
    BuiltinTable{
        "wine",
        "S. Aeberhard and M. Forina, UCI, CC BY 4.0, via scikit-learn",
#include "tables/wine.inc"
    },
    BuiltinTable{
        "breast-cancer",
        "W. Wolberg, O. Mangasarian and W. Street, UCI, CC BY 4.0, via scikit-learn",
#include "tables/breast-cancer.inc"
    },
    BuiltinTable{
        "digits",
        "E. Alpaydin and C. Kaynak, UCI, CC BY 4.0, via scikit-learn",
#include "tables/digits.inc"
    },
    BuiltinTable{"xor", "the truth table of exclusive or", "a,b,label\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"sv},
    BuiltinTable{"mnist", kMnist, "", "mnist", "train-images-idx3-ubyte"},
    BuiltinTable{"mnist-test", kMnist, "", "mnist", "t10k-images-idx3-ubyte"},
    BuiltinTable{"fashion-mnist", kFashionMnist, "", "fashion-mnist", "train-images-idx3-ubyte"},
    BuiltinTable{"fashion-mnist-test", kFashionMnist, "", "fashion-mnist", "t10k-images-idx3-ubyte"},
    BuiltinTable{"cifar-10", kCifar, "", "cifar-10", "train.bin"},
    BuiltinTable{"cifar-10-test", kCifar, "", "cifar-10", "test_batch.bin"}};

}  // namespace

std::span<const BuiltinTable> builtin_tables() { return kTables; }

const BuiltinTable* find_builtin(std::string_view name) {
  const auto* table = std::ranges::find(kTables, name, &BuiltinTable::name);
  return table == kTables.end() ? nullptr : table;
}

}  // namespace swarmfit
