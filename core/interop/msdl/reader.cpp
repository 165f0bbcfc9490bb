#include "core/base/text.h"
#include "core/files/encoding.h"
#include "core/gis/globe.h"
#include "core/gis/side_names.h"
#include "core/interop/msdl/msdl.h"
#include "core/interop/msdl/places.h"
#include "core/interop/msdl/symbol_code.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

#include <map>

namespace defilade {
namespace {

/// Metres from the middle unit within which new land is made.
constexpr double farthestFromMiddle = 100'000;

/// A unit or an equipment item.
struct MsdlEntry {
    Unit unit;
    std::optional<Degrees> place;
    std::optional<double> heading; ///< From true north.
    bool sideless = false;
};

/// Empty if the prolog declares none.
std::string declaredEncoding(std::string_view bytes) {
    const std::string_view prolog = bytes.substr(0, bytes.starts_with("<?xml") ? bytes.find("?>") : 0);
    const std::size_t start = prolog.find_first_of("\"'", prolog.find("encoding"));
    if (start == std::string_view::npos) {
        return {};
    }
    return std::string(split(prolog.substr(start + 1), prolog[start]).front());
}

/// The text of an element; or, where an export had to change it for the schema, the true text from the
/// comment in it.
std::string trueTextOf(const XmlElement& element) {
    constexpr std::string_view lead = "in full:";
    return element.comment.starts_with(lead) ? std::string(trimmed(element.comment.substr(lead.size())))
                                             : element.text;
}

class MsdlReader {
public:
    MsdlReader(const Path& path, const MsdlOptions& options) {
        const std::string bytes = readWholeFile(path);
        const std::string encoding = options.encoding.empty() ? encodingOfXml(bytes) : options.encoding;
        root = parseXml(inUtf8(bytes, encoding));
        if (options.encoding.empty() && encoding != declaredEncoding(bytes) && isGuess(encoding)) {
            problems.push_back(encodingNotice(encoding));
        }
        if (root.name != "MilitaryScenario") {
            throw Failure("This is XML, but not MSDL: its root is " + inQuotes(root.name) +
                          ", and not MilitaryScenario.");
        }
        const std::string datum =
            options.datum.empty() ? root["Options"].anywhere(msdlDatumField).text : options.datum;
        const std::optional<std::string> system = systemOfDatum(datum);
        if (!system) {
            problems.push_back(
                {std::string(msdlDatumField),
                 inQuotes(datum) +
                     " is not a datum that is known. Say which it is by its EPSG code (--datum EPSG:4326)."});
            return;
        }
        datum_ = *system;
        findSides();
        const std::array lists{&root["Organizations/Units"].children,
                               &root["Organizations/Equipment"].children};
        if (lists[0]->size() + lists[1]->size() > mostOfAKind) {
            throw Failure(fmt::format("It holds more than {} units and equipment items. Export a part of it.",
                                      mostOfAKind));
        }
        std::ranges::for_each(*lists[0],
                              [&](const XmlElement& unit) { superiors_[unit["ObjectHandle"].text] = &unit; });
        for (const std::vector<XmlElement>* list : lists) {
            std::ranges::for_each(*list, [&](const XmlElement& element) { read(element); });
        }
        for (const auto& [what, names] : notOnLand_) {
            warn(fmt::format("These are {}, and are left out: ", what), names);
        }
    }

    XmlElement root;
    std::vector<MsdlEntry> entries;
    Problems problems;

    /// `away` says what is wrong with those that are off the map.
    void addTo(Scenario& scenario, Degrees origin, const std::string& away = "off the map") {
        const Globe globe(scenario.terrain, origin);
        std::array<Names, 2> leftOut;
        Names sideless;
        Names taken = namesOf(scenario.units);
        for (MsdlEntry& entry : entries) {
            const std::optional<Point> place = entry.place ? globe.placeOf(*entry.place) : std::nullopt;
            if (!entry.place || !place || !scenario.terrain.grid.contains(*place)) {
                leftOut.at(entry.place ? 1 : 0).push_back(entry.unit.id.text);
                continue;
            }
            Unit& unit = scenario.units.emplace_back(entry.unit);
            unit.id.text = taken.emplace_back(freshName(unit.id.text, taken));
            if (entry.sideless) {
                sideless.push_back(unit.id.text);
            }
            unit.position = toCentimetres(*place);
            const Point north = globe.placeOf(Degrees{entry.place->latitude + 1e-4, entry.place->longitude})
                                    .value_or(*place) -
                                *place;
            unit.facing =
                entry.heading
                    ? std::fmod(std::round((*entry.heading + bearingOf(north) + 360) * 10), 3600) / 10
                    : 0;
        }
        warn("These have no position, and are left out: ", leftOut[0]);
        warn("These are " + away + ", and are left out: ", leftOut[1]);
        warn("These belong to no side that the file names, and are taken as neutral: ", sideless);
    }

private:
    void warn(const std::string& words, const Names& names) {
        if (!names.empty()) {
            problems.push_back({"", words + shortListOf(names) + '.', Severity::Warning});
        }
    }

    /// A side is blue or red by its name, or else by whom it sides with or against. Failing all that, the
    /// first is blue.
    void findSides() {
        const std::vector<XmlElement>& forces = root["ForceSides"].children;
        for (const XmlElement& force : forces) {
            const std::string& ally = force["AllegianceHandle"].text;
            const auto side = ally.empty() || ally == force["ObjectHandle"].text
                                  ? sideCalled(force["ForceSideName"].text)
                                  : std::nullopt;
            if (side) {
                sides_[force["ObjectHandle"].text] = *side;
            }
        }
        if (!forces.empty() &&
            std::ranges::all_of(sides_, [](const auto& known) { return known.second == Side::Neutral; })) {
            const auto first = std::ranges::find_if(forces, [&](const XmlElement& force) {
                return !sides_.contains(force["ObjectHandle"].text);
            });
            const XmlElement& force = first != forces.end() ? *first : forces.front();
            sides_.try_emplace(
                force[force["AllegianceHandle"].text.empty() ? "ObjectHandle" : "AllegianceHandle"].text,
                Side::Blue);
        }
        for (int pass = 0; pass < 8; ++pass) {
            std::ranges::for_each(forces, [&](const XmlElement& force) { spreadSide(force); });
        }
        std::ranges::for_each(forces, [&](const XmlElement& force) {
            sides_.try_emplace(force["ObjectHandle"].text, Side::Neutral);
        });
    }

    void spreadSide(const XmlElement& force) {
        const auto infer = [&](const std::string& from, const std::string& to, bool hostile) {
            if (const auto known = sides_.find(from);
                known != sides_.end() && known->second != Side::Neutral) {
                sides_.try_emplace(to, (known->second == Side::Blue) != hostile ? Side::Blue : Side::Red);
            }
        };
        const std::string& own = force["ObjectHandle"].text;
        infer(force["AllegianceHandle"].text, own, false);
        for (const XmlElement& association : force["Associations"].children) {
            if (const std::string& relation = association["Relationship"].text;
                relation == "HO" || relation == "FR") {
                infer(own, association["AffiliateHandle"].text, relation == "HO");
                infer(association["AffiliateHandle"].text, own, relation == "HO");
            }
        }
    }

    std::optional<Side> sideOf(const XmlElement& element) const {
        const XmlElement* at = &element;
        // Bounded, as superiors may go round in a circle.
        for (int level = 0; level < 64 && at != nullptr; ++level) {
            const XmlElement& relations = (*at)["Relations"];
            at = nullptr;
            for (const char* link : {"ForceSideHandle", "ForceOwnerHandle", "CommandingSuperiorHandle",
                                     "UnitOwnerHandle", "OrganicSuperiorHandle"}) {
                const std::string& handle = relations.anywhere(link).text;
                if (at == nullptr && !handle.empty() && sides_.contains(handle)) {
                    return sides_.at(handle);
                }
                if (at == nullptr && !handle.empty() && superiors_.contains(handle)) {
                    at = superiors_.at(handle);
                }
            }
        }
        return std::nullopt;
    }

    void read(const XmlElement& element) {
        std::string name = asName(trueTextOf(element["Name"]));
        if (name.empty()) {
            name = "unit";
        }
        const SymbolMeaning meaning =
            meaningOfSymbol(element["SymbolIdentifier"].text, element.name == "EquipmentItem");
        if (!meaning.notALandUnit.empty()) {
            notOnLand_[meaning.notALandUnit].push_back(name);
            return;
        }
        const std::optional<Side> owner = sideOf(element);
        const std::optional<Side> side = owner ? owner : meaning.side;
        MsdlEntry& entry = entries.emplace_back();
        entry.unit = {.id = {name},
                      .side = side.value_or(Side::Neutral),
                      .symbol = meaning.symbol,
                      .platform = meaning.platform};
        try {
            const XmlElement& disposition = element["Disposition"];
            entry.place = msdlPlace(disposition["Location"], datum_);
            if (!disposition["DirectionOfMovement"].text.empty()) {
                entry.heading = msdlNumber(disposition, "DirectionOfMovement", 360);
            }
        } catch (const Failure& failure) {
            problems.push_back({entry.unit.id.text, failure.what()});
        }
        entry.sideless = !side;
    }

    std::string datum_;
    std::map<std::string_view, Names> notOnLand_;
    std::map<std::string, Side> sides_;
    std::map<std::string, const XmlElement*> superiors_;
};

/// Flat land round the unit of middle longitude, and those near it.
Terrain landRound(const std::vector<MsdlEntry>& entries) {
    std::vector<Degrees> places;
    for (const MsdlEntry& entry : entries) {
        if (entry.place) {
            places.push_back(entry.place.value_or(Degrees()));
        }
    }
    if (places.empty()) {
        return Terrain::flat({300, 300, 10, {0, 3000}});
    }
    std::ranges::sort(places, {}, &Degrees::longitude);
    const Degrees middle = places[(places.size() - 1) / 2];
    Terrain land = Terrain::flat({1, 1});
    land.crs = utmZoneAt(middle);
    const Locator locator(land);
    Polyline near{locator.fromDegrees(middle)};
    for (const Degrees degrees : places) {
        if (const std::optional<Point> place = locator.placeOf(degrees);
            place && distance(*place, near[0]) < farthestFromMiddle) {
            near.push_back(*place);
        }
    }
    const Box box = boundsOf(near).grown(1000);
    const double cell = 10 * std::ceil(std::max(box.width(), box.height()) / 10'000);
    const auto cells = [&](double metres) { return static_cast<int>(metres / cell) + 2; };
    Terrain flat =
        Terrain::flat({cells(box.width()),
                       cells(box.height()),
                       cell,
                       {std::floor(box.low.x / cell) * cell, std::ceil(box.high.y / cell) * cell}});
    flat.crs = land.crs;
    flat.site.value = siteOf(flat);
    return flat;
}

/// A scenario's clock is local, since its daylight follows the clock. So a time in Zulu is moved to the zone
/// of the map's longitude. Throws Failure.
ClockTime localStartOf(std::string text, const Terrain& terrain) {
    const std::string written = text;
    if (const std::size_t point = text.find_first_of(".,"); point != std::string::npos) {
        text.erase(point, text.find_first_not_of("0123456789", point + 1) - point);
    }
    // The pattern in the schema has a stray colon, and some programs follow it.
    std::optional<ClockTime> start = ClockTime::parse(replaceAll(text, ":Z", "Z"));
    if (!start) {
        throw Failure("Its ScenarioTime is " + inQuotes(written) + ". Write it as in 2025-06-01T05:30:00Z.");
    }
    const std::optional<Degrees> middle = Locator(terrain).degreesOf(terrain.grid.bounds().centre());
    if (middle && start->utcOffsetMinutes == 0) {
        const int minutes = 60 * static_cast<int>(std::lround(middle->longitude / 15));
        return {start->seconds + std::int64_t{60} * minutes, minutes};
    }
    return *start;
}

Loaded<Scenario> readMsdl(const Path& path, const MsdlOptions& options,
                          const std::function<Scenario(MsdlReader&)>& make) {
    Loaded<Scenario> loaded;
    try {
        MsdlReader reader(path, options);
        if (reader.entries.empty() && !hasErrors(reader.problems)) {
            reader.problems.push_back({"", "It holds no units.", Severity::Warning});
        }
        if (!hasErrors(reader.problems)) {
            loaded.value = make(reader);
        }
        loaded.problems = reader.problems;
    } catch (const Failure& failure) {
        loaded = {{}, {{"", failure.what()}}};
    }
    blame(loaded.problems, path.string());
    return loaded;
}

} // namespace

std::string encodingOfXml(std::string_view bytes) {
    const std::string declared = declaredEncoding(bytes);
    return declared.empty() || lowered(declared).starts_with("utf") ? detectEncoding(bytes) : declared;
}

bool isMsdlFile(const Path& path) {
    try {
        std::string start = readFile(path, 8192);
        std::erase(start, '\0');
        const std::size_t root = start.find("MilitaryScenario");
        return root != std::string::npos && start.find('<') < std::min(root, start.find('{'));
    } catch (const Failure&) {
        return false;
    }
}

Loaded<Scenario> withMsdlAdded(Scenario scenario, const Path& path, const MsdlOptions& options) {
    return readMsdl(path, options, [&](MsdlReader& reader) {
        const std::size_t before = scenario.units.size();
        reader.addTo(scenario, options.origin);
        if (scenario.units.size() > mostOfAKind) {
            throw Failure(fmt::format("With these there would be more than {} units. Export a part of it.",
                                      mostOfAKind));
        }
        const auto placed = std::ranges::find_if(
            reader.entries, [](const MsdlEntry& entry) { return entry.place.has_value(); });
        if (scenario.units.size() == before && placed != reader.entries.end()) {
            const Degrees place = placed->place.value_or(Degrees());
            throw Failure(fmt::format("None of its units is on this map. {} is at latitude {:.4f}, longitude "
                                      "{:.4f}: import terrain "
                                      "for there, or open the file by itself to get flat land.",
                                      inQuotes(placed->unit.id.text), place.latitude, place.longitude));
        }
        return scenario;
    });
}

Loaded<Scenario> loadMsdl(const Path& path, const MsdlOptions& options) {
    return readMsdl(path, options, [](MsdlReader& reader) {
        Scenario scenario{.name = trueTextOf(reader.root["ScenarioID/name"]),
                          .description = trueTextOf(reader.root["ScenarioID/description"]),
                          .terrain = landRound(reader.entries)};
        if (const std::string& time = reader.root["Environment/ScenarioTime"].text; !time.empty()) {
            scenario.start = localStartOf(time, scenario.terrain);
        }
        reader.addTo(scenario, {}, "over 100 km from the rest");
        return scenario;
    });
}

} // namespace defilade
