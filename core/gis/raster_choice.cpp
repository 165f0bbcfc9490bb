#include "core/gis/raster_choice.h"

#include "core/base/text.h"
#include "core/gis/import.h"

#include <set>

namespace defilade::gis {
namespace {

using Words = std::set<std::string>;

/// Nothing if it does not say where it lies.
std::optional<Box> footprintOf(GDALDatasetH raster) {
    Placement placement;
    if (GDALGetGeoTransform(raster, placement.terms.data()) != CE_None) {
        return std::nullopt;
    }
    Polyline rim = rimOf({{}, {1.0 * GDALGetRasterXSize(raster), 1.0 * GDALGetRasterYSize(raster)}});
    std::ranges::transform(rim, rim.begin(), placement);
    return boundsOf(rim);
}

bool showSameGround(GDALDatasetH one, GDALDatasetH other) {
    const std::optional<Box> a = footprintOf(one);
    const std::optional<Box> b = footprintOf(other);
    const double slack = a ? std::min(a->width(), a->height()) / 20 : 0;
    return a && b && distance(a->low, b->low) < slack && distance(a->high, b->high) < slack;
}

bool hasWordAmong(const std::string& name, const Words& known) {
    return std::ranges::any_of(wordsIn(name), [&](const std::string& word) { return known.contains(word); });
}

/// By the endings that ASTER, ALOS, NASADEM, Copernicus, ArcticDEM, GEBCO and WorldCover give them.
bool isCompanion(const std::string& name, GDALDatasetH raster) {
    static const Words endings{
        "num",        "msk",         "stk",       "swb",   "wbd",   "att",     "edm",     "flm",
        "hem",        "wbm",         "acm",       "src",   "err",   "tid",     "sid",     "qa",
        "mask",       "bitmask",     "matchtag",  "count", "mad",   "mindate", "maxdate", "quality",
        "confidence", "uncertainty", "hillshade", "shade", "slope", "aspect",  "browse",  "preview"};
    const std::vector<std::string> words = wordsIn(Path(name).filename().string());
    const auto last = std::span(words).last(std::min<std::size_t>(words.size(), 2));
    return GDALGetRasterColorInterpretation(GDALGetRasterBand(raster, 1)) == GCI_RedBand ||
           std::ranges::any_of(last, [](const std::string& word) { return endings.contains(word); });
}

/// Its parts between separators, in lower case.
std::vector<std::string> partsOf(const std::string& name) {
    const std::string text = lowered(name);
    const std::vector<std::string_view> parts = piecesOf(text, " _-./");
    return {parts.begin(), parts.end()};
}

/// The first raster that shows the same ground as another, and all of those others.
std::vector<std::string> rivalsAmong(const std::vector<NamedDataset>& rasters) {
    for (const NamedDataset& raster : rasters) {
        std::vector<std::string> names;
        for (const NamedDataset& other : rasters) {
            if (showSameGround(raster.dataset.get(), other.dataset.get())) {
                names.push_back(other.name);
            }
        }
        if (names.size() > 1) {
            return names;
        }
    }
    return {};
}

/// For each name, a part that no other has, such as dsm and dtm. That then picks out every tile of its kind.
std::vector<std::string> tellingPartsOf(const std::vector<std::string>& names) {
    std::map<std::string, int> uses;
    for (const std::string& name : names) {
        const std::vector<std::string> parts = partsOf(name);
        for (const std::string& part : Words(parts.begin(), parts.end())) {
            ++uses[part];
        }
    }
    std::vector<std::string> telling;
    for (const std::string& name : names) {
        const std::vector<std::string> parts = partsOf(name);
        const auto own =
            std::ranges::find_if(parts, [&](const std::string& part) { return uses[part] == 1; });
        const bool variable = !Path(name).has_extension();
        telling.push_back(own == parts.end() || variable ? name : *own);
    }
    return telling;
}

/// Keeps those that pass, unless none does.
bool narrow(std::vector<NamedDataset>& rasters, const std::function<bool(const NamedDataset&)>& passes) {
    const bool any = std::ranges::any_of(rasters, passes);
    if (any) {
        std::erase_if(rasters, std::not_fn(passes));
    }
    return any;
}

bool narrowByName(std::vector<NamedDataset>& rasters, const std::vector<std::string>& names) {
    const auto isNamed = [&](const NamedDataset& raster) {
        return std::ranges::any_of(
            names, [&](const std::string& name) { return lowered(name) == lowered(raster.name); });
    };
    const auto hasPartNamed = [&](const NamedDataset& raster) {
        const std::vector<std::string> own = partsOf(raster.name);
        return std::ranges::any_of(
            names, [&](const std::string& name) { return !std::ranges::search(own, partsOf(name)).empty(); });
    };
    return narrow(rasters, isNamed) || narrow(rasters, hasPartNamed);
}

} // namespace

bool accompanies(const std::string& name, GDALDatasetH raster, const std::string& otherName,
                 GDALDatasetH other) {
    return isCompanion(name, raster) && !isCompanion(otherName, other) && showSameGround(raster, other);
}

std::vector<NamedDataset> withoutCompanions(std::vector<NamedDataset> rasters) {
    narrow(rasters, [](const NamedDataset& raster) { return footprintOf(raster.dataset.get()).has_value(); });
    std::set<GDALDatasetH> companions;
    for (const NamedDataset& raster : rasters) {
        if (isCompanion(raster.name, raster.dataset.get()) &&
            std::ranges::any_of(rasters, [&](const NamedDataset& other) {
                return accompanies(raster.name, raster.dataset.get(), other.name, other.dataset.get());
            })) {
            companions.insert(raster.dataset.get());
        }
    }
    std::erase_if(rasters,
                  [&](const NamedDataset& raster) { return companions.contains(raster.dataset.get()); });
    return rasters;
}

std::vector<NamedDataset> chooseRasters(std::vector<NamedDataset> rasters, Holding wanted,
                                        const std::vector<std::string>& names) {
    if (wanted == Holding::Picture) {
        return rasters;
    }
    narrowByName(rasters, names);
    rasters = withoutCompanions(std::move(rasters));
    static const Words heights{"dem",    "dsm",     "dtm",      "hgt",  "elev", "elevation",
                               "height", "heights", "altitude", "topo", "z",    "orog"};
    static const Words cover{"cover", "landcover", "landuse", "lulc", "lc",
                             "lccs",  "class",     "classes", "label"};
    if (!rivalsAmong(rasters).empty()) {
        narrow(rasters, [&](const NamedDataset& raster) {
            return hasWordAmong(Path(raster.name).filename(), wanted == Holding::Heights ? heights : cover);
        });
    }
    if (const std::vector<std::string> rivals = rivalsAmong(rasters); !rivals.empty()) {
        const std::vector<std::string> choices = tellingPartsOf(rivals);
        throw SeveralRasters(std::string("It holds several rasters of the same ground: ") +
                                 listOf(rivals, "and") + ". Say which has the " +
                                 (wanted == Holding::Heights ? "heights" : "land cover") +
                                 ", as in --raster " + choices.front() + '.',
                             choices);
    }
    return rasters;
}

} // namespace defilade::gis
