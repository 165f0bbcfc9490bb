// Each kind of entry is laid out once, in a function that both writes and reads it.
#include "core/io/bytes.h"
#include "core/io/replay_blocks.h"

namespace defilade {
namespace {

/// Stores a figure that is a whole number of thousandths as the change in its rate of change, which is next
/// to nothing for a unit that walks evenly.
struct Trend {
    std::int64_t value = 0;
    std::int64_t rate = 0;
};

class SpanWriter {
public:
    ByteWriter out;
    std::uint64_t version = replayVersion;

    template <class Whole>
    void whole(Whole& value, Whole /*most*/) {
        out.count(static_cast<std::uint64_t>(value));
    }
    void word(std::uint64_t& bits) { out.word(bits); }
    void real(double& value) { out.real(value); }
    void point(Point& value) { out.point(value); }
    void text(std::string& value) { out.text(value); }
    void tick(Tick& value, Tick previous) { out.count((value - previous).count); }
    void thousandths(double& value, Trend& trend) {
        const std::int64_t rounded = std::llround(value * Pose::steps);
        out.integer(rounded - trend.value - trend.rate);
        trend = {rounded, rounded - trend.value};
    }
    template <class List>
    void size(List& list) {
        out.count(list.size());
    }
};

class SpanReader {
public:
    ByteReader in;
    std::uint64_t version;

    template <class Whole>
    void whole(Whole& value, Whole most) {
        value = static_cast<Whole>(in.count(static_cast<std::uint64_t>(most)));
    }
    void word(std::uint64_t& bits) { bits = in.word(); }
    void real(double& value) { value = in.real(); }
    void point(Point& value) { value = in.point(); }
    void text(std::string& value) { value = in.text(); }
    void tick(Tick& value, Tick previous) {
        value = previous + Tick{static_cast<std::int64_t>(in.count(latestStoredTick - previous.count))};
    }
    void thousandths(double& value, Trend& trend) {
        trend.rate += in.integer();
        trend.value += trend.rate;
        ByteReader::require(std::abs(trend.value) < std::int64_t{1} << 50);
        value = static_cast<double>(trend.value) / Pose::steps;
    }
    template <class List>
    void size(List& list) {
        list.resize(in.length());
    }
};

template <class Stream, class List, class Each>
void carryList(Stream& stream, List& list, Each each) {
    stream.size(list);
    std::ranges::for_each(list, each);
}

template <class Stream, class List, class Each>
void carryTimed(Stream& stream, List& list, Each each) {
    Tick previous;
    carryList(stream, list, [&](auto& entry) {
        stream.tick(entry.tick, previous);
        previous = entry.tick;
        each(entry);
    });
}

template <class Stream, class T, class Carry>
void carryOptional(Stream& stream, std::optional<T>& value, Carry carry) {
    bool present = value.has_value();
    stream.whole(present, true);
    if (present) {
        carry(value ? *value : value.emplace());
    }
}

template <class Stream>
void carryFight(Stream& stream, FightNote& fight) {
    const auto carryCount = [&](int& count) { stream.whole(count, std::numeric_limits<int>::max()); };
    stream.whole(fight.stance, lastStance);
    stream.whole(fight.suppression, 100);
    carryOptional(stream, fight.rounds, carryCount);
    stream.whole(fight.leads, true);
    carryOptional(stream, fight.target, [&](Point& place) { stream.point(place); });
    carryList(stream, fight.activations, carryCount);
}

template <class Stream>
void carryStatus(Stream& stream, Status& status) {
    stream.whole(status.outcome, lastOutcome);
    stream.whole(status.held, true);
    stream.whole(status.replans, std::numeric_limits<int>::max());
    carryList(stream, status.contacts, [&](ContactNote& contact) {
        stream.text(contact.id.text);
        carryOptional(stream, contact.lastSeen, [&](Point& place) { stream.point(place); });
        if (contact.lastSeen && stream.version >= 2) {
            stream.point(contact.heading);
            carryOptional(stream, contact.lostAt, [&](Tick& tick) { stream.tick(tick, {}); });
        }
    });
    carryList(stream, status.hazards, [&](HazardId& id) { stream.text(id.text); });
    if (stream.version >= 2) {
        stream.whole(status.waiting, true);
        stream.whole(status.gait, Gait::Crawl);
        stream.whole(status.diversion, Diversion::Fleeing);
        stream.whole(status.tiredness, 100);
        carryList(stream, status.judgements, [&](Judgement& judged) {
            stream.text(judged.hazard.text);
            stream.real(judged.accuracy);
            stream.real(judged.standOff);
        });
    }
    if (stream.version >= 3) {
        carryFight(stream, status.fight);
    }
    if (stream.version >= 4) {
        stream.text(status.aboard.text);
    }
}

template <class Stream>
void carryUnit(Stream& stream, UnitRecord& unit) {
    stream.text(unit.id.text);
    std::array<Trend, 5> trends{};
    carryTimed(stream, unit.poses, [&](Pose& pose) {
        const std::array figures{&pose.position.x, &pose.position.y, &pose.facing.x, &pose.facing.y,
                                 &pose.travelled};
        for (std::size_t i = 0; i < figures.size(); ++i) {
            stream.thousandths(*figures[i], trends[i]);
        }
    });
    carryTimed(stream, unit.statuses, [&](Status& status) { carryStatus(stream, status); });
    carryTimed(stream, unit.routes, [&](RouteNote& route) {
        carryList(stream, route.points, [&](Point& point) { stream.point(point); });
        for (const FactorKind& factor : factorsInPlay(stream.version >= 2)) {
            stream.real(route.factors.*factor.amount);
        }
        stream.real(route.travelled);
        stream.whole(route.replanned, true);
        if (stream.version >= 2) {
            stream.whole(route.errand, true);
            carryOptional(stream, route.weights, [&](Weights& weights) {
                std::ranges::for_each(allFactors,
                                      [&](const FactorKind& factor) { stream.real(weights.*factor.weight); });
            });
        }
    });
    if (stream.version >= 3) {
        carryTimed(stream, unit.shots, [&](Shot& shot) {
            stream.point(shot.from);
            stream.point(shot.to);
            stream.whole(shot.result, Shot::Result::Killed);
        });
    }
}

template <class Stream>
void carrySpan(Stream& stream, Recording& part) {
    carryTimed(stream, part.marks, [&](Mark& mark) { stream.word(mark.hash); });
    carryTimed(stream, part.events, [&](Event& event) {
        stream.whole(event.kind, lastEventKind);
        stream.text(event.unit.text);
        stream.point(event.place);
        stream.text(event.text);
    });
    carryList(stream, part.units, [&](UnitRecord& unit) { carryUnit(stream, unit); });
    if (stream.version >= 4) {
        carryTimed(stream, part.milestones, [&](Milestone& milestone) {
            stream.text(milestone.plan.text);
            stream.text(milestone.command.text);
            stream.whole(milestone.progress, Progress::Stopped);
        });
        carryTimed(stream, part.openings, [&](Opening& opening) {
            stream.text(opening.barrier.text);
            stream.point(opening.place);
            stream.real(opening.radius);
        });
    }
}

} // namespace

std::string encodeSpan(Recording part) {
    SpanWriter writer;
    carrySpan(writer, part);
    return writer.out.bytes();
}

Recording decodeSpan(std::string_view bytes, std::uint64_t version) {
    SpanReader reader{ByteReader(bytes), version};
    Recording part;
    carrySpan(reader, part);
    ByteReader::require(reader.in.atEnd());
    return part;
}

} // namespace defilade
