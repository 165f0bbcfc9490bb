#include "core/io/rules_file.h"
#include "core/mind/evader/evader_mind.h"
#include "core/mind/rules/inspection.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;
using Input = rules::Percept::Branches;

rules::Reasoner reasonerOf(const std::string& text, std::uint64_t seed = 1) {
    return {ruleBookOf(text), Random(seed)};
}

std::vector<std::string> outputAfter(rules::Reasoner& reasoner, const Input& input, int cycles = 1) {
    reasoner.perceive(input);
    for (int i = 0; i < cycles; ++i) {
        reasoner.cycle();
    }
    return outputOf(reasoner);
}

Input number(std::int64_t value) {
    return {{"n", value}};
}

/// Proposes operators a and b, and then applies `preferences` to them.
std::string contestOf(const std::string& preferences) {
    return "sp {two (state <s> ^superstate nil) --> (<s> ^operator <a> + <b> +) (<a> ^name a) (<b> ^name b)"
           " (<s> ^operator " +
           preferences + ")}";
}

TEST(Rules, AnElaborationGoesWithItsCauseAndAnOperatorsChangeStays) {
    rules::Reasoner reasoner = reasonerOf(R"(
        sp {big (state <s> ^io <io>) (<io> ^input-link.n {<n> > 5 <= 9} ^output-link <o>) --> (<o> ^twice (* 2 <n>))}
        sp {offer (state <s> ^io.input-link.n << 7 8 >> -^done) --> (<s> ^operator <o> +) (<o> ^name note)}
        sp {note (state <s> ^operator.name note ^io.output-link <o>) --> (<s> ^done yes) (<o> ^noted yes)})");
    EXPECT_THAT(outputAfter(reasoner, number(5)), IsEmpty());
    EXPECT_THAT(outputAfter(reasoner, number(7)), ElementsAre("noted=yes", "twice=14"));
    EXPECT_THAT(outputAfter(reasoner, number(10)), ElementsAre("noted=yes"));
}

TEST(Rules, AConjunctiveNegationFailsOnlyWhenAllOfItHolds) {
    rules::Reasoner reasoner =
        reasonerOf(R"(sp {clear (state <s> ^io <io>) (<io> ^input-link <i> ^output-link <o>)
        -{(<i> ^foe <f>) (<f> ^near yes ^armed yes)} --> (<o> ^clear yes)})");
    const auto foe = [](rules::Word near, rules::Word armed) {
        return rules::Percept{"foe", Input{{"near", near}, {"armed", armed}}};
    };
    EXPECT_THAT(outputAfter(reasoner, {foe("yes", "no"), foe("no", "yes")}), ElementsAre("clear=yes"));
    EXPECT_THAT(outputAfter(reasoner, {foe("yes", "no"), foe("yes", "yes")}), IsEmpty());
}

TEST(Rules, PreferencesDecideOrRaiseTheRightImpasse) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<b> >", "b"},
        {"<a> <", "b"},
        {"<a> -", "b"},
        {"<a> ~", "b"},
        {"<b> ! <a> >", "b"},
        {"<b> > <a>", "b"},
        {"<a> < <b> <a> >", "b"},
        {"<a> +", "(operator tie)"},
        {"<a> =", "(operator tie)"},
        {"<a> > <b> <b> > <a>", "(operator conflict)"},
        {"<a> ! <b> !", "(operator constraint-failure)"}};
    for (const auto& [preferences, expected] : cases) {
        rules::Reasoner reasoner = reasonerOf(contestOf(preferences));
        reasoner.cycle();
        EXPECT_THAT(goalStackOf(reasoner), ElementsAre(expected)) << preferences;
    }
}

TEST(Rules, TheSeedChoosesBetweenIndifferentOperators) {
    const auto choice = [](std::uint64_t seed) {
        rules::Reasoner reasoner = reasonerOf(contestOf("<a> = <b>"), seed);
        reasoner.cycle();
        return goalStackOf(reasoner).at(0);
    };
    std::set<std::string> chosen;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        EXPECT_EQ(choice(seed), choice(seed));
        chosen.insert(choice(seed));
    }
    EXPECT_THAT(chosen, ElementsAre("a", "b"));
}

TEST(Rules, ASumAfterTheSignOfIndifferenceWeightsTheDraw) {
    int heavy = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        rules::Reasoner reasoner = reasonerOf(contestOf("<a> = (+ 1 2) <b> = (+ 1 0)"), seed);
        reasoner.cycle();
        if (goalStackOf(reasoner).at(0) == "a") {
            ++heavy;
        }
    }
    EXPECT_NEAR(heavy, 300, 30);
}

TEST(Rules, ASubstatesResultOutlivesIt) {
    rules::Reasoner reasoner = reasonerOf(R"(
        sp {offer (state <s> ^superstate nil -^done) --> (<s> ^operator <o> +) (<o> ^name work)}
        sp {finish (state <s> ^superstate <t>) (<t> ^operator.name work ^io.output-link <o>) --> (<t> ^done yes) (<o> ^made it)})");
    EXPECT_THAT(outputAfter(reasoner, {}, 4), ElementsAre("made=it"));
    EXPECT_EQ(reasoner.stack().size(), 1);
}

TEST(Rules, FaultsAreRefusedWithLineAndColumn) {
    const std::vector<std::array<std::string, 3>> cases{
        {"sp {a (state <s>)\n  --> (<s> ^x <y> }", "line 2, column 19", ""},
        {"sp {a (state <s>) --> (<s> ^operator <o> = 0.5)}", "line 1, column 44", "Numeric"},
        {"\n\nchunk always", "line 3, column 1", "chunk"},
        {"sp {a (state <s>) --> (<s> ^x (frobnicate 1))}", "line 1, column 32", "frobnicate"},
        {"sp {a (state <s> ^x |open) --> (<s> ^y 1)}", "line 1, column 21", "|"},
        {"sp {a (state <s> ^x > <limit>) --> (<s> ^y 1)}", "line 1, column", "<limit>"},
        {"sp {a (state <s>) --> (<z> ^y 1)}", "line 1, column", "<z>"},
        {"sp {a (state <s> ^smem.command <c>) --> (<c> ^query 1)}", "line 1, column", "smem"}};
    for (const auto& [text, where, named] : cases) {
        const Loaded<rules::RuleBook> book = rules::parseRules(text);
        ASSERT_FALSE(book.value) << text;
        EXPECT_THAT(book.problems.at(0).where, HasSubstr(where)) << text;
        EXPECT_THAT(book.problems.at(0).message, HasSubstr(named)) << text;
    }
    EXPECT_EQ(
        rules::parseRules("sp {a (state <s>) --> (<s> ^x}\nsp {b (state <s>) (<s> ^x 1)}").problems.size(),
        2);
    EXPECT_FALSE(rules::parseRules("sp {a (state <s>) --> (<s> ^x " + std::string(100'000, '(')).value);
}

TEST(Rules, AnAttributeThatCanNeverBeThereIsPointedOut) {
    EXPECT_THAT(adviceOn(*ruleBookOf("")), IsEmpty());
    const Problems advice =
        adviceOn(*ruleBookOf("sp {a (state <s> ^io.input-link.sky.rian > 0.5 -^wet) --> (<s> ^wet yes)}"));
    ASSERT_EQ(advice.size(), 1);
    EXPECT_THAT(advice[0].text(), AllOf(HasSubstr("^rian"), HasSubstr("rain")));
}

TEST(Rules, TheStandardOnesComeOutOfHidingWhenTwoStepsAreDueAtOnce) {
    rules::Reasoner reasoner = reasonerOf("");
    const Input near{{"id", rules::Word("foe")},
                     {"approaching", rules::Word("yes")},
                     {"reach", 300},
                     {"closest", 0},
                     {"upon-us-in", 60},
                     {"age", 0}};
    EXPECT_THAT(outputAfter(reasoner, {{"time", 0}, {"hostiles", 1}, {"hostile", near}}, 20),
                ::testing::Contains("action=hide"));
    // It forgets the opponent just as its patience ends.
    EXPECT_THAT(outputAfter(reasoner, {{"time", 1801}, {"hostiles", 0}}, 20),
                ::testing::Contains("action=proceed"));
}

TEST(Rules, TheStandardOnesDoNotGiveUpWhileAnyoneIsAfterThem) {
    const auto actionsWith = [](rules::Word hurrying) {
        rules::Reasoner reasoner = reasonerOf("");
        const Input foe{{"id", rules::Word("foe")},
                        {"hurrying", hurrying},
                        {"neutral", rules::Word("no")},
                        {"range", 60},
                        {"age", 0}};
        return outputAfter(
            reasoner, {{"time", 0}, {"hostiles", 1}, {"hostile", foe}, {"route", Input{{"reversals", 8}}}},
            20);
    };
    EXPECT_THAT(actionsWith("no"), ::testing::Contains("action=give-up"));
    EXPECT_THAT(actionsWith("yes"), ::testing::Not(::testing::Contains("action=give-up")));
}

TEST(Rules, ThoseThatNeverRestAreStoppedAndNamed) {
    const auto runs = [](const std::string& text) {
        return [text] {
            rules::Reasoner reasoner = reasonerOf(text);
            outputAfter(reasoner, {}, 500);
        };
    };
    EXPECT_THAT(runs("sp {flicker (state <s> -^on) --> (<s> ^on yes)}"),
                ThrowsMessage<rules::Runaway>(AllOf(HasSubstr("flicker"), HasSubstr("100"))));
    EXPECT_THAT(runs("sp {burrow (state <s>) --> (<s> ^operator <o> +) (<o> ^name dig)}"),
                ThrowsMessage<rules::Runaway>(AllOf(HasSubstr("burrow"), HasSubstr("100"))));
    EXPECT_THAT(runs("sp {seed (state <s>) --> (<s> ^n 1 2)} sp {breed (state <s> ^n <a> ^n <b>) --> (<s> ^n "
                     "(+ (* 1.37 <a>) <b>))}"),
                ThrowsMessage<rules::Runaway>(HasSubstr("breed")));
}

} // namespace
} // namespace defilade::testing
