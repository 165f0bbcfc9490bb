#pragma once

#include "core/base/registry.h"
#include "core/export/run_timeline.h"
#include "core/files/draft_file.h"
#include "core/gis/globe.h"
#include "core/gis/locator.h"

#include <stop_token>

namespace defilade {

/// The bytes of PNG files, which the core cannot draw. Any may be missing.
struct ExportPictures {
    std::function<std::string(Affiliation, Symbol)> icon;
    std::string heatMap; ///< Of the whole map, and clear where there is none.
    std::string legend;
};

struct ExportOptions {
    std::optional<Degrees> anchor; ///< Where the middle of a map with no place on the earth is to be.
    std::string table;             ///< One of exportTableNames(), or empty for them all.
    int disVersion = 7;
    int exercise = 1;
    std::function<void(double)> progress; ///< Told how far it has come, from 0 to 1.
    std::stop_token stop;
    std::optional<Side> side; ///< Whose units alone are written, with what it has from the start.
    ExportPictures pictures;

    bool includes(const Unit& unit) const { return !side || unit.side == *side; }
};

/// What a format is given to write.
struct ExportJob {
    const RunTimeline& timeline;
    const Globe& globe;
    const ExportOptions& options;
    DraftFile& file;

    /// To be called with the share of the work that is done, by a format that does not go through the
    /// timeline's poses. It may throw Cancelled.
    std::function<void(double)> advance;
};

/// A format in which a whole run can be written. The command line and the export dialog offer all that are
/// registered.
struct ExportFormat {
    /// What it does with a map that has no place on the earth.
    enum class Origin : std::uint8_t { Needed, Optional, Unused };

    std::string name;  ///< The ending of its files, as in .gpkg.
    std::string title; ///< In the dialog's list.
    std::string note;  ///< What it holds.
    Origin origin = Origin::Needed;
    bool hasTables = false; ///< It heeds ExportOptions::table.
    bool hasSides = false;  ///< It heeds ExportOptions::side.
    bool hasPictures = false;
    bool isDis = false; ///< It heeds the DIS version and exercise.

    /// By which a command knows its own earlier output. With none, replacing one takes --force.
    FileSignature signature;

    /// For a file that people go on working in: false once they have.
    bool (*isAsExported)(const Path& file) = nullptr;

    /// It should write as it goes, so that a long run needs no more memory than a short one. Throws Failure.
    void (*write)(const ExportJob& job) = nullptr;
};

Registry<ExportFormat>& exportFormats();

/// By the ending of its name; null if there is none.
const ExportFormat* exportFormatFor(const Path& file);

} // namespace defilade
