#pragma once

#include "core/base/grid.h"
#include "core/files/files.h"

#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <functional>
#include <memory>
#include <stop_token>

// What the files of this folder share. Nothing outside it includes this.
namespace defilade::gis {

template <auto Release>
struct Releasing {
    template <class Handle>
    void operator()(Handle* handle) const {
        Release(handle);
    }
};
using Dataset = std::unique_ptr<void, Releasing<GDALClose>>;
using OwnedFeature = std::unique_ptr<void, Releasing<OGR_F_Destroy>>;
using Reference = std::unique_ptr<void, Releasing<OSRRelease>>;

/// While one lives, GDAL is ready, is cut off from the network, and keeps its messages for us instead of
/// printing them.
class QuietGdal {
public:
    /// Loading every driver takes a noticeable moment, and scenarios need only one.
    enum class Formats { GeoTiff, All };

    explicit QuietGdal(Formats formats = Formats::GeoTiff);
    QuietGdal(const QuietGdal&) = delete;
    QuietGdal& operator=(const QuietGdal&) = delete;
    ~QuietGdal();
};

/// A file in GDAL's memory, which goes with this object.
class MemoryFile {
public:
    /// It starts with a copy of `bytes`, if there are any.
    explicit MemoryFile(std::string_view ending, std::string_view bytes = {});
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    const std::string& name() const { return name_; }
    std::string bytes() const;

private:
    std::string name_;
};

/// Opens no other format. Throws Failure.
Dataset openGeoTiff(const std::string& name);

/// From WKT or a code such as EPSG:4326, without any vertical part, and with east before north. Null if it is
/// neither.
Reference referenceFrom(const std::string& crs);

std::string wktOf(OGRSpatialReferenceH reference);

/// Carries points from one system to another. If either is empty, they stay as they are.
class Transform {
public:
    /// Throws Failure if there is no way between them.
    Transform(const std::string& from, const std::string& to);

    /// Leaves out those that have no place in the other system.
    Polyline operator()(const Polyline& points) const;

private:
    std::unique_ptr<void, Releasing<OCTDestroyCoordinateTransformation>> handle_;
};

/// GDAL's affine map from a raster's columns and rows to its coordinates.
struct Placement {
    std::array<double, 6> terms{};

    static Placement of(const Grid& grid) {
        return {{grid.origin.x, grid.cellSize, 0, grid.origin.y, 0, -grid.cellSize}};
    }

    Point operator()(Point cells) const {
        return {terms[0] + cells.x * terms[1] + cells.y * terms[2],
                terms[3] + cells.x * terms[4] + cells.y * terms[5]};
    }
};

/// Points round the edge of a box, near enough together to follow its curve in any other system.
Polyline rimOf(const Box& box);

/// A Float32 raster in memory with NaN for no data. It borrows `values`, which must outlive it.
Dataset rasterOver(std::vector<float>& values, const CellRect& cells, Placement placement,
                   const std::string& crs);

/// A view of `source` through gdal_translate's `options`; null if they do not suit it.
Dataset translated(GDALDatasetH source, const std::vector<std::string>& options);

/// Warps `source` onto `target`, with gdalwarp's `options`. Throws Failure or Cancelled.
void warp(GDALDatasetH source, GDALDatasetH target, const std::vector<std::string>& options,
          const std::stop_token& stop);

/// While one lives, it is told how far each long call into GDAL on this thread has come, from 0 to 1.
class ProgressRelay {
public:
    explicit ProgressRelay(std::function<void(double)> tell);
    ProgressRelay(const ProgressRelay&) = delete;
    ProgressRelay& operator=(const ProgressRelay&) = delete;
    ~ProgressRelay();

private:
    std::function<void(double)> outer_;
};

/// A progress function for GDAL that stops the work once the std::stop_token that `stop` points to is
/// triggered.
int goOnUnlessStopped(double share, const char* message, void* stop);

} // namespace defilade::gis
