#include "core/facade/own_files.h"

#include "core/export/format.h"
#include "core/io/pack_file.h"
#include "core/io/scenario_file.h"
#include "core/io/scenario_json.h"

#include <array>

namespace defilade {
namespace {

using namespace std::string_view_literals;

constexpr std::array signatures{
    FileSignature{replayKind, "defilade-replay\n"},
    FileSignature{"a picture", "\x89PNG", makersMark},
    FileSignature{"a video", "\0\0\0"sv, makersMark},
    FileSignature{"a raster of results", "II*", makersMark},
    FileSignature{"a route card or a briefing", "%PDF", "/Creator (\xFE\xFF\0D\0e\0f\0i\0l\0a\0d\0e)"sv},
    FileSignature{"an MSDL export", "<?xml", "<id:type>Defilade scenario</id:type>"},
    FileSignature{reportKind, "<!DOCTYPE html>",
                  "default-src 'none'; style-src 'unsafe-inline'; img-src data:"},
    FileSignature{trialsKind, "condition,trial,seed,outcome,"},
    FileSignature{summaryKind, "{", R"("trials_per_condition")"},
    FileSignature{"a study's batch script", "#!/bin/sh\n#SBATCH --job-name=defilade\n"},
    FileSignature{scenarioKind, "", R"("defilade-scenario")"},
};

/// The index of the longest video comes before its mark.
constexpr std::size_t farthestMark = 8 << 20;

/// The JSON of a scenario, and in a pack the other files too.
std::pair<std::string, std::map<std::string, std::string>> storedIn(const Path& path) {
    if (!isZipFile(path)) {
        return {readWholeFile(path), {}};
    }
    const ZipReader pack(readWholeFile(path, largestBinaryFile));
    std::map<std::string, std::string> files;
    for (const std::string& name : pack.names()) {
        files[name] = pack.read(name, largestBinaryFile);
    }
    std::string json = files.extract(scenarioInPack(pack)).mapped();
    return {std::move(json), std::move(files)};
}

} // namespace

std::string_view kindOfOwnFile(const Path& path) {
    try {
        if (isZipFile(path) && isPackFile(path)) {
            return packKind;
        }
        const std::string head = readFile(path, farthestMark);
        const auto fits = [&](const FileSignature& signature) {
            return !signature.kind.empty() && head.starts_with(signature.start) &&
                   head.find(signature.mark) != std::string::npos;
        };
        for (const ExportFormat& format : exportFormats()) {
            if (fits(format.signature)) {
                return format.signature.kind;
            }
        }
        const auto* found = std::ranges::find_if(signatures, fits);
        return found != signatures.end() ? found->kind : "";
    } catch (const Failure&) {
        return {};
    }
}

bool isAsCommandLeftIt(const Path& path) {
    try {
        return matchesItsChecksum(storedIn(path).first) &&
               std::ranges::none_of(filesNamedBy(path), differsFromItsName);
    } catch (const Failure&) {
        return false;
    }
}

bool holdSameScenario(const Path& one, const Path& other) {
    try {
        const auto [json, files] = storedIn(one);
        const auto [otherJson, otherFiles] = storedIn(other);
        return checksumOf(json) == checksumOf(otherJson) && files == otherFiles;
    } catch (const Failure&) {
        return false;
    }
}

} // namespace defilade
