#pragma once

#include "core/files/files.h"
#include "core/files/html.h"
#include "core/gis/mgrs_grid.h"
#include "ui/layers/overlay_content.h"
#include "ui/picture/ground_painter.h"

#include <QImage>

namespace defilade::ui {

/// Draws the whole map, with its legend and the time beside it, at one moment after another. It keeps what
/// they share.
class PicturePainter {
public:
    /// Where the legend goes: in a column of its own with the time, or over the map; or nowhere, with no
    /// other card either.
    enum class Margin : std::uint8_t { Beside, Over, None };

    /// What else is drawn, and where. What it points to must outlive the painting.
    struct Extras {
        std::optional<Box> window; ///< Instead of the whole map.
        std::span<const Note> notes;
        const Frame* other = nullptr;
        const Parting* parting = nullptr;
        std::optional<Side> fog;
        AnswerPtr answer;
        Margin margin = Margin::Beside;
        double sharpness = 1; ///< The image's pixels for each of those in which its size is given.
        bool everyTrack = false;
        std::vector<UnitId> named; ///< As in OverlayContent.
    };

    Extras extras;

    /// `world` is that moment's, or null if it could not be rebuilt. `latest` is as in OverlayContent. A
    /// `size` with no height gets one that suits the map.
    QImage paint(const Frame& frame, const World* world, const UnitId& focus, const LayerSet& layers,
                 QSize size, const Scenario* latest = nullptr, Perspective perspective = Perspective::Both);

private:
    FieldMaker fields_;
    GroundPainter ground_;
    LocatorCache locator_;
};

/// The bytes of a GeoTIFF of one heat map, with NaN where it shows nothing. Throws Failure if it is empty.
std::string encodeHeatMap(const Frame& frame, const World* world, const UnitId& focus,
                          const std::string& layer);

/// Throws Failure.
std::string inBase64(const QImage& image, const char* format = "JPEG");
html::Picture forAPage(const QImage& image);

/// The land and what is placed on it, filling `size`.
QImage paintThumbnail(const Scenario& scenario, QSize size);

/// These throw Failure.
std::string encodePng(const QImage& image);
void savePng(const QImage& image, const Path& path);

} // namespace defilade::ui
