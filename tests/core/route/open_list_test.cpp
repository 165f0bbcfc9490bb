#include "core/base/random.h"
#include "core/route/open_list.h"

#include <gmock/gmock.h>

#include <set>

namespace defilade {
namespace {

/// Pushes, pops and withdraws at random, beside a sorted set. Keys lie up to `spread` either side of the
/// latest to come out.
void raceASortedSet(std::uint64_t seed, double spread) {
    Random random(seed);
    OpenList list;
    std::set<std::tuple<Cost, Cost, NodeId>> expected;
    const auto current = [&](const OpenList::Entry& entry) {
        return expected.contains({entry.key.first, entry.key.second, entry.node});
    };
    Cost latest = 0;
    for (std::uint32_t turn = 0; turn < 3000 || !expected.empty(); ++turn) {
        if (turn % 700 == 450) {
            list.compact(current);
            ASSERT_EQ(list.size(), expected.size());
        } else if (turn < 3000 && random.chance(turn / 500 % 2 == 0 ? 0.9 : 0.4)) {
            const Cost step = static_cast<Cost>(random.uniform(random.chance(0.1) ? -spread : 0, spread));
            const SearchKey key{std::max<Cost>(0, latest + step), static_cast<Cost>(random.uniform(0, 4))};
            list.push(key, NodeId{turn});
            expected.emplace(key.first, key.second, NodeId{turn});
        } else if (!expected.empty() && random.chance(0.2)) {
            expected.erase(std::next(expected.begin(), std::ssize(expected) / 3));
        } else if (!expected.empty()) {
            const OpenList::Entry* top = list.top(current);
            ASSERT_NE(top, nullptr);
            ASSERT_EQ(std::tuple(top->key.first, top->key.second, top->node), *expected.begin());
            latest = top->key.first;
            expected.erase(expected.begin());
            list.pop();
        }
    }
    EXPECT_EQ(list.top(current), nullptr);
    EXPECT_EQ(list.size(), 0);
}

TEST(OpenList, GivesKeysInOrderHoweverTheyCameAndHoweverManyAreEqual) {
    for (const double spread : {0.5, 3.0, 200.0, 1e5, 1e9, 1e15}) {
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            SCOPED_TRACE(::testing::Message() << "spread " << spread << ", seed " << seed);
            raceASortedSet(seed, spread);
        }
    }
}

} // namespace
} // namespace defilade
