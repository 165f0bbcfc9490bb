#include "core/interop/msdl/places.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/gis/globe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace defilade {

std::optional<std::string> systemOfDatum(std::string_view name) {
    // Each by its usual name, and by the start of NGA's codes for it, as in NAS-C.
    static const std::vector<std::pair<std::string_view, int>> datums{
        {"wgs84", 4326},  {"wgs1984", 4326}, {"wge", 4326},     {"wgs72", 4322},  {"wgc", 4322},
        {"nad27", 4267},  {"nas", 4267},     {"nad83", 4269},   {"nar", 4269},    {"ed50", 4230},
        {"eur", 4230},    {"tokyo", 4301},   {"toy", 4301},     {"osgb36", 4277}, {"ogb", 4277},
        {"etrs89", 4258}, {"gda94", 4283},   {"pulkovo", 4284}, {"puk", 4284}};
    const std::string text = fmt::format("{}", fmt::join(wordsIn(name), ""));
    std::optional<double> code = text.empty() ? 4326 : parseNumber(replaceAll(text, "epsg", ""));
    for (const auto& [known, number] : datums) {
        if (text == known || (known.size() == 3 && text.size() == 4 && text.starts_with(known))) {
            code = number;
        }
    }
    if (code == 4326) {
        return "";
    }
    const std::string system = fmt::format("EPSG:{}", code.value_or(0));
    return isGeographicSystem(system) ? std::optional(system) : std::nullopt;
}

double msdlNumber(const XmlElement& parent, const char* name, double limit) {
    const std::optional<double> value = parseNumber(parent[name].text);
    if (!value || std::abs(*value) > limit) {
        throw Failure(fmt::format("Its {} is {}. Use a number from {} to {}.", name,
                                  inQuotes(parent[name].text), -limit, limit));
    }
    return *value;
}

std::optional<Degrees> msdlPlace(const XmlElement& location, const std::string& datum) {
    const std::vector<XmlElement>& choices = location["CoordinateData"].children;
    if (choices.empty()) {
        return std::nullopt;
    }
    const XmlElement& data = choices.front();
    if (data.name == "GDC") {
        return onWgs84({msdlNumber(data, "Latitude", 90), msdlNumber(data, "Longitude", 180)}, datum);
    }
    if (data.name == "GCC") {
        return degreesOf(
            Geocentric{msdlNumber(data, "X", 1e7), msdlNumber(data, "Y", 1e7), msdlNumber(data, "Z", 1e7)});
    }
    if (data.name == "UTM") {
        return degreesOfUtm(data["UTMGridZone"].text,
                            {msdlNumber(data, "UTMEasting", 1e7), msdlNumber(data, "UTMNorthing", 1e7)},
                            datum);
    }
    if (data.name != "MGRS") {
        throw Failure("Its position is given as " + inQuotes(data.name) + ". Use GDC, GCC, UTM or MGRS.");
    }
    // The two are whole numbers, and so may have lost their leading zeros.
    const auto digits =
        static_cast<int>(std::clamp(parseNumber(data["MGRSPrecision"].text).value_or(5), 1.0, 5.0));
    return degreesOfMgrs(fmt::format("{}{} {:0>{}} {:0>{}}", data["MGRSGridZone"].text,
                                     data["MGRSGridSquare"].text, data["MGRSEasting"].text, digits,
                                     data["MGRSNorthing"].text, digits),
                         datum);
}

} // namespace defilade
