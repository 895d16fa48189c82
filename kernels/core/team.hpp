#pragma once

#include <climits>

#include "kernels/core/lanes.hpp"

// Every member of a team runs the whole of a run stage. Each may read anything, but writes go inside
// `each`, `once` or `sort`, which wait for the team before and after.
namespace swarmfit::SWARMFIT_BACKEND {

template <class Value>
SWARMFIT_FN auto sum(const Team& team, int count, Value value) {
  using T = decltype(value(0));
  return team.fold(count, T{0}, value, Add{});
}

/// For long sums, whose additions would otherwise wait for one another.
template <class Value>
SWARMFIT_FN auto sum_in_fours(const Team& team, int count, Value value) {
  return sum(team, count / 4,
             [&](int i) {
               return (value(4 * i) + value(4 * i + 1)) + (value(4 * i + 2) + value(4 * i + 3));
             }) +
         sum(team, count % 4, [&](int i) { return value(count - 1 - i); });
}

template <class Value>
SWARMFIT_FN Real largest(const Team& team, int count, Value value) {
  return team.fold(count, -kInfinity, value, Most{});
}

SWARMFIT_FN bool precedes(Lowest a, Lowest b) {
  return a.value < b.value || (a.value == b.value && a.index < b.index);
}

/// The first of the entries by value, and then by index.
template <class Entry>
SWARMFIT_FN Lowest first_of(const Team& team, int count, Entry entry) {
  return team.fold(count, Lowest{kInfinity, INT_MAX}, entry,
                   [](Lowest a, Lowest b) { return precedes(b, a) ? b : a; });
}

template <class Value>
SWARMFIT_FN Lowest lowest(const Team& team, int count, Value value) {
  return first_of(team, count, [&](int i) { return Lowest{value(i), i}; });
}

/// The next in rank after `above`. Its index is INT_MAX if there is none.
template <class Value>
SWARMFIT_FN Lowest lowest_after(const Team& team, int count, Lowest above, Value value) {
  return first_of(team, count, [&](int i) {
    const Lowest entry{value(i), i};
    return precedes(above, entry) ? entry : Lowest{kInfinity, INT_MAX};
  });
}

/// Fills `order` with 0 .. count - 1 by rising key, ties by index.
SWARMFIT_FN void rank(const Team& team, const Real* keys, int count, int* order) {
  team.each(count, [&](int i) { order[i] = i; });
  team.sort(order, count, [&](int a, int b) { return keys[a] < keys[b] || (keys[a] == keys[b] && a < b); });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
