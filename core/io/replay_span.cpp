// Each kind of entry is laid out once, in a function that both writes and reads it.
#include "core/base/text.h"
#include "core/files/bytes.h"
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
    template <class List, class Each>
    void list(List& entries, Each each) {
        out.count(entries.size());
        std::ranges::for_each(entries, each);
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
    void text(std::string& value) {
        value = in.text();
        // What is made of it, such as JSON, must be well-formed.
        if (!isUtf8(value)) {
            std::ranges::replace_if(value, [](unsigned char byte) { return byte >= 0x80; }, '?');
        }
    }
    void tick(Tick& value, Tick previous) {
        value = previous + Tick{static_cast<std::int64_t>(in.count(latestStoredTick - previous.count))};
    }
    void thousandths(double& value, Trend& trend) {
        trend.rate += in.integer();
        trend.value += trend.rate;
        ByteReader::require(std::abs(trend.value) < std::int64_t{1} << 50);
        value = static_cast<double>(trend.value) / Pose::steps;
    }
    template <class List, class Each>
    void list(List& entries, Each each) {
        // One at a time, so that a false length runs out of bytes before it runs out of memory.
        for (std::size_t left = in.length(); left > 0; --left) {
            each(entries.emplace_back());
        }
    }
};

template <class Stream, class List, class Each>
void carryTimed(Stream& stream, List& list, Each each) {
    Tick previous;
    stream.list(list, [&](auto& entry) {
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
    stream.list(fight.activations, carryCount);
}

template <class Stream>
void carryJudgement(Stream& stream, Judgement& judged) {
    stream.text(judged.hazard.text);
    stream.real(judged.accuracy);
    stream.real(judged.standOff);
}

template <class Stream>
void carryStatus(Stream& stream, Status& status) {
    stream.whole(status.outcome, lastOutcome);
    stream.whole(status.held, true);
    stream.whole(status.replans, std::numeric_limits<int>::max());
    stream.list(status.contacts, [&](ContactNote& contact) {
        stream.text(contact.id.text);
        carryOptional(stream, contact.lastSeen, [&](Point& place) { stream.point(place); });
        if (contact.lastSeen && stream.version >= 2) {
            stream.point(contact.heading);
            carryOptional(stream, contact.lostAt, [&](Tick& tick) { stream.tick(tick, {}); });
        }
        if (contact.lastSeen && stream.version >= 6) {
            stream.text(contact.toldBy.text);
            stream.whole(contact.briefed, true);
            stream.real(contact.error);
        }
    });
    stream.list(status.hazards, [&](HazardId& id) { stream.text(id.text); });
    if (stream.version >= 2) {
        stream.whole(status.waiting, true);
        stream.whole(status.gait, Gait::Crawl);
        stream.whole(status.diversion, Diversion::Fleeing);
        stream.whole(status.tiredness, 100);
        stream.list(status.judgements, [&](Judgement& judged) { carryJudgement(stream, judged); });
    }
    if (stream.version >= 3) {
        carryFight(stream, status.fight);
    }
    if (stream.version >= 4) {
        stream.text(status.aboard.text);
    }
    if (stream.version >= 6) {
        stream.whole(status.temperature, 1000);
        stream.whole(status.water, std::numeric_limits<int>::max());
        stream.text(status.heldBy.text);
        stream.text(status.leader.text);
    }
}

template <class Stream>
void carryWeights(Stream& stream, Weights& weights) {
    for (const FactorKind& factor : allFactors) {
        stream.real(weights.*factor.weight);
    }
}

template <class Stream>
void carryViewpoint(Stream& stream, Viewpoint& view) {
    stream.point(view.position);
    stream.point(view.facing);
    Sensor& sensor = view.sensor;
    for (double* figure : {&sensor.range, &sensor.fieldOfView, &sensor.eyeHeight, &sensor.night}) {
        stream.real(*figure);
        ByteReader::require(*figure >= 0 && *figure <= 1e6);
    }
    stream.real(sensor.hearing);
    stream.whole(sensor.model, SensorModel::Certain);
    stream.whole(sensor.kind, SensorKind::Thermal);
}

template <class Stream>
void carryBeliefs(Stream& stream, BeliefNote& note) {
    stream.point(note.position);
    stream.list(note.targets, [&](Point& place) { stream.point(place); });
    carryWeights(stream, note.weights);
    for (const FactorKind& factor : allFactors) {
        ByteReader::require(note.weights.*factor.weight >= 0 &&
                            note.weights.*factor.weight <= Weights::greatest);
    }
    stream.list(note.opponents, [&](BeliefNote::Opponent& opponent) {
        stream.point(opponent.place);
        stream.point(opponent.velocity);
        stream.whole(opponent.moving, true);
        stream.whole(opponent.finished, true);
        stream.real(opponent.seenAt);
        carryViewpoint(stream, opponent.feared);
        stream.whole(opponent.stage, Contact::stages);
        stream.real(opponent.spread);
        ByteReader::require(opponent.spread == 0 || (opponent.spread > 0 && opponent.velocity != Point()));
        carryOptional(stream, opponent.post, [&](Viewpoint& view) { carryViewpoint(stream, view); });
    });
    stream.list(note.impacts, [&](Impact& impact) {
        stream.point(impact.place);
        stream.real(impact.at);
    });
    stream.list(note.aims, [&](BeliefNote::Aim& aim) {
        stream.point(aim.from);
        stream.point(aim.to);
        stream.whole(aim.firing, true);
    });
    stream.list(note.hazards, [&](HazardId& id) { stream.text(id.text); });
    stream.list(note.judgements, [&](Judgement& judged) { carryJudgement(stream, judged); });
    stream.whole(note.hot, true);
}

template <class Stream>
void carryEvent(Stream& stream, Event& event) {
    stream.whole(event.kind, lastEventKind);
    stream.text(event.unit.text);
    stream.point(event.place);
    stream.text(event.text);
    if (stream.version < 6) {
        return;
    }
    stream.text(event.other.text);
    stream.text(event.subject);
    stream.whole(event.cause.kind, Cause::lastKind);
    stream.text(event.cause.subject);
    for (double* figure : {&event.metres, &event.duration, &event.late}) {
        stream.real(*figure);
    }
    for (int* count : {&event.number, &event.left.front(), &event.left.back()}) {
        stream.whole(*count, std::numeric_limits<int>::max());
    }
    stream.whole(event.turnedBack, true);
    stream.whole(event.atGoal, true);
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
        if (stream.version >= 6) {
            stream.whole(pose.level, WayLevel::Tunnel);
        }
    });
    carryTimed(stream, unit.statuses, [&](Status& status) { carryStatus(stream, status); });
    carryTimed(stream, unit.routes, [&](RouteNote& route) {
        stream.list(route.points, [&](Point& point) { stream.point(point); });
        for (const FactorKind& factor : factorsInPlay(stream.version >= 2)) {
            stream.real(route.factors.*factor.amount);
        }
        stream.real(route.travelled);
        stream.whole(route.replanned, true);
        if (stream.version >= 2) {
            stream.whole(route.sideTrip, true);
            carryOptional(stream, route.weights, [&](Weights& weights) { carryWeights(stream, weights); });
        }
        if (stream.version >= 6) {
            carryOptional(stream, route.chanceSeen, [&](double& chance) { stream.real(chance); });
        }
    });
    if (stream.version >= 3) {
        carryTimed(stream, unit.shots, [&](Shot& shot) {
            stream.point(shot.from);
            stream.point(shot.to);
            stream.whole(shot.result, Shot::Result::Killed);
        });
    }
    if (stream.version >= 6) {
        carryTimed(stream, unit.beliefs, [&](BeliefNote& note) { carryBeliefs(stream, note); });
    }
}

template <class Stream>
void carryReport(Stream& stream, Report& report) {
    stream.text(report.id.text);
    stream.whole(report.side, Side::Neutral);
    stream.whole(report.platform, Platform::Tracked);
    stream.whole(report.state, Report::State::Gone);
    stream.point(report.position);
    stream.point(report.velocity);
    stream.point(report.facing);
    stream.real(report.range);
    stream.real(report.patience);
    ByteReader::require(report.range >= 0 && report.range <= 1e6 && length(report.velocity) <= 1e4 &&
                        report.patience >= 0 && report.patience <= Report::longestPatience);
}

template <class Stream>
void carryNotes(Stream& stream, std::vector<Note>& notes) {
    carryTimed(stream, notes, [&](Note& note) {
        stream.text(note.unit.text);
        stream.point(note.place);
        stream.whole(note.rating, Note::highestRating);
        stream.text(note.reviewer);
        stream.text(note.text);
        stream.real(note.across);
        stream.list(note.layers, [&](std::string& name) { stream.text(name); });
        if (stream.version >= 6) {
            stream.whole(note.overall, true);
        }
    });
}

template <class Stream>
void carrySpan(Stream& stream, Recording& part) {
    carryTimed(stream, part.marks, [&](Mark& mark) { stream.word(mark.hash); });
    carryTimed(stream, part.events, [&](Event& event) { carryEvent(stream, event); });
    stream.list(part.units, [&](UnitRecord& unit) { carryUnit(stream, unit); });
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
    if (stream.version >= 5) {
        carryTimed(stream, part.reports, [&](Report& report) { carryReport(stream, report); });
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

std::string encodeNotes(std::vector<Note> notes) {
    SpanWriter writer;
    carryNotes(writer, notes);
    return writer.out.bytes();
}

std::vector<Note> decodeNotes(std::string_view bytes, std::uint64_t version) {
    SpanReader reader{ByteReader(bytes), version};
    std::vector<Note> notes;
    carryNotes(reader, notes);
    ByteReader::require(reader.in.atEnd());
    return notes;
}

} // namespace defilade
