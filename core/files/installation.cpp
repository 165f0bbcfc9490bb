#include "core/files/installation.h"

#include <cstdlib>

namespace defilade {
namespace {

Path dataFolder() {
    std::error_code unknown;
    const Path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
    return (program.parent_path() / DEFILADE_DATA).lexically_normal();
}

} // namespace

Path samplesFolder() {
    return dataFolder() / "maps";
}

void useBundledData() {
    const Path bundled = dataFolder() / "bundled";
    if (std::error_code absent; !std::filesystem::exists(bundled, absent)) {
        return;
    }
    for (const auto& [variable, name] : {std::pair{"PROJ_DATA", "proj"},
                                         {"GDAL_DATA", "gdal"},
                                         {"XKB_CONFIG_ROOT", "xkb"},
                                         {"FONTCONFIG_FILE", "fonts.conf"},
                                         {"GDAL_DRIVER_PATH", "../../../lib/gdalplugins"}}) {
        ::setenv(variable, (bundled / name).c_str(),
                 1); // NOLINT(concurrency-mt-unsafe): there is no other thread yet.
    }
}

Path manualFolder() {
    return dataFolder() / "docs";
}

} // namespace defilade
