#include "core/io/replay_blocks.h"
#include "core/io/replay_file.h"
#include "core/sim/replayer.h"
#include "core/sim/run.h"
#include "tests/support/battles.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"
#include "tests/support/runs.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

TEST(ReplayFiles, ComeBackWholeAndVerify) {
    const ScratchFolder folder;
    const Recording saved = editedRun();
    saveReplay(saved, folder / "run.replay");
    const Recording loaded = loadReplay(folder / "run.replay").value.value();
    EXPECT_EQ(firstDifference(saved, loaded), std::nullopt);
    EXPECT_EQ(loaded.events, saved.events);
    ASSERT_EQ(loaded.orders.size(), saved.orders.size());
    for (std::size_t i = 0; i < saved.orders.size(); ++i) {
        EXPECT_EQ(*loaded.orders[i].scenario, *saved.orders[i].scenario);
    }
    EXPECT_EQ(verify(loaded), std::nullopt);
}

TEST(ReplayFiles, KeepShotsStancesAndActivations) {
    const ScratchFolder folder;
    for (const char* name : {"urban/urban", "urban/goals"}) {
        const Recording saved = runThrough(shared(sampleScenario(name)));
        saveReplay(saved, folder / "run.replay");
        const Recording loaded = loadReplay(folder / "run.replay").value.value();
        ASSERT_FALSE(saved.units[0].shots.empty());
        EXPECT_EQ(loaded.units.at(0).shots, saved.units[0].shots);
        EXPECT_EQ(loaded.units.at(0).statuses, saved.units[0].statuses);
        EXPECT_EQ(verify(loaded), std::nullopt);
    }
}

TEST(ReplayFiles, ThatAreCutShortOrCorruptedNeverLoadAsSomethingElse) {
    const ScratchFolder folder;
    const Recording saved = runThrough(shared(crossing()), 20);
    saveReplay(saved, folder / "run.replay");
    const std::string bytes = readFile(folder / "run.replay");
    for (std::size_t place = 0; place < bytes.size(); place += 13) {
        writeFile(folder / "bad.replay", bytes.substr(0, place));
        EXPECT_FALSE(loadReplay(folder / "bad.replay").value) << place;
        std::string flipped = bytes;
        flipped[place] = static_cast<char>(flipped[place] ^ 0x10);
        writeFile(folder / "bad.replay", flipped);
        const Loaded<Recording> loaded = loadReplay(folder / "bad.replay");
        EXPECT_TRUE(loaded.value ? !firstDifference(*loaded.value, saved) : hasErrors(loaded.problems))
            << place;
    }
}

TEST(ReplayFiles, BlocksWithNonsenseInsideFailCleanly) {
    const Recording run = runThrough(shared(busyScenario()), 100);
    const std::string span = encodeSpan(run);
    const std::string order = encodeOrder(runThrough(shared(crossing()), 0).orders[0], nullptr);
    Random random(13);
    int refused = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::string bytes = trial % 2 == 0 ? span : order;
        bytes[random.below(static_cast<int>(bytes.size()))] = static_cast<char>(random.below(256));
        try {
            trial % 2 == 0 ? void(decodeSpan(bytes)) : void(decodeOrder(bytes, nullptr));
        } catch (const Failure&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 500);
}

TEST(ReplayFiles, FromANewerVersionSaySo) {
    const ScratchFolder folder;
    writeFile(folder / "new.replay", "defilade-replay\n\x7f");
    EXPECT_THAT(loadReplay(folder / "new.replay").problems.at(0).text(),
                ::testing::HasSubstr("newer Defilade"));
}

} // namespace
} // namespace defilade::testing
