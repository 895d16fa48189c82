#pragma once

#include "kernels/core/team.hpp"
#include "kernels/descent/rules.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// The stage that opens each tick of a first-order descent: it takes in the last tick, and says what this one
/// does. A check is the statistics of a warm normalised network, the training loss, and the validation loss.
class Pilot {
 public:
  SWARMFIT_FN explicit Pilot(const Tick& tick)
      : tick_(tick), course_(tick.course), ledger_(tick.course.ledger) {}

  /// Adds the last tick's rows to the sums of its pass, and if that is complete, to the reading.
  SWARMFIT_FN void take_sums(const Team& team) const {
    if (!tick_.due(kScore)) return;
    const auto total = [&](const Sheet& sheet, int row, int count) {
      const Real* values = tick_.at(sheet)[row].data;
      return sum_in_fours(team, count, [&](int i) { return static_cast<double>(values[i]); });
    };
    const DescentPlan& plan = tick_.plan;
    const double losses = total(plan.row_losses, 0, course_.count);
    const double errors = plan.search.target_accuracy > 0 ? total(plan.row_errors, 0, course_.count) : 0;
    double squares[kSquares] = {};
    for (int k = 0; k < tick_.depth() && tick_.due(kWeigh); ++k) {
      SWARMFIT_UNROLL
      for (int row = 0; row < kSquares; ++row)
        squares[row] += total(plan.layers[k].squares, row, plan.layers[k].layer.units);
    }
    team.once([&] {
      const bool first = course_.first == course_.pass_first;
      course_.loss_sum = losses + (first ? 0 : course_.loss_sum);
      course_.error_sum = errors + (first ? 0 : course_.error_sum);
      if (course_.first + course_.count < course_.pass_end) return;
      const double share = 1.0 / (course_.pass_end - course_.pass_first);
      const bool per_output = plan.network.loss == Loss::mse || plan.network.loss == Loss::mae;
      const double loss = course_.loss_sum * share / (per_output ? plan.network.outputs : 1);
      if (course_.pass == Pass::validate) {
        course_.reading.validation = loss < INFINITY ? loss : INFINITY;
        return;
      }
      // A saturated unit can hide weights that have overflowed.
      const bool finite = squares[kWeightSquares] + squares[kOtherSquares] < INFINITY;
      course_.reading = {finite ? loss + plan.search.l2 / 2 * squares[kWeightSquares] : INFINITY, NAN,
                         course_.error_sum * share};
      course_.gradient_norm = ::sqrt(squares[kGradientSquares]);
    });
  }

  SWARMFIT_FN void steer() const {
    course_.duties = 0;
    if (course_.first + course_.count < course_.pass_end) return take_chunk(course_.first + course_.count);
    Next next = after_pass();
    while (next != Next::tick) next = follow(next);
  }

 private:
  enum class Next { tick, open, check, measure, validate, judge, step, proceed };

  [[nodiscard]] SWARMFIT_FN const Descent& descent() const { return tick_.plan.descent; }
  [[nodiscard]] SWARMFIT_FN int rows() const { return tick_.slot.table.rows; }
  [[nodiscard]] SWARMFIT_FN bool watching() const { return ledger_.order.watch == Watch::epochs; }
  [[nodiscard]] SWARMFIT_FN bool normalised() const { return tick_.plan.layers[0].normalised; }
  [[nodiscard]] SWARMFIT_FN bool tallies() const { return ledger_.order.warm && normalised(); }

  /// Whether a step's own forward pass gives the training loss.
  [[nodiscard]] SWARMFIT_FN bool sees_loss() const {
    return descent().batch == 0 && descent().dropout == 0 && !normalised();
  }

  [[nodiscard]] SWARMFIT_FN int tally_cost() const { return tallies() ? tick_.depth() - 1 : 0; }
  [[nodiscard]] SWARMFIT_FN int check_cost() const {
    return tally_cost() + (ledger_.order.watch == Watch::nothing ? 0 : 1);
  }

  [[nodiscard]] SWARMFIT_FN int next_batch() const {
    return descent().batch == 0 ? rows() : min(static_cast<int>(descent().batch), rows() - course_.position);
  }

  [[nodiscard]] SWARMFIT_FN double step_cost() const { return tick_.plan.epoch_cost * next_batch() / rows(); }

  SWARMFIT_FN void take_chunk(int first) const {
    course_.first = first;
    course_.count = min(tick_.plan.chunk_rows, course_.pass_end - first);
    const bool learning = tick_.learning();
    const bool scoring = learning ? sees_loss() : course_.pass != Pass::tally;
    const bool last = first + course_.count == course_.pass_end;
    course_.duties |= kForward | (scoring ? kScore : 0U) |
                      (scoring && last && course_.pass != Pass::validate ? kWeigh : 0U);
    if (!learning) return;
    course_.duties |= kSeed | kBackward | kGradient | (first == course_.pass_first ? kTranspose : 0U) |
                      (tick_.plan.gathered.stride > 0 ? kGather : 0U);
  }

  [[nodiscard]] SWARMFIT_FN Next begin(Pass pass, int first, int count, double cost) const {
    ledger_.spent += cost;
    course_.pass = pass;
    course_.pass_first = course_.first = first;
    course_.pass_end = first + count;
    course_.count = 0;
    if (count > 0) take_chunk(first);
    return Next::tick;
  }

  [[nodiscard]] SWARMFIT_FN Next tally(int layer) const {
    course_.tallied = layer;
    return begin(Pass::tally, 0, rows(), 1);
  }

  [[nodiscard]] SWARMFIT_FN Next end(Stop why) const {
    ledger_.stop = why;
    return begin(Pass::none, 0, 0, 0);
  }

  [[nodiscard]] SWARMFIT_FN Next after_pass() const {
    switch (course_.pass) {
      case Pass::opening:
        course_.duties |= kLoad;
        if (!ledger_.order.resumes) course_.carry.updates = 0;
        course_.entering = tallies() && ledger_.allows_step(tally_cost() + (watching() ? 1 : 0) +
                                                            step_cost() + check_cost());
        return course_.entering ? tally(0) : Next::open;
      case Pass::tally:
        course_.duties |= kSettle;
        course_.settled = course_.tallied;
        course_.settles_entry = course_.entering;
        if (course_.tallied + 2 < tick_.depth()) return tally(course_.tallied + 1);
        return course_.entering ? Next::open : Next::measure;
      case Pass::learn:
        course_.holds_gradient = true;
        return watching() && sees_loss() && !course_.judged ? Next::validate : Next::step;
      case Pass::measure:
        return Next::validate;
      case Pass::validate:
        return Next::judge;
      case Pass::closing:
        course_.duties |= kKeep;
        return end(Stop::budget);
      default:
        return Next::tick;
    }
  }

  [[nodiscard]] SWARMFIT_FN Next follow(Next next) const {
    switch (next) {
      case Next::open:
        course_.entering = false;
        return watching() ? Next::measure : Next::proceed;
      case Next::check:
        return tallies() && ledger_.steps > 0 ? tally(0) : Next::measure;
      case Next::measure:
        // Weights are kept before they are loaded or updated, so closing takes a tick of its own.
        if (ledger_.order.watch == Watch::nothing) return begin(Pass::closing, 0, 0, 0);
        ++ledger_.counts.losses;
        return begin(Pass::measure, 0, rows(), 1);
      case Next::validate:
        if (tick_.slot.table.validation_rows == 0) return Next::judge;
        return begin(Pass::validate, rows(), tick_.slot.table.validation_rows, 0);
      case Next::judge:
        course_.judged = true;
        if (ledger_.judge(descent(), tick_.plan.search, course_.reading, tick_.slot.curve))
          course_.duties |= kKeep;
        if (ledger_.stop != Stop::none) return end(ledger_.stop);
        return course_.holds_gradient ? Next::step : Next::proceed;
      case Next::step:
        return step();
      default:
        return proceed();
    }
  }

  [[nodiscard]] SWARMFIT_FN Next step() const {
    if (watching() && descent().min_grad > 0 && course_.gradient_norm <= descent().min_grad)
      return end(Stop::gradient);
    course_.duties |= kUpdate;
    plan_stride(tick_, next_batch());
    course_.holds_gradient = course_.judged = false;
    course_.position += next_batch();
    ++ledger_.steps;
    // One row has no variance to normalise by.
    if (rows() - course_.position > (normalised() ? 1 : 0)) return Next::proceed;
    course_.position = 0;
    ++ledger_.counts.epochs;
    return watching() && !sees_loss() ? Next::check : Next::proceed;
  }

  [[nodiscard]] SWARMFIT_FN Next proceed() const {
    const bool prepared = ledger_.steps > 0 || course_.settles_entry || !tallies();
    if (!prepared || !ledger_.allows_step(step_cost() + check_cost()))
      return course_.judged ? end(Stop::budget) : Next::check;
    if (course_.position == 0) {
      course_.composite = ledger_.elapsed() < descent().composite;
      const RandomStream order = random_stream(tick_.plan.search.seed, tick_.slot.table.id, Purpose::order,
                                               course_.carry.epoch_clock++, Scope::run, 0);
      if (tick_.plan.gathered.stride > 0) course_.order_keys = random_words(order, 0);
    }
    ++ledger_.counts.gradients;
    return begin(Pass::learn, course_.position, next_batch(), step_cost());
  }

  const Tick& tick_;
  Course& course_;
  Ledger& ledger_;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
