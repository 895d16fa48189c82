#pragma once

#include <type_traits>

#include "kernels/core/swarm.hpp"

// An algorithm lists its member functions as stages, and each engine decides what a stage becomes.
// A stage must not read what another of its cells writes.
namespace swarmfit::SWARMFIT_BACKEND {

template <class... Items>
struct List {};

template <class... Lists>
struct Joined {
  using Type = List<>;
};

template <class... Items>
struct Joined<List<Items...>> {
  using Type = List<Items...>;
};

template <class... First, class... Second, class... Rest>
struct Joined<List<First...>, List<Second...>, Rest...> : Joined<List<First..., Second...>, Rest...> {};

template <class Member>
struct OwnerOf;

template <class Function, class Owner>
struct OwnerOf<Function Owner::*> {
  using Type = Owner;
};

template <StageKind Kind, auto Body, auto Helper = nullptr, int MostRows = 0, Need When = Need::always>
struct Stage {
  using Owner = typename OwnerOf<decltype(Body)>::Type;
  static constexpr StageKind kKind = Kind;
  static constexpr bool kOfDriver = std::is_same_v<Owner, Swarm> || requires { Owner::kOfDriver; };
  static constexpr Need kNeed = When;
  static constexpr StageInfo kInfo{Kind, MostRows, kOfDriver, When};

  SWARMFIT_FN static Owner view(const Search& search, const RunMemory& memory) {
    return Owner{Swarm{search, memory}};
  }

  template <class Argument>
  SWARMFIT_FN static auto body(const Owner& owner, const Argument& argument) {
    return (owner.*Body)(argument);
  }

  /// How many rows or columns the stage covers now.
  SWARMFIT_FN static int extent(const Owner& owner) {
    if constexpr (Kind == StageKind::run) {
      return 1;
    } else if constexpr (Kind == StageKind::columns) {
      return owner.search.dim;
    } else if constexpr (Kind == StageKind::cells && !std::is_null_pointer_v<decltype(Helper)>) {
      return (owner.*Helper)();
    } else {
      return MostRows > 0 ? MostRows : owner.population();
    }
  }

  SWARMFIT_FN static void summarise(const Owner& owner, int row, const RowSummary& summary) {
    (owner.*Helper)(row, summary);
  }
};

/// A stage that the engine does with the objective.
template <StageKind Kind, int MostRows, Need When>
struct ObjectiveStage {
  static constexpr StageKind kKind = Kind;
  static constexpr Need kNeed = When;
  static constexpr StageInfo kInfo{Kind, MostRows, true, When};
};

template <class Stage>
concept HasBody = requires { typename Stage::Owner; };

template <class... Lists>
using Stages = typename Joined<Lists...>::Type;

/// `void Body(const Team&)`: a few numbers per agent, by one team.
template <auto Body>
using Run = List<Stage<StageKind::run, Body>>;

/// `void Body(int column)` for each coordinate.
template <auto Body>
using Columns = List<Stage<StageKind::columns, Body>>;

/// `void Body(const Cell&)` on the first `int Count()` rows; without it, on MostRows or the population.
template <auto Body, auto Count = nullptr, int MostRows = 0>
using Cells = List<Stage<StageKind::cells, Body, Count, MostRows>>;

/// `Pack Body(const Cell&)` on every cell, then `void Summarise(int row, const RowSummary&)` on what it
/// returned along each row.
template <auto Body, auto Summarise>
using Rows = List<Stage<StageKind::rows, Body, Summarise>>;

/// Gives the proposals their losses, of which the driver takes no note.
template <int MostRows = 0>
using Losses = List<ObjectiveStage<StageKind::score, MostRows, Need::always>,
                    Stage<StageKind::rows, &Swarm::squared_weights, &Swarm::add_penalty, 0, Need::l2>>;

/// Scores the first `progress->batch` proposals. A masked phase puts its active proposals first.
template <int MostRows = 0>
using Score = Stages<Losses<MostRows>, Run<&Swarm::record>, Cells<&Swarm::keep_best, &Swarm::if_improved, 1>,
                     List<ObjectiveStage<StageKind::grade, 1, Need::target_accuracy>>>;

/// What happens before the first iteration. An algorithm's own `Start` stages are optional.
template <class Algorithm>
struct OpeningOf {
  using Type = Stages<Cells<&Swarm::scatter>, Score<>>;
};

template <class Algorithm>
  requires requires { typename Algorithm::Start; }
struct OpeningOf<Algorithm> {
  using Type = Stages<Cells<&Swarm::scatter>, typename Algorithm::Start, Score<>>;
};

template <class Algorithm>
using Opening = typename OpeningOf<Algorithm>::Type;

}  // namespace swarmfit::SWARMFIT_BACKEND
