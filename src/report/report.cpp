#include "swarmfit/report.hpp"

#include "src/report/analysis/prose.hpp"
#include "src/report/page.hpp"
#include "src/report/tables/tables.hpp"
#include "src/report/words.hpp"

namespace swarmfit {
namespace report {
namespace {

void add_folded(Page& page, const std::string& title, const Table& table, bool open) {
  if (table.groups.empty()) return;
  page.begin_fold(title, "", open);
  page.table(table);
  page.end_fold();
}

bool is_short(const Table& table) { return table.groups.empty() || table.groups.front().rows.size() <= 15; }

void add_overview(Page& page, const Analysis& analysis) {
  page.heading("Over all problems");
  page.figures({critical_difference_figure(analysis)});
  page.table(standings_table(analysis));
  page.table(friedman_table(analysis));
  const Table tallies = tallies_table(analysis);
  add_folded(page, "Wins, ties and losses of each pair", tallies, is_short(tallies));
  page.figures({ranks_figure(analysis)});

  page.heading("Centre bias");
  page.figures({centre_bias_figure(analysis)});
  page.table(centre_bias_table(analysis));
}

void add_problems(Page& page, const Analysis& analysis) {
  const Table summary = summary_table(analysis), held_out = held_out_scores_table(analysis),
              training = training_scores_table(analysis), tests = tests_table(analysis),
              objective = objective_table(analysis), best = best_training_scores_table(analysis),
              rates = class_rates_table(analysis), target = target_table(analysis);
  for (const Table* table : {&summary, &held_out, &training, &tests, &objective, &best, &rates, &target})
    page.save(*table);

  page.heading("Each problem");

  for (const Comparison& comparison : analysis.comparisons) {
    const std::string& name = comparison.problem->name;
    std::vector<std::string> leaders;
    for (const Sample& sample : comparison.samples) {
      if (sample.rank == comparison.samples.front().rank) leaders.push_back(analysis.name(sample.algorithm));
    }
    const bool few = analysis.comparisons.size() < Overall::kFewestToJudge;
    page.begin_fold(name, "ranked first: " + joined(leaders, 3), few);
    if (!few) page.paragraphs({problem_finding(analysis, comparison)});
    page.table(summary.part(name));
    page.figures({convergence_figure(analysis, comparison), box_figure(analysis, comparison)});
    page.table(held_out.part(name));
    page.table(training.part(name));
    page.table(target.part(name));
    add_folded(page, "Tests of each pair", tests.part(name), is_short(tests.part(name)));
    page.figures(confusion_figures(analysis, comparison));
    page.figures(prediction_figures(analysis, comparison));
    page.paragraphs(undrawn_predictions(comparison), "limit");
    add_folded(page, "Rates of each class", rates.part(name), false);
    add_folded(page, "Objective values", objective.part(name), false);
    add_folded(page, "Best training scores", best.part(name), false);
    page.end_fold();
  }
}

void add_times(Page& page, const Analysis& analysis) {
  page.heading("Evaluations needed");
  page.figures({ecdf_figure(analysis)});
  page.heading("Engines");
  for (const auto& [sweep, timings] : analysis.results.timings) {
    page.figures({timing_figure(timings)});
    page.table(timing_table(timings));
  }
}

}  // namespace
}  // namespace report

std::string write_report(const std::filesystem::path& folder, const Observer& observer) {
  using namespace report;
  const Results results = read_results(folder);
  const Analysis analysis(results);
  std::vector<std::string> lead = finding(analysis);
  const std::vector<std::string> cautions = warnings(analysis), method = methods(analysis);

  Output output(folder);
  Page page(output, "Results of " + results.name);
  page.paragraphs(lead, "finding");
  page.paragraphs(cautions, "warning");
  page.paragraphs(limits(analysis), "limit");
  // What the finding rests on comes first.
  if (analysis.overall.can_judge()) add_overview(page, analysis);
  add_problems(page, analysis);
  if (!analysis.overall.can_judge()) add_overview(page, analysis);
  add_times(page, analysis);
  page.heading("Methods");
  page.paragraphs(method);
  page.save_text("methods", method);
  page.finish();
  output.commit();
  if (observer.note && !output.spared().empty())
    observer.note("kept your own " + joined(output.spared(), 3) +
                  "; the report's have a number added to the name");

  lead.insert(lead.end(), cautions.begin(), cautions.end());
  return separated(lead, "\n");
}

}  // namespace swarmfit
