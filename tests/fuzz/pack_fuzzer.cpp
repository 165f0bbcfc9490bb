// For libFuzzer: any archive is refused with a reason, or else holds a sound scenario.
#include "core/io/pack_file.h"
#include "core/io/scenario_file.h"
#include "core/scenario/check.h"
#include "tests/fuzz/input.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace defilade;
    using namespace defilade::testing;
    const std::string_view bytes(data, size);
    const Path file = asFile(bytes, "a.scenario.zip");
    isPackFile(file);
    if (const std::optional<ScenarioFile> stored = valueOrReason(loadScenario(file))) {
        require(!hasErrors(checkValues(stored->scenario)));
    }
    return 0;
}
