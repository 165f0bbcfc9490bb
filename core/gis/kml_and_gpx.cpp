#include "core/gis/kml_and_gpx.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/gis/gdal.h"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <fmt/format.h>

namespace defilade::gis {
namespace {

/// Without its prefix; empty for what is not an element.
std::string_view localNameOf(const CPLXMLNode& node) {
    const std::string_view name = node.eType == CXT_Element ? node.pszValue : "";
    return name.substr(name.find(':') + 1);
}

/// Every element of the document, each before those in it.
std::vector<CPLXMLNode*> elementsFrom(CPLXMLNode* first) {
    std::vector<CPLXMLNode*> elements;
    std::vector<CPLXMLNode*> waiting{first};
    while (!waiting.empty()) {
        CPLXMLNode* node = waiting.back();
        waiting.pop_back();
        if (node != nullptr) {
            waiting.insert(waiting.end(), {node->psNext, node->psChild});
            if (node->eType == CXT_Element) {
                elements.push_back(node);
            }
        }
    }
    return elements;
}

void putAfter(CPLXMLNode& node, CPLXMLNode& added) {
    added.psNext = node.psNext;
    node.psNext = &added;
}

std::string documentOf(const CPLXMLNode* tree) {
    const std::unique_ptr<char, Releasing<VSIFree>> text(CPLSerializeXMLTree(tree));
    return text.get();
}

/// The numbers as places of `width` numbers each; empty unless every one is on the earth.
Polyline placesIn(const std::vector<std::string_view>& numbers, std::size_t width) {
    Polyline places;
    for (std::size_t i = 0; numbers.size() % width == 0 && i < numbers.size(); i += width) {
        const std::optional<double> longitude = parseNumber(numbers[i]);
        const std::optional<double> latitude = parseNumber(numbers[i + 1]);
        if (!longitude || !latitude || std::abs(*longitude) > 360 || std::abs(*latitude) > 90) {
            return {};
        }
        places.push_back({*longitude, *latitude});
    }
    return places;
}

/// Where the separators do not show where each place ends, places have heights or none, whichever makes the
/// shorter line: taking a height for a longitude makes a leap.
std::string regrouped(std::string_view coordinates) {
    const std::vector<std::string_view> numbers = piecesOf(coordinates, ", \t\r\n");
    Polyline places = placesIn(numbers, 3);
    if (const Polyline pairs = placesIn(numbers, 2);
        !pairs.empty() && (places.empty() || length(pairs) < length(places))) {
        places = pairs;
    }
    if (places.empty()) {
        throw Failure("The coordinates " + inQuotes(trimmed(coordinates)) +
                      " are not places. Write each as longitude,latitude with a space before the next.");
    }
    std::string text;
    for (const Point place : places) {
        text += fmt::format("{},{} ", place.x, place.y);
    }
    return text;
}

/// Nothing if they are as the standard has them.
std::optional<std::string> mendedCoordinates(std::string_view coordinates) {
    std::string text;
    bool stray = false;
    for (const std::string_view tuple : piecesOf(coordinates, " \t\r\n")) {
        const std::vector<std::string_view> numbers = piecesOf(tuple, ",");
        if (numbers.size() != 2 && numbers.size() != 3) {
            return regrouped(coordinates);
        }
        stray = stray || tuple.starts_with(',') || tuple.ends_with(',');
        text += fmt::format("{},{} ", numbers[0], numbers[1]);
    }
    return stray ? std::optional(text) : std::nullopt;
}

/// Gives each ring but the first a boundary of its own. True if there were any.
bool separateHoles(CPLXMLNode& boundary) {
    std::vector<CPLXMLNode*> rings;
    for (CPLXMLNode* child = boundary.psChild; child != nullptr; child = child->psNext) {
        if (localNameOf(*child) == "LinearRing") {
            rings.push_back(child);
        }
    }
    for (std::size_t i = 1; i < rings.size(); ++i) {
        CPLRemoveXMLChild(&boundary, rings[i]);
        CPLXMLNode* own = CPLCreateXMLNode(nullptr, CXT_Element, boundary.pszValue);
        CPLAddXMLChild(own, rings[i]);
        putAfter(boundary, *own);
    }
    return rings.size() > 1;
}

/// True if it changed anything.
bool mendKml(CPLXMLNode& element) {
    const std::string name = element.pszValue;
    if (name == "Track" || name == "MultiTrack" || name == "coord") {
        CPLFree(element.pszValue);
        element.pszValue = CPLStrdup(("gx:" + name).c_str());
        return true;
    }
    if (localNameOf(element) == "coordinates") {
        const std::optional<std::string> mended = mendedCoordinates(CPLGetXMLValue(&element, "", ""));
        if (mended) {
            CPLSetXMLValue(&element, "", mended->c_str());
        }
        return mended.has_value();
    }
    return localNameOf(element) == "innerBoundaryIs" && separateHoles(element);
}

} // namespace

std::optional<std::string> asPlainKml(const std::string& text) {
    const CPLXMLTreeCloser tree(CPLParseXMLString(text.c_str()));
    bool changed = false;
    for (CPLXMLNode* element : elementsFrom(tree.get())) {
        changed = mendKml(*element) || changed;
    }
    return changed ? std::optional(documentOf(tree.get())) : std::nullopt;
}

std::optional<std::string> withRouteShapes(const std::string& text) {
    if (text.find(":rpt ") == std::string::npos) {
        return std::nullopt;
    }
    const CPLXMLTreeCloser tree(CPLParseXMLString(text.c_str()));
    CPLXMLNode* latest = nullptr;
    for (CPLXMLNode* element : elementsFrom(tree.get())) {
        if (localNameOf(*element) == "rtept") {
            latest = element;
        } else if (localNameOf(*element) == "rpt" && latest != nullptr) {
            CPLXMLNode* point = CPLCreateXMLNode(nullptr, CXT_Element, latest->pszValue);
            for (const char* angle : {"lat", "lon"}) {
                CPLAddXMLAttributeAndValue(point, angle, CPLGetXMLValue(element, angle, ""));
            }
            putAfter(*latest, *point);
            latest = point;
        }
    }
    return latest != nullptr ? std::optional(documentOf(tree.get())) : std::nullopt;
}

} // namespace defilade::gis
