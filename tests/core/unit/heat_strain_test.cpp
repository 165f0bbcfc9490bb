#include "core/files/files.h"
#include "core/files/json.h"
#include "core/unit/heat_strain.h"
#include "core/unit/tiredness.h"
#include "tests/support/folders.h"

#include <gtest/gtest.h>

#include <cmath>

namespace defilade::testing {
namespace {

/// A case may be a list of several, in which a single value holds for all.
template <class Value>
Value valueIn(const Json& fields, const char* key, std::size_t index, Value otherwise = {}) {
    return fields.contains(key) ? (fields[key].is_array() ? fields[key][index] : fields[key]).get<Value>()
                                : otherwise;
}

HeatStrain::Conditions conditionsIn(const Json& given, std::size_t i) {
    const auto air = valueIn<double>(given, "tdb", i);
    // By Buck's formula, which is within 0.03% of the one that the tables were made with.
    const double saturated = 0.61121 * std::exp((18.678 - air / 234.5) * air / (257.14 + air));
    return {.air = air,
            .radiant = valueIn<double>(given, "tr", i),
            .vapour = saturated * valueIn<double>(given, "rh", i) / 100,
            .wind = valueIn<double>(given, "v", i),
            .metabolism = 58.15 * valueIn<double>(given, "met", i),
            .clothing = valueIn<double>(given, "clo", i),
            .acclimatised = valueIn(given, "acclimatized", i, 100) > 0,
            .sitting = given["posture"] == "sitting",
            .walking = valueIn<double>(given, "walk_sp", i),
            .crossWind = given.contains("theta")};
}

void expectShift(const HeatStrain::Conditions& conditions, const Json& wanted, std::size_t i,
                 const Json& tolerance) {
    HeatStrain strain;
    std::map<std::string, double> found{{"d_lim_t_re", 480}, {"d_lim_loss_50", 480}, {"d_lim_loss_95", 480}};
    for (int minute = 1; minute <= 480; ++minute) {
        strain.advance(conditions);
        for (const auto& [key, reached] : {std::pair{"d_lim_t_re", strain.rectal >= 38},
                                           {"d_lim_loss_50", strain.litres >= 0.075 * conditions.mass},
                                           {"d_lim_loss_95", strain.litres >= 0.05 * conditions.mass}}) {
            found[key] = std::min<double>(found[key], reached ? minute : 480);
        }
    }
    found.insert(
        {{"t_re", strain.rectal}, {"sweat_loss_g", 1000 * strain.litres}, {"sweat_rate_watt", strain.sweat}});
    for (const auto& [key, value] : found) {
        EXPECT_NEAR(value, valueIn(wanted, key.c_str(), i, value), tolerance[key].get<double>()) << key;
    }
}

TEST(HeatStrain, MatchesTheValidationTablesOfIso7933) {
    const Path file = outsideData("heat/iso7933_cases.json");
    if (!std::filesystem::exists(file)) {
        GTEST_SKIP() << file << " is absent; see docs/testing.md.";
    }
    const Json tables = Json::parse(readWholeFile(file));
    int shifts = 0;
    for (const Json& entry : tables["data"]) {
        const Json& rectal = entry["outputs"]["t_re"];
        for (std::size_t i = 0; i < (rectal.is_array() ? rectal.size() : 1); ++i) {
            SCOPED_TRACE(entry["inputs"].dump());
            const HeatStrain::Conditions conditions = conditionsIn(entry["inputs"], i);
            ASSERT_EQ(conditions.valid(), !(rectal.is_array() && rectal[i].is_null()));
            if (conditions.valid()) {
                expectShift(conditions, entry["outputs"], i, tables["tolerance"]);
                ++shifts;
            }
        }
    }
    RecordProperty("figures", "ISO 7933: " + std::to_string(shifts) + " shifts are within " +
                                  tables["tolerance"].dump());
}

TEST(Effort, IsByPandolfsEquation) {
    // Worked by hand: 105 + 36.7 + 1.2 × 100 × (2.535 + 2.275).
    EXPECT_NEAR(wattsOf({.mass = 70, .load = 30}, 1.3, 0.05, 1.2), 718.9, 0.1);
    EXPECT_DOUBLE_EQ(wattsOf({.mass = 80}, 0), 120);
}

} // namespace

} // namespace defilade::testing
