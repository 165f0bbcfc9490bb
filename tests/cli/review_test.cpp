// Forks, notes, and replays that a crash has cut short.
#include "core/io/replay_file.h"
#include "core/io/scenario_file.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"

#include <QImage>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace defilade::testing {
namespace {

class Reviewing : public ::testing::Test {
protected:
    Reviewing() {
        saveScenario(crossing(), folder / "s.json");
        answer({"run", folder / "s.json", "--replay", replay});
    }

    static nlohmann::json answer(Names words) {
        words.insert(words.begin(), DEFILADE_CLI);
        words.emplace_back("--json");
        const CommandResult result = runCommand(words);
        EXPECT_EQ(result.status, 0) << result.err;
        return nlohmann::json::parse(result.out);
    }

    ScratchFolder folder;
    std::string replay = folder / "a.replay";
};

TEST_F(Reviewing, AForkVerifiesAndSaysWhereItParts) {
    const nlohmann::json fork = answer(
        {"fork", replay, "--at", "100", "--set", "units.scout.goal=500,900", "-o", folder / "b.replay"});
    EXPECT_EQ(fork["parting"]["time_s"], 100.1);
    EXPECT_EQ(fork["units"][0]["position"], nlohmann::json({500, 900}));
    EXPECT_EQ(fork["other"]["units"][0]["position"], nlohmann::json({955, 505}));
    EXPECT_EQ(answer({"verify", folder / "b.replay"})["ok"], true);
    EXPECT_EQ(answer({"compare", folder / "b.replay", replay, "-o", folder / "both.png"}), fork);
    EXPECT_EQ(QImage((folder / "both.png").c_str()).width(), 1600);
    EXPECT_TRUE(answer({"compare", replay, replay})["parting"].is_null());
}

TEST_F(Reviewing, TheReportOfAForkSaysWhatWasChanged) {
    const std::string fork = folder / "b.replay";
    answer({"fork", replay, "--at", "100", "--set", "units.scout.weights.slope=7", "-o", fork});
    answer({"note", fork, "--at", "300", "--unit", "scout", "--rating", "2"});
    answer({"export", fork, "-o", folder / "r.html"});
    EXPECT_THAT(readFile(folder / "r.html"),
                ::testing::ContainsRegex("scout ▸ Weights ▸ Slope from [0-9.]+ to 7<"));
}

TEST_F(Reviewing, NotesAreSavedWithTheReplayAndReportedWithAPictureEach) {
    EXPECT_THAT(runCommand({DEFILADE_CLI, "export", replay, "-o", folder / "r.html"}).err,
                ::testing::HasSubstr("no notes"));
    answer({"note", replay, "--at", "300", "--unit", "scout", "--rating", "2", "--text",
            "<script>a & b</script>", "--reviewer", "\"R\""});
    answer({"note", replay, "--at", "500", "--place", "1,1", "--text", "A mistake"});
    answer({"note", replay, "--at", "10", "--unit", "scout", "--rating", "5"});
    EXPECT_EQ(answer({"note", replay, "--remove", "3"})["notes"][1]["text"], "<script>a & b</script>");
    EXPECT_EQ(answer({"verify", replay})["ok"], true);

    answer({"export", replay, "-o", folder / "r.html"});
    const std::string page = readFile(folder / "r.html");
    EXPECT_THAT(page, ::testing::AllOf(::testing::HasSubstr("&lt;script&gt;a &amp; b"),
                                       ::testing::Not(::testing::HasSubstr("<script")),
                                       ::testing::HasSubstr(">3.5<")));
    std::vector<QImage> pictures;
    for (std::size_t at = page.find("base64,"); at != std::string::npos; at = page.find("base64,", at)) {
        at += 7;
        pictures.push_back(QImage::fromData(
            QByteArray::fromBase64(QByteArray::fromStdString(page.substr(at, page.find('"', at) - at)))));
    }
    ASSERT_EQ(pictures.size(), 2);
    EXPECT_EQ(pictures[0].size(), QSize(1400, 840));
    EXPECT_NE(pictures[0], pictures[1]);
}

TEST_F(Reviewing, ARunThatIsKilledLeavesAReplayThatVerifies) {
    Scenario endless = crossing();
    endless.units[0].goal.reset();
    endless.units[0].patrol = {{55, 505}, {955, 505}};
    saveScenario(endless, folder / "s.json");
    // The kernel kills it at the write that takes the file past 40 kB, in the middle of a block.
    EXPECT_NE(runCommand({"prlimit", "--fsize=40000", "--core=0", DEFILADE_CLI, "run", folder / "s.json",
                          "--until", "2592000", "--replay", replay})
                  .status,
              0);
    const CommandResult verified = runCommand({DEFILADE_CLI, "verify", replay});
    EXPECT_EQ(verified.status, 0);
    EXPECT_THAT(verified.err, ::testing::HasSubstr("cut short"));
    EXPECT_EQ(loadReplay(replay).value.value().end().count % 10, 0);
}

} // namespace
} // namespace defilade::testing
