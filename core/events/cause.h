#pragma once

#include <cstdint>
#include <string>

namespace defilade {

/// Why something happened, or what a unit has decided to do. wording.cpp puts it into English.
struct Cause {
    /// Replays store these by number: add new ones at the end.
    enum Kind : std::uint8_t {
        None,
        Stated, ///< In the words of a rule, a behaviour or a command, which are the subject.

        // Why a route is planned again. The subject is an opponent, a danger area or a barrier.
        SetOut,
        LeftRoute,
        LightChanged,
        WeatherChanged,
        Hot,
        Cool,
        ContactFaded,
        ContactGone,
        SawMove,
        HeardMove,
        Saw,
        Heard,
        FoundHazard,
        SetOffHazard,
        Breach,
        Moved,
        NewDestination,
        NewWeights,
        NewSettings,
        NewTerrain,
        NewHeat,
        NewHazards,
        NewZones,

        // A noise, from a danger area or at a barrier.
        Explosion,
        Blast,
        Tools,

        // What a unit does. The subject is an opponent.
        WalksOn,
        RunsOn,
        CrawlsOn,
        CarriesOn,
        Waits,
        MakesForCover,
        LeavesRoute,
        GivesUp,
        Rests,
        KeepsStation,
        Flees,
        Watches,
        Pursues,
        Intercepts,
        GivesUpChase,
        LooksRound,
        ReturnsToPost,
        GoesToExplosion,
        GoesToTools,
        Bounds,
        HangsBack,
        Advances,
        Attacks,
        Avoids,
        GetsOut,

        // What starts a command, or ends it.
        Commanded,
        OnAlarm,
        OnContact,
        OnNoise,
        OnCasualty,
        OnSignal,
        TeamLost,
        TeamTaken, ///< By the command that is the subject.
        TimedOut,
        Loop,
        NeverJoined, ///< The subject is the command that waits.

        // How a battle ends.
        NobodyLeft,

        GotThrough,
        Stalemate,
        BlockedStalemate,
        NoWayThrough,
        NowhereToGo,
        TimeUp,

        // An outsider's last report has gone stale.
        Silence,

        // Why there is no route. The subject is a class of ground, or a way.
        ShutInByGround,
        ShutInByWay,
        ShutInBySlope,
        ShutInByBarrier,
        ShutInByNoGo,

        // News from someone else. The subject is an opponent, a danger area or a barrier.
        ToldOfOpponent,
        ToldOfHazard,
        ToldOfBreach,

        // What a unit does.
        GoesToReport,
        Searches,
        DropsOff,
        BreaksAway,
        WaitsAtRally,

        // The subject is a danger area.
        ShutInByHazard,
        HazardSafe,
        HaltsAndWarns,
        DrawsBack,
        GoesToStandOff,
        SeesToCasualties,

        Losses, ///< Why a command or a plan has not succeeded.
        TakesHalt,
        NoWord, ///< The subject is the command whose team has no link.
        GuardsCaptive,
        CalledOff, ///< The subject is the opponent who has been caught or killed.
        Gunfire,   ///< A noise.
        GetsDown,  ///< The subject is an armed opponent.
        RunsFromFighting,
        LiesLow,
        Sleeps,
        GoesToHelp, ///< The subject is a missing person.
    };
    static constexpr Kind lastKind = GoesToHelp;

    /// Not explicit, as most causes are only a kind.
    Cause(Kind what = None, std::string about = {}) : kind(what), subject(std::move(about)) {}

    Kind kind;
    std::string subject;

    explicit operator bool() const { return kind != None; }
    bool operator==(const Cause&) const = default;
};

} // namespace defilade
