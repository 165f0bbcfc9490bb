#include "app/cli/command.h"
#include "core/io/replay_file.h"
#include "core/io/reports.h"
#include "core/io/scenario_file.h"
#include "core/io/study_file.h"
#include "core/sim/plans/check_plans.h"
#include "core/study/plan.h"

namespace defilade::cli {
namespace {

Problems problemsIn(const Path& path) {
    if (isReplayFile(path)) {
        return loadReplay(path).problems;
    }
    if (isStudyFile(path)) {
        Loaded<StudyFile> file = loadStudy(path);
        if (file.value) {
            append(file.problems,
                   StudyPlan::of(file.value->study, std::make_shared<Scenario>(file.value->scenario.scenario))
                       .problems);
        }
        blame(file.problems, path.string());
        return file.problems;
    }
    Loaded<ScenarioFile> loaded = loadScenario(path);
    if (loaded.value) {
        append(loaded.problems, checkReadiness(loaded.value->scenario));
    }
    blame(loaded.problems, path.string());
    return loaded.problems;
}

Exit doCheck(const Arguments& arguments) {
    const std::string file = arguments.text("FILE");
    const Problems problems = problemsIn(file);
    tell(problems);
    arguments.answer(checkReport(problems),
                     file + (hasErrors(problems) ? " cannot be used as it is.\n" : " is ready to use.\n"));
    return hasErrors(problems) ? Exit::Failed : Exit::Done;
}

} // namespace

Command checkCommand() {
    return {"check",
            "List what is wrong with a scenario, a study or a replay.",
            {{"FILE", "FILE", "A scenario, a study or a replay.", Option::Use::Required}},
            doCheck};
}

} // namespace defilade::cli
