// Every format of export. Each is made by a function in a file of its own under formats/.
#include "core/export/format.h"

namespace defilade {

Registry<ExportFormat>& exportFormats() {
    static Registry<ExportFormat> formats{
        DEFILADE_ENTRY(ExportFormat, geoPackageFormat), DEFILADE_ENTRY(ExportFormat, geoJsonFormat),
        DEFILADE_ENTRY(ExportFormat, csvFormat),        DEFILADE_ENTRY(ExportFormat, gpxFormat),
        DEFILADE_ENTRY(ExportFormat, takFormat),        DEFILADE_ENTRY(ExportFormat, kmzFormat),
        DEFILADE_ENTRY(ExportFormat, kmlFormat),        DEFILADE_ENTRY(ExportFormat, czmlFormat),
        DEFILADE_ENTRY(ExportFormat, pcapFormat),
    };
    return formats;
}

} // namespace defilade
