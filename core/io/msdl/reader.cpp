#include "core/base/text.h"
#include "core/io/encoding.h"
#include "core/io/gis/globe.h"
#include "core/io/gis/xml.h"
#include "core/io/msdl/msdl.h"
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

double msdlNumber(const XmlElement& parent, const char* name, double limit) {
    const std::optional<double> value = parseNumber(parent[name].text);
    if (!value || std::abs(*value) > limit) {
        throw Failure(fmt::format("Its {} is {}. Use a number from {} to {}.", name,
                                  inQuotes(parent[name].text), -limit, limit));
    }
    return *value;
}

std::optional<Degrees> msdlPlace(const XmlElement& location) {
    const std::vector<XmlElement>& choices = location["CoordinateData"].children;
    if (choices.empty()) {
        return std::nullopt;
    }
    const XmlElement& data = choices.front();
    if (data.name == "GDC") {
        return Degrees{msdlNumber(data, "Latitude", 90), msdlNumber(data, "Longitude", 180)};
    }
    if (data.name == "GCC") {
        return degreesOf(
            Geocentric{msdlNumber(data, "X", 1e7), msdlNumber(data, "Y", 1e7), msdlNumber(data, "Z", 1e7)});
    }
    if (data.name == "UTM") {
        return degreesOfUtm(data["UTMGridZone"].text,
                            {msdlNumber(data, "UTMEasting", 1e7), msdlNumber(data, "UTMNorthing", 1e7)});
    }
    if (data.name != "MGRS") {
        throw Failure("Its position is given as " + inQuotes(data.name) + ". Use GDC, GCC, UTM or MGRS.");
    }
    // The two are whole numbers, and so may have lost their leading zeros.
    const auto digits =
        static_cast<int>(std::clamp(parseNumber(data["MGRSPrecision"].text).value_or(5), 1.0, 5.0));
    return degreesOfMgrs(fmt::format("{}{}{:0>{}}{:0>{}}", data["MGRSGridZone"].text,
                                     data["MGRSGridSquare"].text, data["MGRSEasting"].text, digits,
                                     data["MGRSNorthing"].text, digits));
}

std::optional<Side> sideCalled(std::string_view name) {
    const std::string word = lowered(name);
    for (const auto& [start, side] : {std::pair{"blu", Side::Blue},
                                      {"friend", Side::Blue},
                                      {"red", Side::Red},
                                      {"hostile", Side::Red},
                                      {"opfor", Side::Red},
                                      {"enemy", Side::Red},
                                      {"neutral", Side::Neutral},
                                      {"civil", Side::Neutral}}) {
        if (word.starts_with(start)) {
            return side;
        }
    }
    return std::nullopt;
}

/// By the symbol's code, as MIL-STD-2525B has it.
void dress(Unit& unit, std::string_view code, bool equipment) {
    const std::string_view function = code.substr(std::min<std::size_t>(code.size(), 4), 6);
    const auto is = [&](std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts,
                                   [&](std::string_view start) { return function.starts_with(start); });
    };
    if (is({"UCA", "UCIZ", "EVA"}) && !is({"UCAA"})) {
        std::tie(unit.symbol, unit.platform) = std::pair{Symbol::Armour, Platform::Tracked};
    } else if (is({"UCIM", "EV"}) || (equipment && !is({"EW", "ES"}))) {
        std::tie(unit.symbol, unit.platform) = std::pair{Symbol::Motorised, Platform::Wheeled};
    } else if (is({"UCR"})) {
        unit.symbol = Symbol::Reconnaissance;
    }
}

class MsdlReader {
public:
    explicit MsdlReader(const Path& path)
        : root(parseXml(inUtf8(readWholeFile(path), "Choose an MSDL file, which is XML."))) {
        if (root.name != "MilitaryScenario") {
            throw Failure("This is XML, but not MSDL: its root is " + inQuotes(root.name) +
                          ", and not MilitaryScenario.");
        }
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
            sideless.insert(sideless.end(), entry.sideless ? 1 : 0, unit.id.text);
            unit.position = {std::round(place->x * 100) / 100, std::round(place->y * 100) / 100};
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
    void warn(const std::string& words, Names names) {
        constexpr std::size_t mostNamed = 8;
        if (names.size() > mostNamed + 1) {
            names[mostNamed] = fmt::format("{} more", names.size() - mostNamed);
            names.resize(mostNamed + 1);
        }
        problems.insert(problems.end(), names.empty() ? 0 : 1,
                        {"", words + listOf(names, "and") + '.', Severity::Warning});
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
                at = at == nullptr && !handle.empty() && superiors_.contains(handle) ? superiors_.at(handle)
                                                                                     : at;
            }
        }
        const std::size_t letter = std::string_view("FHN").find((element["SymbolIdentifier"].text + "--")[1]);
        return letter != std::string_view::npos ? std::optional(static_cast<Side>(letter)) : std::nullopt;
    }

    void read(const XmlElement& element) {
        MsdlEntry& entry = entries.emplace_back();
        std::string name = element["Name"].text.empty() ? "unit" : element["Name"].text;
        std::ranges::replace_if(
            name, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
        // With room for a number, and not in the middle of a letter.
        while (name.size() > 60 || !isUtf8(name)) {
            name.resize(std::min<std::size_t>(name.size() - 1, 60));
        }
        entry.unit.id.text = trimmed(name).empty() ? "unit" : trimmed(name);
        const std::optional<Side> side = sideOf(element);
        entry.unit.side = side.value_or(Side::Neutral);
        dress(entry.unit, element["SymbolIdentifier"].text, element.name == "EquipmentItem");
        try {
            const XmlElement& disposition = element["Disposition"];
            entry.place = msdlPlace(disposition["Location"]);
            if (!disposition["DirectionOfMovement"].text.empty()) {
                entry.heading = msdlNumber(disposition, "DirectionOfMovement", 360);
            }
        } catch (const Failure& failure) {
            problems.push_back({entry.unit.id.text, failure.what()});
        }
        entry.sideless = !side;
    }

    std::map<std::string, Side> sides_;
    std::map<std::string, const XmlElement*> superiors_;
};

/// Flat land round the unit of middle longitude, and those near it.
Terrain landRound(const std::vector<MsdlEntry>& entries) {
    std::vector<Degrees> places;
    for (const MsdlEntry& entry : entries) {
        places.insert(places.end(), entry.place ? 1 : 0, entry.place.value_or(Degrees()));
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
    return flat;
}

Loaded<Scenario> readMsdl(const Path& path, const std::function<Scenario(MsdlReader&)>& make) {
    Loaded<Scenario> loaded;
    try {
        MsdlReader reader(path);
        if (reader.entries.empty()) {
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

Loaded<Scenario> withMsdlAdded(Scenario scenario, const Path& path, Degrees origin) {
    return readMsdl(path, [&](MsdlReader& reader) {
        const std::size_t before = scenario.units.size();
        reader.addTo(scenario, origin);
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

Loaded<Scenario> loadMsdl(const Path& path) {
    return readMsdl(path, [](MsdlReader& reader) {
        Scenario scenario{.name = reader.root["ScenarioID/name"].text,
                          .description = reader.root["ScenarioID/description"].text,
                          .terrain = landRound(reader.entries)};
        scenario.start =
            ClockTime::parse(reader.root["Environment/ScenarioTime"].text).value_or(scenario.start);
        reader.addTo(scenario, {}, "over 100 km from the rest");
        return scenario;
    });
}

} // namespace defilade
