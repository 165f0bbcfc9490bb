#include "core/gis/cover_evidence.h"

#include "core/base/text.h"
#include "core/gis/ground_words.h"

#include <cpl_string.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ogr_api.h>

namespace defilade::gis {
namespace {

using ClassNames = std::map<int, std::string>;

/// One of them is likely to hold the classes' names.
using NameColumns = std::vector<ClassNames>;

constexpr int mostTableRows = 70'000;

void addCategories(GDALRasterBandH band, NameColumns& columns) {
    ClassNames& names = columns.emplace_back();
    const CPLStringList categories(GDALGetRasterCategoryNames(band), FALSE);
    for (int code = 0; code < categories.size(); ++code) {
        names[code] = categories[code];
    }
}

void addAttributeTable(GDALRasterBandH band, NameColumns& columns) {
    GDALRasterAttributeTableH table = GDALGetDefaultRAT(band);
    if (table == nullptr) {
        return;
    }
    int codes = std::max(GDALRATGetColOfUsage(table, GFU_MinMax), GDALRATGetColOfUsage(table, GFU_Min));
    for (int column = 0; column < GDALRATGetColumnCount(table); ++column) {
        if (codes < 0 && lowered(GDALRATGetNameOfCol(table, column)) == "value") {
            codes = column;
        }
    }
    double first = 0;
    double step = 1;
    GDALRATGetLinearBinning(table, &first, &step);
    for (int column = 0; column < GDALRATGetColumnCount(table); ++column) {
        if (GDALRATGetTypeOfCol(table, column) != GFT_String) {
            continue;
        }
        ClassNames& names = columns.emplace_back();
        for (int row = 0; row < std::min(GDALRATGetRowCount(table), mostTableRows); ++row) {
            const int code = codes >= 0 ? GDALRATGetValueAsInt(table, row, codes)
                                        : static_cast<int>(std::lround(std::ceil(first + row * step)));
            names[code] = GDALRATGetValueAsString(table, row, column);
        }
    }
}

/// ArcGIS keeps the table in a file of its own, which GDAL before 3.11 does not look for.
void addEsriTable(GDALDatasetH raster, NameColumns& columns) {
    const Dataset table = openDataset(GDALGetDescription(raster) + std::string(".vat.dbf"), GDAL_OF_VECTOR);
    OGRLayerH layer = table ? GDALDatasetGetLayer(table.get(), 0) : nullptr;
    const int codes = layer != nullptr ? OGR_L_FindFieldIndex(layer, "Value", TRUE) : -1;
    if (codes < 0) {
        return;
    }
    std::map<int, ClassNames> byField;
    while (const OwnedFeature row{OGR_L_GetNextFeature(layer)}) {
        for (int field = 0; field < OGR_F_GetFieldCount(row.get()); ++field) {
            if (OGR_Fld_GetType(OGR_F_GetFieldDefnRef(row.get(), field)) == OFTString) {
                byField[field][OGR_F_GetFieldAsInteger(row.get(), codes)] =
                    OGR_F_GetFieldAsString(row.get(), field);
            }
        }
    }
    for (auto& [field, names] : byField) {
        columns.push_back(std::move(names));
    }
}

/// As netCDF's conventions name classes.
void addFlags(GDALRasterBandH band, NameColumns& columns) {
    const auto listed = [&](const char* key) {
        const char* text = GDALGetMetadataItem(band, key, nullptr);
        return CPLStringList(CSLTokenizeString2(text != nullptr ? text : "", "{}, ", 0));
    };
    const CPLStringList codes = listed("flag_values");
    const CPLStringList meanings = listed("flag_meanings");
    ClassNames& names = columns.emplace_back();
    for (int i = 0; i < codes.size() && codes.size() == meanings.size(); ++i) {
        names[static_cast<int>(std::clamp(parseNumber(codes[i]).value_or(0), -1e7, 1e7))] = meanings[i];
    }
}

ClassNames classNamesOf(const SourceRaster& raster) {
    NameColumns columns;
    addCategories(raster.band(), columns);
    addAttributeTable(raster.band(), columns);
    addEsriTable(raster.dataset.get(), columns);
    addFlags(raster.band(), columns);
    for (ClassNames& names : columns) {
        for (auto& [code, name] : names) {
            name = asName(name);
        }
        std::erase_if(names,
                      [](const auto& entry) { return entry.second.empty() || parseNumber(entry.second); });
    }
    return *std::ranges::max_element(columns, {}, [](const ClassNames& names) {
        return std::pair{
            std::ranges::count_if(
                names, [](const auto& entry) { return classCalled(entry.second).ground.has_value(); }),
            names.size()};
    });
}

Palette paletteOf(GDALRasterBandH band) {
    Palette palette;
    GDALColorTableH table = GDALGetRasterColorTable(band);
    for (int code = 0; table != nullptr && code < GDALGetColorEntryCount(table); ++code) {
        const GDALColorEntry& colour = *GDALGetColorEntry(table, code);
        // A GeoTIFF's table is filled up with black.
        if (const auto rgb = static_cast<std::uint32_t>((colour.c1 * 256 + colour.c2) * 256 + colour.c3);
            rgb != 0) {
            palette[code] = rgb;
        }
    }
    return palette;
}

std::string tagsOf(const SourceRaster& raster) {
    std::string text =
        raster.file.filename().string() + ' ' + raster.name + ' ' + GDALGetDescription(raster.band());
    for (GDALMajorObjectH owner : {raster.dataset.get(), raster.band()}) {
        const CPLStringList items(GDALGetMetadata(owner, nullptr), FALSE);
        for (int i = 0; i < items.size(); ++i) {
            text += std::string(" ") + items[i];
        }
    }
    return fmt::format("{}", fmt::join(wordsIn(replaceAll(text, "+", "plus")), ""));
}

} // namespace

CoverEvidence evidenceIn(const SourceRaster& raster, const std::string& crs) {
    const auto [across, down] = raster.cellSidesIn(crs);
    return {classNamesOf(raster), paletteOf(raster.band()), tagsOf(raster), std::max(across, down)};
}

} // namespace defilade::gis
