// The self-test must pass a sound engine and fail a faulty one.
#include "src/selftest/suite.hpp"
#include "tests/kernels/subjects.hpp"

#include <gmock/gmock.h>

namespace swarmfit::test {
namespace {

using testing::Contains;
using Names = std::vector<std::string>;

Names failed_checks(const Subject& subject) {
  Names failed;
  int checks = 0;
  check_engine("engine", subject, [&](const CheckResult& result) {
    ++checks;
    if (!result.fault.empty()) failed.push_back(result.check);
  });
  EXPECT_EQ(checks, 12);
  return failed;
}

/// The CPU engine, given a job that has been tampered with.
class FaultyEngine final : public Engine {
 public:
  explicit FaultyEngine(std::function<void(Job&, NetworkProblem&)> spoil) : spoil_(std::move(spoil)) {}

  [[nodiscard]] std::string obstacle(const Job& /*job*/) const override { return {}; }

  void run(std::span<const Job> jobs, const Listener& listener) override {
    Job job = jobs.front();
    // A function's job has no network, and is lent a spare one to be spoiled.
    NetworkProblem problem = *(job.function != nullptr ? spare_.job() : job).problem;
    if (job.function == nullptr) job.problem = &problem;
    spoil_(job, problem);
    CpuEngine(chosen_instruction_set(), 1, kPlentyOfMemory).run({&job, 1}, listener);
  }

 private:
  std::function<void(Job&, NetworkProblem&)> spoil_;
  Trial spare_{TrialSetup{}};
};

Names failed_with(std::function<void(Job&, NetworkProblem&)> spoil) {
  FaultyEngine engine(std::move(spoil));
  return failed_checks({engine, EngineKind::cpu});
}

TEST(Selftest, PassesTheEmulatedFusedEngine) {
  GpuEngine engine = emulated_engine();
  EXPECT_EQ(failed_checks({engine, EngineKind::fused}), Names{});
}

TEST(Selftest, PassesTheEmulatedGemmEngine) {
  GpuEngine engine = emulated_engine();
  EXPECT_EQ(failed_checks({engine, EngineKind::gemm}), Names{});
}

TEST(Selftest, CatchesWrongDraws) {
  EXPECT_THAT(failed_with([](Job& job, NetworkProblem&) { ++job.search.seed; }), Contains("random words"));
}

TEST(Selftest, CatchesAParameterThatIsOnePercentOff) {
  EXPECT_EQ(failed_with([](Job& job, NetworkProblem&) { job.search.parameters[0] *= 1.01; }),
            (Names{"steps", "float64 steps"}));
}

TEST(Selftest, CatchesAMomentumThatIsOnePercentOff) {
  EXPECT_EQ(failed_with([](Job& job, NetworkProblem&) { job.descent.momentum *= 1.01; }), Names{"descents"});
}

TEST(Selftest, CatchesAMissingPenalty) {
  EXPECT_EQ(failed_with([](Job& job, NetworkProblem&) { job.search.l2 = 0; }),
            (Names{"samples", "descents", "hybrids"}));
}

TEST(Selftest, CatchesOneWrongTarget) {
  const Names failed = failed_with([](Job&, NetworkProblem& problem) {
    problem.training_set = [sound = problem.training_set](RunId id, int tile_rows) {
      TrainingSet set = sound(id, tile_rows);
      *set.targets.row_start(0) += 0.01F;
      return set;
    };
  });
  EXPECT_THAT(failed, testing::IsSupersetOf({"scores", "whole runs", "gradients"}));
}

TEST(Selftest, CatchesAFunctionThatIsOneMillionthOff) {
  FunctionProblem spoiled;
  const Names failed = failed_with([&](Job& job, NetworkProblem&) {
    if (job.function == nullptr) return;
    spoiled = *job.function;
    spoiled.terms.back().weight *= 1 + 1e-6;
    job.function = &spoiled;
  });
  EXPECT_EQ(failed, Names{"functions"});
}

TEST(Selftest, CatchesARunThatDependsOnItsBatchMates) {
  EXPECT_THAT(failed_with([](Job& job, NetworkProblem&) { job.search.seed += job.runs.size() - 1; }),
              Contains("batch-mates"));
}

TEST(Selftest, GoesOnAfterAnEngineThrows) {
  EXPECT_EQ(failed_with([](Job&, NetworkProblem&) { throw std::runtime_error("launch failed"); }).size(), 12);
}

}  // namespace
}  // namespace swarmfit::test
