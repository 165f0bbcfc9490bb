#include "core/study/plan.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/generator/blocks.h"
#include "core/plans/check_plans.h"
#include "core/study/metrics.h"
#include "core/study/scatter.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace defilade {
namespace {

using Points = std::vector<std::vector<Value>>;

/// To six figures, so that names and tables are legible, and say exactly what was run.
Value valueAlong(const Sweep& sweep, double share, bool whole) {
    const double value = std::lerp(sweep.from.value_or(0), sweep.to.value_or(0), share);
    if (whole || share == 0 || share == 1) {
        return whole ? std::round(value) : value;
    }
    return parseNumber(fmt::format("{:.6g}", value)).value_or(value);
}

/// One for each setting, though a temperature can be given on either scale.
std::string soleNameOf(std::string path) {
    if (path.starts_with("heat.") && path.ends_with("_c")) {
        path.back() = 'f';
    }
    return path;
}

/// The shortest ending of a sweep's path that no other has.
std::string shortNameOf(const Study& study, const std::string& path) {
    for (std::size_t dot = path.rfind('.'); dot != std::string::npos && dot > 0;
         dot = path.rfind('.', dot - 1)) {
        if (std::ranges::count_if(study.sweeps, [&](const Sweep& sweep) {
                return sweep.path.ends_with(path.substr(dot));
            }) == 1) {
            return path.substr(dot + 1);
        }
    }
    return path;
}

class StudyPlanner {
public:
    StudyPlanner(const Study& study, const Scenario& base)
        : study_(&study), base_(&base), settings_(settingsOf(base)) {}

    Problems problems;

    void checkParts() {
        std::set<std::string> swept;
        for (std::size_t i = 0; i < study_->sweeps.size(); ++i) {
            const Sweep& sweep = study_->sweeps[i];
            checkSweep(sweep, fmt::format("sweeps[{}]", i));
            refuseIf(!swept.insert(soleNameOf(sweep.path)).second, fmt::format("sweeps[{}]", i),
                     sweep.path + " is swept twice. Remove one sweep.");
        }
        std::set<std::string> names;
        for (const Condition& condition : study_->conditions) {
            const std::string where = "conditions." + condition.name.text;
            const std::optional<std::string> fault =
                parametersOf<Condition>().front().fault(condition.name.text);
            refuseIf(fault.has_value(), where, fault.value_or(""));
            refuseIf(!names.insert(condition.name.text).second, where,
                     "Two conditions have this name. Rename one.");
            for (const Change& change : condition.changes) {
                checkChange(change.path, change.value, where);
                refuseIf(swept.contains(soleNameOf(change.path)), where,
                         change.path + " is also swept. Remove it from the condition or from the sweeps.");
            }
        }
        for (std::size_t i = 0; i < study_->scatters.size(); ++i) {
            checkAmong(study_->scatters[i].path, scatterablePaths(*base_), fmt::format("scatter[{}].path", i),
                       "place that can be scattered");
        }
        std::ranges::for_each(study_->metrics, [&](const std::string& name) {
            checkAmong(name, metricNames(), "metrics", "metric");
        });
        if (!study_->unit.empty()) {
            checkAmong(study_->unit, namesOf(base_->units), "unit", "unit");
        }
        checkSize();
    }

    void checkAmong(const std::string& name, const std::vector<std::string>& known, const std::string& where,
                    std::string_view noun) {
        refuseIf(std::ranges::count(known, name) == 0, where,
                 fmt::format("There is no {} called {}. {}", noun, inQuotes(name), suggestion(name, known)));
    }

    std::vector<Variant> layOut() {
        std::vector<Variant> variants;
        const Points points =
            study_->design == Design::LatinHypercube && !study_->sweeps.empty() ? hypercube() : factorial();
        const std::vector<Condition> conditions =
            study_->conditions.empty() ? std::vector<Condition>(1) : study_->conditions;
        std::vector<std::string> names;
        for (std::size_t i = 0; i < conditions.size(); ++i) {
            for (const std::vector<Value>& point : points) {
                Variant& variant = variants.emplace_back(variantOf(conditions[i], point));
                variant.condition = i;
                variant.name = names.emplace_back(freshName(variant.name, names));
                if (hasErrors(problems)) {
                    return {};
                }
            }
        }
        return variants;
    }

private:
    void refuseIf(bool wrong, const std::string& where, const std::string& message) {
        if (wrong) {
            problems.push_back({where, message});
        }
    }

    const Setting* settingAt(const std::string& path) const {
        const auto found = std::ranges::find(settings_, path, &Setting::path);
        return found == settings_.end() ? nullptr : &*found;
    }

    bool checkChange(const std::string& path, const Value& value, const std::string& where) {
        Scenario scratch = *base_;
        const std::optional<Problem> problem = applySetting(scratch, path, formatValue(value));
        refuseIf(problem.has_value(), where, problem ? problem->text() : "");
        refuseIf(path == "seed", where, "Each trial has its own seed. Change the study's seed instead.");
        return !problem && path != "seed";
    }

    void checkSweep(const Sweep& sweep, const std::string& where) {
        if (sweep.values.empty() && (!sweep.from || !sweep.to)) {
            refuseIf(true, where, "This sweep is empty. List its values, or give it both from and to.");
        } else if (!sweep.values.empty() && (sweep.from || sweep.to)) {
            refuseIf(true, where, "This sweep has both values and a range. Remove one.");
        } else {
            const std::vector<Value> tried =
                sweep.values.empty() ? std::vector<Value>{sweep.from.value_or(0), sweep.to.value_or(0)}
                                     : sweep.values;
            const bool sound = std::ranges::all_of(
                tried, [&](const Value& value) { return checkChange(sweep.path, value, where); });
            refuseIf(sound && sweep.values.empty() && sweep.from == sweep.to && sweep.steps > 1, where,
                     "This sweep is empty: it runs from a value to the same value. Change one end.");
        }
    }

    void checkSize() {
        double points = study_->design == Design::LatinHypercube && !study_->sweeps.empty()
                            ? static_cast<double>(study_->samples)
                            : 1;
        for (const Sweep& sweep :
             study_->design == Design::Factorial ? std::span(study_->sweeps) : std::span<const Sweep>()) {
            points *= static_cast<double>(sweep.values.empty() ? sweep.steps : sweep.values.size());
        }
        points *= std::max(1.0, static_cast<double>(study_->conditions.size()));
        const double trials = points * static_cast<double>(study_->trials);
        refuseIf(
            points > Study::mostConditions, "sweeps",
            fmt::format(
                "This makes {:.0f} conditions, and the most is {}. Use fewer steps, or a Latin hypercube.",
                points, Study::mostConditions));
        refuseIf(points <= Study::mostConditions && trials > Study::mostTrials, "trials",
                 fmt::format("This makes {:.0f} trials in all, and the most is {}. Use fewer.", trials,
                             Study::mostTrials));
    }

    bool isWhole(const Sweep& sweep) const {
        return settingAt(sweep.path) != nullptr &&
               settingAt(sweep.path)->description.kind == Description::Kind::Integer;
    }

    Points factorial() const {
        Points points(1);
        for (const Sweep& sweep : study_->sweeps) {
            std::vector<Value> values = sweep.values;
            for (std::uint64_t i = 0; sweep.values.empty() && i < sweep.steps; ++i) {
                values.push_back(valueAlong(
                    sweep, i == 0 ? 0 : static_cast<double>(i) / static_cast<double>(sweep.steps - 1),
                    isWhole(sweep)));
            }
            for (const std::vector<Value>& start : std::exchange(points, {})) {
                std::ranges::for_each(
                    values, [&](const Value& value) { points.emplace_back(start).push_back(value); });
            }
        }
        return points;
    }

    /// Each sweep's range is cut into as many strata as there are samples, and each stratum is used once.
    Points hypercube() const {
        Points points(study_->samples);
        for (const Sweep& sweep : study_->sweeps) {
            Random random(study_->seed, sweep.path, "hypercube");
            std::vector<int> strata(points.size());
            std::iota(strata.begin(), strata.end(), 0);
            for (int i = 0; i < std::ssize(points); ++i) {
                std::swap(strata[i], strata[i + random.below(static_cast<int>(strata.size()) - i)]);
                const double share = (strata[i] + random.uniform()) / static_cast<double>(points.size());
                points[i].push_back(sweep.values.empty()
                                        ? valueAlong(sweep, share, isWhole(sweep))
                                        : sweep.values[static_cast<std::size_t>(
                                              share * static_cast<double>(sweep.values.size()))]);
            }
        }
        std::ranges::sort(points, {}, [](const std::vector<Value>& point) {
            const double* number = std::get_if<double>(&point.front());
            std::string words;
            std::ranges::for_each(point, [&](const Value& value) { words += formatValue(value) + ','; });
            return std::pair{number != nullptr ? *number : 0, words};
        });
        return points;
    }

    Variant variantOf(const Condition& condition, const std::vector<Value>& point) {
        std::vector<Change> changes = condition.changes;
        std::string name = condition.name.text;
        for (std::size_t i = 0; i < point.size(); ++i) {
            changes.push_back({study_->sweeps[i].path, point[i]});
            name += (name.empty() ? "" : ", ") + labelOf(*study_, i, point[i]);
        }
        Scenario scenario = *base_;
        Problems faults;
        for (const Change& change : changes) {
            if (const std::optional<Problem> problem =
                    applySetting(scenario, change.path, formatValue(change.value))) {
                faults.push_back(*problem);
            }
        }
        for (const Change& change : changes) {
            const bool idle = scenario.heat.wbgt &&
                              (change.path.starts_with("heat.temperature") || change.path == "heat.humidity");
            if (idle) {
                faults.push_back({change.path, "This has no effect while a WBGT is given. Vary the WBGT, or "
                                               "clear it in the scenario."});
            }
        }
        append(faults, checkWhole(scenario));
        if (name.empty()) {
            name = "as drawn";
        }
        std::ranges::for_each(faults, [&](const Problem& fault) {
            refuseIf(fault.severity == Severity::Error, "conditions." + name, fault.text());
        });
        return {.name = name, .swept = point, .scenario = std::make_shared<Scenario>(std::move(scenario))};
    }

    const Study* study_;
    const Scenario* base_;
    std::vector<Setting> settings_;
};

} // namespace

std::string labelOf(const Study& study, std::size_t sweep, const Value& value) {
    return shortNameOf(study, study.sweeps[sweep].path) + '=' + formatValue(value);
}

Loaded<StudyPlan> StudyPlan::of(Study study, ScenarioPtr base) {
    StudyPlanner planner(study, *base);
    planner.checkParts();
    std::vector<Variant> variants = planner.problems.empty() ? planner.layOut() : std::vector<Variant>();
    std::vector<std::string> names(variants.size());
    std::ranges::transform(variants, names.begin(), &Variant::name);
    // One for a condition that has since been swept stays in the file, though it is not shown.
    if (!names.empty()) {
        for (const Condition& condition : study.conditions) {
            if (!study.sweeps.empty()) {
                names.push_back(condition.name.text);
            }
        }
    }
    for (std::size_t i = 0; i < study.published.size() && !names.empty(); ++i) {
        planner.checkAmong(study.published[i].condition, names, fmt::format("published[{}].condition", i),
                           "condition");
        planner.checkAmong(study.published[i].metric, metricNames(), fmt::format("published[{}].metric", i),
                           "metric");
    }
    if (!planner.problems.empty()) {
        return {{}, planner.problems};
    }
    auto traveller = std::ranges::find_if(base->units, [](const Unit& unit) {
        return unit.goal && unit.side != Side::Neutral && !unit.mindKind().holdsGround;
    });
    if (traveller == base->units.end() && !base->hasFighters()) {
        traveller = std::ranges::find_if(base->units, [](const Unit& unit) { return unit.goal.has_value(); });
    }
    const UnitId subject =
        study.unit.empty() && traveller != base->units.end() ? traveller->id : UnitId{study.unit};
    return {StudyPlan{std::move(study), std::move(base), subject, std::move(variants)}};
}

// Of 48 bits, which is as many as a spreadsheet keeps.
std::uint64_t StudyPlan::seedOf(std::size_t variant, std::size_t trial) const {
    return Hash()
               .addBits(study.seed)
               .addBits(trial)
               .add(study.paired ? "" : variants[variant].name)
               .value() >>
           16U;
}

ScenarioPtr StudyPlan::scenarioOf(std::size_t variant, std::size_t trial) const {
    auto scenario = std::make_shared<Scenario>(*variants[variant].scenario);
    scenario->seed = seedOf(variant, trial);
    if (study.buildings != Buildings::AsDrawn) {
        Blocks town{scenario->seed, study.built, study.buildings == Buildings::Mirrored};
        for (const Unit& unit : scenario->units) {
            for (const Polyline& places : {Polyline{unit.position}, unit.itinerary(), unit.patrol}) {
                town.keptClear.insert(town.keptClear.end(), places.begin(), places.end());
            }
        }
        town.buildOn(scenario->terrain);
    }
    std::ranges::for_each(study.scatters, [&](const Scatter& scatter) { scatterIn(*scenario, scatter); });
    return scenario;
}

} // namespace defilade
