#pragma once

#include "core/mind/mind.h"

namespace defilade {

/// Follows its route, and rests when it must. If its reaction says so, it holds, pursues or intercepts when
/// it sees an opponent, or goes to a report and searches; and then goes back. Nobody runs up to an opponent
/// who can shoot.
class SimpleMind : public CopyableMind<SimpleMind> {
public:
    explicit SimpleMind(Reaction reaction) : reaction_(reaction) {}

    Decision think(const Situation& situation) override;
    Decision thinkUnderOrders(const Situation& situation) override;
    Decision thinkAsFollower(const Situation& situation) override;
    MindReport inspect(const Unit& /*unit*/) const override {
        return {.catches = reaction_ != Reaction::Ignore};
    }
    bool idle() const override { return phase_ == Phase::OnDuty; }
    bool suits(const Scenario& /*scenario*/, const Unit& unit) const override {
        return unit.reaction == reaction_;
    }

private:
    enum class Phase : std::uint8_t { OnDuty, Engaged, Searching, Returning };

    Decision react(const Situation& situation);
    Decision engage(const Situation& situation, const Contact& quarry);
    /// True if the quarry is close by, and is not running away or is being gained on. However long the chase
    /// has been, nobody gives up then.
    bool hasInGrasp(const Situation& situation, const Contact* quarry);
    /// True if it is armed, and its job is to go nearer to that armed opponent than it is.
    bool closesWith(const Situation& situation, const Contact& gunman) const;
    Decision getDown(const Situation& situation, const Contact& gunman);
    Decision afterLosing(const Situation& situation);

    /// True if it is making for much the same place already. Which of those who are there it runs at is no
    /// news.
    bool isSameChase(Point here, Point place) const;

    /// True if it knows that the one whom it seeks is caught or killed, and knows of no other.
    bool allAccountedFor(const Situation& situation) const;

    /// The latest news of an opponent that it has not yet acted on; null if there is none.
    const Contact* freshReport(const Situation& situation) const;
    Decision answer(const Situation& situation, const Contact& report);
    Decision searchOn(const Situation& situation);

    Reaction reaction_;
    Phase phase_ = Phase::OnDuty;
    Decision decision_;
    double since_ = 0; ///< When the chase or the search began.
    double heedlessUntil_ = 0;
    double leastGap_ = 0; ///< Metres, in this chase.
    double gainingUntil_ = 0;
    bool balked_ = false;             ///< Its last chase found no way to the quarry.
    std::optional<double> huntBegan_; ///< When one who responds first gave chase, since it was last off duty.
    double noiseHeardAt_ = -1;        ///< When the last one that it went to look at was.
    double answeredAt_ = -1;          ///< Likewise for reports.
    double droveAt_ = 0;              ///< When it last set out for a report.
    Point lastKnown_;                 ///< The middle of its search.
    std::optional<Point> calledTo_;   ///< While it rides: where the latest report was.
    UnitId sought_;                   ///< Whom it last chased, or was called out for.
    int legs_ = 0;                    ///< Of that search, so far.
};

/// For MindKind::settings.
std::vector<std::string> reactionSettings(const Unit& unit);

/// Where one who goes at `speed` from `from` meets one who keeps `velocity` from `target`; nothing if it
/// cannot.
std::optional<Point> meetingPlace(Point from, double speed, Point target, Point velocity);

} // namespace defilade
