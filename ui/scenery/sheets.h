#pragma once

#include "ui/paint/backdrop_painter.h"
#include "ui/picture/ground_painter.h"
#include "ui/scenery/hill_shadows.h"
#include "ui/scenery/ribbons.h"

namespace defilade::ui {

/// Pictures of a part of the land from above, which are laid on the mesh.
struct Sheet {
    Box box;
    QImage ground;   ///< Its colour; and in place of opacity, how much of the sun it gets.
    QImage heatMaps; ///< Premultiplied. Null if there are none.

    /// Clear if there are none there.
    QVector4D heatMapsAt(Point place) const;
    QVector4D groundAt(Point place) const;
};

/// Each holds the one before it, and the last is of the whole map.
struct Sheets {
    static constexpr std::size_t most = 4;

    Grid grid;
    std::vector<Sheet> all;
    QVector3D beyond; ///< The colour of the land off the map.
    std::shared_ptr<const HillShadows> shadows;

    /// The sharpest that holds all of that box which is on the map.
    std::size_t indexFor(const Box& box) const;
};

struct SheetRequest {
    SceneryPtr land;
    std::vector<Box> boxes;
    QVector3D towardsLight{0, 1, 0};
    bool castsShadows = false;
    Backdrop backdrop;
    double backdropStrength = 0;
    std::optional<GroundContent> heatMaps;

    bool operator==(const SheetRequest&) const = default;
};

/// For a view of about that many metres round a place. They change in steps, so that a small move changes
/// nothing.
std::vector<Box> sheetBoxesFor(const Grid& grid, Point focus, double metres);

/// The same for the light.
QVector3D inSteps(QVector3D direction);

/// It keeps what the next request may share.
class SheetMaker {
public:
    Sheets make(const SheetRequest& request);

private:
    struct Kept {
        Box box;
        QImage colours; ///< In place of opacity, metres of woods.
        Sheet sheet;
    };

    QImage paintColours(const SheetRequest& request, const Viewport& view);

    SheetRequest last_;
    std::vector<Kept> kept_;
    std::vector<Ribbon> ribbons_;
    std::shared_ptr<const HillShadows> shadows_;
    BackdropPainter backdrop_;
    GroundPainter heatMaps_;
};

} // namespace defilade::ui
