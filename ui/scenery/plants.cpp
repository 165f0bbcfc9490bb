#include "ui/scenery/plants.h"

#include "ui/paint/colours.h"
#include "ui/scenery/noise.h"
#include "ui/scenery/ribbons.h"

namespace defilade::ui {
namespace {

// Metres between the places where each may grow.
constexpr double treeSpacing = 7;
constexpr double bushSpacing = 3.5;
constexpr double grassSpacing = 0.55;

constexpr double lowestTree = 5;
constexpr double widestGrassySquare = 33;

using Lots = std::array<double, 4>;

class Planter {
public:
    Planter(const Scenery& land, const Box& square) : land_(&land), square_(square) {
        for (const Ribbon& ribbon : waterIn(land, square)) {
            for (std::size_t i = 1; i < ribbon.points.size(); ++i) {
                if (boundsOf(ribbon.points[i - 1], ribbon.points[i]).grown(ribbon.width).overlaps(square)) {
                    strips_.push_back({ribbon.points[i - 1], ribbon.points[i], ribbon.width / 2});
                }
            }
        }
    }

    std::vector<Plant> plants;

    /// Takes one in `stride` each way of the places that are `spacing` apart.
    template <class Visit>
    void forEachSpot(double spacing, int stride, int purpose, Visit visit) const {
        const double wide = spacing * stride;
        const auto first = [&](double metres) {
            return static_cast<std::int64_t>(std::floor(metres / wide));
        };
        for (std::int64_t row = first(square_.low.y); row <= first(square_.high.y); ++row) {
            for (std::int64_t column = first(square_.low.x); column <= first(square_.high.x); ++column) {
                // Each wide square passes its plant down to one of its quarters, by lot.
                std::int64_t x = column;
                std::int64_t y = row;
                for (int size = stride; size > 1; size /= 2) {
                    const Lots quarter = lotsFor(x, y, -size);
                    x = 2 * x + (quarter[0] < 0.5 ? 0 : 1);
                    y = 2 * y + (quarter[1] < 0.5 ? 0 : 1);
                }
                const Lots lots = lotsFor(x, y, purpose);
                const Point place =
                    Point{static_cast<double>(x) + lots[0], static_cast<double>(y) + lots[1]} * spacing;
                if (holds(square_, place) && land_->terrain.grid.contains(place)) {
                    visit(place, lotsFor(x, y, purpose + 1));
                }
            }
        }
    }

    void tree(Point place, const Lots& lots, int stride) {
        const double canopy = land_->canopyAt(place);
        if (canopy < lowestTree && (canopy == 0 || stride == 1)) {
            return;
        }
        const bool conifer = noiseAt(place, 260) + 0.5 * lots[0] > 0.85;
        const std::array kinds{Species::Oak, Species::Beech, Species::Spruce, Species::Pine};
        const double width = std::min(canopy, 16.0) * (conifer ? 0.5 : 0.66) * (0.85 + 0.35 * lots[2]);
        add(place, kinds.at((conifer ? 2 : 0) + (lots[1] < 0.6 ? 0 : 1)), canopy * (0.86 + 0.17 * lots[2]),
            width * std::pow(stride, 0.72),
            conifer ? mixed(0x34502F, 0x4A6438, lots[3]) : mixed(0x44662C, 0x74873A, lots[3] * lots[3]), 2);
    }

    void bush(Point place, const Lots& lots) {
        const Ground cover = land_->coverAt(place);
        const double canopy = land_->canopyAt(place);
        if (canopy > 0 && lots[0] < undergrowthOf(land_->grounds[cover])) {
            const double height = canopy < lowestTree ? canopy : 2.3 + 1.5 * lots[2];
            add(place, lots[1] < 0.55 ? Species::Bush : Species::Sapling, height, 2.5 + lots[2],
                mixed(0x42602A, 0x6C8438, lots[3]), 1);
        } else if (canopy == 0 && cover == Ground::Scrub && lots[0] < 0.75) {
            // It hides nobody who stands, as it has no height in the sight model.
            add(place, Species::Bush, 0.45 + 0.35 * lots[2], 1 + 1.2 * lots[1],
                mixed(0x56663A, 0x808448, lots[3]), 1);
        }
    }

    void grass(Point place, const Lots& lots) {
        const Ground cover = land_->coverAt(place);
        if (cover == Ground::Marsh) {
            add(place, Species::Reeds, 0.4 + 0.25 * lots[2], 0.8, mixed(0x64804A, 0x98985C, lots[3]), 0.4);
        } else if ((cover == Ground::Open || cover == Ground::Scrub || cover == Ground::Forest) &&
                   lots[0] < 0.15 + noiseAt(place, 5)) {
            add(place, Species::Grass, 0.1 + 0.17 * lots[2], 0.35 + 0.45 * lots[1],
                mixed(0x64803C, 0xC0B474, lots[3]), 0.6);
        }
    }

private:
    struct Strip {
        Point from;
        Point to;
        double reach;
    };

    /// With the painted roads, which are in no network either.
    static std::vector<Ribbon> waterIn(const Scenery& land, const Box& square) {
        std::vector<Ribbon> ribbons = paintedRibbonsIn(land, square);
        for (const Way& way : land.terrain.ways().ways()) {
            if (isWatercourse(way.kind) && way.level == WayLevel::Ground) {
                ribbons.push_back({way.kind, way.widthOrUsual(), way.points});
            }
        }
        return ribbons;
    }

    /// The share of places that need a bush, if a twentieth of a person is to show at the depth that hides
    /// them from the sight model.
    static double undergrowthOf(const GroundTraits& traits) {
        constexpr double bushWidth = 1.9; // Metres that it truly covers, on average.
        constexpr double trunkWidth = 0.45;
        constexpr double thinnest = 25;
        const double trunks = traits.height < lowestTree ? 0 : trunkWidth / (treeSpacing * treeSpacing);
        return (3 / std::max(traits.seeThrough, thinnest) - trunks) / bushWidth * bushSpacing * bushSpacing;
    }

    /// Unless it is within `room` metres of a way's edge.
    void add(Point place, Species species, double height, double width, QRgb colour, double room) {
        const WayNetwork& ways = land_->terrain.ways();
        bool clear = std::ranges::none_of(strips_, [&](const Strip& strip) {
            return distance(place, nearestOnSegment(place, strip.from, strip.to)) < strip.reach + room;
        });
        if (!ways.empty()) {
            ways.forEachPieceNear(place, room + 3, [&](const WayPiece& piece) {
                const Way& way = ways.wayOf(piece);
                clear =
                    clear && (way.level == WayLevel::Tunnel ||
                              distance(place, ways.nearestOn(piece, place)) > way.widthOrUsual() / 2 + room);
            });
        }
        if (clear) {
            plants.push_back({place, static_cast<float>(land_->heightAt(place)), static_cast<float>(height),
                              static_cast<float>(width), species, colour});
        }
    }

    const Scenery* land_;
    Box square_;
    std::vector<Strip> strips_;
};

} // namespace

std::vector<Plant> plantsIn(const Scenery& land, const Box& square) {
    if (square.width() > widestPlantedSquare || !square.overlaps(land.terrain.grid.bounds())) {
        return {};
    }
    int stride = 1;
    while (square.width() > widestPlantedSquare / 4 * stride) {
        stride *= 2;
    }
    Planter planter(land, square);
    if (square.width() <= widestGrassySquare) {
        planter.forEachSpot(grassSpacing, 1, 5,
                            [&](Point place, const Lots& lots) { planter.grass(place, lots); });
    }
    if (stride == 1) {
        planter.forEachSpot(bushSpacing, 1, 3,
                            [&](Point place, const Lots& lots) { planter.bush(place, lots); });
    }
    planter.forEachSpot(treeSpacing, stride, 1,
                        [&](Point place, const Lots& lots) { planter.tree(place, lots, stride); });
    return std::move(planter.plants);
}

} // namespace defilade::ui
