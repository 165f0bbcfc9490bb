#include "core/io/replay_file.h"
#include "core/io/scenario_file.h"
#include "core/record/frame.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"

#include <QImage>
#include <QRegularExpression>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace defilade::testing {
namespace {

using ::testing::HasSubstr;

/// The scout walks blindly into a guard, whose name is markup.
class Briefed : public ::testing::Test {
protected:
    Briefed() {
        Scenario scenario = crossing();
        scenario.briefing.mission = "Cross <b>unseen</b>.";
        scenario.units[0].sensor.range = 0;
        scenario.units.push_back({.id = {"</script><i>guard"},
                                  .side = Side::Red,
                                  .position = {705, 520},
                                  .sensor = {.range = 60},
                                  .reaction = Reaction::Hold,
                                  .catchRange = 40});
        saveScenario(scenario, folder / "s.json");
        answer({"run", folder / "s.json", "--replay", replay});
    }

    static nlohmann::json answer(Names words) {
        words.insert(words.begin(), DEFILADE_CLI);
        words.emplace_back("--json");
        const CommandResult result = runCommand(words);
        EXPECT_EQ(result.status, 0) << result.err;
        return nlohmann::json::parse(result.out);
    }

    static QStringList found(const std::string& text, const char* pattern) {
        return QRegularExpression(pattern).match(QString::fromStdString(text)).capturedTexts();
    }

    /// The page as Chromium has it, after that script has used it.
    std::string afterUsing(const std::string& script) const {
        writeFile(folder / "used.html", readFile(folder / "b.html") + "<script>" + script + "</script>");
        Names words{"chromium",
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--user-data-dir=" + (folder / "profile").string(),
                    "--dump-dom",
                    "file://" + (folder / "used.html").string()};
        if (::geteuid() == 0) {
            words.emplace_back("--no-sandbox");
        }
        return runCommand(words).out;
    }

    int framesOf(const Names& options) const {
        Names words{"export", replay,     "-o",  folder / "v.mp4", "--width",
                    "640",    "--height", "400", "--layer",        "track"};
        words.insert(words.end(), options.begin(), options.end());
        answer(words);
        return found(runCommand({"ffprobe", "-v", "error", "-show_streams", folder / "v.mp4"}).out,
                     R"(nb_frames=(\d+))")
            .value(1)
            .toInt();
    }

    ScratchFolder folder;
    std::string replay = folder / "a.replay";
};

TEST_F(Briefed, ThePagePlaysTheRunInChromiumAndKeepsUsersTextAsText) {
    const nlohmann::json story = answer({"brief", replay, "-o", folder / "b.html", "--ask", "gap"});
    EXPECT_EQ(story["fates"][0]["other"], "</script><i>guard");
    EXPECT_THAT(readFile(folder / "b.html"),
                ::testing::AllOf(HasSubstr("Where is the gap?"), HasSubstr("Cross &lt;b&gt;"),
                                 ::testing::Not(HasSubstr("<i>")),
                                 ::testing::Not(::testing::ContainsRegex("(src|href)=\"(http|file|/)"))));

    const char* firstUnit = R"(class="unit" transform="translate\(([-\d.]+) )";
    const std::string atStart = afterUsing("");
    const std::string slid = afterUsing("time.value = 200; time.dispatchEvent(new Event('input'));");
    EXPECT_THAT(slid, HasSubstr(R"(id="clock">06:03:20<)"));
    const Recording run = loadReplay(replay).value.value();
    EXPECT_NEAR(found(slid, firstUnit).value(1).toDouble() - found(atStart, firstUnit).value(1).toDouble(),
                frameAt(run, {2000}).units[0].pose.position.x - 55, 0.5);
    EXPECT_THAT(afterUsing("document.querySelector('[data-time]').click();"),
                ::testing::ContainsRegex(
                    R"(id="caption"[^>]*>[0-9:]+  scout is seen by &lt;/script&gt;&lt;i&gt;guard)"));
}

TEST_F(Briefed, ATeamAndAnOrderAreEachListedOnce) {
    answer({"brief", projectFile("maps/compound/compound.scenario.json"), "-o", folder / "b.html"});
    const QString page = QString::fromStdString(readFile(folder / "b.html"));
    EXPECT_EQ(page.count("Mount &quot;mount up&quot;"), 1);
    EXPECT_EQ(page.count("Follow the orders"), 4) << "The raiders, the gate, the rounds and the response.";
    EXPECT_EQ(page.count("Terminate"), 0) << "The end of a plan is no order to anyone.";
}

TEST_F(Briefed, ThePdfHasEveryPartAndItsMapIsAtTheScaleThatItStates) {
    answer({"note", replay, "--at", "100", "--unit", "scout", "--rating", "2", "--text", "Too bold"});
    answer({"brief", replay, "-o", folder / "b.pdf", "--ask", "reach"});
    const std::string text = runCommand({"pdftotext", folder / "b.pdf", "-"}).out;
    for (const char* part : {"Cross <b>unseen</b>.", "Get to ", "scout was caught by", "What decided it",
                             "Where could they be?", "Too bold", "Route card: scout"}) {
        EXPECT_THAT(text, HasSubstr(part));
    }

    // At ten dots to a millimetre: from where the track begins to the middle of the guard's symbol.
    ASSERT_EQ(runCommand({"pdftoppm", "-f", "2", "-singlefile", "-r", "254", "-png", folder / "b.pdf",
                          folder / "map"})
                  .status,
              0);
    const QImage page((folder / "map.png").c_str());
    int start = page.width();
    QRect guard;
    for (int y = 0; y < page.height(); ++y) {
        for (int x = 0, stretch = 0; x < page.width(); ++x) {
            const QColor colour = page.pixelColor(x, y);
            stretch = colour.lightness() < 90 && colour.blue() > colour.red() + 30 ? stretch + 1 : 0;
            if (stretch == 200) {
                start = std::min(start, x - stretch);
            }
            if (colour.red() > 235 && colour.green() < 145) {
                guard |= QRect(x, y, 1, 1);
            }
        }
    }
    const double scale = found(text, R"(Scale 1:([\d,]+),)").value(1).remove(',').toDouble();
    EXPECT_NEAR((guard.center().x() - start) / 10.0, 1000 * (705 - 55) / scale, 1);
}

TEST_F(Briefed, AVideoHasAFromAndATo) {
    EXPECT_EQ(framesOf({"--from", "100", "--to", "0:03:20", "--speed", "100", "--follow", "300"}), 26);
    EXPECT_THAT(
        runCommand({DEFILADE_CLI, "export", replay, "-o", folder / "v.mp4", "--from", "9", "--to", "2"}).err,
        HasSubstr("end before it begins"));
}

TEST_F(Briefed, ReviewersNotesMergeOnlyFromTheSameRun) {
    const std::string theirs = folder / "theirs.replay";
    std::filesystem::copy(replay, theirs);
    answer({"note", replay, "--overall", "--rating", "1", "--reviewer", "first"});
    answer({"note", replay, "--overall", "--rating", "4", "--reviewer", "first"});
    answer({"note", theirs, "--overall", "--rating", "5", "--reviewer", "second"});
    answer({"note", replay, "--merge", theirs});
    const nlohmann::json merged = answer({"note", replay, "--merge", theirs});
    EXPECT_EQ(merged["notes"].size(), 2);
    EXPECT_EQ(merged["agreements"][0]["agree"], true);
    answer({"run", folder / "s.json", "--set", "units.scout.speed=2", "--replay", folder / "other.replay"});
    EXPECT_THAT(runCommand({DEFILADE_CLI, "note", replay, "--merge", folder / "other.replay"}).err,
                HasSubstr("a different run"));
}

} // namespace
} // namespace defilade::testing
